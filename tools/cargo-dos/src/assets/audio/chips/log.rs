//! Packing events as src/sound/chips/log.rs of the library reads them. docs/sound.md has the format.

use anyhow::Result;

use super::{Event, check_length};

const TIMER_HERTZ: f64 = 1_193_182.0;
/// The timer's rate while the log plays. The slowest still starts an effect's notes on time, and
/// the fastest is what an 8088 can afford.
const RATES: std::ops::RangeInclusive<u32> = 100..=175;
const HEADER_BYTES: usize = 16;
/// An 8088 must be done with a batch within one tick.
const MOST_WRITES: usize = 14;

const SECOND_BANK: u8 = 0x10;
/// In an effect, which has no second bank.
const INSTRUMENT: u8 = 0x10;
const LENT: u8 = 0x20;
const LEVELS: u8 = 0x40;
const END: u8 = 0x80;

/// What the packing needs to know of a register.
pub struct Register {
    pub channel: Option<u8>,
    /// Whether it bears on its channel's loudness.
    pub is_level: bool,
    /// Whether it must follow the write before it with no other in between.
    pub joins: bool,
}

/// All that a log needs besides its events.
pub struct Plan {
    /// One batch that comes before all else, and that an effect can skip on a channel that has had it.
    pub instrument: Vec<(u16, u8)>,
    /// Writes that come first, and that no loop repeats.
    pub preamble: Vec<(u16, u8)>,
    /// A bit for each channel that is written to.
    pub channels: u32,
    /// For music, a bit for each channel that it lends. For an effect, 1 if any channel will do.
    pub lent: u32,
    pub describe: fn(u16) -> Register,
}

struct Batch {
    /// In ticks.
    time: u32,
    flags: u8,
    writes: Vec<[u8; 2]>,
}

pub fn pack(events: &[Event], plan: &Plan) -> Result<Vec<u8>> {
    let times: Vec<f64> = (events.iter())
        .scan(0.0, |now, event| {
            *now += if let Event::Wait(seconds) = event { *seconds } else { 0.0 };
            Some(*now)
        })
        .collect();
    let length = times.last().copied().unwrap_or_default();
    check_length(length)?;
    let rate = f64::from(best_rate(&times));
    let ticks = |seconds: f64| (seconds * rate).round() as u32;

    // A loop that takes no time is some editors' way to say that there is none.
    let is_loop = |at: &usize| events[*at] == Event::Loop && ticks(times[*at]) < ticks(length);
    let loop_at = (0..events.len()).find(is_loop).unwrap_or(0);
    let loop_time = if loop_at == 0 { 0 } else { ticks(times[loop_at]) };
    let timed = |range: std::ops::Range<usize>| {
        range.filter_map(|at| match events[at] {
            Event::Write(register, value) => Some((ticks(times[at]), register, value)),
            _ => None,
        })
    };
    let at_once = |&(register, value): &(u16, u8)| (0, register, value);

    let mut log = vec![0; HEADER_BYTES];
    let mut opening = Vec::new();
    if !plan.instrument.is_empty() {
        opening = batches(0, plan.instrument.iter().map(at_once), plan);
        opening[0].flags |= INSTRUMENT;
    }
    opening.extend(batches(0, plan.preamble.iter().map(at_once).chain(timed(0..loop_at)), plan));
    // An empty batch is needed only for its wait.
    opening.retain(|batch| !batch.writes.is_empty() || loop_time > 0);
    append(&mut log, opening, loop_time);
    let loop_offset = log.len() as u32;
    let end = ticks(length).max(loop_time + 1);
    append(&mut log, batches(loop_time, timed(loop_at..events.len()), plan), end);
    log.extend([END, 0]);

    let tick = (TIMER_HERTZ / rate).round() as u32;
    let header = [plan.channels, loop_offset, loop_time * tick, tick | plan.lent << 16];
    log[..HEADER_BYTES].copy_from_slice(header.map(u32::to_le_bytes).as_flattened());
    Ok(log)
}

/// The rate whose ticks come closest to `times`. Most music has a rate of its own, such as 60 Hz,
/// and then a multiple of that fits exactly.
fn best_rate(times: &[f64]) -> u32 {
    let mut times = times.to_vec();
    times.dedup();
    let sample: Vec<_> = times.iter().step_by(times.len() / 2000 + 1).collect();
    let error = |rate: &u32| {
        let rate = f64::from(*rate);
        let sum: f64 = sample.iter().map(|it| (*it - (*it * rate).round() / rate).abs()).sum();
        // In steps of 0.1 ms, so that the slowest of the rates that fit wins.
        (sum / sample.len().max(1) as f64 * 10_000.0) as u32
    };
    RATES.min_by_key(error).unwrap_or(*RATES.end())
}

fn batches(start: u32, writes: impl Iterator<Item = (u32, u16, u8)>, plan: &Plan) -> Vec<Batch> {
    let (mut full, mut batch) = (Vec::new(), Batch { time: start, flags: 0, writes: Vec::new() });
    for (time, register, value) in writes {
        let Register { channel, is_level, joins } = (plan.describe)(register);
        let bank = if register > 0xFF { SECOND_BANK } else { 0 };
        let fits = batch.writes.len() < MOST_WRITES && batch.flags & SECOND_BANK == bank;
        if !joins && (time != batch.time || !fits && !batch.writes.is_empty()) {
            full.push(std::mem::replace(&mut batch, Batch { time, flags: 0, writes: Vec::new() }));
        }
        let is_lent = channel.is_some_and(|channel| plan.lent >> channel & 1 != 0);
        batch.flags |= bank | if is_lent { LENT } else { 0 } | if is_level { LEVELS } else { 0 };
        batch.writes.push([register as u8, value]);
    }
    full.push(batch);
    full
}

/// Adds `batches`, and the waits between them and up to the tick `end`.
fn append(log: &mut Vec<u8>, batches: Vec<Batch>, end: u32) {
    let nexts = batches.iter().skip(1).map(|batch| batch.time).chain([end]);
    for (batch, next) in batches.iter().zip(nexts) {
        let mut waits = std::iter::successors(Some(next - batch.time), |left| {
            left.checked_sub(255).filter(|left| *left > 0)
        })
        .map(|left| left.min(255) as u8);
        log.extend([batch.flags | batch.writes.len() as u8, waits.next().unwrap_or(0)]);
        log.extend(batch.writes.as_flattened());
        log.extend(waits.flat_map(|wait| [0, wait]));
    }
}
