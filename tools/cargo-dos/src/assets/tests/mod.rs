//! Converting small files that the tests write themselves.

mod animations;
mod aseprite;
mod aseprite_file;
mod decoding;
mod fitting;
mod fonts;
mod mistakes;
mod modules;
mod palette_files;
mod samples;
mod transparency;

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::color::Rgb;
use super::pack::Version;
use super::picture::Picture;
use super::record::Record;
use super::{Inputs, convert, decode};
use crate::Cpu;

const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];

/// Entries 1 and 3 are alike, so only a decoder that keeps indices can tell them apart.
const TWINS: [Rgb; 4] = [[0, 0, 0], [200, 10, 10], [10, 200, 10], [200, 10, 10]];

/// Each asset is a kind and its options, in which `palette` counts assets from 1.
fn convert(files: &[(&str, Vec<u8>)], assets: &[(&str, Value)]) -> Result<Vec<Version>> {
    let inputs: Inputs = files.iter().map(|it| (Path::new("/").join(it.0), it.1.clone())).collect();
    let mut records = Vec::new();
    for ((kind, mut options), id) in assets.iter().cloned().zip(1..) {
        let palette = options.as_object_mut().unwrap().remove("palette");
        let text = format!("/\0src/art.rs:{id}\0A{id}\0{kind}\0{options}");
        records.push(Record::parse(id, palette.map(|it| it.as_u64().unwrap() as u32), &text)?);
    }
    Ok(convert::versions(&records, &inputs, Cpu::I8086)?.into_iter().map(|it| it.1).collect())
}

/// Converts `file` as the only asset, with `options` besides `from`.
fn convert_one(file: &[u8], kind: &str, mut options: Value) -> Result<Version> {
    options["from"] = "a".into();
    Ok(convert(&[("a", file.into())], &[(kind, options)])?.remove(0))
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = format!("{:#}", result.err().expect(cause));
    assert!(error.contains(cause) && !error.contains('\n'), "{error}");
}

fn indices(picture: &Picture) -> Vec<Option<u8>> {
    picture.pixels().map(|pixel| pixel.is_visible.then_some(pixel.index)).collect()
}

/// The colours of all frames of `file`, where they are visible.
fn colors(file: &[u8]) -> Vec<Option<Rgb>> {
    let picture = decode::picture(file).unwrap();
    picture.pixels().map(|pixel| pixel.is_visible.then_some(pixel.color)).collect()
}

fn range(first: u32, last: u32) -> Value {
    json!({ "first": first, "last": last })
}

fn png(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    file
}

fn opaque_png(width: usize, colors: impl IntoIterator<Item = Rgb>) -> Vec<u8> {
    png(width, &colors.into_iter().map(|[r, g, b]| [r, g, b, 255]).collect::<Vec<_>>())
}

fn indexed_png(width: usize, bits: u8, indices: &[u8], palette: &[Rgb], alphas: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (indices.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::from_u8(bits).unwrap());
    encoder.set_palette(palette.as_flattened());
    encoder.set_trns(alphas);
    let rows: Vec<_> =
        indices.chunks(width).flat_map(|row| test_pictures::pack_bits(row, bits)).collect();
    encoder.write_header().unwrap().write_image_data(&rows).unwrap();
    file
}

/// How a 256-colour version without a mask looks.
fn shown(version: &Version) -> Vec<Rgb> {
    let color = |&index: &u8| version.colors[usize::from(index) - usize::from(version.first_color)];
    version.pixels.iter().map(color).collect()
}
