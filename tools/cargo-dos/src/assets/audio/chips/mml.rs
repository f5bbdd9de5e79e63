//! Reading the music macro language of BASIC's `PLAY`, with several voices. docs/sound.md lists the
//! commands.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use super::check_length;
use super::instruments::{NAMED, SQUARE, Timbre};
use super::notes::{ScoreNote, Tune};

/// The OPL2's channels.
const MOST_VOICES: usize = 9;
/// Of all that is read, with repeats written out.
const MOST_COMMANDS: u32 = 1_000_000;

pub fn read(text: &str) -> Result<Tune> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").to_ascii_lowercase();
    let lines = text.split('\n').map(|line| line.split("//").next().unwrap_or_default());
    // DOS editors may end a file with Ctrl-Z.
    let text = lines.collect::<Vec<_>>().join("\n").replace('\x1A', "");
    let mut reader = MmlReader { rest: &text, song: Tune::default(), voice: Voice::new(120) };
    match reader.read_all() {
        Ok(()) => Ok(reader.song),
        Err(error) => {
            let before = &text[..text.len() - reader.rest.len()];
            let column = before.rsplit('\n').next().unwrap_or_default().chars().count();
            Err(error.context(format!("line {}, column {column}", before.split('\n').count())))
        }
    }
}

struct MmlReader<'a> {
    rest: &'a str,
    song: Tune,
    voice: Voice<'a>,
}

struct Voice<'a> {
    notes: Vec<ScoreNote>,
    /// Seconds from the start.
    now: f64,
    /// Quarter notes in a minute.
    tempo: u32,
    /// The tempo of its first note or rest, with which the next voice starts.
    first_tempo: Option<u32>,
    octave: i32,
    /// The usual length, in whole notes.
    length: f64,
    /// How many eighths of its length a note sounds.
    gate: u32,
    volume: u8,
    instrument: Timbre,
    is_slurred: bool,
    /// For each open bracket, the text after it and the passes that have ended.
    repeats: Vec<(&'a str, u32)>,
}

impl Voice<'_> {
    fn new(tempo: u32) -> Self {
        Self {
            notes: Vec::new(),
            now: 0.0,
            tempo,
            first_tempo: None,
            octave: 4,
            length: 0.25,
            gate: 7,
            volume: 15,
            instrument: SQUARE,
            is_slurred: false,
            repeats: Vec::new(),
        }
    }
}

