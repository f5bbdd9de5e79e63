//! ZMBV, DOSBox's lossless video codec.
//!
//! A key frame holds plain pixels. Other frames hold a motion vector for each block, and the XOR
//! of any block that still differs. One zlib stream runs from each key frame to the next.

use anyhow::{Context, Result, bail, ensure};
use flate2::write::ZlibDecoder;
use image::RgbImage;
use std::{io::Write, mem};

const KEY_FRAME: u8 = 1;
const PALETTE_CHANGED: u8 = 2;
const PALETTE_BYTES: usize = 768;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Indexed,
    Rgb555,
    Rgb565,
    Bgrx,
}

impl Format {
    fn bytes(self) -> usize {
        match self {
            Self::Indexed => 1,
            Self::Rgb555 | Self::Rgb565 => 2,
            Self::Bgrx => 4,
        }
    }
}

pub(crate) struct Decoder {
    width: usize,
    height: usize,
    format: Format,
    block: (usize, usize),
    stream: ZlibDecoder<Vec<u8>>,
    palette: Vec<u8>,
    pixels: Vec<u8>,
}

impl Decoder {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width: width as usize,
            height: height as usize,
            format: Format::Bgrx,
            block: (0, 0),
            stream: ZlibDecoder::new(Vec::new()),
            palette: Vec::new(),
            pixels: Vec::new(),
        }
    }

    pub fn decode(&mut self, packet: &[u8]) -> Result<RgbImage> {
        match packet {
            [flags, rest @ ..] if flags & KEY_FRAME != 0 => self.read_key_frame(rest)?,
            _ if self.pixels.is_empty() => bail!("the video does not start with a key frame"),
            [flags, rest @ ..] => self.read_changes(*flags, rest)?,
            // An empty packet repeats the last frame.
            [] => {}
        }
        Ok(self.image())
    }

    fn inflate(&mut self, compressed: &[u8]) -> Result<Vec<u8>> {
        self.stream.write_all(compressed)?;
        self.stream.flush()?;
        Ok(mem::take(self.stream.get_mut()))
    }

    fn read_key_frame(&mut self, packet: &[u8]) -> Result<()> {
        let &[0, 1, 1, format, block_width @ 1..=255, block_height @ 1..=255, ref rest @ ..] =
            packet
        else {
            bail!("the video is not compressed ZMBV 0.1");
        };
        self.pixels.clear();
        self.format = match format {
            4 => Format::Indexed,
            5 => Format::Rgb555,
            6 => Format::Rgb565,
            8 => Format::Bgrx,
            _ => bail!("the video has the unknown pixel format {format}"),
        };
        self.block = (block_width.into(), block_height.into());
        self.stream = ZlibDecoder::new(Vec::new());
        let data = self.inflate(rest)?;
        let mut data = &data[..];
        if self.format == Format::Indexed {
            self.palette = take(&mut data, PALETTE_BYTES)?.to_vec();
        }
        self.pixels = take(&mut data, self.width * self.height * self.format.bytes())?.to_vec();
        Ok(())
    }

    fn read_changes(&mut self, flags: u8, packet: &[u8]) -> Result<()> {
        let data = self.inflate(packet)?;
        let mut data = &data[..];
        if flags & PALETTE_CHANGED != 0 {
            xor(&mut self.palette, take(&mut data, PALETTE_BYTES)?);
        }
        let (block_width, block_height) = self.block;
        let across = self.width.div_ceil(block_width);
        let blocks = across * self.height.div_ceil(block_height);
        let vectors = take(&mut data, (2 * blocks).next_multiple_of(4))?;
        let previous = self.pixels.clone();
        let bytes = self.format.bytes();

        for (index, vector) in vectors.chunks(2).take(blocks).enumerate() {
            if vector == [0, 0] {
                continue;
            }
            let (left, top) = (index % across * block_width, index / across * block_height);
            let right = self.width.min(left + block_width);
            let [dx, dy] = [vector[0], vector[1]].map(|byte| isize::from(byte as i8 >> 1));
            for y in top..self.height.min(top + block_height) {
                let row =
                    &mut self.pixels[(y * self.width + left) * bytes..][..(right - left) * bytes];
                for (x, pixel) in (left..).zip(row.chunks_mut(bytes)) {
                    let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                    if x < self.width && y < self.height {
                        pixel.copy_from_slice(&previous[(y * self.width + x) * bytes..][..bytes]);
                    } else {
                        pixel.fill(0);
                    }
                }
                if vector[0] & 1 != 0 {
                    xor(row, take(&mut data, row.len())?);
                }
            }
        }
        ensure!(data.is_empty(), "a frame of the video is too long");
        Ok(())
    }

    fn image(&self) -> RgbImage {
        let mut image = RgbImage::new(self.width as u32, self.height as u32);
        for (rgb, pixel) in image.pixels_mut().zip(self.pixels.chunks(self.format.bytes())) {
            let field = |position: u8, bits: u8| {
                let top =
                    ((u16::from_le_bytes([pixel[0], pixel[1]]) >> position) as u8) << (8 - bits);
                top | top >> bits
            };
            rgb.0 = match self.format {
                Format::Indexed => {
                    [0, 1, 2].map(|channel| self.palette[3 * usize::from(pixel[0]) + channel])
                }
                Format::Rgb555 => [field(10, 5), field(5, 5), field(0, 5)],
                Format::Rgb565 => [field(11, 5), field(5, 6), field(0, 5)],
                Format::Bgrx => [pixel[2], pixel[1], pixel[0]],
            };
        }
        image
    }
}

fn take<'a>(data: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    data.split_off(..length).context("a frame of the video is cut off")
}

fn xor(target: &mut [u8], changes: &[u8]) {
    target.iter_mut().zip(changes).for_each(|(byte, change)| *byte ^= change);
}
