//! Reading the version of an asset that suits a pixel format.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::cpu::MAKES_DIRECT_COLOR;
use super::pack::{Pack, Plain, with_room, zeros};
use super::{Handle, Problem};
use crate::graphics::store::Layout;
use crate::graphics::{Palette, PixelFormat, Point, Rgb, Surface};

/// One version, as the directory lists it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct VersionEntry {
    pub id: u32,
    /// The places of its three streams.
    pub pixels: u32,
    colors: u32,
    durations: u32,
    pub width: u16,
    pub height: u16,
    pub frames: u16,
    first_color: u16,
    color_count: u16,
    /// For a sound or music, its format.
    pub bits: u16,
}

impl VersionEntry {
    /// The length in bytes of a version that is no picture.
    pub fn length(&self) -> u32 {
        u32::from(self.height) << 16 | u32::from(self.width)
    }
}

// SAFETY: it has only numbers, each at a multiple of its size.
unsafe impl Plain for VersionEntry {}

/// What a picture in the stream is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Picture,
    /// A sprite's pixels. Sprites are made from packed ones, whatever their format.
    Sprite,
    Mask,
}

pub struct Version {
    pub pack: Pack,
    pub entry: VersionEntry,
    wanted: PixelFormat,
    is_at_pixels: bool,
    /// Only for making direct colour.
    palette: Option<Box<Palette>>,
}

impl Version {
    #[inline(never)]
    pub fn open(asset: &Handle, wanted: PixelFormat) -> Result<Self, Problem> {
        let mut pack = Pack::open(asset.file)?;
        let deepest = if wanted.is_indexed() { wanted.storage_bits().into() } else { u16::MAX };
        let (mut found, mut entry) = (Err(Problem::Missing), VersionEntry::default());
        // An asset's versions are listed deepest first.
        for _ in 0..pack.start_directory(asset.id)? {
            pack.read(entry.as_bytes())?;
            if entry.id == asset.id {
                found = if entry.bits <= deepest { Ok(()) } else { Err(Problem::NoVersion) };
                if found.is_ok() {
                    break;
                }
            }
        }
        found.map(|()| Self { pack, entry, wanted, is_at_pixels: false, palette: None })
    }

    /// Fills the entries that it defines, and says which they are.
    #[inline(never)]
    pub fn colors(&mut self, palette: &mut Palette) -> Result<Range<usize>, Problem> {
        let first = usize::from(self.entry.first_color);
        let entries = first..first.saturating_add(self.entry.color_count.into());
        let colors = palette.get_mut(entries.clone()).ok_or(Problem::Damaged)?;
        let mut bytes = [0; 3 * 256];
        self.pack.start_stream(self.entry.colors)?;
        self.pack.read(bytes.get_mut(..3 * colors.len()).unwrap_or_default())?;
        for (color, &[r, g, b]) in colors.iter_mut().zip(bytes.as_chunks().0) {
            *color = Rgb::new(r, g, b);
        }
        Ok(entries)
    }

    pub fn start_durations(&mut self) -> Result<(), Problem> {
        self.pack.start_stream(self.entry.durations)
    }

    pub fn durations(&mut self) -> Result<Vec<u16>, Problem> {
        self.start_durations()?;
        self.each_frame(|version| {
            let mut bytes = [0; 2];
            version.pack.read(&mut bytes).map(|()| u16::from_le_bytes(bytes))
        })
    }

