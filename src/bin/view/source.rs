//! Where the picture's pixels come from.

use move2vid::fs::File;
use move2vid::graphics::picture::{Decoder, Picture};
use move2vid::prelude::*;

use crate::viewport::Viewport;

pub fn load(path: &str) -> Result<Picture> {
    Picture::load(open(path)?).map_err(|cause| error!("{}: {}", path, cause))
}

fn open(path: &str) -> Result<File> {
    File::open(path).map_err(|cause| match is_folder(path) {
        true => error!("{}: a folder, not a picture", path),
        false => error!("{}: {}", path, cause),
    })
}

/// DOS finds its devices in every folder that exists.
fn is_folder(path: &str) -> bool {
    File::open(&format!("{}\\NUL", path.trim_end_matches('\\'))).is_ok()
}

pub enum Source<'a> {
    Memory(Surface),
    /// For a picture that does not fit in memory beside the mode's buffer. The file is read again
    /// for each band of the screen.
    File {
        path: &'a str,
        band: Surface,
    },
}

impl<'a> Source<'a> {
    /// Takes the tallest band of `part` that memory allows.
    pub fn in_bands(path: &'a str, part: Rect, format: PixelFormat) -> Result<Self> {
        /// Thinner bands would be slow, and leave the decoder no memory.
        const FEWEST_ROWS: i32 = 32;
        let mut rows = part.height;
        loop {
            match Surface::new(part.width, rows, format) {
                Err(_) if rows > FEWEST_ROWS => rows = (rows + 1) / 2,
                band => return Ok(Self::File { path, band: band? }),
            }
        }
    }

    pub fn draw(&mut self, to: &mut Canvas, view: &Viewport, converter: &Converter) -> Result<()> {
        let (part, corner) = (view.part(), view.corner());
        match self {
            Self::Memory(picture) => to.blit_converted(picture, part, corner, converter),
            Self::File { path, band } => {
                for top in (0..part.height).step_by(band.height() as usize) {
                    Decoder::open(open(path)?)
                        .and_then(|file| file.decode(band, Point::new(-part.x, -part.y - top)))
                        .map_err(|cause| error!("{}: {}", *path, cause))?;
                    let rows = Rect { height: part.height - top, ..band.bounds() };
                    to.blit_converted(band, rows, Point::new(corner.x, corner.y + top), converter);
                }
            }
        }
        Ok(())
    }
}
