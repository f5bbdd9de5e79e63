//! Writing small modules of each format.
//!
//! A score has `/` between patterns, `,` between rows and `|` between up to three channels. A cell
//! may have a note (`C-4`, `off` or `cut`), an instrument (`i2`), the volume column's byte (`v20`) and
//! an effect (`A0F`). `*4` repeats a row. Of two words of a kind, the later counts.

use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Mod,
    S3m,
    /// With linear slides, and with the Amiga's.
    Xm,
    AmigaXm,
    It,
    AmigaIt,
}

const OFF: u8 = 255;
const CUT: u8 = 254;
const CHANNELS: usize = 4;

/// Each has a sample of its own. 1 is a tone, 2 a sweep, and 3 a sweep in a ping-pong loop. The rest are
/// tones that have a volume envelope (4), a pan envelope (5), a vibrato (6), a pitch envelope (7)
/// and notes that fade behind the next (8). 9 is a sweep with a sustain loop. 10 is 8, but a note
/// cuts the others that have its key.
const INSTRUMENTS: usize = 10;
const VOLUME_POINTS: [(u8, u8); 5] = [(0, 64), (8, 8), (16, 48), (22, 4), (60, 64)];
const PAN_POINTS: [(u8, u8); 3] = [(0, 0), (14, 64), (28, 0)];

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Middle C is 48.
    key: Option<u8>,
    instrument: u8,
    volume: Option<u8>,
    effect: Option<(char, u8)>,
}

type Pattern = Vec<[Cell; CHANNELS]>;

pub fn write(format: Format, score: &str) -> Vec<u8> {
    let mut patterns: Vec<_> = score.split('/').map(pattern).collect();
    match format {
        Format::Mod | Format::S3m => {
            for rows in patterns.iter_mut().filter(|rows| rows.len() < 64) {
                let last = &mut rows.last_mut().unwrap()[CHANNELS - 1];
                last.effect = Some((if format == Format::Mod { 'D' } else { 'C' }, 0));
                rows.resize(64, Default::default());
            }
            if format == Format::Mod { amiga(&patterns) } else { s3m(&patterns) }
        }
        Format::Xm | Format::AmigaXm => xm(&patterns, format == Format::Xm),
        Format::It | Format::AmigaIt => it(&patterns, format == Format::It),
    }
}

fn pattern(text: &str) -> Pattern {
    let row = |text: &str| {
        let (text, count) = text.split_once('*').unwrap_or((text, "1"));
        let mut cells = text.split('|').map(cell);
        vec![
            [(); CHANNELS].map(|()| cells.next().unwrap_or_default());
            count.trim().parse().unwrap()
        ]
    };
    text.split(',').flat_map(row).collect()
}

fn cell(text: &str) -> Cell {
    let mut cell = Cell::default();
    for word in text.split_whitespace() {
        let hex = || u8::from_str_radix(&word[1..], 16).unwrap();
        match *word.as_bytes() {
            [b'o', ..] => cell.key = Some(OFF),
            [b'c', ..] => cell.key = Some(CUT),
            [b'i', ..] => cell.instrument = word[1..].parse().unwrap(),
            [b'v', ..] => cell.volume = Some(hex()),
            [name, b'-', octave] => {
                let step = "C.D.EF.G.A.B".find(char::from(name)).unwrap();
                cell.key = Some(12 * (octave - b'0') + step as u8);
            }
            _ => cell.effect = Some((word.chars().next().unwrap(), hex())),
        }
    }
    cell
}

fn is_sweep(instrument: usize) -> bool {
    matches!(instrument, 2 | 3 | 9)
}

fn levels(instrument: usize) -> Vec<i16> {
    let tone = |at: f64| {
        [1.0, 3.0, 7.0].map(|partial| (TAU * at * partial / 32.0).sin()).iter().sum::<f64>() / 3.0
    };
    let sweep = |at: f64| (TAU * at * (0.03 + at / 40_000.0)).sin();
    let level = |at| if is_sweep(instrument) { sweep(f64::from(at)) } else { tone(f64::from(at)) };
    (0..if is_sweep(instrument) { 4000 } else { 64 })
        .map(|at| (level(at) * 30_000.0) as i16)
        .collect()
}

fn bytes(instrument: usize) -> Vec<u8> {
    levels(instrument).iter().map(|level| (level >> 8) as u8).collect()
}

/// Writes `bytes` at `at`, where the file may not reach yet.
fn put(file: &mut Vec<u8>, at: usize, bytes: &[u8]) {
    file.resize(file.len().max(at + bytes.len()), 0);
    file[at..][..bytes.len()].copy_from_slice(bytes);
}

fn words<const N: usize>(values: [usize; N]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_le_bytes()).collect()
}

