//! Seeded blits, fills and sprites. The host draws them with the plain twins and without compiled
//! sprites, so a DOS program's digests agree with its own only if the tuned code is right.

use move2vid::prelude::*;

/// One format of each size.
pub const FORMATS: [PixelFormat; 7] = [
    PixelFormat::INDEXED1,
    PixelFormat::INDEXED2,
    PixelFormat::INDEXED4,
    PixelFormat::INDEXED8,
    PixelFormat::RGB565,
    PixelFormat::RGB888,
    PixelFormat::XRGB8888,
];

/// Those of [`FORMATS`], and the planar one.
pub fn formats() -> impl Iterator<Item = PixelFormat> {
    FORMATS.into_iter().chain([PixelFormat::planar()])
}

/// Draws in one format, and gives a digest of the pixels.
pub type Trial = fn(PixelFormat) -> Result<u16>;

/// The trials, by name.
pub const TRIALS: [(&str, Trial); 10] = [
    ("fill", fills),
    ("blit", blits),
    ("masked", masked_blits),
    ("sprite", sprites),
    ("far", far),
    ("effect", effects),
    ("tall", tall),
    ("tint", tints),
    ("tiles", tiles),
    ("split", split),
];

/// Xorshift, in words for the 8086's sake.
struct Dice(u16);

impl Dice {
    #[inline(never)]
    fn below(&mut self, limit: i32) -> i32 {
        self.0 ^= self.0 << 7;
        self.0 ^= self.0 >> 9;
        self.0 ^= self.0 << 8;
        (self.0 % limit as u16).into()
    }

    /// From a little before `0..limit` to its end, and now and then where arithmetic overflows.
    #[inline(never)]
    fn place(&mut self, limit: i32) -> i32 {
        const FAR: [i32; 6] = [i32::MIN, -65_540, -32_770, 32_760, 65_530, i32::MAX - 15];
        match self.below(24) {
            0 => FAR[self.below(6) as usize] + self.below(16),
            _ => self.below(limit + 4) - 4,
        }
    }

    #[inline(never)]
    fn point(&mut self, canvas: &Canvas) -> Point {
        Point::new(self.place(canvas.width()), self.place(canvas.height()))
    }

    #[inline(never)]
    fn rect(&mut self, canvas: &Canvas) -> Rect {
        let Point { x, y } = self.point(canvas);
        Rect::new(
            x,
            y,
            self.place(canvas.width()).saturating_add(4),
            self.place(canvas.height()).saturating_add(4),
        )
    }

    /// Noise, with runs of the colour `key`. Those of `key ^ 128` look like them to a quick test.
    #[inline(never)]
    fn art(&mut self, width: i32, height: i32, format: PixelFormat, key: Color) -> Result<Surface> {
        let mut art = Surface::new(width, height, format)?;
        let mut row = [0; 4 * 160];
        for y in 0..height {
            row.fill_with(|| self.below(256) as u8);
            art.write_row(Point::new(0, y), &row);
            for color in [key ^ 128, key, key, key] {
                art.fill_span(Point::new(self.below(width), y), self.below(10), color);
            }
        }
        Ok(art)
    }
}

fn digest(sum: u16, bytes: &[u8]) -> u16 {
    bytes.iter().fold(sum, |sum, byte| sum.wrapping_mul(31).wrapping_add(u16::from(*byte)))
}

