//! VIEW and VIDINFO.

mod choice;
mod colors;
mod files;
mod memory;
mod modes;

use dosbox::Machine;
use test_pictures::{Indexed, Pcx};

use crate::programs::gallery::{Gallery, Picture};
use crate::support::machine_8086;

fn machine(test: &str, adapter: &str) -> Machine {
    machine_8086(&format!("view86/{test}-{adapter}"), adapter, &["view", "vidinfo"]).cycles(6000)
}

fn with_256_kb(machine: Machine) -> Machine {
    machine.set("dosbox", "memsize", 0).set("dosbox", "memsizekb", 256)
}

/// Adds a PCX file of `bits` that uses just these `colors`.
fn add_pcx(
    gallery: &mut Gallery,
    (width, height): (u32, u32),
    bits: u32,
    colors: &[[u8; 3]],
) -> Picture {
    let seed = gallery.files();
    let mut picture = Indexed::photo(width, height, colors.len() as u32, seed).with_palette(colors);
    let look = picture.to_rgb();
    // Entries that no pixel uses must not count.
    picture.palette.resize(1 << bits.min(8), [200, 100, 0]);
    let bytes = match bits {
        24 => Pcx::default().true_color(&look, 3),
        4 => Pcx::default().indexed(&picture, 1, 4),
        _ => Pcx::default().indexed(&picture, bits as u8, 1),
    };
    gallery.add_file(&format!("FEW{seed}.PCX"), bytes, look)
}