impl MmlReader<'_> {
    fn read_all(&mut self) -> Result<()> {
        for _ in 0..MOST_COMMANDS {
            match self.next() {
                Some(command) => self.obey(command)?,
                None => return self.end_voice(),
            }
        }
        bail!("its repeats make more than {MOST_COMMANDS} commands")
    }

    fn obey(&mut self, command: char) -> Result<()> {
        match command {
            'a'..='g' => {
                let from = self.pitch(command)?;
                let to = if self.take('~') { self.glide_target()? } else { from };
                self.sound(Some([from, to]))?;
            }
            'r' | 'p' => self.sound(None)?,
            'o' => self.voice.octave = self.number("an octave", 0..=8)? as i32,
            '>' => self.voice.octave += 1,
            '<' => self.voice.octave -= 1,
            'l' => self.voice.length = self.length(None)?,
            't' => self.voice.tempo = self.number("a tempo", 10..=1000)?,
            'v' => self.voice.volume = self.number("a volume", 0..=15)? as u8,
            'q' => self.voice.gate = self.number("a gate", 1..=8)?,
            'm' => match self.next() {
                Some('s') => self.voice.gate = 6,
                Some('n') => self.voice.gate = 7,
                Some('l') => self.voice.gate = 8,
                // Everything plays in the background.
                Some('b' | 'f') => {}
                _ => bail!("expected ms, mn, ml, mb or mf"),
            },
            '@' => self.voice.instrument = self.instrument()?,
            '[' => self.voice.repeats.push((self.rest, 0)),
            ']' => {
                let count = if self.has_digit() { self.number("a count", 1..=999)? } else { 2 };
                let (start, passes) = self.voice.repeats.pop().context("this ] has no [")?;
                if passes + 1 < count {
                    self.voice.repeats.push((start, passes + 1));
                    self.rest = start;
                }
            }
            '$' => {
                let point = *self.song.loop_point.get_or_insert(self.voice.now);
                ensure!((point - self.voice.now).abs() < 0.001, "an earlier $ is at another time");
            }
            ';' => self.end_voice()?,
            '|' => {}
            _ => bail!("{command:?} is no note or command"),
        }
        Ok(())
    }

    fn end_voice(&mut self) -> Result<()> {
        ensure!(self.voice.repeats.is_empty(), "a [ has no ]");
        let tempo = self.voice.first_tempo.unwrap_or(self.voice.tempo);
        let Voice { notes, now, .. } = std::mem::replace(&mut self.voice, Voice::new(tempo));
        self.song.length = self.song.length.max(now);
        self.song.voices.extend((!notes.is_empty()).then_some(notes));
        ensure!(self.song.voices.len() <= MOST_VOICES, "it has more than {MOST_VOICES} voices");
        Ok(())
    }

    /// Reads the rest of a note, or without a pitch that of a rest.
    fn sound(&mut self, hertz: Option<[f64; 2]>) -> Result<()> {
        let mut length = self.length(Some(self.voice.length))?;
        while self.take('^') {
            length += self.length(Some(self.voice.length))?;
        }
        let goes_on = self.take('&');
        let voice = &mut self.voice;
        let (start, seconds) = (voice.now, length * 240.0 / f64::from(voice.tempo));
        voice.now += seconds;
        voice.first_tempo.get_or_insert(voice.tempo);
        let hertz = hertz.filter(|_| voice.volume > 0);
        let is_slurred = std::mem::replace(&mut voice.is_slurred, goes_on && hertz.is_some());
        if let Some(hertz) = hertz {
            let eighths = if goes_on { 8 } else { voice.gate };
            let end =
                if eighths == 8 { voice.now } else { start + seconds * f64::from(eighths) / 8.0 };
            let (softness, instrument) = (15 - voice.volume, voice.instrument);
            let is_slurred =
                is_slurred && voice.notes.last().is_some_and(|it| it.instrument == instrument);
            voice.notes.push(ScoreNote { start, end, hertz, softness, instrument, is_slurred });
        }
        check_length(voice.now)
    }

    /// In hertz. The A of octave 4 has 440.
    fn pitch(&mut self, letter: char) -> Result<f64> {
        let from_a = [0, 2, -9, -7, -5, -4, -2][letter as usize - 'a' as usize];
        let shift = if self.take('#') || self.take('+') { 1 } else { -i32::from(self.take('-')) };
        ensure!((0..=8).contains(&self.voice.octave), "the note is outside octaves 0 to 8");
        Ok(440.0 * 2f64.powf(f64::from(from_a + shift + 12 * (self.voice.octave - 4)) / 12.0))
    }

    fn glide_target(&mut self) -> Result<f64> {
        loop {
            match self.next() {
                Some(letter @ 'a'..='g') => return self.pitch(letter),
                Some(command @ ('o' | '<' | '>')) => self.obey(command)?,
                _ => bail!("a note must follow ~"),
            }
        }
    }

    /// In whole notes.
    fn length(&mut self, usual: Option<f64>) -> Result<f64> {
        let plain = match usual {
            Some(usual) if !self.has_digit() => usual,
            _ => 1.0 / f64::from(self.number("a length", 1..=192)?),
        };
        let (mut length, mut dot) = (plain, plain);
        while self.take('.') {
            dot /= 2.0;
            length += dot;
        }
        Ok(length)
    }

    fn instrument(&mut self) -> Result<Timbre> {
        if self.take('(') {
            let bytes;
            (bytes, self.rest) = self.rest.split_once(')').context("this ( has no )")?;
            let words = bytes.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty());
            let bytes: Option<Vec<_>> = words.map(|it| u8::from_str_radix(it, 16).ok()).collect();
            let opl = bytes.and_then(|bytes| bytes.try_into().ok());
            return Ok(Timbre { opl: opl.context("expected 11 hexadecimal bytes")?, ..SQUARE });
        }
        let found = NAMED.iter().find_map(|(name, it)| Some((self.rest.strip_prefix(name)?, *it)));
        let instrument;
        (self.rest, instrument) = found.with_context(|| {
            format!("the instruments are @{}", NAMED.map(|(name, _)| name).join(", @"))
        })?;
        Ok(instrument)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let digits = self.rest.trim_start();
        self.rest = digits.trim_start_matches(|it: char| it.is_ascii_digit());
        let number = digits[..digits.len() - self.rest.len()].parse().ok();
        (number.filter(|number| range.contains(number)))
            .with_context(|| format!("expected {what} from {} to {}", range.start(), range.end()))
    }

    fn has_digit(&self) -> bool {
        self.rest.trim_start().starts_with(|it: char| it.is_ascii_digit())
    }

    fn take(&mut self, wanted: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(wanted);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.trim_start().chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }
}
