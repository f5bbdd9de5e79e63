//! Reducing and comparing.

use anyhow::Result;
use dosbox::{Precision, compare, reduce};
use image::{Rgb, RgbImage};

#[test]
fn reducing_checks_every_pixel_of_a_block() -> Result<()> {
    let mut capture = RgbImage::from_fn(4, 6, |x, y| Rgb([x as u8 / 2, y as u8 / 3, 0]));
    assert_eq!(reduce(&capture, 2, 2)?, RgbImage::from_fn(2, 2, |x, y| Rgb([x as u8, y as u8, 0])));
    assert!(reduce(&capture, 3, 2).is_err());
    assert!(reduce(&capture, 0, 2).is_err());
    capture[(3, 5)][2] = 1;
    assert!(reduce(&capture, 2, 2).unwrap_err().to_string().contains("(1, 1)"));
    Ok(())
}

#[test]
fn a_difference_within_the_precision_leaves_three_pictures() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let stem = folder.path().join("new/case.1");
    let expected = RgbImage::new(3, 2);
    let mut actual = expected.clone();
    actual[(2, 1)] = Rgb([7, 4, 7]);
    compare(&expected, &actual, Precision::RGB555, &stem)?;
    assert!(!folder.path().join("new").exists());

    let message = compare(&expected, &actual, Precision::RGB565, &stem).unwrap_err().to_string();
    assert!(message.contains("1 of 6 pixels") && message.contains("(2, 1)"), "{message}");
    let saved = |name: &str| {
        let path = folder.path().join(format!("new/case.1-{name}.png"));
        assert!(message.contains(&*path.to_string_lossy()), "{message}");
        image::open(path).unwrap().into_rgb8()
    };
    assert_eq!((saved("expected"), saved("actual")), (expected.clone(), actual));
    assert_eq!(saved("difference")[(2, 1)], Rgb([255, 0, 255]));

    let error = compare(&expected, &RgbImage::new(3, 3), Precision::RGB888, &stem).unwrap_err();
    assert!(error.to_string().contains("3x2, got 3x3"));
    Ok(())
}
