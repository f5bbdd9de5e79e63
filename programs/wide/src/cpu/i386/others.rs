//! The remaining calls, and the earlier groups' calls on other sizes, places and angles.

use alloc::vec::Vec;
use core::hint::black_box as hide;

use move2vid::prelude::*;

use crate::inputs::{at, background, ball, key, lace, map, palette, picture};
use crate::watch::Watch;

pub fn run(watch: &mut Watch, video: &mut Video) -> Result<()> {
    let c = video.buffer();
    let back = background(c.format())?;
    outlines(watch, c);
    fills(watch, c);
    copies(watch, c, &back)?;
    mappings(watch, c, &back)?;
    sprites(watch, c, &back)?;
    drop(back);
    tints(watch, c)?;
    text(watch, c)?;
    textures(watch, c)
}

/// A star of five points, whose edges cross.
fn star() -> [Point; 5] {
    [(151, 13), (203, 177), (67, 71), (241, 79), (97, 171)].map(Point::from)
}

fn outlines(watch: &mut Watch, c: &mut Canvas) {
    for (case, from, to) in [
        ("line-steep", (31, 7), (77, 191)),
        ("line-clipped", (-211, -57), (533, 241)),
        ("line-unseen", (-211, 57), (33, -241)),
    ] {
        let (from, to) = (Point::from(from), Point::from(to));
        watch.draw(case, c, &mut |c| c.draw_line(hide(from), hide(to), hide(2)));
    }
    let star = star();
    watch.draw("star-outline", c, &mut |c| c.draw_polygon(hide(&star), hide(2)));
    watch.draw("circle-5", c, &mut |c| c.draw_circle(at(51, 33), hide(5), hide(2)));
    watch.draw("circle-clipped", c, &mut |c| c.draw_circle(at(291, 23), hide(57), hide(2)));
    watch.draw("outline-7", c, &mut |c| c.draw_rect(hide(Rect::new(51, 33, 7, 9)), hide(2)));
}

fn fills(watch: &mut Watch, c: &mut Canvas) {
    watch.draw("span-37", c, &mut |c| c.fill_span(at(51, 33), hide(37), hide(2)));
    for (case, rect) in [
        ("rect-tall", Rect::new(51, 33, 3, 90)),
        ("rect-large", Rect::new(13, 7, 281, 177)),
        ("rect-clipped", Rect::new(-9, 190, 30, 30)),
    ] {
        watch.draw(case, c, &mut |c| c.fill_rect(hide(rect), hide(2)));
    }
    watch.draw("disc-clipped", c, &mut |c| c.fill_circle(at(291, 23), hide(57), hide(2)));
    for (case, corners) in [
        ("triangle-thin", [(11, 3), (301, 190), (297, 193)]),
        ("triangle-clipped", [(-70, 40), (190, -60), (120, 260)]),
    ] {
        let [p, q, r] = corners.map(Point::from);
        watch.draw(case, c, &mut |c| c.fill_triangle(hide(p), hide(q), hide(r), hide(2)));
    }
    let star = star();
    watch.draw("star", c, &mut |c| c.fill_polygon(hide(&star), hide(2)));
    let part = Rect::new(51, 33, 7, 9);
    watch.draw("sub-surface", c, &mut |c| c.sub_surface(hide(part)).clear(hide(2)));
}

fn copies(watch: &mut Watch, c: &mut Canvas, back: &Surface) -> Result<()> {
    let format = c.format();
    let mut row = alloc::vec![1; 211 * usize::from(format.bytes_per_pixel())];
    watch.draw("write-row", c, &mut |c| c.write_row(at(51, 33), hide(&row)));
    watch.draw("read-row", c, &mut |c| c.read_row(at(51, 33), hide(&mut row)));
    let (small, mut saved) = (Rect::new(70, 41, 13, 7), Surface::new(23, 29, format)?);
    watch.draw("copy-13x7", c, &mut |c| c.blit_part(back, hide(small), at(51, 33)));
    watch.draw("copy-clipped", c, &mut |c| c.blit_part(back, hide(small), at(-5, 196)));
    let under = Rect::new(51, 33, 23, 29);
    watch.draw("copy-out", c, &mut |c| saved.blit_part(c, hide(under), at(0, 0)));
    for (case, x, y) in [("scroll-right", 3, 0), ("scroll-down", 0, 2), ("scroll-slant", 1, 1)] {
        let part = Rect::new(0, 0, 320 - x, 200 - y);
        watch.draw(case, c, &mut |c| c.blit_within(hide(part), at(x, y)));
    }
    Ok(())
}

fn mappings(watch: &mut Watch, c: &mut Canvas, back: &Surface) -> Result<()> {
    let (plain, lace) = (Effects::new(), lace(c.format())?);
    let (masked, turn) = (plain.masked(key(c.format())), Angle::degrees);
    let (part, tiny) = (Rect::new(7, 5, 101, 77), Rect::new(3, 2, 9, 11));
    for (case, art, part, effects) in [
        ("mirror-large", back, part, plain.flipped_x()),
        ("mirror-tiny", &lace, tiny, masked.flipped_x().flipped_y()),
        ("shrink-large", back, back.bounds(), plain.scaled(117, 71)),
        ("shrink-lace", &lace, lace.bounds(), masked.scaled(21, 19)),
        ("enlarge-lace", &lace, lace.bounds(), masked.scaled(43, 41)),
        ("enlarge-tiny", &lace, tiny, masked.scaled(47, 57)),
        ("turn-large", back, part, plain.rotated(turn(197))),
        ("turn-tiny", &lace, tiny, masked.rotated(turn(71))),
        ("turn-quarter", &lace, lace.bounds(), masked.rotated(turn(90))),
    ] {
        watch.draw(case, c, &mut |c| c.blit_with(art, hide(part), at(91, 53), hide(&effects)));
    }
    Ok(())
}

