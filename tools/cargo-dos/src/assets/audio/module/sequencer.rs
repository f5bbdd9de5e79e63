//! Playing a song row by row, until it comes to a row that it has played before.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use xmrs::tracker::import::raw::PatternSlot;

use super::channel::Channel;
use super::commands::Command;
use super::note::Sounding;
use super::read::USUAL_ROWS;
use super::song::{FULL, Pace, Song, Tracker};

const LONGEST_MINUTES: f64 = 25.0;
const DOUBTFUL_MINUTES: f64 = 8.0;
/// In an S3M's or IT's orders, these mark one to skip and the song's end.
const SKIP: u8 = 254;
const END: u8 = 255;

pub struct Tick {
    pub order: usize,
    pub row: usize,
    pub tempo: u16,
    pub soundings: Vec<Sounding>,
}

pub struct Performance {
    /// The whole song, and then the part that repeats, into which the last notes ring on.
    pub passes: [Vec<Tick>; 2],
    /// How far into the song the part that repeats begins.
    pub loop_millis: usize,
}

/// All that decides which rows follow.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SongPlace {
    order: usize,
    row: usize,
    /// How often each channel's pattern loop has still to go back.
    rounds: Vec<u8>,
}

struct Sequencer<'a> {
    song: &'a Song,
    channels: Vec<Channel<'a>>,
    place: SongPlace,
    /// The row at which each channel's pattern loop starts.
    loop_starts: Vec<usize>,
    pace: Pace,
}

/// A MOD does not say whether a high value of its effect F is a tempo or a speed. As other players do,
/// this takes it for a speed if that shortens a piece that would be very long.
pub fn perform(song: &mut Song) -> Result<Performance> {
    let minutes = |result: &Result<Performance>| match result {
        Ok(it) => it.passes[0].iter().map(|tick| 2.5 / f64::from(tick.tempo)).sum::<f64>() / 60.0,
        Err(_) => f64::INFINITY,
    };
    let usual = perform_as_set(song);
    if song.format != Tracker::Mod || minutes(&usual) < DOUBTFUL_MINUTES {
        return usual;
    }
    song.has_fixed_tempo = true;
    let other = perform_as_set(song);
    if minutes(&other) < minutes(&usual) { other } else { usual }
}

fn perform_as_set(song: &Song) -> Result<Performance> {
    let rows = || song.patterns.iter().flatten();
    let has_any = |cell: &PatternSlot| cell.note.pitch().is_some() || cell.effect_type != 0;
    let is_used = |at: &usize| rows().filter_map(|row| row.get(*at)).any(has_any);
    let channels: Vec<_> =
        (0..song.channels.len()).filter(is_used).map(|at| Channel::new(song, at)).collect();
    let order = playable_order(song, 0).context("it has no patterns to play")?;
    let place = SongPlace { order, row: 0, rounds: vec![0; channels.len()] };
    let loop_starts = vec![0; channels.len()];
    let mut sequencer = Sequencer { song, channels, place, loop_starts, pace: song.pace };

    let (first, (seconds, pace)) = sequencer.play_until_repeat()?;
    // A song that ends with a fade or a slowing down starts again as it first did.
    sequencer.pace = pace;
    let (repeat, _) = sequencer.play_until_repeat()?;
    Ok(Performance { passes: [first, repeat], loop_millis: (seconds * 1000.0).round() as usize })
}

/// The first order from `order` on that names a pattern, unless the song ends before it.
fn playable_order(song: &Song, order: usize) -> Option<usize> {
    let has_marks = matches!(song.format, Tracker::S3m | Tracker::It);
    let rest = song.orders.iter().enumerate().skip(order);
    let mut rest = rest.take_while(|(_, pattern)| !has_marks || **pattern != END);
    rest.find(|(_, pattern)| !has_marks || **pattern != SKIP).map(|(order, _)| order)
}