/// Digests a small canvas and the bytes round it after each of `calls` calls. Its pitch is odd, so
/// that its rows have every alignment. Bit planes are drawn on by themselves, and then copied there.
#[inline(never)]
fn repeat(
    format: PixelFormat,
    calls: u16,
    draw: &mut dyn FnMut(&mut Canvas, &mut Dice) -> Result<()>,
) -> Result<u16> {
    const PITCH: usize = 77;
    let width = (72 * 8 / i32::from(format.bits())).min(155);
    let (mut bytes, mut dice, mut sum) = ([0xA5; PITCH * 6], Dice(1), 0);
    let mut planes = Surface::new(width, 4, format)?;
    planes
        .blit(&*Surface::wrap_read_only(&bytes[PITCH..], width, 4, PITCH, format)?, Point::ORIGIN);
    for _ in 0..calls {
        let mut packed = Surface::wrap(&mut bytes[PITCH..], width, 4, PITCH, format)?;
        if format.is_planar() {
            draw(&mut planes, &mut dice)?;
            packed.blit(&planes, Point::ORIGIN);
        } else {
            draw(&mut packed, &mut dice)?;
        }
        sum = digest(sum, &bytes);
    }
    Ok(sum)
}

fn fills(format: PixelFormat) -> Result<u16> {
    repeat(format, 300, &mut |canvas, dice| {
        canvas.fill_rect(dice.rect(canvas), dice.below(30_000) as Color * 0x1_0203);
        Ok(())
    })
}

fn blits(format: PixelFormat) -> Result<u16> {
    let art = Dice(2).art(150, 9, format, 0)?;
    let packed = Dice(2).art(150, 9, format.packed(), 0)?;
    repeat(format, 1000, &mut |canvas, dice| {
        let (mut part, mut to) = (dice.rect(canvas), dice.point(canvas));
        match dice.below(8) {
            0 => canvas.blit_within(part, to),
            1 => canvas.blit_part(&art, part, to),
            2 => canvas.blit_part(&packed, part, to),
            _ => {
                (part.x, part.y, to.x) = (dice.below(8), dice.below(4), part.x & 7);
                canvas.blit_part(&art, part, Point::new(if to.y == 0 { to.x } else { part.x }, 0));
            }
        }
        Ok(())
    })
}

fn masked_blits(format: PixelFormat) -> Result<u16> {
    let arts = [Dice(3).art(80, 9, format, 0)?, Dice(4).art(80, 9, format.packed(), 1)?];
    repeat(format, 300, &mut |canvas, dice| {
        let key = dice.below(2) as usize;
        canvas.blit_masked(&arts[key], dice.rect(&arts[key]), dice.point(canvas), key as Color);
        Ok(())
    })
}

/// Also holds each compiled sprite against a masked blit, at every place within a word.
fn sprites(format: PixelFormat) -> Result<u16> {
    let art = Dice(5).art(150, 12, format, 1)?;
    let blank = || Surface::new(152, 10, format);
    let (mut compiled, mut masked) = (blank()?, blank()?);
    for width in [1, 2, 3, 4, 5, 7, 14, 33, 140] {
        let part = Rect::new(width % 9, 1, width, if width < 99 { 9 } else { 2 });
        let sprite = Sprite::from_part(&art, part, 1)?;
        for x in 0..8 {
            compiled.draw_sprite(&sprite, Point::new(x, x % 2));
            masked.blit_masked(&art, part, Point::new(x, x % 2), 1);
            let shown = Rect::new(0, 0, width + 12, 10);
            let agree = digest_of(&compiled, shown) == digest_of(&masked, shown);
            let compiles = cfg!(target_os = "dos") && !(format.is_planar() && width > 99);
            if !agree || sprite.is_compiled() != compiles {
                return Err(error!("the compiled sprite of width {} fails at {}", width, x));
            }
        }
    }
    let sheet = SpriteSheet::new(&art, 17, 3, 1)?;
    repeat(format, 400, &mut |canvas, dice| {
        let clip = if dice.below(3) == 0 { dice.rect(canvas) } else { canvas.bounds() };
        let (sprite, at) = (&sheet[dice.below(32) as usize], dice.point(canvas));
        canvas.clipped(clip).draw_sprite(sprite, at);
        let touches = sprite.collides(at, &sheet[0], Point::new(9, 1));
        canvas.set_pixel(Point::ORIGIN, touches.into());
        Ok(())
    })
}

