use test_pictures::{ega_colors, photo};

use super::*;

const RED: Rgb = [200, 0, 0];
const GREEN: Rgb = [0, 200, 0];
const BLUE: Rgb = [0, 0, 200];

fn shared(files: &[(&str, Vec<u8>)], palette: Value, ranges: &[Value]) -> Vec<Version> {
    let mut assets = vec![("Palette", palette)];
    for (number, (name, _)) in files.iter().enumerate() {
        assets
            .push(("Surface", json!({ "from": name, "palette": 1, "range": ranges.get(number) })));
    }
    convert(files, &assets).unwrap()
}

#[test]
fn indexed_pictures_that_agree_keep_their_indices() {
    let files = [
        ("a.png", indexed_png(2, 8, &[2, 1], &[BLUE, RED, RED, [9; 3], [7; 3]], &[])),
        ("b.png", indexed_png(1, 8, &[3], &[BLUE, BLUE, BLUE, GREEN], &[])),
        ("c.png", opaque_png(2, [GREEN, [1, 2, 3]])),
    ];
    let versions = shared(&files, json!({}), &[]);
    assert_eq!(versions[0].colors, [[1, 2, 3], RED, RED, GREEN, [7; 3]]);
    assert_eq!([1, 2, 3].map(|it| &versions[it].pixels[..]), [&[2, 1][..], &[3], &[3, 0]]);
}

#[test]
fn those_that_disagree_keep_their_colors() {
    let files = [
        ("a.png", indexed_png(2, 8, &[0, 1], &[RED, GREEN], &[])),
        ("b.png", indexed_png(2, 8, &[0, 1], &[BLUE, RED], &[])),
    ];
    let versions = shared(&files, json!({ "colors256": "exact" }), &[]);
    assert_eq!(versions[0].colors, [[0; 3], BLUE, RED, GREEN]);
    assert_eq!([shown(&versions[1]), shown(&versions[2])], [[RED, GREEN], [BLUE, RED]]);
}

#[test]
fn a_photo_is_fitted_to_its_range_and_others_keep_out() {
    let original: Vec<Rgb> = photo(64, 48, 1).pixels().map(|pixel| pixel.0).collect();
    let files = [("a.png", opaque_png(64, original.clone())), ("b.png", opaque_png(1, [RED]))];
    let fit = || shared(&files, json!({ "range": range(16, 255) }), &[range(16, 143)]);
    let versions = fit();
    assert_eq!(versions[0].first_color, 16);
    assert!(versions[1].pixels.iter().all(|index| (16..=143).contains(index)));
    assert_eq!((&versions[2].pixels, shown(&versions[2])), (&vec![144], vec![RED]));
    let levels = shown(&versions[1]).concat().into_iter().zip(original.concat());
    let error = levels.map(|(a, b)| f64::from(a.abs_diff(b))).sum::<f64>() / (64.0 * 48.0 * 3.0);
    assert!(error < 12.0, "{error}");
    assert_eq!(fit()[1].pixels, versions[1].pixels);
}

#[test]
fn each_depth_gets_its_own_version() {
    let files = [("a.png", opaque_png(4, [[0; 3], [80, 250, 80], [250, 80, 80], [250, 250, 80]]))];
    let options = json!({
        "from": "a.png", "true_color": true,
        "colors256": "fit", "colors16": "ega", "colors4": "cga", "colors2": [0, "#ffff00"],
    });
    let versions = convert(&files, &[("Surface", options)]).unwrap();
    assert_eq!(versions.iter().map(|it| it.bits).collect::<Vec<_>>(), [24, 8, 4, 2, 1]);
    assert_eq!(versions[0].pixels[6..9], [80, 80, 250]);
    assert_eq!((&versions[2].pixels, &versions[2].colors), (&vec![0x0A, 0xCE], &ega_colors(0..16)));
    assert_eq!(versions[3].colors, ega_colors([0, 10, 12, 14]));
    assert_eq!([&versions[3].pixels[..], &versions[4].pixels], [[0b00_01_10_11], [0b0111_0000]]);
}

#[test]
fn a_palette_comes_from_a_file_and_a_depth_can_have_its_own_art() {
    let files = [
        ("swatch.png", opaque_png(4, [BLUE, RED, RED, GREEN])),
        ("a.png", opaque_png(2, [[0, 190, 9], [9, 0, 190]])),
        ("cga.png", opaque_png(1, [[255; 3]])),
    ];
    let palette = json!({ "colors256": "swatch.png", "colors4": "cga-magenta" });
    let picture = json!({ "from": "a.png", "from4": "cga.png", "palette": 1 });
    let versions = convert(&files, &[("Palette", palette), ("Surface", picture)]).unwrap();
    assert_eq!((&versions[0].colors, &versions[1].pixels), (&vec![BLUE, RED, GREEN], &vec![2, 0]));
    assert_eq!((versions[3].width, &versions[3].pixels), (1, &vec![0b11 << 6]));
}

#[test]
fn four_colors_and_transparency_fit_two_bits() {
    let palette = [vec![[255, 0, 255]], ega_colors([0, 11, 13, 15])].concat();
    for (alphas, key) in [(&[0][..], json!(null)), (&[], json!(0)), (&[], json!("#ff00ff"))] {
        let files = [("a.png", indexed_png(5, 4, &[4, 0, 1, 2, 3], &palette, alphas))];
        let options = json!({ "from": "a.png", "colors4": "cga", "transparent": key });
        let versions = convert(&files, &[("Sprite", options)]).unwrap();
        assert_eq!(versions[0].pixels, [0b11_00_00_01, 0b10 << 6, 0b11_00_11_11, 0b11 << 6]);
    }
}

#[test]
fn dithering_keeps_a_shade_and_leaves_exact_colors_flat() {
    let files = [("a.png", opaque_png(16, [[[64; 3]; 256], [[255; 3]; 256]].concat()))];
    for (dither, lit) in [("none", 0..=0), ("ordered", 48..=64), ("diffused", 52..=68)] {
        let options = json!({ "from": "a.png", "colors256": [0, 15], "dither": dither });
        let pixels = convert(&files, &[("Surface", options)]).unwrap().remove(0).pixels;
        let count = pixels[..256].iter().filter(|index| **index == 1).count();
        assert!(lit.contains(&count), "{dither}: {count} of 256");
        assert_eq!(pixels[256..], [1; 256]);
    }
}