impl<'a> Sequencer<'a> {
    /// Also returns the time and the pace at which the row that comes next was first played.
    fn play_until_repeat(&mut self) -> Result<(Vec<Tick>, (f64, Pace))> {
        let (mut ticks, mut seconds, mut seen) = (Vec::new(), 0.0, HashMap::new());
        loop {
            if let Some(first) = seen.insert(self.place.clone(), (seconds, self.pace)) {
                return Ok((ticks, first));
            }
            seconds += self.play_row(&mut ticks);
            ensure!(seconds <= LONGEST_MINUTES * 60.0, "it lasts over {LONGEST_MINUTES} minutes");
            let has_adlib = self.channels.iter().any(Channel::plays_adlib);
            ensure!(!has_adlib, "it has AdLib instruments, and only samples can be played");
            self.move_on();
        }
    }

    fn pattern(&self, order: usize) -> Option<&'a Vec<Vec<PatternSlot>>> {
        self.song.patterns.get(usize::from(self.song.orders[order]))
    }

    fn rows(&self, order: usize) -> usize {
        self.pattern(order).map_or(USUAL_ROWS, Vec::len)
    }

    /// Returns the row's seconds.
    fn play_row(&mut self, ticks: &mut Vec<Tick>) -> f64 {
        let SongPlace { order, row, .. } = self.place;
        let cells = self.pattern(order).and_then(|rows| rows.get(row));
        let (mut repeats, mut more_ticks, mut tempo_slide) = (0, 0, 0);
        for channel in &mut self.channels {
            channel.start_row(cells.map_or(&[], Vec::as_slice));
            for command in &channel.commands {
                match *command {
                    Command::Speed(speed @ 1..) => self.pace.speed = speed.into(),
                    Command::Tempo(tempo) => self.pace.tempo = tempo.into(),
                    Command::TempoSlide(by) => tempo_slide += by,
                    Command::RowDelay(rows) => repeats = rows.into(),
                    Command::TickDelay(count) => more_ticks += u16::from(count),
                    _ => {}
                }
            }
        }
        let mut total = 0.0;
        for tick in 0..self.pace.speed.saturating_add(more_ticks).saturating_mul(repeats + 1) {
            if tick > 0 && tempo_slide != 0 {
                self.pace.tempo = self.pace.tempo.saturating_add_signed(tempo_slide).clamp(32, 255);
            }
            let (seconds, mut soundings) = (2.5 / f64::from(self.pace.tempo), Vec::new());
            for channel in &mut self.channels {
                channel.run(tick, &mut self.pace);
                channel.sound(seconds, &mut soundings);
            }
            for gain in soundings.iter_mut().flat_map(|sounding| &mut sounding.gains) {
                *gain *= self.pace.volume / FULL;
            }
            ticks.push(Tick { order, row, tempo: self.pace.tempo, soundings });
            total += seconds;
        }
        total
    }

    fn move_on(&mut self) {
        let SongPlace { order, row, .. } = self.place;
        let (mut next_order, mut next_row, mut loop_row) = (None, None, None);
        for (index, channel) in self.channels.iter().enumerate() {
            let (start, rounds) = (&mut self.loop_starts[index], &mut self.place.rounds[index]);
            for command in &channel.commands {
                match *command {
                    Command::Jump(order) => next_order = Some(usize::from(order)),
                    Command::Break(row) => next_row = Some(usize::from(row)),
                    Command::PatternLoop(0) => *start = row,
                    Command::PatternLoop(count) => {
                        *rounds = rounds.checked_sub(1).unwrap_or(count);
                        if *rounds > 0 {
                            loop_row = Some(*start);
                        } else if matches!(self.song.format, Tracker::S3m | Tracker::It) {
                            *start = row + 1;
                        }
                    }
                    _ => {}
                }
            }
        }
        if let Some(row) = loop_row {
            self.place.row = row;
        } else if next_order.is_none() && next_row.is_none() && row + 1 < self.rows(order) {
            self.place.row += 1;
        } else {
            let choices = [next_order.unwrap_or(order + 1), self.song.restart, 0];
            let order =
                choices.into_iter().find_map(|it| playable_order(self.song, it)).unwrap_or(order);
            self.place.order = order;
            self.place.row = next_row.filter(|row| *row < self.rows(order)).unwrap_or(0);
            self.loop_starts.fill(0);
        }
    }
}
