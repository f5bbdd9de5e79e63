//! All that can be seen in a driver file before any of its code runs.

use super::kit::format::entry;

/// How much of a file's start the checks want, if it is that long.
pub const HEAD_BYTES: usize = 512;

/// asm/driver/stamp.inc has the same.
const MAGIC: [u16; 4] = [0x6F6D, 0x6576, 0x7632, 0x6469];
const VERSION: u8 = 1;
/// A video driver's header and stack end here.
const STACK_TOP: u16 = 2000;

pub const CUT_OFF: &str = "the driver is cut off";

/// The start of a file, and then zeros.
pub type FileHead = [u8; HEAD_BYTES];

pub struct Kind {
    /// As the stamp has it.
    pub letter: u8,
    other_kind: &'static str,
    /// Takes the file's length, and whether it is stamped.
    check_entries: fn(&FileHead, u16, bool) -> Result<(), &'static str>,
}

impl Kind {
    pub const VIDEO: Self =
        Self { letter: b'V', other_kind: "not a video driver", check_entries: check_table };
    pub const POINTER: Self =
        Self { letter: b'P', other_kind: "not a pointer driver", check_entries: check_entry };
    pub const SWITCHER: Self =
        Self { letter: b'S', other_kind: "not a switcher driver", check_entries: check_entry };
}

/// Says whether the file has a stamp of the version that we know.
pub fn check(head: &FileHead, length: u32, kind: &Kind) -> Result<bool, &'static str> {
    let is_text = |byte: &u8| matches!(byte, 9..=13 | 0x1A | 0x1B | b' '..);
    let mut bytes = head.iter().take(length.min(HEAD_BYTES as u32) as usize);
    match &word(head, 0).to_le_bytes() {
        _ if length == 0 => return Err("the file is empty"),
        b"MZ" | b"ZM" => return Err("an EXE program, not a driver"),
        // UTF-16 starts so.
        [0xFF, 0xFE] | [0xFE, 0xFF] => return Err("a text file, not a driver"),
        _ if bytes.all(is_text) => return Err("a text file, not a driver"),
        _ => {}
    }
    let length = u16::try_from(length).map_err(|_| "too large for a driver, which has 64 KB")?;
    let has_magic = MAGIC.iter().zip(0..).all(|(magic, at)| word(head, at * 2) == *magic);
    let is_stamped = has_magic && head[8] == VERSION;
    if length <= entry::MAIN || is_stamped && length < word(head, 10) {
        return Err(CUT_OFF);
    }
    // A head tracker is a pointer.
    if is_stamped && kind.letter != if head[9] == b'H' { b'P' } else { head[9] } {
        return Err(kind.other_kind);
    }
    (kind.check_entries)(head, length, is_stamped).map(|()| is_stamped)
}

/// Whether a video driver that passed can copy to and from memory.
pub fn has_blocks(head: &FileHead, is_stamped: bool) -> bool {
    is_stamped && word(head, entry::PUT_BLOCK) != 0
}

fn word(head: &FileHead, at: u16) -> u16 {
    let at = usize::from(at as u8);
    u16::from_le_bytes([head[at], head[at + 1]])
}

fn check_table(head: &FileHead, length: u16, is_stamped: bool) -> Result<(), &'static str> {
    if length <= STACK_TOP {
        return Err("too short for a video driver; is it cut off?");
    }
    let last = if has_blocks(head, is_stamped) { entry::GET_BLOCK } else { entry::VGA_SELECT };
    for index in entry::SCREEN_DATA / 2..last / 2 + 1 {
        match word(head, index * 2) {
            ..STACK_TOP => return Err("the driver's table points into its stack"),
            target if target >= length => {
                return Err("the driver's table points outside the image; is it cut off?");
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_entry(head: &FileHead, length: u16, _: bool) -> Result<(), &'static str> {
    const NEAR_JUMP: u8 = 0xE9;
    const SHORT_JUMP: u8 = 0xEB;
    let target = match word(head, entry::MAIN).to_le_bytes() {
        [NEAR_JUMP, _] => word(head, entry::MAIN + 1).wrapping_add(entry::MAIN + 3),
        [SHORT_JUMP, distance] => (entry::MAIN + 2).wrapping_add_signed((distance as i8).into()),
        // A table is no likely start for code.
        _ if check_table(head, length, false).is_ok() => return Err("this is a video driver"),
        [0, 0] => return Err("the driver has no code at its entry"),
        _ => entry::MAIN,
    };
    if (entry::MAIN..length).contains(&target) {
        Ok(())
    } else {
        Err("the driver's entry points outside the image; is it cut off?")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn head(parts: &[(usize, &[u8])]) -> FileHead {
        let mut head = [0; HEAD_BYTES];
        parts.iter().for_each(|(at, bytes)| head[*at..][..bytes.len()].copy_from_slice(bytes));
        head
    }

    #[test]
    fn only_a_stamp_of_our_version_makes_the_spare_entries_count() {
        let table = [[0xD0, 0x07]; 24].concat();
        let file = |stamp: &[u8]| head(&[(0, stamp), (18, &table), (66, &[0xFF; 4])]);
        assert_eq!(check(&file(b""), 2001, &Kind::VIDEO), Ok(false));
        assert_eq!(check(&file(b"move2vid\x02V\xFF\xFF"), 2001, &Kind::VIDEO), Ok(false));
        let ours = check(&file(b"move2vid\x01V\xD1\x07"), 2001, &Kind::VIDEO);
        assert!(ours.unwrap_err().contains("outside the image"));
    }

    #[test]
    fn padding_after_a_stamped_file_is_allowed_but_no_byte_may_be_missing() {
        let file = head(&[(0, b"move2vid\x01S\x20\x00"), (16, &[0xCB])]);
        let results = [9, 31, 32, 128].map(|length| check(&file, length, &Kind::SWITCHER));
        assert_eq!(results[1..], [Err(CUT_OFF), Ok(true), Ok(true)]);
        assert!(results[0].is_err());
    }

    #[test]
    fn a_changed_video_driver_passes_only_with_every_entry_in_its_code() {
        let table = [[0xD0, 0x07]; 26].concat();
        let original = head(&[(0, b"move2vid\x01V\x00\x10"), (18, &table)]);
        let lengths = [0, 17, 2000, 2001, 4096, 4097, 0xFFFF, 0x1_0000].into_iter().cycle();
        let mut passed = 0;
        for (bytes, length) in test_pictures::mutants(&original, 1).zip(lengths).take(5000) {
            let file = head(&[(0, &bytes)]);
            let [video, ..] = [Kind::VIDEO, Kind::POINTER, Kind::SWITCHER]
                .map(|kind| check(&file, length, &kind));
            let Ok(is_stamped) = video else { continue };
            let last =
                if has_blocks(&file, is_stamped) { entry::GET_BLOCK } else { entry::VGA_SELECT };
            let mut targets = (entry::SCREEN_DATA..=last).step_by(2).map(|at| word(&file, at));
            assert!(targets.all(|at| at >= STACK_TOP && u32::from(at) < length), "{bytes:02X?}");
            passed += 1;
        }
        assert!(passed > 100, "{passed}");
    }

    #[test]
    fn an_entry_that_jumps_must_land_in_the_file() {
        let lands =
            |code: &[u8], length| check(&head(&[(16, code)]), length, &Kind::POINTER).is_ok();
        assert!(lands(&[0xE9, 100, 0], 120) && !lands(&[0xE9, 100, 0], 119));
        assert!(lands(&[0xEB, 5], 24) && !lands(&[0xEB, 5], 23) && !lands(&[0xEB, 0xF0], 99));
    }
}
