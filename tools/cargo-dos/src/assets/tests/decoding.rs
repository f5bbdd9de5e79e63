use std::borrow::Cow;

use super::*;
use crate::assets::decode;
use crate::assets::picture::Picture;

/// Entries 1 and 3 are alike, so only a decoder that keeps indices can tell them apart.
const TWINS: [Rgb; 4] = [[0, 0, 0], [200, 10, 10], [10, 200, 10], [200, 10, 10]];

fn indices(picture: &Picture) -> Vec<Option<u8>> {
    picture.pixels().map(|pixel| pixel.is_visible.then_some(pixel.index)).collect()
}

#[test]
fn bmp_and_pcx_files_keep_their_colors_and_indices() {
    let mut refused = Vec::new();
    for test_pictures::Variant { name, bytes, expected, indexed } in test_pictures::variants(21, 13)
    {
        let Ok(picture) = decode::picture(&bytes) else {
            refused.push(name);
            continue;
        };
        // Five or six bits can be stretched to eight in more than one way.
        let slack = u8::from(name.starts_with("16"));
        let levels = picture.pixels().flat_map(|it| it.color);
        assert!(levels.zip(expected.iter()).all(|(a, b)| a.abs_diff(*b) <= slack), "{name}");
        assert_eq!(picture.pixels().count(), 21 * 13);
        assert!(
            indexed.is_none_or(|it| picture.pixels().map(|it| it.index).eq(it.indices)),
            "{name}"
        );
    }
    // The crates do not read these rare or faulty kinds. None may be misread instead.
    let expected = "8MINUS.PCX 32BIT.PCX 8NOOFFS.BMP 8BADOFFS.BMP 8OS2FEW.BMP 8OS2V16.BMP 8OS2V64.BMP \
                    RLE4PAD.BMP RLE8OPEN.BMP RLE8DOWN.BMP 16NOBLUE.BMP 32ALPHA.BMP";
    assert_eq!(refused.join(" "), expected);
}

#[test]
fn a_png_keeps_its_indices_at_every_depth() {
    for bits in [2, 4, 8] {
        let picture =
            decode::picture(&indexed_png(3, bits, &[3, 1, 0, 2, 1, 3], &TWINS, &[0])).unwrap();
        assert_eq!(indices(&picture), [Some(3), Some(1), None, Some(2), Some(1), Some(3)]);
        assert_eq!(picture.palette.unwrap(), TWINS);
    }
}

#[test]
fn a_gif_s_frames_build_on_each_other() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let mut file = Vec::new();
    let mut encoder = gif::Encoder::new(&mut file, 3, 1, TWINS.as_flattened()).unwrap();
    for (left, pixels, dispose) in
        [(0, &[1, 2, 0][..], Keep), (1, &[0, 3], Previous), (0, &[3], Background), (2, &[1], Keep)]
    {
        let (width, buffer) = (pixels.len() as u16, Cow::Borrowed(pixels));
        let rest = gif::Frame { height: 1, delay: 7, transparent: Some(0), ..Default::default() };
        encoder.write_frame(&gif::Frame { left, width, buffer, dispose, ..rest }).unwrap();
    }
    drop(encoder);
    let picture = decode::picture(&file).unwrap();
    let expected =
        [1, 2, 0, 1, 2, 3, 3, 2, 0, 0, 2, 1].map(|index| Some(index).filter(|it| *it > 0));
    assert_eq!(indices(&picture), expected);
    assert_eq!((picture.frames[3].milliseconds, picture.palette.unwrap()), (70, TWINS.into()));
}

/// Three indexed frames of 2x1, with a hidden second layer and a tag that goes there and back.
fn aseprite(has_old_palette: bool) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let sized = |parts: &[&[u8]]| {
        let body = parts.concat();
        [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
    };
    let layer = |flags| sized(&[&words(&[0x2004, flags, 0, 0, 0, 0, 0, 255, 0, 1]), b"L"]);
    let cel = |layer, pixels: [u8; 2]| {
        sized(&[&words(&[0x2005, layer, 0, 0]), &[255], &[0; 9], &words(&[2, 1]), &pixels])
    };
    let palette = if has_old_palette {
        sized(&[&words(&[0x0004, 1]), &[0, 4], TWINS.as_flattened()])
    } else {
        let entries = TWINS.map(|[r, g, b]| [1, 0, r, g, b, 255, 1, 0, b'N']);
        sized(&[&words(&[0x2019, 4, 0, 0, 0, 3, 0]), &[0; 8], entries.as_flattened()])
    };
    let tags =
        sized(&[&words(&[0x2018, 1, 0, 0, 0, 0, 0, 2]), &[2], &[0; 12], &words(&[4]), b"walk"]);
    let frame = |milliseconds, chunks: &[Vec<u8>]| {
        let count = chunks.len() as u16;
        sized(&[&words(&[0xF1FA, count, milliseconds, 0, count, 0]), &chunks.concat()])
    };
    let mut header = words(&[0xA5E0, 3, 2, 1, 8, 1, 0, 100, 0, 0, 0, 0, 0, 0, 4, 0x0101]);
    header.resize(124, 0);
    let first = [palette, layer(1), layer(0), tags, cel(0, [1, 0]), cel(1, [2, 2])];
    let [second, third] = [[3, 1], [2, 3]].map(|pixels| frame(50, &[cel(0, pixels)]));
    sized(&[&header, &frame(80, &first), &second, &third])
}

#[test]
fn an_aseprite_file_gives_indices_times_and_tags() {
    for has_old_palette in [false, true] {
        let files = [("a.ase", aseprite(has_old_palette))];
        let picture = decode::picture(&files[0].1).unwrap();
        assert_eq!(indices(&picture), [Some(1), None, Some(3), Some(1), Some(2), Some(3)]);
        let walk =
            convert(&files, &[("Frames", json!({ "from": "a.ase", "tag": "walk" }))]).unwrap();
        assert_eq!(walk[0].durations, [80, 50, 50, 50]);
        assert_eq!(walk[0].pixels, [0b01_00 << 4, 0b11_01 << 4, 0b10_11 << 4, 0b11_01 << 4]);
    }
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    let files = test_pictures::variants(21, 13).into_iter().map(|it| (it.name, it.bytes));
    for (name, file) in files.chain([("ASE", aseprite(true)), ("PNG", opaque_png(2, TWINS))]) {
        for length in [0, 1, 9, file.len() / 3] {
            assert!(decode::picture(&file[..length]).is_err(), "{name} cut to {length}");
        }
    }
}

#[test]
fn cells_are_frames_in_reading_order() {
    let palette: Vec<Rgb> = (0..32).map(|level| [level; 3]).collect();
    let files = [("a.png", indexed_png(4, 8, &(16..32).collect::<Vec<_>>(), &palette, &[]))];
    let options = json!({ "from": "a.png", "cell": [2, 2], "frames": range(1, 2) });
    let cells = convert(&files, &[("Frames", options)]).unwrap();
    assert_eq!(cells[0].pixels, [18, 19, 22, 23, 24, 25, 28, 29]);
}