fn longs<const N: usize>(values: [usize; N]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u32).to_le_bytes()).collect()
}

fn orders(patterns: &[Pattern]) -> Vec<u8> {
    (0..patterns.len() as u8).collect()
}

fn numbered(cell: &Cell) -> [u8; 2] {
    cell.effect.map_or([0; 2], |(name, value)| [name.to_digit(36).unwrap() as u8, value])
}

fn lettered(cell: &Cell) -> [u8; 2] {
    cell.effect.map_or([0; 2], |(name, value)| [name as u8 - b'@', value])
}

fn amiga(patterns: &[Pattern]) -> Vec<u8> {
    let mut file = Vec::new();
    put(&mut file, 42, &[0, 32, 0, 64, 0, 0, 0, 32]);
    put(&mut file, 72, &[0x07, 0xD0, 0, 64, 0, 0, 0, 1]);
    put(&mut file, 950, &[&[patterns.len() as u8, 127], &orders(patterns)[..]].concat());
    put(&mut file, 1080, b"M.K.");
    for cell in patterns.iter().flatten().flatten() {
        let period = |key| (428.0 * ((48.0 - f64::from(key)) / 12.0).exp2()).round() as u16;
        let [effect, value] = numbered(cell);
        file.extend(cell.key.map_or(0, period).to_be_bytes());
        file.extend([cell.instrument << 4 | effect, value]);
    }
    [file, bytes(1), bytes(2)].concat()
}

fn s3m(patterns: &[Pattern]) -> Vec<u8> {
    let mut file = Vec::new();
    put(&mut file, 28, &[0x1A, 16]);
    put(&mut file, 32, &words([8, 2, patterns.len(), 0, 0x1320, 2]));
    put(&mut file, 44, b"SCRM\x40\x06\x7D\xB0\x10");
    put(&mut file, 64, &[255; 40]);
    put(&mut file, 64, &[0, 8, 1, 9]);
    put(&mut file, 96, &orders(patterns));
    file.resize(128, 0);
    let add = |file: &mut Vec<u8>, entry: usize, bytes: &[u8]| {
        let place = file.len().next_multiple_of(16);
        put(file, entry, &words([place / 16]));
        put(file, place, bytes);
        place
    };
    let places = [1, 2].map(|instrument| {
        let (mut header, length) = (vec![1], levels(instrument).len());
        put(&mut header, 16, &longs([length, 0, length]));
        put(&mut header, 28, &[64, 0, 0, u8::from(instrument == 1)]);
        put(&mut header, 32, &longs([8363]));
        put(&mut header, 76, b"SCRS");
        add(&mut file, 102 + 2 * instrument, &header)
    });
    for (index, rows) in patterns.iter().enumerate() {
        let mut packed = Vec::new();
        for row in rows {
            for (channel, cell) in (0..).zip(row) {
                let key = cell
                    .key
                    .map_or(255, |key| if key == CUT { key } else { key / 12 * 16 + key % 12 });
                let head = 0xA0 | u8::from(cell.volume.is_some()) << 6 | channel;
                packed.extend([head, key, cell.instrument].into_iter().chain(cell.volume));
                packed.extend(lettered(cell));
            }
            packed.push(0);
        }
        add(&mut file, 108 + 2 * index, &[words([packed.len() + 2]), packed].concat());
    }
    for (instrument, place) in (1..).zip(places) {
        add(&mut file, place + 14, &Vec::from_iter(bytes(instrument).iter().map(|it| it ^ 0x80)));
    }
    file
}

fn xm(patterns: &[Pattern], is_linear: bool) -> Vec<u8> {
    let mut file =
        b"Extended Module:                     \x1AFastTracker v2.00   \x04\x01".to_vec();
    file.extend(words([
        276,
        0,
        patterns.len(),
        0,
        CHANNELS,
        patterns.len(),
        6,
        is_linear.into(),
        6,
        125,
    ]));
    file.extend(orders(patterns));
    file.resize(336, 0);
    for rows in patterns {
        file.extend(
            [&[9, 0, 0, 0, 0], &words([rows.len(), 5 * CHANNELS * rows.len()])[..]].concat(),
        );
        for cell in rows.iter().flatten() {
            let key = cell.key.map_or(0, |key| key.min(96) + 1);
            file.extend([key, cell.instrument, cell.volume.unwrap_or(0)]);
            file.extend(numbered(cell));
        }
    }
    for instrument in 1..=6 {
        let mut header = longs([263]);
        put(&mut header, 27, &words([1, 40]));
        put(&mut header, 129, &VOLUME_POINTS.map(|(tick, value)| [tick, 0, value, 0]).concat());
        put(&mut header, 177, &PAN_POINTS.map(|(tick, value)| [tick, 0, value, 0]).concat());
        let flags = [if instrument == 4 { 3 } else { 0 }, if instrument == 5 { 5 } else { 0 }];
        put(&mut header, 225, &[5, 3, 2, 0, 0, 0, 0, 2, flags[0], flags[1]]);
        put(&mut header, 236, &[10, if instrument == 6 { 15 } else { 0 }, 5, 0, 2]);
        let length = 2 * levels(instrument).len();
        put(&mut header, 263, &longs([length, length / 2, length / 2]));
        let kind = [0, 1, 0, 2, 1, 1, 1][instrument];
        put(&mut header, 275, &[64, 0, 0x10 | kind, 128]);
        header.resize(303, 0);
        file.extend(header);
        let mut last = 0;
        for level in levels(instrument) {
            file.extend(level.wrapping_sub(std::mem::replace(&mut last, level)).to_le_bytes());
        }
    }
    file
}

