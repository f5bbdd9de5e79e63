//! Where the picture's pixels come from: the file, row by row, so that any size fits in memory.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use move2vid::fs::File;
use move2vid::graphics::picture::{Decoder, EachRow};
use move2vid::prelude::*;

use crate::viewport::Viewport;

pub struct Source {
    pub decoder: Decoder<File>,
    /// All of the picture, and room for one row of it.
    copy: Option<(Surface, Vec<u8>)>,
}

impl Source {
    #[inline(never)]
    pub fn open(path: &str) -> Result<Self> {
        let file = File::open(path).map_err(|cause| match is_folder(path) {
            true => error!("{}: a folder, not a picture", path),
            false => error!("{}: {}", path, cause),
        })?;
        let decoder = Decoder::open(file)?;
        Ok(Self { decoder, copy: None })
    }

    pub fn size(&self) -> [u16; 2] {
        [self.decoder.width() as u16, self.decoder.height() as u16]
    }

    #[inline(never)]
    pub fn read_file(&mut self, each: EachRow) -> Result<()> {
        Ok(self.decoder.for_each_row(each)?)
    }

    /// Makes scrolling quick, if memory allows.
    #[inline(never)]
    pub fn keep_in_memory(&mut self) -> Result<()> {
        let (format, mut row) = (self.decoder.format(), Vec::new());
        let bytes = usize::from(self.size()[0]) * usize::from(format.bytes_per_pixel());
        if row.try_reserve_exact(bytes).is_ok()
            && let Ok(mut copy) = Surface::new(self.decoder.width(), self.decoder.height(), format)
        {
            row.resize(bytes, 0);
            self.read_file(&mut |y, pixels| {
                copy.write_row(Point::new(0, y.into()), pixels);
                ControlFlow::Continue(())
            })?;
            self.copy = Some((copy, row));
        }
        Ok(())
    }

    #[inline(never)]
    pub fn draw(&mut self, to: &mut Canvas, view: &Viewport, converter: &Converter) -> Result<()> {
        let [across, down] = &view.axes;
        let size = usize::from(self.decoder.format().bytes_per_pixel());
        let bytes =
            usize::from(across.scroll) * size..usize::from(across.scroll + across.shown) * size;
        let rows = down.scroll..down.scroll + down.shown;
        let mut missing = down.shown;
        let draw_row: EachRow = &mut |y, pixels| {
            if rows.contains(&y) {
                let at = Point::new(across.border.into(), (y - down.scroll + down.border).into());
                to.write_row_converted(at, &pixels[bytes.clone()], converter);
                missing -= 1;
            }
            if missing == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let Some((copy, row)) = &mut self.copy else { return self.read_file(draw_row) };
        for y in rows.clone() {
            copy.read_row(Point::new(across.scroll.into(), y.into()), &mut row[bytes.clone()]);
            let _ = draw_row(y, row);
        }
        Ok(())
    }
}

/// DOS finds its devices in every folder that exists.
fn is_folder(path: &str) -> bool {
    File::open(&format!("{}\\NUL", path.strip_suffix("\\").unwrap_or(path))).is_ok()
}
