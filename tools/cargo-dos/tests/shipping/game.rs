//! The program of the project that these tests make. It is built for DOS, and is no module of theirs.
//!
//! `GAME DUMP` writes each asset to a file, `GAME SHOW` draws some, and `GAME` leaves a note.
#![no_std]
#![no_main]

use move2vid::embedded_io::{Read, Write};
use move2vid::fs::{self, File};
use move2vid::prelude::*;

mod art {
    move2vid::assets! {
        /// Documented.
        pub COLORS: Palette { colors256: "exact", colors16: "ega", colors4: "cga-magenta" }
        pub TITLE: Surface { from: "my \"art\"/títle.png", palette: COLORS }
        pub NOISE: Frames { from: "my \"art\"/noise.bmp", cell: (320, 165), compress: false }
        pub WALK: Frames { from: "my \"art\"/walk.gif", file: "walk.art" }
        pub PHOTO: Surface { from: "my \"art\"/photo.pcx", true_color: true }
        pub SHIPS: SpriteSheet { from: "ships.png", cell: (9, 6), palette: COLORS }
        pub SHIP: Sprite { from: "ships.png", palette: COLORS }
        pub LETTERS: Font { from: "ships.png", cell: (9, 6), characters: "é♥" }
        pub OUTLINE: Surface { from: "outline.png", file: "mixed.art" }
        pub CELLS: Frames { from: "outline.png", cell: (4, 4), true_color: true, file: "mixed.art" }
        pub PARTS: SpriteSheet { from: "outline.png", cell: (4, 8), colors4: "cga", file: "mixed.art" }
        pub HALVES: Font { from: "outline.png", cell: (4, 8), file: "mixed.art" }
        #[cfg(any())]
        pub ABSENT: Surface { from: "absent.png" }
    }
}

#[move2vid::main]
fn main() -> Result<()> {
    match move2vid::env::command_line().trim_ascii() {
        "DUMP" => dump(),
        "SHOW" => show(),
        "MUTANTS" => load_mutants(),
        "WALK" => art::WALK.load(PixelFormat::INDEXED8).map(drop).map_err(Error::Asset),
        "DEEP" => Ok(art::NOISE.load(PixelFormat::INDEXED4).map(drop)?),
        _ => {
            let title = art::TITLE.load(PixelFormat::INDEXED2)?;
            let walk = art::WALK.load(PixelFormat::INDEXED2)?;
            fs::save("SAVES\\1.SAV", b"")?;
            let note = format!("{} {} ", title.width(), walk.len());
            Ok(fs::save("NOTE.TXT", &[note.as_bytes(), &fs::read("MAPS\\1.MAP")?].concat())?)
        }
    }
}

fn dump() -> Result<()> {
    // All are in memory at once.
    let noise = art::NOISE.load(PixelFormat::INDEXED8)?;
    save("NOISE", &noise)?;
    save("WALK2", &art::WALK.load(PixelFormat::INDEXED2)?)?;
    save("WALK8", &art::WALK.load(PixelFormat::INDEXED8)?)?;
    save("PHOTO24", &[art::PHOTO.load(PixelFormat::RGB888)?])?;
    save("MASKED8", &[masked_outline(PixelFormat::INDEXED8)?])?;
    if usize::BITS == 32 {
        save("MASKED16", &[masked_outline(PixelFormat::RGB565)?])?;
        save("WALK24", &art::WALK.load(PixelFormat::RGB888)?)?;
        save("PHOTO16", &[art::PHOTO.load(PixelFormat::RGB565)?])?;
        let mut sky = Surface::new(9, 6, PixelFormat::RGB565)?;
        sky.clear(0x0101);
        sky.draw_sprite(&art::SHIPS.load_run_length(PixelFormat::RGB565)?[0], Point::ORIGIN);
        save("SHIP16", &[sky])?;
    }
    let last = art::NOISE.palette(PixelFormat::INDEXED8)?[255];
    let cyan = art::COLORS.load(PixelFormat::INDEXED2)?[1];
    let times = art::WALK.durations(PixelFormat::INDEXED8)?;
    println!("{} {} {}, {}, {} {}", last.r, last.g, last.b, cyan.r, times[0], times[1]);
    Ok(())
}

fn masked_outline(format: PixelFormat) -> Result<Surface> {
    let (outline, mut sky) = (art::OUTLINE.load(format)?, Surface::new(8, 8, format)?);
    sky.clear(77);
    sky.blit_masked(&outline, outline.bounds(), Point::ORIGIN, 0);
    Ok(sky)
}

/// Loads from each of the packs in MUTANTS, and prints how many loads worked and how many failed.
fn load_mutants() -> Result<()> {
    let (mut pack, mut mutants) = (fs::read("MIXED.ART")?, File::open("MUTANTS")?);
    let mut counts = [0u32; 2];
    while mutants.read_exact(&mut pack).is_ok() {
        File::create("MIXED.ART")?.write_all(&pack)?;
        let mut count = |has_failed: bool| counts[usize::from(has_failed)] += 1;
        count(art::HALVES.load().is_err());
        for format in [PixelFormat::INDEXED2, PixelFormat::INDEXED8, PixelFormat::RGB888] {
            count(art::OUTLINE.load(format).is_err());
            count(art::OUTLINE.palette(format).is_err());
            count(art::CELLS.load(format).is_err());
            count(art::CELLS.durations(format).is_err());
            count(art::PARTS.load(format).is_err());
        }
    }
    println!("{} {}", counts[0], counts[1]);
    Ok(())
}

fn save(name: &str, surfaces: &[Surface]) -> Result<()> {
    let mut file = File::create(name)?;
    for surface in surfaces {
        let mut row = [0; 320];
        let row = &mut row[..surface.width() as usize * usize::from(surface.format().bytes_per_pixel())];
        for y in 0..surface.height() {
            surface.read_row(Point::new(0, y), row);
            file.write_all(row)?;
        }
    }
    Ok(())
}

fn show() -> Result<()> {
    let mut video = Video::open_best()?;
    art::COLORS.set_palette(&mut video)?;
    let title = art::TITLE.load(video.format())?;
    video.buffer().blit(&title, Point::ORIGIN);
    let (ships, ship) = (art::SHIPS.load(video.format())?, art::SHIP.load(video.format())?);
    video.buffer().draw_sprite(&ship, Point::new(101, 100));
    video.buffer().draw_sprite(&ships[1], Point::new(202, 150));
    let (font, white) = (art::LETTERS.load()?, video.color(Rgb::WHITE));
    video.buffer().draw_text(Point::new(3, 2), move2vid::graphics::TextStyle::new(&font, white), "é♥");
    video.present();
    Keyboard::open()?.wait_for_press();
    Ok(())
}