/// Flipped, scaled and rotated blits, and single columns, with a colour key and without.
fn effects(format: PixelFormat) -> Result<u16> {
    let art = Dice(8).art(20, 9, format, 1)?;
    repeat(format, 160, &mut |canvas, dice| {
        let mut effects =
            if dice.below(2) == 0 { Effects::new().masked(1) } else { Effects::new() };
        effects = if dice.below(2) == 0 { effects.flipped_x() } else { effects };
        effects = if dice.below(2) == 0 { effects.flipped_y() } else { effects };
        effects = match dice.below(4) {
            0 => effects,
            1 => effects.scaled(1, dice.place(20)),
            _ => effects.scaled(dice.place(150), dice.place(20)),
        };
        let angle = Angle::degrees(dice.below(360));
        effects = if dice.below(3) == 0 { effects.rotated(angle) } else { effects };
        let part = Rect::new(dice.below(9) - 1, dice.below(2), 12, 8);
        canvas.blit_with(&art, part, Point::new(dice.place(9), -dice.below(4)), &effects);
        Ok(())
    })
}

/// Columns, stretches and copies of enough rows to reach every part of the unrolled loops.
fn tall(format: PixelFormat) -> Result<u16> {
    let (art, mut dice) = (Dice(14).art(20, 19, format, 1)?, Dice(15));
    let (mut canvas, mut sum) = (Surface::new(20, 21, format)?, 0u16);
    for side in 1..=20 {
        let plain = if side % 3 == 0 { Effects::new() } else { Effects::new().masked(1) };
        let (column, to) = (Rect::new(side - 1, 0, 1, 19), Point::new(dice.below(20), 0));
        canvas.blit_part(&art, Rect::new(1, 0, side, 20 - side), Point::new(side % 3, 0));
        canvas.blit_with(
            &art,
            Rect::new(2, 3, 7, 6),
            Point::ORIGIN,
            &plain.scaled(side, 21 - side),
        );
        canvas.blit_with(&art, column, to, &plain.scaled(1, side + 1));
        sum = sum.rotate_left(1) ^ digest_of(&canvas, canvas.bounds());
    }
    Ok(sum)
}

/// Recoloured, shaded and translucent blits and rectangles.
fn tints(format: PixelFormat) -> Result<u16> {
    let arts = [Dice(16).art(80, 4, format, 0)?, Dice(9).art(80, 4, format, 1)?];
    let mut dice = Dice(10);
    // Few colours keep the tables quick to build.
    let palette = Palette::from_fn(|index| Rgb::new(index << 6, index << 5, 128));
    let table: [u8; 256] = core::array::from_fn(|_| dice.below(256) as u8);
    let shade = ShadeTable::new(format, &palette, Rgb::WHITE, 3)?.level(1);
    let fog = ShadeTable::new(format, &palette, Rgb::new(9, 200, 77), 3)?.level(1);
    let glass = BlendTable::new(format, &palette, 90)?;
    repeat(format, 100, &mut |canvas, dice| {
        let key = dice.below(3);
        let art = &arts[key as usize % 2];
        let effects = if key < 2 { Effects::new().masked(key as Color) } else { Effects::new() };
        let effects = match dice.below(5) {
            0 if format.is_indexed() => effects.recolored(&table),
            0 => effects.shaded(&fog),
            1 => effects.shaded(&shade),
            2 => effects.shaded(&shade).translucent(&glass).flipped_x(),
            _ => effects.translucent(&glass),
        };
        canvas.recolor_rect(dice.rect(canvas), &shade);
        let part = Rect::new(dice.below(9), 0, dice.place(70), 4);
        canvas.blit_with(art, part, Point::new(dice.place(9), -1), &effects);
        Ok(())
    })
}

