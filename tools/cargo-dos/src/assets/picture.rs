//! A decoded picture, and choosing the part of it that an asset wants.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use super::color::{BLACK, Rgb};
use super::record::{ColorName, Options, Span, Transparent};
use super::tag::{self, Tag};

/// Far more than DOS can load, and it keeps a damaged header from taking all of the host's memory.
pub const MOST_PIXELS: usize = 1 << 26;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pixel {
    pub color: Rgb,
    /// The palette index, which means something only if the picture has a palette.
    pub index: u8,
    pub is_visible: bool,
    /// How opaque it is, which matters only where a level's layers are merged.
    pub alpha: u8,
}

impl Pixel {
    /// A pixel of that colour and index. One that is less than half opaque is transparent.
    pub fn new([r, g, b, alpha]: [u8; 4], index: u8) -> Self {
        Self { color: [r, g, b], index, is_visible: alpha >= 128, alpha }
    }
}

#[derive(Clone)]
pub struct Frame {
    pub pixels: Vec<Pixel>,
    pub milliseconds: u16,
}

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub frames: Vec<Frame>,
    /// The palette, if the picture is indexed.
    pub palette: Option<Vec<Rgb>>,
    pub tags: Vec<Tag>,
}

impl Picture {
    pub fn new(width: usize, height: usize, frames: Vec<Frame>, palette: Option<Vec<Rgb>>) -> Self {
        Self { width, height, frames, palette, tags: Vec::new() }
    }

    pub fn pixels(&self) -> impl Iterator<Item = &Pixel> {
        self.frames.iter().flat_map(|frame| &frame.pixels)
    }

    pub fn visible(&self) -> impl Iterator<Item = &Pixel> {
        self.pixels().filter(|pixel| pixel.is_visible)
    }

    fn pixels_mut(&mut self) -> impl Iterator<Item = &mut Pixel> {
        self.frames.iter_mut().flat_map(|frame| &mut frame.pixels)
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels().all(|pixel| pixel.is_visible)
    }

    /// Sees to it that an index alone tells transparent pixels from visible ones, in a palette of
    /// `size` entries. If neither their own index nor 0 can, the picture loses its indices.
    pub fn set_transparency_apart(&mut self, size: usize) {
        let mut is_free: [bool; 256] = std::array::from_fn(|index| index < size);
        self.visible().for_each(|pixel| is_free[usize::from(pixel.index)] = false);
        if self.pixels().all(|pixel| pixel.is_visible || is_free[usize::from(pixel.index)]) {
            return;
        }
        self.pixels_mut().filter(|pixel| !pixel.is_visible).for_each(|pixel| pixel.index = 0);
        if !is_free[0] {
            self.palette = None;
        }
    }

    pub fn first_frame(&self) -> Self {
        Self::new(self.width, self.height, self.frames[..1].into(), self.palette.clone())
    }

    /// Applies `transparent`.
    pub fn with_transparency(mut self, options: &Options) -> Result<Self> {
        match options.transparent {
            Some(Transparent::Color(name)) => self.hide(name)?,
            Some(Transparent::Nothing) => self.make_opaque(),
            None => {}
        }
        Ok(self)
    }

    /// Applies `transparent`, `tag`, `cell` and `frames`, in that order.
    pub fn select(mut self, options: &Options) -> Result<Self> {
        self = self.with_transparency(options)?;
        if let Some(name) = &options.tag {
            let most = (MOST_PIXELS / (self.width * self.height)).min(u16::MAX.into());
            let numbers = tag::play(&self.tags, name, most)?;
            let frames = numbers.iter().map(|&number| self.frames.get(number).cloned());
            let frames = frames.collect::<Option<_>>().filter(|_| !numbers.is_empty());
            self.frames = frames.context("its tags are damaged")?;
        }
        if let Some((width, height)) = options.cell {
            self.cut(width.into(), height.into())?;
        }
        if let Some(Span(numbers)) = &options.frames {
            self.keep(numbers.clone())?;
        }
        Ok(self)
    }

    fn hide(&mut self, name: ColorName) -> Result<()> {
        ensure!(
            self.palette.is_some() || matches!(name, ColorName::Rgb(_)),
            "it has no indices, so give `transparent` as a colour like \"#ff00ff\""
        );
        for pixel in self.pixels_mut() {
            let is_named = match name {
                ColorName::Number(index) => pixel.index == index,
                ColorName::Rgb(color) => pixel.color == color,
            };
            if is_named {
                (pixel.is_visible, pixel.alpha) = (false, 0);
            }
        }
        Ok(())
    }

    /// Without a palette, a transparent pixel has whatever colour its editor left there, so it
    /// becomes black.
    fn make_opaque(&mut self) {
        let is_indexed = self.palette.is_some();
        for pixel in self.pixels_mut() {
            pixel.color = if is_indexed || pixel.is_visible { pixel.color } else { BLACK };
            (pixel.is_visible, pixel.alpha) = (true, u8::MAX);
        }
    }

    /// Makes a frame of each cell, in reading order.
    fn cut(&mut self, width: usize, height: usize) -> Result<()> {
        ensure!(
            self.width.is_multiple_of(width) && self.height.is_multiple_of(height),
            "its {}x{} pixels are not whole cells of {width}x{height}",
            self.width,
            self.height
        );
        let mut cells = Vec::new();
        for frame in &self.frames {
            for band in frame.pixels.chunks(self.width * height) {
                for left in (0..self.width).step_by(width) {
                    let rows = band.chunks(self.width).flat_map(|row| &row[left..][..width]);
                    cells.push(Frame { pixels: rows.copied().collect(), ..*frame });
                }
            }
        }
        (self.width, self.height, self.frames) = (width, height, cells);
        Ok(())
    }

    fn keep(&mut self, numbers: RangeInclusive<usize>) -> Result<()> {
        let last = self.frames.len() - 1;
        ensure!(*numbers.end() <= last, "it has no frame {}, only 0 to {last}", numbers.end());
        self.frames = self.frames[numbers].into();
        Ok(())
    }
}
