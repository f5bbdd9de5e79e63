//! What the effect and volume columns of each format mean.

use std::collections::BTreeMap;

use xmrs::tracker::import::raw::PatternSlot;

use super::song::{Ending, FULL, MIDDLE, Song, Tracker};

/// What an effect can set or slide.
#[derive(Clone, Copy)]
pub enum Parameter {
    Volume,
    ChannelVolume,
    GlobalVolume,
    Pan,
    Period,
}

/// The ticks of a row at which a slide moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    First,
    Later,
    Always,
}

/// What can swing: with a vibrato, a tremolo and a panbrello.
#[derive(Clone, Copy)]
pub enum Swung {
    Period,
    Volume,
    Pan,
}

#[derive(Clone, Copy)]
pub enum Command {
    Speed(u8),
    Tempo(u8),
    TempoSlide(i16),
    Jump(u8),
    Break(u8),
    PatternLoop(u8),
    RowDelay(u8),
    TickDelay(u8),

    Set(Parameter, f64),
    Slide(Parameter, f64, When),
    TonePortamento(f64),
    Glissando(bool),
    Arpeggio(u8, u8),
    /// The speed in 256ths of a wave, and the depth.
    Swing(Swung, u8, f64),
    SwingShape(Swung, u8),
    /// The ticks on, and the ticks off.
    Tremor(u8, u8),
    Offset(usize),
    /// In eighths of a semitone.
    FineTune(i8),
    /// A restart at every so many ticks of the row.
    Restart(u8),
    /// The ticks between restarts, which go on across rows, and the code for a change of volume.
    Retrigger(u8, u8),
    Delay(u8),
    CutAt(u8),
    ReleaseAt(u8),
    EnvelopeTick(u8),
    EnvelopeSwitch(usize, bool),
    AtNewNote(Ending),
    EndPastNotes(Ending),
}

use Command::*;

/// The last parameters of a channel's effects, for which a 0 stands.
#[derive(Default)]
pub struct EffectMemory(BTreeMap<&'static str, u8>);

impl EffectMemory {
    /// The commands of `cell`, with those of its volume column first.
    pub fn commands(&mut self, song: &Song, cell: &PatternSlot) -> Vec<Command> {
        let mut reader = CommandReader { memory: self, song, commands: Vec::new() };
        match song.format {
            Tracker::Mod => {}
            Tracker::Xm => reader.xm_volume(cell.volume),
            Tracker::S3m | Tracker::It => reader.it_volume(cell.volume),
        }
        let (effect, value) = (cell.effect_type, cell.effect_parameter);
        match song.format {
            Tracker::Mod | Tracker::Xm => reader.numbered_effect(effect, value),
            Tracker::S3m | Tracker::It => {
                reader.lettered_effect(effect.saturating_add(b'@'), value)
            }
        }
        reader.commands
    }
}

struct CommandReader<'a> {
    memory: &'a mut EffectMemory,
    song: &'a Song,
    commands: Vec<Command>,
}

fn digits(value: u8) -> (u8, u8) {
    (value >> 4, value & 15)
}

/// A slide that goes up by the first digit, or else down by the second.
fn up_or_down(value: u8) -> f64 {
    let (up, down) = digits(value);
    if up > 0 { up.into() } else { -f64::from(down) }
}

