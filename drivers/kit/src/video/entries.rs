//! From the format's entries to a [`VideoDriver`].

use super::marks::Covered;
use super::shapes::Corner;
use super::{Paint, Pen, VideoDriver, palette};
use crate::entries::Entries;
use crate::format::{Arguments, CURSOR_SLOTS, FAILED, MOST_SIDES, ScreenData, entry, name_field};
use crate::{Far, Mix};

const EVERYWHERE: [i16; 4] = [0, 0, i16::MAX, i16::MAX];

/// A video driver's entries.
pub struct Video<D> {
    pen: Pen<D>,
    clip: [i16; 4],
    cursors: [Covered; CURSOR_SLOTS],
    data: Option<ScreenData>,
}

impl<D: VideoDriver> Entries for Video<D> {
    const NEW: Self = Self {
        pen: Pen { driver: D::NEW, width: 0, height: 0, pages: 0, bits: 8, page: 0, mix: Mix::Put },
        clip: EVERYWHERE,
        cursors: [Covered::NOTHING; _],
        data: None,
    };

    unsafe fn call(this: *mut Self, entry: u16, arguments: &Arguments) -> u32 {
        match entry {
            entry::VSYNC => D::wait_for_retrace(),
            entry::SET_VPAGE => D::show_page(arguments[0]),
            entry::VGA_SELECT => D::select(arguments[0]),
            // SAFETY: the caller's promise that no other ordinary entry is running.
            entry::SCREEN_DATA => return unsafe { (*this).describe() }.to_bits(),
            // SAFETY: as above.
            _ if unsafe { (*this).run(entry, arguments) } => {}
            _ => return FAILED.into(),
        }
        0
    }
}

impl<D: VideoDriver> Video<D> {
    #[inline(never)]
    fn describe(&mut self) -> Far {
        let (screen, pen) = (self.pen.driver.screen(), &mut self.pen);
        (pen.width, pen.height, pen.pages) = (screen.width, screen.height, screen.pages);
        pen.bits = match screen.colors {
            ..=2 => 1,
            3..=4 => 2,
            5..=16 => 4,
            _ => 8,
        };
        // The monitor is taken to be 4:3.
        let aspect = (u32::from(screen.height) << 18) / (u32::from(screen.width) * 3).max(1);
        Far::of(self.data.insert(ScreenData {
            left: 0,
            top: 0,
            right: screen.width.wrapping_sub(1),
            bottom: screen.height.wrapping_sub(1),
            center: [screen.width / 2, screen.height / 2],
            colors: screen.colors,
            pages: screen.pages,
            grey: screen.is_grey.into(),
            aspect: [aspect as u16, (aspect >> 16) as u16],
            name: name_field(screen.name),
        }))
    }

    /// Gives `false` for a failure.
    #[inline(never)]
    unsafe fn run(&mut self, entry: u16, arguments: &Arguments) -> bool {
        let (&[a, b, c, d, e, f, g, h, ..], pen) = (arguments, &mut self.pen);
        let (corner, edges) = ([a as i16, b as i16], [a as i16, b as i16, c as i16, d as i16]);
        match entry {
            entry::SET_GMODE => {
                let is_there = pen.driver.enter(a);
                (pen.page, pen.mix, self.clip) = (0, Mix::Put, EVERYWHERE);
                self.describe();
                return is_there;
            }
            entry::EXIT_GMODE => pen.driver.leave(),
            entry::SETUP_HDWE => {
                pen.mix = [Mix::Put, Mix::And, Mix::Or, Mix::Xor][usize::from(a % 4)]
            }
            entry::RESET_HDWE => pen.mix = Mix::Put,
            entry::SET_DRAWPAGE if a < pen.pages => pen.page = a,
            entry::CLR_PAGE => return pen.clear(a, EVERYWHERE, b),
            entry::CLR_BLOCK => return pen.clear(e, edges, f),
            entry::COPY_PAGE => return pen.copy([a, 0, 0], [b, 0, 0], [pen.width, pen.height]),
            entry::COPY_BLOCK => return pen.copy([a, b, c], [d, e, f], [g, h]),
            entry::VGALINE => pen.line(edges, e, EVERYWHERE),
            entry::CLIPLINE => pen.line(edges, e, self.clip),
            entry::SET_CLIP_RECT => self.clip = edges,
            entry::VGAPOINT => pen.point(a as i16, b as i16, &pen.paint(c, Paint::SOLID, pen.mix)),
            entry::DRAW_CURSOR => {
                pen.draw_cursor(corner, c, &mut self.cursors[usize::from(d) % CURSOR_SLOTS])
            }
            entry::ERASE_CURSOR => {
                pen.erase_cursor(&mut self.cursors[usize::from(a) % CURSOR_SLOTS])
            }
            // SAFETY: the caller's promise.
            _ => return unsafe { self.run_with_memory(entry, arguments) },
        }
        true
    }

    /// # Safety
    /// The entry's far pointer must lead to all that the format says.
    #[inline(never)]
    unsafe fn run_with_memory(&mut self, entry: u16, arguments: &Arguments) -> bool {
        let (&[a, b, c, d, e, f, g, h, ..], pen) = (arguments, &mut self.pen);
        let colors = 1 << pen.bits;
        // SAFETY: the caller's promise.
        unsafe {
            match entry {
                entry::FASTPOLY | entry::M_FASTPOLY => {
                    let mut corners: [Corner; MOST_SIDES] = [[0; 2]; _];
                    let Some(corners) = corners.get_mut(..a.into()) else { return false };
                    Far::of(&raw mut *corners).copy_from(Far::new(c, b), a * 4);
                    if entry == entry::FASTPOLY {
                        pen.polygon(corners, pen.paint(d, Paint::SOLID, pen.mix), &mut |_| ());
                    } else {
                        pen.patterned_polygon(corners, d, e as u8, f as u8);
                    }
                }
                entry::PRINTXYR => pen.text([a as i16, b as i16], c, Far::new(e, d), f != 0),
                entry::LOAD_DAC_COLORS => {
                    for index in 0..c.min(colors) {
                        let levels = match a | b {
                            0 => palette::default_color(index as u8, colors),
                            _ => Far::new(b, a).offset(index * 3).read(),
                        };
                        let levels = if d == 0 { levels } else { palette::grey(levels) };
                        pen.driver.set_color(index as u8, levels);
                    }
                }
                entry::READ_DAC_COLORS => {
                    for index in 0..c.min(colors) {
                        Far::new(b, a).offset(index * 3).write(pen.driver.color(index as u8));
                    }
                }
                entry::PUT_BLOCK | entry::GET_BLOCK => {
                    let Some(block) = pen.block([a, b, c, d, e]) else { return false };
                    if entry == entry::PUT_BLOCK {
                        pen.driver.write_block(&block, Far::new(g, f), h);
                    } else {
                        pen.driver.read_block(&block, Far::new(g, f), h);
                    }
                }
                _ => return false,
            }
        }
        true
    }
}
