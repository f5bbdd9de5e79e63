//! Converting small files that the tests write themselves, and reading the logs back.

use std::io::Write as _;

use super::*;

/// A log, read by the format that docs/sound.md gives.
#[derive(Debug, PartialEq)]
struct Log {
    channels: u32,
    lent: u32,
    /// Each write's millisecond, register and value.
    writes: Vec<(u32, u16, u8)>,
    loop_start: u32,
    length: u32,
}

fn unpack(made: &Made, format: Format) -> Log {
    let bytes = &made.iter().find(|it| it.0 == format).expect("no such version").1;
    let field = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
    let millis = |counts: u32| (f64::from(counts) / 1193.182).round() as u32;
    let (mut at, mut now, mut writes) = (16, 0, Vec::new());
    while bytes[at] & 0x80 == 0 {
        assert!(at != field(1) as usize || now == field(2), "the loop's place and time differ");
        let (bank, count) = (u16::from(bytes[at] & 0x10) << 4, usize::from(bytes[at] & 15));
        let pairs = bytes[at + 2..][..2 * count].as_chunks().0.iter();
        writes.extend(
            pairs.map(|&[register, value]| (millis(now), bank + u16::from(register), value)),
        );
        now += u32::from(bytes[at + 1]) * (field(3) & 0xFFFF);
        at += 2 + 2 * count;
    }
    let (loop_start, length) = (millis(field(2)), millis(now));
    Log { channels: field(0), lent: field(3) >> 16, writes, loop_start, length }
}

impl Log {
    fn of(&self, register: u16) -> Vec<(u32, u8)> {
        self.writes.iter().filter(|it| it.1 == register).map(|it| (it.0, it.2)).collect()
    }
}

fn vgm(fields: &[(usize, u32)], commands: &[u8]) -> Vec<u8> {
    let mut file = [&b"Vgm "[..], &[0; 0x7C], commands].concat();
    for (at, field) in [(8, 0x151), (0x34, 0x4C)].iter().chain(fields) {
        file[*at..][..4].copy_from_slice(&field.to_le_bytes());
    }
    file
}

fn music(extension: &str, file: &[u8]) -> Result<Made> {
    from_file(extension, file, Role::Music, None)
}

fn notes(text: &str, role: Role) -> Result<Made> {
    from_notes(&AudioSource::Text(text.into()), role)
}

#[track_caller]
fn assert_refused(result: Result<Made>, cause: &str) {
    let error = format!("{:#}", result.expect_err(cause));
    assert!(error.contains(cause), "{error}");
}

/// A note that is struck, and after 100 ms struck again. It ends 100 ms later.
const TWO_NOTES: [u8; 19] = [
    0x5A, 0xB0, 0x32, 0x61, 0x3A, 0x11, 0x5A, 0xB0, 0x12, 0x5A, 0xB0, 0x32, 0x5A, 0xB0, 0x32, 0x61,
    0x3A, 0x11, 0x66,
];

fn two_notes_in_each_format() -> Vec<(&'static str, Vec<u8>)> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vgm(&[], &TWO_NOTES)).unwrap();
    let imf = |wait| [0xB0, 0x32, wait, 0, 0xB0, 0x12, 0, 0, 0xB0, 0x32, wait, 0];
    let old_dro = [0xB0, 0x32, 0, 99, 0xB0, 0x12, 4, 0xB0, 0x32, 1, 99, 0];
    let new_dro = [0, 0, 0, 1, 2, 1, 0xB0, 0, 0x32, 1, 99, 0, 0x12, 0, 0x32, 1, 99];
    vec![
        ("vgm", vgm(&[], &TWO_NOTES)),
        ("vgm", packer.finish().unwrap()),
        ("imf", [&[12, 0][..], &imf(56)].concat()),
        ("imf", [&b"ADLIB\x01Song\0Game\0\0\x0C\0\0\0"[..], &imf(56)].concat()),
        ("dro", [&b"DBRAWOPL\0\0\x01\0\xC8\0\0\0\x0C\0\0\0\0\0\0\0"[..], &old_dro].concat()),
        ("dro", [&b"DBRAWOPL\0\0\x01\0\xC8\0\0\0\x0C\0\0\0\0"[..], &old_dro].concat()),
        ("dro", [&b"DBRAWOPL\x02\0\0\0\x05\0\0\0\xC8\0\0\0"[..], &new_dro].concat()),
        ("wlf", [&[0; 4][..], &imf(70)].concat()),
    ]
}