/// Maps of tiles of each width, at every scroll position within a byte.
fn tiles(format: PixelFormat) -> Result<u16> {
    let (art, mut dice) = (Dice(11).art(150, 12, format, 0)?, Dice(12));
    let mut map = TileMap::new(30, 3)?.wrapping();
    (0..90).for_each(|cell| map.set(cell % 30, cell / 30, dice.below(14) as u16));
    repeat(format, 100, &mut |canvas, dice| {
        let width = [1, 2, 3, 4, 8, 16, 24, 32][dice.below(8) as usize];
        canvas.draw_tiles(&map, &TileSet::new(&art, width, 1 + dice.below(5))?, dice.point(canvas));
        Ok(())
    })
}

/// Blits and sprites on a surface that is split by plane, which has only one format.
fn split(format: PixelFormat) -> Result<u16> {
    if format != PixelFormat::INDEXED8 {
        return Ok(0);
    }
    let (mut canvas, art) = (Surface::split_by_plane(100, 14)?, Dice(13).art(40, 9, format, 0)?);
    let (sprite, mut sum) = (Sprite::new(&art, 0)?, on_screen(&mut canvas)?);
    for x in 0..8 {
        canvas.draw_sprite(&sprite, Point::new(x * 5, x % 3));
        sum = sum.rotate_left(1) ^ digest_of(&canvas, canvas.bounds());
    }
    Ok(sum)
}

/// Surfaces and a sprite of more than 64 KB.
fn far(format: PixelFormat) -> Result<u16> {
    let width = (600 * 8 / i32::from(format.bits())).min(2400);
    let height = 72_000 * 8 / i32::from(format.bits()) / width;
    let art = Dice(6).art(150, 16, format, 0)?;
    let blank = || Surface::new(width, height, format);
    let (mut source, mut target) = (blank()?, blank()?);
    for y in (0..height).step_by(15) {
        (0..width).step_by(136).for_each(|x| source.blit(&art, Point::new(x, y)));
    }
    target.blit(&source, Point::ORIGIN);
    let column = |x, width| Rect::new(x, 0, width, height);
    target.blit_part(&source, column(9, 11), Point::new(1, 1));
    target.blit_part(&source, column(3, 11), Point::new(16, 0));
    target.blit_masked(&source, column(7, 9), Point::new(30, 0), 0);
    target.fill_rect(column(41, 5), 0x0102_0305);
    target.draw_sprite(&Sprite::from_part(&source, column(0, 3), 0)?, Point::new(47, 0));
    let large = if format.bits() < 8 { column(0, 40) } else { source.bounds() };
    target.draw_sprite(&Sprite::from_part(&source, large, 0)?, Point::new(51, -1));
    Ok(digest_of(&target, column(0, 100)))
}

/// Draws sprites and tiles in each way at the top left of a canvas, such as the visible screen.
pub fn on_screen(canvas: &mut Canvas) -> Result<u16> {
    let canvas = &mut *canvas.sub_surface(Rect::new(3, 1, 90, 12));
    let mut dice = Dice(7);
    let (mut art, mut sum) = (dice.art(60, 9, canvas.format(), 0)?, 0u16);
    let sprite = Sprite::new(&art, 0)?;
    canvas.clear(1);
    for call in 0..60 {
        let (part, to) = (dice.rect(&art), dice.point(canvas));
        match call % 6 {
            0 => canvas.blit_part(&art, part, to),
            1 => canvas.blit_masked(&art, part, to, 0),
            2 => canvas.draw_sprite(&sprite, to),
            3 => canvas.blit_within(part, to),
            4 => canvas.fill_rect(part, call),
            _ => art.blit_part(canvas, part, Point::new(1, 2)),
        }
        sum = sum.rotate_left(1) ^ digest_of(canvas, canvas.bounds());
    }
    Ok(sum)
}

#[inline(never)]
fn digest_of(canvas: &Canvas, part: Rect) -> u16 {
    let mut row = [0; 4 * 152];
    let row = &mut row[..part.width as usize * usize::from(canvas.format().bytes_per_pixel())];
    (0..part.height).fold(0, |sum, y| {
        canvas.read_row(Point::new(part.x, part.y + y), row);
        digest(sum, row)
    })
}
