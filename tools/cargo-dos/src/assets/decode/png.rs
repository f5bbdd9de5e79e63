//! PNG files.

use std::io::Cursor;

use anyhow::{Context, Result};
use image::ImageFormat;

use super::{Picture, checked_area, direct, indexed, still};

pub fn decode(file: &[u8]) -> Result<Picture> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    let info = reader.info().clone();
    let (width, height) = (info.width as usize, info.height as usize);
    checked_area(width, height, 1)?;
    if info.color_type != png::ColorType::Indexed {
        return Ok(direct(&image::load_from_memory_with_format(file, ImageFormat::Png)?.into()));
    }
    let palette = info.palette.context("it has no palette")?.as_chunks().0.to_vec();
    let alphas = info.trns.unwrap_or_default();
    let mut rows = vec![0; reader.output_buffer_size().context("it is too large")?];
    let row_bytes = reader.next_frame(&mut rows)?.line_size;
    let bits = info.bit_depth as usize;
    let pixel = |row: &[u8], x: usize| {
        let index = row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
        indexed(&palette, index, alphas.get(usize::from(index)).copied().unwrap_or(255))
    };
    let pixels = rows.chunks(row_bytes).flat_map(|row| (0..width).map(|x| pixel(row, x))).collect();
    Ok(still(width, height, pixels, Some(palette)))
}
