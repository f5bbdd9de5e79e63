//! The pieces that CHIPS plays. Each makes 150 writes a second, and its last three seconds loop.

use std::path::Path;
use std::{env, fs};

/// A register and its value, so many seconds from the start.
pub type Write = (f64, u16, u8);

pub struct Piece {
    pub writes: Vec<Write>,
    pub loop_start: f64,
    pub length: f64,
}

const KEY_ON: u8 = 0x20;
/// A major scale's frequency numbers for the OPL, and its periods for the SN76489.
const NUMBERS: [u16; 7] = [0x157, 0x181, 0x1B0, 0x1CA, 0x202, 0x241, 0x287];
const PERIODS: [u16; 7] = [428, 381, 339, 320, 285, 254, 226];

fn operator(channel: u16) -> u16 {
    channel / 9 * 0x100 + channel % 9 / 3 * 8 + channel % 3
}

fn instruments(channels: u16) -> Vec<Write> {
    let patch = [(0x20, 0x21), (0x40, 0x18), (0x60, 0xF3), (0x80, 0x37), (0xE0, 1)];
    let of_channel = |channel: u16| {
        let both = patch.into_iter().flat_map(move |(group, value)| {
            [0, 3].map(|second| (0.0, group + operator(channel) + second, value))
        });
        both.chain([(0.0, channel / 9 * 0x100 + 0xC0 + channel % 9, 0x34)])
    };
    [(0.0, 1, 0x20)].into_iter().chain((0..channels).flat_map(of_channel)).collect()
}

/// The five writes of note `index`, each of which changes its register. The key goes off and at
/// once on again.
fn note(index: u16, channels: u16) -> [(u16, u8); 5] {
    let (channel, round) = (index % channels, index / channels);
    let own = |group: u16| channel / 9 * 0x100 + group + channel % 9;
    let [low, high] = NUMBERS[usize::from(round + channel) % 7].to_le_bytes();
    let key = high | (3 + channel as u8 % 2) << 2;
    let level = |second: u16| (0x40 + operator(channel) + second, 0x10 + (round % 7) as u8);
    [(own(0xA0), low), (own(0xB0), key), (own(0xB0), key | KEY_ON), level(0), level(3)]
}

/// For an OPL2 or an OPL3, by the number of `channels`. Something happens in every 60th of a second.
pub fn opl(channels: u16) -> Piece {
    let mut writes = if channels > 9 { vec![(0.0, 0x105, 1)] } else { Vec::new() };
    writes.extend(instruments(channels));
    for index in 0..120 {
        let timed = note(index, channels).into_iter().zip([0, 0, 0, 1, 1]);
        writes.extend(timed.map(|(it, frame)| (f64::from(2 * index + frame) / 60.0, it.0, it.1)));
    }
    Piece { writes, loop_start: 1.0, length: 4.0 }
}

/// No two writes come together, and they keep to no slower rate than the file's 700 Hz.
pub fn scattered() -> Piece {
    let mut writes = instruments(9);
    let times = (0..).map(|count: u32| f64::from(count * 14 / 3 + count * count % 7 / 2) / 700.0);
    writes
        .extend((0..90).flat_map(|it| note(it, 9)).zip(times).map(|(it, time)| (time, it.0, it.1)));
    Piece { writes, loop_start: 0.0, length: 3.0 }
}

/// Three voices, whose levels fall in steps. The register is always 0.
pub fn tandy() -> Piece {
    let mut writes = Vec::new();
    for frame in 0..240u16 {
        let level = |channel: u8, level: u8| 0x90 | channel << 5 | level;
        let (channel, step) = ((frame / 2 % 3) as u8, (frame / 6 % 4) as u8);
        let period = PERIODS[usize::from(frame / 24 + 2 * u16::from(channel)) % 7] >> (channel / 2);
        // A vibrato makes each write a change.
        let period = period + frame / 6 % 2;
        let tone = [0x80 | channel << 5 | period as u8 & 15, (period >> 4) as u8];
        let bytes = match frame % 2 {
            0 => vec![tone[0], tone[1], level(channel, 2 * step + 1)],
            _ => vec![level(channel, 2 * step + 2), level(3, if frame % 4 == 1 { 13 } else { 14 })],
        };
        writes.extend(bytes.into_iter().map(|byte| (f64::from(frame) / 60.0, 0, byte)));
    }
    Piece { writes, loop_start: 1.0, length: 4.0 }
}

impl Piece {
    /// The writes of its first `seconds`, as it loops.
    pub fn played(&self, seconds: f64) -> Vec<Write> {
        let again = (1..).flat_map(|round| {
            let shift = f64::from(round) * (self.length - self.loop_start);
            let looped = self.writes.iter().filter(|write| write.0 >= self.loop_start);
            looped.map(move |&(time, register, value)| (time + shift, register, value))
        });
        self.writes.iter().copied().chain(again).take_while(|write| write.0 < seconds).collect()
    }

    /// Each write with the wait after it, in units of which a second has `rate`.
    fn with_waits(&self, rate: f64) -> impl Iterator<Item = (Write, u16)> {
        let nexts = self.writes.iter().skip(1).map(|write| write.0).chain([self.length]);
        let wait = move |write: Write, next: f64| (write, ((next - write.0) * rate).round() as u16);
        self.writes.iter().zip(nexts).map(move |(write, next)| wait(*write, next))
    }

    /// `command` writes to the chip whose `clock` has that place in the header.
    fn vgm(&self, command: u8, clock: (usize, u32)) -> Vec<u8> {
        let (mut file, mut loop_at) = (vec![0; 0x80], None);
        for ((time, register, value), wait) in self.with_waits(44_100.0) {
            loop_at = loop_at.or((time >= self.loop_start).then_some(file.len() as u32));
            file.push(command + (register >> 8) as u8);
            file.extend((command != 0x50).then_some(register as u8).into_iter().chain([value]));
            file.extend([0x61].into_iter().chain(wait.to_le_bytes()).filter(|_| wait > 0));
        }
        file.push(0x66);
        let samples = |seconds: f64| (seconds * 44_100.0) as u32;
        for (at, field) in [
            (0, u32::from_le_bytes(*b"Vgm ")),
            (4, file.len() as u32 - 4),
            (8, 0x151),
            (0x18, samples(self.length)),
            (0x1C, loop_at.unwrap() - 0x1C),
            (0x20, samples(self.length - self.loop_start)),
            (0x34, 0x80 - 0x34),
            clock,
        ] {
            file[at..at + 4].copy_from_slice(&field.to_le_bytes());
        }
        file
    }

    fn imf(&self) -> Vec<u8> {
        let step = |((_, register, value), wait): (Write, u16)| {
            [[register as u8, value], wait.to_le_bytes()]
        };
        [0; 4].into_iter().chain(self.with_waits(700.0).flat_map(step).flatten()).collect()
    }
}

/// With `REWRITE_PIECES` set, this writes the files instead.
#[test]
fn the_files_that_chips_plays_hold_these_pieces() {
    for (name, bytes) in [
        ("opl2.vgm", opl(9).vgm(0x5A, (0x50, 3_579_545))),
        ("opl3.vgm", opl(12).vgm(0x5E, (0x5C, 14_318_180))),
        ("scattered.imf", scattered().imf()),
        ("tandy.vgm", tandy().vgm(0x50, (0x0C, 3_579_545))),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/sounds").join(name);
        if env::var_os("REWRITE_PIECES").is_some() {
            fs::write(&path, &bytes).unwrap();
        }
        assert!(fs::read(path).unwrap() == bytes, "{name} differs");
    }
}