#[test]
fn every_format_gives_the_same_log_and_keeps_a_key_that_goes_off_and_on() {
    for (extension, file) in two_notes_in_each_format() {
        let log = unpack(&music(extension, &file).unwrap(), Format::Opl2Log);
        assert_eq!(log.of(0xB0), [(0, 0x32), (100, 0x12), (100, 0x32)], "{file:?}");
        assert_eq!((log.length, log.lent), (200, 0b1_1111_1110));
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    // A headless IMF has no length to miss, and others may lack their last wait.
    for (extension, file) in two_notes_in_each_format().into_iter().filter(|it| it.0 != "wlf") {
        let spare = if extension == "imf" { 2 } else { 0 };
        for length in 0..file.len() - spare {
            assert!(music(extension, &file[..length]).is_err(), "{length} bytes of {file:?}");
        }
        assert_refused(music(extension, &file[..file.len() - 4]), "cut off");
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let endless = [&TWO_NOTES[..3], &[0x61, 0xFF, 0xFF].repeat(1100), &[0x66]].concat();
    for (commands, cause) in [
        (&[0x52, 0x28, 0, 0x66][..], "it is for a YM2612"),
        (&[0x30, 0x9F, 0x66], "a second SN76489"),
        (&[0x50, 0x90, 0x5A, 0xB0, 0x32, 0x66], "two kinds of chip"),
        (&[0x5A, 0x20, 1, 0x62, 0x66], "no notes"),
        (&[0x01, 0x66], "damaged"),
        (&endless, "more than 25 minutes"),
    ] {
        assert_refused(music("vgm", &vgm(&[], commands)), cause);
    }
    assert_refused(music("vgm", b"RIFF"), "not a VGM");
    assert_refused(from_file("imf", &[0; 8], Role::Music, Some(0)), "`rate` must be");
    let drums = vgm(&[], &[0x5A, 0xBD, 0x30, 0x62, 0x66]);
    assert_refused(from_file("vgm", &drums, Role::Effect, None), "rhythm mode");
}

#[test]
fn a_loop_starts_at_its_point_and_repeats_a_write_that_the_end_may_have_undone() {
    let log =
        unpack(&music("vgm", &vgm(&[(0x1C, 0x8C - 0x1C)], &TWO_NOTES)).unwrap(), Format::Opl2Log);
    assert_eq!((log.loop_start, log.of(0xB0).len()), (100, 4));
}

#[test]
fn music_for_another_clock_keeps_its_pitch() {
    let log =
        unpack(&music("vgm", &vgm(&[(0x50, 7_159_090)], &TWO_NOTES)).unwrap(), Format::Opl2Log);
    assert_eq!(log.of(0xB0)[0], (0, 0x36), "one octave up");
    let commands = [0x50, 0x80, 0x50, 0x10, 0x50, 0x90, 0x62, 0x50, 0x20, 0x62, 0x66];
    let log =
        unpack(&music("vgm", &vgm(&[(0x0C, 7_159_090)], &commands)).unwrap(), Format::Sn76489Log);
    assert_eq!(log.of(1), [(0, 0x08)]);
}

#[test]
fn a_lone_second_byte_for_the_sn76489_gets_its_first() {
    let commands = [0x50, 0xB0, 0x50, 0xA5, 0x50, 0x10, 0x63, 0x50, 0x20, 0x63, 0x66];
    let log = unpack(&music("vgm", &vgm(&[], &commands)).unwrap(), Format::Sn76489Log);
    assert_eq!(
        log.writes,
        [(0, 6, 0xB0), (0, 4, 0xA5), (0, 5, 0x10), (20, 4, 0xA5), (20, 5, 0x20)]
    );
}

#[test]
fn the_second_bank_moves_to_free_channels_of_an_opl2() {
    let commands = [0x5F, 5, 1, 0x5E, 0xB0, 0x31, 0x5F, 0xE4, 6, 0x5F, 0xB1, 0x32, 0x62, 0x66];
    let made = music("vgm", &vgm(&[], &commands)).unwrap();
    assert_eq!(unpack(&made, Format::Opl3Log).of(0x1B1), [(0, 0x32)]);
    let narrow = unpack(&made, Format::Opl2Log);
    assert_eq!([0xB0, 0xB1, 0xE4].map(|it| narrow.of(it)), [[(0, 0x31)], [(0, 0x32)], [(0, 0)]]);
    assert!(narrow.writes.iter().all(|write| write.1 < 0x100));
}

#[test]
fn notes_have_their_pitches_and_times_on_each_device() {
    let made = notes("t150 a8 r8 $ > a4&a4.", Role::Music).unwrap();
    let [opl, tandy, speaker] =
        [Format::Opl2Log, Format::Sn76489Log, Format::SpeakerLog].map(|it| unpack(&made, it));
    assert_eq!(opl.of(0xB0), [(0, 0x32), (175, 0x12), (400, 0x36), (1325, 0x16)]);
    assert_eq!(opl.of(0xA0), [(0, 0x44), (400, 0x44)]);
    assert_eq!(tandy.of(1), [(0, 254 >> 4), (400, 127 >> 4)]);
    assert_eq!(speaker.of(1)[..3], [(0, (2712 >> 8) as u8), (175, 0), (400, (1356 >> 8) as u8)]);
    assert!([opl, tandy, speaker].iter().all(|log| (log.loop_start, log.length) == (400, 1400)));
}

#[test]
fn notes_mean_the_same_however_they_are_typed_or_saved() {
    let plain = notes("t90 l8 c c c d+4.; @bass o2 g2", Role::Music).unwrap();
    let text = "T90 L8 // tempo\r\n[C]3 | D#4^8 ;\r@BASS <<G 2\r\n\x1A";
    let wide: Vec<_> =
        "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for file in [text.as_bytes(), &[b"\xEF\xBB\xBF", text.as_bytes(), b"// \xE9"].concat(), &wide] {
        assert!(music("mml", file).unwrap() == plain);
    }
}

#[test]
fn a_mistake_in_notes_is_refused_with_its_place() {
    for (text, cause) in [
        ("cde\n fgh", "line 2, column 4: 'h' is no note"),
        ("c0", "a length from 1 to 192"),
        ("o8 > c", "outside octaves"),
        ("@harp c", "the instruments are @square"),
        ("[cd", "a [ has no ]"),
        ("c $ c; $ c", "another time"),
        ("[[[[]999]999]999]999", "commands"),
        ("r", "no notes"),
        ("c;c;c;c;c;c;c;c;c;c", "more than 9 voices"),
    ] {
        assert_refused(notes(text, Role::Music), cause);
    }
}

#[test]
fn an_effect_marks_the_writes_that_nothing_undoes_as_its_instrument() {
    // The mark is the second bank's bit, so those registers read as 100h higher.
    let log = unpack(&notes("v15 c v9 c", Role::Effect).unwrap(), Format::Opl2Log);
    let marked = log.writes.iter().map_while(|write| write.1.checked_sub(0x100));
    assert_eq!(marked.collect::<Vec<_>>(), [0x20, 0x23, 0x40, 0x60, 0x63, 0xA0, 0xC0, 0xE0, 0xE3]);
    assert_eq!([0x43, 0x80, 0x83, 0xB0].map(|register| log.of(register).len()), [2, 1, 1, 4]);
}

#[test]
fn music_that_loops_to_its_beginning_sets_its_instrument_up_only_once() {
    let made = notes("c d", Role::Music).unwrap();
    let log = &made.iter().find(|it| it.0 == Format::Opl2Log).unwrap().1;
    let looped = &log[usize::from(log[4])..];
    assert_eq!((looped[0] & 15, looped[2], looped[4]), (2, 0xA0, 0xB0));
}

#[test]
fn an_effect_of_one_voice_can_move_and_a_larger_one_takes_the_last_channels() {
    let places = |text| {
        let made = notes(text, Role::Effect).unwrap();
        [Format::Opl2Log, Format::Sn76489Log]
            .map(|it| unpack(&made, it))
            .map(|it| (it.channels, it.lent))
    };
    assert_eq!(places("c~>c"), [(1, 1), (1, 1)]);
    assert_eq!(places("c; @snare c"), [(0b11_0000, 0), (0b1100, 0)]);
}