    pub fn each_frame<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let mut frames = with_room(self.entry.frames.into())?;
        for _ in 0..self.entry.frames {
            frames.push(read(self)?);
        }
        Ok(frames)
    }

    pub fn next_frame(&mut self) -> Result<Surface, Problem> {
        self.next_picture(Purpose::Picture)
    }

    /// The format that was asked for.
    pub fn format(&self) -> PixelFormat {
        self.wanted
    }

    /// In the stream, a sprite's frames are each followed by a mask, which is 0 where it is transparent.
    #[inline(never)]
    pub fn next_picture(&mut self, role: Purpose) -> Result<Surface, Problem> {
        let stored = self.stored();
        if !core::mem::replace(&mut self.is_at_pixels, true) {
            if !self.wanted.is_indexed() && stored != self.wanted {
                if !MAKES_DIRECT_COLOR {
                    return Err(Problem::NoVersion);
                }
                let mut palette = Box::<Palette>::default();
                self.colors(&mut palette)?;
                self.palette = Some(palette);
            }
            self.pack.start_stream(self.entry.pixels)?;
        }
        let VersionEntry { width, height, .. } = self.entry;
        let format = if role == Purpose::Picture { self.wanted } else { self.wanted.packed() };
        let mut picture = Surface::new(width.into(), height.into(), format)?;
        self.next_into(&mut picture, role).map(|()| picture)
    }

    /// Reads the stream's next picture over one that [`next_picture`](Self::next_picture) has made.
    #[inline(never)]
    pub fn next_into(&mut self, picture: &mut Surface, role: Purpose) -> Result<(), Problem> {
        let (stored, format) = (self.stored(), picture.format());
        if stored != format.packed() {
            self.convert(stored, role == Purpose::Mask, picture)
        } else if format.is_planar() {
            self.split_into_planes(picture)
        } else {
            fill(picture, self.entry.height, &mut self.pack)
        }
    }

    fn stored(&self) -> PixelFormat {
        match self.entry.bits {
            1 => PixelFormat::INDEXED1,
            2 => PixelFormat::INDEXED2,
            4 => PixelFormat::INDEXED4,
            8 => PixelFormat::INDEXED8,
            _ => PixelFormat::RGB888,
        }
    }

    /// A band of rows at a time, so that the picture is never in memory twice.
    #[inline(never)]
    fn split_into_planes(&mut self, to: &mut Surface) -> Result<(), Problem> {
        const BAND_PIXELS: u16 = 4096;
        let VersionEntry { width, height, .. } = self.entry;
        let most = (BAND_PIXELS / width + 1).min(height);
        let mut band = Surface::new(width.into(), most.into(), PixelFormat::INDEXED4)?;
        let mut top = 0;
        while top < height {
            // The rest of the last band falls below the picture.
            fill(&mut band, most.min(height - top), &mut self.pack)?;
            to.blit(&band, Point::new(0, top.into()));
            top += most;
        }
        Ok(())
    }

    /// A row at a time, so that the picture is never in memory twice.
    #[inline(never)]
    fn convert(
        &mut self,
        stored: PixelFormat,
        is_mask: bool,
        to: &mut Surface,
    ) -> Result<(), Problem> {
        let mut row = zeros(stored.bytes_in(self.entry.width))?;
        let mut packed = Surface::new(to.width(), 1, stored)?;
        for y in 0..to.height() {
            fill(&mut packed, 1, &mut self.pack)?;
            packed.read_row(Point::ORIGIN, &mut row);
            let Some(palette) = self.palette.as_ref().filter(|_| MAKES_DIRECT_COLOR) else {
                to.write_row(Point::new(0, y), &row);
                continue;
            };
            for (pixel, x) in row.chunks(stored.bytes_in(1)).zip(0..) {
                let color = match *pixel {
                    [1..=255] if is_mask => Rgb::WHITE,
                    [index] if !is_mask => palette[usize::from(index)],
                    [b, g, r] => Rgb::new(r, g, b),
                    _ => Rgb::BLACK,
                };
                // Index 0 may stand for transparency, so a second black must not become 0 as well.
                let is_second_black =
                    matches!(pixel, [1..=255]) && self.wanted.pack(palette[0]) == 0;
                to.set_pixel(Point::new(x, y), self.wanted.pack(color).max(is_second_black.into()));
            }
        }
        Ok(())
    }
}

/// Reads the surface's first `count` rows, which the stream has just as a surface keeps them.
#[inline(never)]
fn fill(surface: &mut Surface, count: u16, pack: &mut Pack) -> Result<(), Problem> {
    let Layout::Packed(rows) = surface.layout() else { return Ok(()) };
    // SAFETY: these are the surface's own rows, which have no gaps.
    unsafe { pack.read_far(rows.start, rows.pitch as u32 * u32::from(count.min(surface.size().1))) }
}
