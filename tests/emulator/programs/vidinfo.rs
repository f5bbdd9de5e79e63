//! VIDINFO, against what the BIOS tells a program that shares no code with it.

use std::collections::BTreeSet;

use dosbox::{Card, Command, Machine, assemble};

use super::gallery::machine;
use super::mode::{
    Entry, Mode, TWEAKED_SIZES, parse_entries, small_entries, with_24_bits, with_unusual_modes,
};
use super::vbe_dump::VbeDump;

/// Checks the first line and every mode, and gives the VESA routes that there were.
fn check_vga(machine: Machine) -> Vec<String> {
    let run = VbeDump::request(machine.command("VIDINFO")).run().unwrap();
    let (output, dump) = (&run[0].stdout, VbeDump::of(&run));
    assert_eq!((run[0].exit_code, &*run[0].screen.text), (0, ""));
    let adapter = dump.as_ref().map_or("Adapter: VGA\n".to_owned(), |dump| {
        let (major, minor) = dump.version();
        format!("Adapter: VGA, VBE {major}.{minor}, {} KB, S3 Incorporated", dump.memory_kb())
    });
    assert!(output.starts_with(&adapter), "{output}");

    let vesa = dump.map(|dump| dump.entries()).unwrap_or_default();
    let mut expected: BTreeSet<Entry> = vesa.iter().cloned().collect();
    expected.insert((Mode::new(320, 200, 8), "standard".into()));
    expected.extend(TWEAKED_SIZES.map(|(w, h)| (Mode::new(w, h, 8), "tweaked".into())));
    expected.extend(small_entries("vgaonly"));
    let listed = parse_entries(output);
    assert!(listed.is_sorted_by_key(|(mode, _)| mode), "{output}");
    let distinct: BTreeSet<Entry> = listed.iter().cloned().collect();
    assert_eq!(distinct.len(), listed.len(), "a line is repeated in {output}");
    let wrong: Vec<_> = distinct.symmetric_difference(&expected).collect();
    assert!(wrong.is_empty(), "{wrong:?} are missing from, or should not be in, {output}");
    let routes: BTreeSet<_> = vesa.into_iter().map(|(_, route)| route).collect();
    routes.into_iter().collect()
}

#[test]
fn lists_the_modes_of_each_vga() {
    for (adapter, vesa_routes) in [
        ("svga_s3", &["banked", "linear"][..]),
        ("vesa_nolfb", &["banked"]),
        ("vesa_oldvbe", &["banked"]),
        ("svga_et4000", &[]),
        ("vgaonly", &[]),
    ] {
        let machine = machine(&format!("vidinfo-{adapter}")).adapter(adapter);
        assert_eq!(check_vga(machine), vesa_routes, "{adapter}");
    }
}

#[test]
fn lists_the_modes_of_larger_and_smaller_cards() {
    check_vga(with_24_bits(machine("vidinfo-24-bits")));
    check_vga(machine("vidinfo-512-kb").set("video", "vmemsize", 0).set(
        "video",
        "vmemsizekb",
        512,
    ));
    let everything = with_unusual_modes(machine("vidinfo-everything"))
        .set("video", "allow explicit 24bpp vesa modes", true)
        .set("video", "allow high definition vesa modes", true)
        .set("video", "allow 4bpp packed vesa modes", true)
        .set("video", "vesa modelist width limit", 0)
        .set("video", "vesa modelist height limit", 0);
    check_vga(everything);
}

#[test]
fn names_older_adapters_on_the_screen() {
    for (adapter, name, modes) in [
        ("mcga", "MCGA", "\n320x200x2 cga\n320x200x8 standard\n640x200x1 cga"),
        (
            "ega",
            "EGA",
            "\n320x200x2 cga\n320x200x4 planar\n640x200x1 cga\n640x200x4 planar\n640x350x4 planar",
        ),
        ("cga", "CGA", "\n320x200x2 cga\n640x200x1 cga"),
        ("hercules", "MDA or Hercules", ""),
    ] {
        let text_mode = if adapter == "hercules" { 7 } else { 3 };
        let run = (machine(&format!("vidinfo-{adapter}")).adapter(adapter))
            .set("cpu", "cputype", "386")
            .card(Card::None)
            // DOSBox-X starts a Hercules card in mode 3, where text goes nowhere.
            .file("TEXT.COM", assemble(&format!("mov ax, {text_mode}\nint 10h\nret")).unwrap())
            .setup("TEXT")
            .command(Command::new("VIDINFO").on_screen())
            .run()
            .unwrap();
        let expected =
            format!("Adapter: {name}\nCPU: 386\nMemory manager: XMS\nSound: PC speaker{modes}");
        assert_eq!((run[0].exit_code, &run[0].screen.text), (0, &expected));
    }
}