fn sprites(watch: &mut Watch, c: &mut Canvas, back: &Surface) -> Result<()> {
    let (format, key) = (c.format(), key(c.format()));
    let sprite = Sprite::new(&*ball(23, format)?, key)?;
    watch.draw("ball-23", c, &mut |c| c.draw_sprite(&sprite, at(51, 33)));
    watch.draw("ball-23-corner", c, &mut |c| c.draw_sprite(&sprite, at(305, -6)));
    watch.draw("ball-23-unseen", c, &mut |c| c.draw_sprite(&sprite, at(400, 33)));
    let flip = Effects::new().flipped_x();
    watch.draw("ball-23-mirror", c, &mut |c| _ = c.draw_sprite_with(&sprite, at(51, 33), &flip));
    watch.time("collide-near", &mut || _ = hide(sprite.collides(at(0, 0), &sprite, at(19, 17))));
    watch.time("collide-far", &mut || _ = hide(sprite.collides(at(0, 0), &sprite, at(90, 17))));

    let (map, tiles) = (map()?, TileSet::new(back, 20, 12)?);
    watch.draw("map-20x12", c, &mut |c| c.draw_tiles(&map, &tiles, at(113, 57)));
    let under = Rect::new(51, 33, 23, 23);
    watch.draw("map-patch", c, &mut |c| {
        c.clipped(hide(under)).draw_tiles(&map, &tiles, at(113, 57))
    });
    Ok(())
}

fn tints(watch: &mut Watch, c: &mut Canvas) -> Result<()> {
    let (format, palette) = (c.format(), palette());
    let fog = ShadeTable::new(format, &palette, Rgb::new(90, 120, 200), 4)?.level(1);
    let (glass, ball) = (BlendTable::new(format, &palette, 77)?, ball(23, format)?);
    let (masked, change) = (Effects::new().masked(key(format)), |color: Color| color ^ 1);
    for (case, effects) in [
        ("fog", masked.shaded(&fog)),
        ("fog-scaled", masked.shaded(&fog).scaled(37, 41)),
        ("fog-glass", masked.shaded(&fog).translucent(&glass)),
        ("glass", masked.translucent(&glass)),
        ("glass-turned", masked.translucent(&glass).rotated(Angle::degrees(71))),
        ("closure", masked.recolored(&change)),
    ] {
        watch.draw(case, c, &mut |c| c.blit_with(&ball, ball.bounds(), at(51, 33), hide(&effects)));
    }
    let rect = Rect::new(51, 33, 71, 43);
    watch.draw("fog-rect", c, &mut |c| c.recolor_rect(hide(rect), &fog));
    watch.draw("closure-rect", c, &mut |c| c.recolor_rect(hide(rect), &change));
    Ok(())
}

fn text(watch: &mut Watch, c: &mut Canvas) -> Result<()> {
    const LINES: &str = "Déjà vu:\n\tthree lines,\nand a tab";
    let (font, narrow) = (Font::rom_8x8()?, Font::rom_8x8()?.proportional(1));
    for (case, font, x, text) in [
        ("words-lines", &font, 51, LINES),
        ("words-narrow", &narrow, 51, "Proportional letters"),
        ("words-clipped", &font, 250, "Mostly beyond the right edge"),
    ] {
        let style = TextStyle::new(font, 3);
        watch.draw(case, c, &mut |c| _ = c.draw_text(at(x, 33), hide(style), hide(text)));
    }
    watch.time("words-measure", &mut || _ = hide(narrow.measure(hide(LINES))));
    Ok(())
}

fn textures(watch: &mut Watch, c: &mut Canvas) -> Result<()> {
    let texture = Texture::new(&*picture(32, 32, c.format(), &mut |_, _| true)?)?;
    let column = TexturedColumn::new(&texture, 7);
    watch.draw("wall-column", c, &mut |c| c.draw_textured_column(at(51, 33), hide(97), &column));
    let span = TexturedSpan::new(&texture, [0, 0], [41_000, 23_000]);
    watch.draw("floor-span", c, &mut |c| c.draw_textured_span(at(51, 33), hide(211), &span));
    for (case, scale, material) in [
        ("face-small", 1, Material::affine(&texture)),
        ("face-large", 9, Material::affine(&texture)),
        ("face-deep-small", 1, Material::perspective(&texture)),
        ("face-deep-large", 9, Material::perspective(&texture)),
    ] {
        let corners: Vec<_> = [(2, 1, 0, 0), (13, 3, 31, 0), (12, 11, 31, 31), (1, 14, 0, 31)]
            .iter()
            .map(|&(x, y, u, v)| Vertex::new(x * scale, y * scale).texel(u, v).depth(100 + 3 * u))
            .collect();
        watch.draw(case, c, &mut |c| c.fill_polygon_3d(hide(&corners), hide(&material)));
    }
    Ok(())
}
