//! `Music` from tracker modules. The library's tests/host/modules plays them.

use serde_json::json;

use super::{assert_refused, convert};

/// A MOD with `count` samples of 64 KB, which plays each once.
fn module(count: u8) -> Vec<u8> {
    let mut file = vec![0; 1084 + 1024];
    file[950] = 1;
    file[1080..1084].copy_from_slice(b"M.K.");
    for sample in 0..usize::from(count) {
        file[42 + 30 * sample..][..4].copy_from_slice(&[0x80, 0, 0, 64]);
        file[1084 + 16 * sample..][..3].copy_from_slice(&[1, 0xAC, (sample as u8 + 1) << 4]);
        file.extend([100; 0x10000]);
    }
    file
}

#[test]
fn a_module_that_is_cut_off_or_too_large_is_refused_with_the_line_and_the_cause() {
    let convert = |file, kind| convert(&[("A.MOD", file)], &[(kind, json!({ "from": "A.MOD" }))]);
    assert_eq!(convert(module(9), "Music").unwrap().len(), 1);
    assert_refused(convert(module(10), "Music"), "that the 8086 can load");
    assert_refused(convert(module(1), "Sound"), "a Sound cannot be made from a .mod");
    for cause in ["src/art.rs:1", "A.MOD: the file is cut off"] {
        assert_refused(convert(module(1)[..5000].to_vec(), "Music"), cause);
    }
}
