//! Copying what owns pixels, keeping it in a `static`, and printing it.

use std::cell::RefCell;

use critical_section::{CriticalSection, Mutex};
use move2vid_graphics::*;

use crate::heap::with_blocks_of_at_most;
use crate::model::{Model, points};
use crate::strategies::{SMALL_FORMATS, direct_formats};

fn art(format: PixelFormat) -> Surface {
    Model::random(61, 40, format, 1).surface()
}

fn font() -> Font {
    Font::from_sheet(&art(PixelFormat::INDEXED1), 0, 11, 9, 'A'..='T').unwrap().proportional(1)
}

fn pixels_of(canvas: &Canvas) -> Vec<Option<Color>> {
    points(canvas).map(|at| canvas.pixel(at)).collect()
}

fn drawn(format: PixelFormat, draw: impl FnOnce(&mut Canvas)) -> Vec<Option<Color>> {
    let mut surface = Surface::new(70, 50, format).unwrap();
    draw(&mut surface);
    pixels_of(&surface)
}

fn formats() -> impl Iterator<Item = PixelFormat> {
    SMALL_FORMATS
        .into_iter()
        .chain([PixelFormat::INDEXED8, PixelFormat::planar()])
        .chain(direct_formats())
}

#[test]
fn a_copy_of_a_surface_keeps_its_pixels_when_the_original_changes() {
    let mut split = Surface::split_by_plane(61, 40).unwrap();
    split.blit(&art(PixelFormat::INDEXED8), Point::ORIGIN);
    for mut original in formats().map(art).chain([split]) {
        let (copy, before) = (original.clone(), pixels_of(&original));
        original.clear(1);
        assert_eq!((copy.format(), copy.bounds()), (original.format(), original.bounds()));
        assert_eq!(pixels_of(&copy), before);
    }
}

#[test]
fn copies_of_sprites_and_sheets_draw_alike_once_the_originals_are_gone() {
    for format in formats() {
        let draw = |(sprite, sheet): (Sprite, SpriteSheet)| {
            drawn(format, |canvas| {
                canvas.draw_sprite(&sprite, Point::new(3, 1));
                sheet.draw_tile(canvas, 19, Point::new(55, 39));
            })
        };
        let art = art(format);
        let originals = (Sprite::new(&art, 0).unwrap(), SpriteSheet::new(&art, 12, 10, 0).unwrap());
        let copies = originals.clone();
        assert_eq!(draw(originals), draw(copies));
    }
}

#[test]
fn a_copy_of_a_font_keeps_its_glyphs_and_spacing() {
    let draw = |font: Font| {
        drawn(PixelFormat::INDEXED8, |canvas| {
            canvas.draw_text(Point::ORIGIN, TextStyle::new(&font, 1), "A t\nST");
        })
    };
    let copy = font().clone();
    assert_eq!(draw(copy), draw(font()));
}

#[test]
fn a_copy_of_a_tile_map_has_cells_of_its_own() {
    let mut map = TileMap::new(30, 20).unwrap().wrapping();
    map.set(29, 19, 7);
    let copy = map.clone();
    map.set(29, 19, 8);
    assert_eq!(copy.get(-1, -1), Some(7));
}

#[test]
fn try_clone_reports_a_shortage_of_memory() {
    let art = art(PixelFormat::INDEXED8);
    let (sprite, sheet) =
        (Sprite::new(&art, 0).unwrap(), SpriteSheet::new(&art, 30, 40, 0).unwrap());
    let (map, font) = (TileMap::new(30, 20).unwrap(), font());
    let [of_art, of_map, of_sprite, of_sheet] = with_blocks_of_at_most(1000, || {
        [
            art.try_clone().err(),
            map.try_clone().err(),
            sprite.try_clone().err(),
            sheet.try_clone().err(),
        ]
    });
    assert_eq!(of_art, Some(SurfaceError::OutOfMemory { bytes: 61 * 40 }));
    assert_eq!(of_map, Some(SurfaceError::OutOfMemory { bytes: 30 * 20 * 2 }));
    assert!(matches!(of_sprite, Some(SurfaceError::OutOfMemory { .. })));
    assert!(matches!(of_sheet, Some(SurfaceError::OutOfMemory { .. })));
    let of_font = with_blocks_of_at_most(1000, || font.try_clone().err());
    assert!(matches!(of_font, Some(FontError::Memory(SurfaceError::OutOfMemory { .. }))));
}

#[test]
fn what_owns_pixels_can_live_in_a_static_mutex() {
    type Kept = (Surface, Sprite, SpriteSheet, TileSet<'static>, TileMap, Font);
    static KEPT: Mutex<RefCell<Option<Kept>>> = Mutex::new(RefCell::new(None));
    // SAFETY: no other thread can name `KEPT`.
    let section = unsafe { CriticalSection::new() };

    let art: &Surface = Box::leak(Box::new(art(PixelFormat::INDEXED8)));
    let (sprite, sheet) = (Sprite::new(art, 0).unwrap(), SpriteSheet::new(art, 8, 8, 0).unwrap());
    let (tiles, map) = (TileSet::new(art, 8, 8).unwrap(), TileMap::new(3, 3).unwrap());
    KEPT.replace(section, Some((art.clone(), sprite, sheet, tiles, map, font())));
    let (surface, ..) = KEPT.take(section).unwrap();
    assert_eq!(pixels_of(&surface), pixels_of(art));
}

#[test]
fn debug_shows_the_shape_and_not_the_pixels() {
    let format = PixelFormat::INDEXED8;
    let expected = format!("Surface {{ width: 61, height: 40, format: {format:?}, .. }}");
    assert_eq!(format!("{:?}", art(format)), expected);
    assert_eq!(format!("{:?}", font()), "Font { width: 11, height: 9, .. }");
}