fn it(patterns: &[Pattern], is_linear: bool) -> Vec<u8> {
    let mut file = b"IMPM".to_vec();
    let flags = if is_linear { 13 } else { 5 };
    put(&mut file, 32, &words([8, INSTRUMENTS, INSTRUMENTS, patterns.len(), 0x214, 0x214, flags]));
    put(&mut file, 48, &[128, 48, 6, 125, 128]);
    put(&mut file, 64, &[&[32; 64][..], &[64; 64], &[255; 8]].concat());
    put(&mut file, 192, &orders(patterns));
    file.resize(400, 0);
    let add = |file: &mut Vec<u8>, entry: usize, bytes: &[u8]| {
        let place = file.len();
        put(file, entry, &longs([place]));
        file.extend(bytes);
        place
    };
    let mut places = Vec::new();
    for instrument in 1..=INSTRUMENTS {
        add(&mut file, 196 + 4 * instrument, &it_instrument(instrument));
        let (mut header, length) = (b"IMPS".to_vec(), levels(instrument).len());
        let loops = [0, 0x10, 0, 0x50, 0x10, 0x10, 0x10, 0x10, 0x10, 0x20, 0x10][instrument];
        put(&mut header, 17, &[64, 1 | loops, 64]);
        put(&mut header, 46, &[1, 32]);
        put(&mut header, 48, &longs([length, length / 2, length, 8363, 500, 1500, 0]));
        put(&mut header, 76, &if instrument == 6 { [5, 32, 250, 0] } else { [0; 4] });
        places.push(add(&mut file, 196 + 4 * (INSTRUMENTS + instrument), &header));
    }
    for (index, rows) in patterns.iter().enumerate() {
        let mut packed = Vec::new();
        for row in rows {
            for (channel, cell) in (1..).zip(row) {
                let mask = 10 | u8::from(cell.key.is_some()) | u8::from(cell.volume.is_some()) << 2;
                packed.extend([0x80 | channel, mask]);
                packed.extend(cell.key.map(|key| if key < CUT { key + 12 } else { key }));
                packed
                    .extend([cell.instrument].into_iter().chain(cell.volume).chain(lettered(cell)));
            }
            packed.push(0);
        }
        let pattern = [words([packed.len(), rows.len(), 0, 0]), packed].concat();
        add(&mut file, 200 + 8 * INSTRUMENTS + 4 * index, &pattern);
    }
    for (instrument, place) in (1..).zip(places) {
        add(&mut file, place + 72, &bytes(instrument));
    }
    file
}

fn it_instrument(instrument: usize) -> Vec<u8> {
    let mut header = b"IMPI".to_vec();
    let at_new_note = if matches!(instrument, 8 | 10) { 3 } else { 0 };
    put(&mut header, 17, &[at_new_note, u8::from(instrument == 10), 0, 16, 0, 0, 60, 128, 160]);
    put(&mut header, 64, &Vec::from_iter((0..120).flat_map(|key| [key, instrument as u8])));
    let volume = VOLUME_POINTS.map(|(tick, value)| [value, tick, 0]).concat();
    let swing = PAN_POINTS.map(|(tick, value)| [value.wrapping_sub(32), tick, 0]).concat();
    let pitch = PAN_POINTS.map(|(tick, value)| [value / 16, tick, 0]).concat();
    match instrument {
        4 => put(&mut header, 304, &[&[5, 5, 0, 0, 1, 2], &volume[..]].concat()),
        5 => put(&mut header, 386, &[&[3, 3, 0, 2, 0, 0], &swing[..]].concat()),
        7 => put(&mut header, 468, &[&[3, 3, 0, 2, 0, 0], &pitch[..]].concat()),
        _ => {}
    }
    header.resize(554, 0);
    header
}