impl CommandReader<'_> {
    fn recall(&mut self, name: &'static str, value: u8) -> u8 {
        let last = self.memory.0.entry(name).or_default();
        if value != 0 {
            *last = value;
        }
        *last
    }

    /// ProTracker has no memory for its slides, and Scream Tracker has one for most effects.
    fn recall_slide(&mut self, name: &'static str, value: u8) -> u8 {
        match self.song.format {
            Tracker::Mod => value,
            Tracker::S3m => self.recall("shared", value),
            Tracker::Xm | Tracker::It => self.recall(name, value),
        }
    }

    fn is_it(&self) -> bool {
        self.song.format == Tracker::It
    }

    fn tone_portamento(&mut self, value: u8) -> Command {
        let is_linked = self.is_it() && !self.song.has_compatible_gxx;
        let name = if is_linked { "portamento" } else { "tone portamento" };
        TonePortamento(4.0 * f64::from(self.recall(name, value)))
    }

    fn vibrato(&mut self, value: u8, scale: f64) -> Command {
        let (speed, depth) = digits(value);
        let (speed, depth) = (self.recall("vibrato speed", speed), self.recall("vibrato", depth));
        let is_halved = self.is_it() && !self.song.has_old_effects;
        Swing(
            Swung::Period,
            4 * speed,
            f64::from(depth) * scale * if is_halved { -0.5 } else { 1.0 },
        )
    }

    fn tremolo(&mut self, value: u8, scale: f64) -> Command {
        let (speed, depth) = digits(value);
        let (speed, depth) = (self.recall("tremolo speed", speed), self.recall("tremolo", depth));
        Swing(Swung::Volume, 4 * speed, f64::from(depth) * scale)
    }

    fn xm_volume(&mut self, byte: u8) {
        let (kind, digit) = digits(byte);
        let amount = f64::from(digit);
        let command = match kind {
            1..=5 => Set(Parameter::Volume, (byte - 0x10).into()),
            6 => Slide(Parameter::Volume, -amount, When::Later),
            7 => Slide(Parameter::Volume, amount, When::Later),
            8 => Slide(Parameter::Volume, -amount, When::First),
            9 => Slide(Parameter::Volume, amount, When::First),
            0xA => {
                self.recall("vibrato speed", digit);
                return;
            }
            0xB => self.vibrato(digit, 8.0),
            0xC => Set(Parameter::Pan, amount * 4.0),
            0xD => Slide(Parameter::Pan, -amount / 4.0, When::Later),
            0xE => Slide(Parameter::Pan, amount / 4.0, When::Later),
            0xF => self.tone_portamento(digit << 4),
            _ => return,
        };
        self.commands.push(command);
    }

    fn it_volume(&mut self, byte: u8) {
        let command = match byte {
            0..=64 => Set(Parameter::Volume, byte.into()),
            65..=104 => {
                let (kind, amount) = ((byte - 65) / 10, (byte - 65) % 10);
                let amount = f64::from(self.recall("volume column", amount));
                let when = if kind < 2 { When::First } else { When::Later };
                Slide(Parameter::Volume, if kind % 2 == 0 { amount } else { -amount }, when)
            }
            105..=124 => {
                let amount = 4.0 * f64::from(self.recall("portamento", (byte - 105) % 10 * 4));
                Slide(Parameter::Period, if byte < 115 { amount } else { -amount }, When::Later)
            }
            128..=192 => Set(Parameter::Pan, (byte - 128).into()),
            193..=202 => self
                .tone_portamento([0, 1, 4, 8, 16, 32, 64, 96, 128, 255][usize::from(byte - 193)]),
            203..=212 => self.vibrato(byte - 203, 8.0),
            _ => return,
        };
        self.commands.push(command);
    }

    /// The effects of MOD and XM, which trackers show as 0 to 9 and then A to Z.
    fn numbered_effect(&mut self, effect: u8, value: u8) {
        let (high, low) = digits(value);
        let song = self.song;
        let mut amount = |name, value| f64::from(self.recall_slide(name, value));
        let command = match char::from_digit(effect.into(), 36).unwrap_or_default() {
            '0' if value != 0 => Arpeggio(high, low),
            '1' => Slide(Parameter::Period, -4.0 * amount("up", value), When::Later),
            '2' => Slide(Parameter::Period, 4.0 * amount("down", value), When::Later),
            '3' => self.tone_portamento(value),
            '4' => self.vibrato(value, 8.0),
            '5' | '6' => {
                self.numbered_effect(effect - 2, 0);
                return self.numbered_effect(0xA, value);
            }
            '7' => self.tremolo(value, 4.0),
            '8' => Set(Parameter::Pan, f64::from(value) / 4.0),
            '9' => Offset(usize::from(self.recall("offset", value)) << 8),
            'a' => Slide(
                Parameter::Volume,
                up_or_down(self.recall_slide("volume", value)),
                When::Later,
            ),
            'b' => Jump(value),
            'c' => Set(Parameter::Volume, value.into()),
            'd' => Break(high * 10 + low),
            'e' => match high {
                1 => Slide(Parameter::Period, -4.0 * amount("fine up", low), When::First),
                2 => Slide(Parameter::Period, 4.0 * amount("fine down", low), When::First),
                3 => Glissando(low != 0),
                4 => SwingShape(Swung::Period, low),
                5 if song.format == Tracker::Mod => FineTune((low << 4) as i8 >> 4),
                5 => FineTune(low as i8 - 8),
                6 => PatternLoop(low),
                7 => SwingShape(Swung::Volume, low),
                8 => Set(Parameter::Pan, f64::from(low) * FULL / 15.0),
                9 if low != 0 => Restart(low),
                0xA => Slide(Parameter::Volume, amount("fine louder", low), When::First),
                0xB => Slide(Parameter::Volume, -amount("fine softer", low), When::First),
                0xC => CutAt(low),
                0xD => Delay(low),
                0xE => RowDelay(low),
                _ => return,
            },
            'f' if value < 32 || song.has_fixed_tempo => Speed(value),
            'f' => Tempo(value),
            'g' => Set(Parameter::GlobalVolume, value.into()),
            'h' => Slide(
                Parameter::GlobalVolume,
                up_or_down(self.recall("global", value)),
                When::Later,
            ),
            'k' => ReleaseAt(value),
            'l' => EnvelopeTick(value),
            'p' => Slide(Parameter::Pan, up_or_down(self.recall("pan", value)) / 4.0, When::Later),
            'r' => Retrigger(self.recall("retrigger", low), self.recall("retrigger volume", high)),
            't' => {
                let (on, off) = digits(self.recall("tremor", value));
                Tremor(on + 1, off + 1)
            }
            'x' if high == 1 => Slide(Parameter::Period, -amount("finest up", low), When::First),
            'x' if high == 2 => Slide(Parameter::Period, amount("finest down", low), When::First),
            _ => return,
        };
        self.commands.push(command);
    }

    /// The effects of S3M and IT.
    fn lettered_effect(&mut self, letter: u8, value: u8) {
        let is_it = self.is_it();
        let command = match letter {
            b'A' => Speed(value),
            b'B' => Jump(value),
            b'C' => Break(if is_it { value } else { (value >> 4) * 10 + (value & 15) }),
            b'D' => self.slide("volume", value, Parameter::Volume, 1.0),
            b'E' | b'F' => {
                let value = self.recall_slide("portamento", value);
                let (amount, when) = match digits(value) {
                    (0xF, low) => (4.0 * f64::from(low), When::First),
                    (0xE, low) => (low.into(), When::First),
                    _ => (4.0 * f64::from(value), When::Later),
                };
                Slide(Parameter::Period, if letter == b'E' { amount } else { -amount }, when)
            }
            b'G' => self.tone_portamento(value),
            b'H' => self.vibrato(value, 8.0),
            b'I' => {
                let (on, off) = digits(self.recall_slide("tremor", value));
                let more = u8::from(!is_it || self.song.has_old_effects);
                Tremor((on + more).max(1), (off + more).max(1))
            }
            b'J' => {
                let (second, third) = digits(self.recall_slide("arpeggio", value));
                Arpeggio(second, third)
            }
            b'K' | b'L' => {
                self.lettered_effect(if letter == b'K' { b'H' } else { b'G' }, 0);
                return self.lettered_effect(b'D', value);
            }
            b'M' if value <= 64 => Set(Parameter::ChannelVolume, value.into()),
            b'N' => self.slide("channel volume", value, Parameter::ChannelVolume, 1.0),
            b'O' => Offset(
                usize::from(self.recall("high offset", 0)) << 16
                    | usize::from(self.recall("offset", value)) << 8,
            ),
            b'P' => self.slide("pan", value, Parameter::Pan, -1.0),
            b'Q' => {
                let (change, ticks) = digits(self.recall_slide("retrigger", value));
                Retrigger(ticks, change)
            }
            b'R' => self.tremolo(value, 2.0),
            b'S' => return self.special(value),
            b'T' => match self.recall("tempo", value) {
                tempo @ 32.. => Tempo(tempo),
                value @ 16.. if is_it => TempoSlide(i16::from(value - 16)),
                value if is_it => TempoSlide(-i16::from(value)),
                _ => return,
            },
            b'U' => self.vibrato(value, 2.0),
            b'V' if is_it && value <= 128 => Set(Parameter::GlobalVolume, f64::from(value) / 2.0),
            b'V' if value <= 64 => Set(Parameter::GlobalVolume, value.into()),
            b'W' => {
                self.slide("global", value, Parameter::GlobalVolume, if is_it { 0.5 } else { 1.0 })
            }
            b'X' if is_it => Set(Parameter::Pan, f64::from(value) / 4.0),
            b'X' => Set(Parameter::Pan, if value > 128 { MIDDLE } else { f64::from(value) / 2.0 }),
            b'Y' => {
                let (speed, depth) = digits(value);
                let depth = f64::from(self.recall("panbrello", depth));
                Swing(Swung::Pan, self.recall("panbrello speed", speed), 2.0 * depth)
            }
            _ => return,
        };
        self.commands.push(command);
    }

    /// A slide of S3M and IT, in which an F beside a digit makes it a fine one.
    fn slide(&mut self, name: &'static str, value: u8, level: Parameter, scale: f64) -> Command {
        let value = self.recall_slide(name, value);
        let usual = if self.song.has_fast_slides { When::Always } else { When::Later };
        let (amount, when) = match digits(value) {
            (0, 0xF) | (0xF, 0) => (up_or_down(value), When::Always),
            (up, 0xF) => (up.into(), When::First),
            (0xF, down) => (-f64::from(down), When::First),
            (0, _) | (_, 0) => (up_or_down(value), usual),
            (_, down) => (if self.is_it() { 0.0 } else { -f64::from(down) }, usual),
        };
        Slide(level, amount * scale, when)
    }

    fn special(&mut self, value: u8) {
        let (kind, low) = digits(self.recall_slide("special", value));
        let endings = [Ending::Cut, Ending::Continue, Ending::Release, Ending::Fade];
        let command = match (kind, usize::from(low)) {
            (1, _) => Glissando(low != 0),
            (2, _) if !self.is_it() => FineTune(low as i8 - 8),
            (3, _) => SwingShape(Swung::Period, low),
            (4, _) => SwingShape(Swung::Volume, low),
            (5, _) => SwingShape(Swung::Pan, low),
            (6, _) => TickDelay(low),
            (7, at @ 0..=2) => EndPastNotes([Ending::Cut, Ending::Release, Ending::Fade][at]),
            (7, at @ 3..=6) => AtNewNote(endings[at - 3]),
            (7, at @ 7..=12) => EnvelopeSwitch((at - 7) / 2, at % 2 == 0),
            (8, _) => Set(Parameter::Pan, f64::from(low) * FULL / 15.0),
            // Surround sound comes from the middle.
            (9, 1) => Set(Parameter::Pan, MIDDLE),
            (0xA, _) => {
                self.memory.0.insert("high offset", low);
                return;
            }
            (0xB, _) => PatternLoop(low),
            (0xC | 0xD, 0) if !self.is_it() => return,
            (0xC, _) => CutAt(low.max(1)),
            (0xD, _) => Delay(low.max(1)),
            (0xE, _) => RowDelay(low),
            _ => return,
        };
        self.commands.push(command);
    }
}
