//! One program, started with no shell in between.

use crate::assemble::{DEBUGGING_LAUNCH, LAUNCH, SAMPLING_LAUNCH};
use crate::{Cable, Sampler, Script};
use anyhow::{Context, Result, ensure};
use yore::code_pages::CP437;

/// DOS keeps this many characters after a program's name.
pub(crate) const MAX_TAIL_BYTES: usize = 126;

/// Where the fields of `job` are in asm/launch.asm.
const PHOTOGRAPH_AT: usize = 3;
const TAIL_AT: usize = 4;
const PATH_AT: usize = TAIL_AT + 128;
const MAX_PATH_BYTES: usize = 79;

/// A program for [`Machine::launch`](crate::Machine::launch), and how to watch it.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The program's DOS path, with the extension.
    pub program: String,
    /// The command tail: what follows the program's name.
    pub tail: Tail,
    /// The script that is played while the program runs.
    pub script: Script,
    /// Whether standard output also lands on the screen, as it does at DOS's prompt.
    pub prints_on_screen: bool,
    /// Whether to take a picture each second, before a graphics mode is left, and at the end of a
    /// program that left none.
    pub keeps_last_picture: bool,
    /// Whether to record all that is heard, for [`Report::last_sound`](crate::Report::last_sound).
    pub records_sound: bool,
    /// What samples the program for a profile, if anything does.
    pub sampler: Option<Sampler>,
    /// The cable to a debugger, if there is one. It takes the place of a sampler.
    pub debugger: Option<Cable>,
}

impl Launch {
    /// LAUNCH.COM, with this job in it.
    pub(crate) fn launcher(&self) -> Result<Vec<u8>> {
        let (path, tail) = (self.program.as_bytes(), &self.tail.0);
        ensure!(path.len() <= MAX_PATH_BYTES, "{} is too long a path for DOS", self.program);
        let program = match (&self.debugger, &self.sampler) {
            (Some(_), _) => &DEBUGGING_LAUNCH,
            (None, Some(_)) => &SAMPLING_LAUNCH,
            (None, None) => &LAUNCH,
        };
        let mut launcher = program.bytes()?.to_vec();
        launcher[PHOTOGRAPH_AT] = self.keeps_last_picture.into();
        let counted = [&[tail.len() as u8], &tail[..], b"\r"].concat();
        launcher[TAIL_AT..][..counted.len()].copy_from_slice(&counted);
        launcher[PATH_AT..][..path.len()].copy_from_slice(path);
        Ok(launcher)
    }
}

/// A command tail. Every character in it is only text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tail(Vec<u8>);

impl Tail {
    /// Joins `arguments`. One that is empty or has blanks gets double quotes, unless it has its own.
    ///
    /// # Errors
    /// If DOS cannot hold them.
    pub fn new(arguments: &[impl AsRef<str>]) -> Result<Self> {
        let mut tail = Vec::new();
        for argument in arguments.iter().map(AsRef::as_ref) {
            ensure!(
                !argument.contains(['\r', '\0']),
                "the argument {argument:?} has a character at which DOS ends the command line"
            );
            let is_word = !argument.is_empty() && !argument.contains(char::is_whitespace);
            let quote = if is_word || argument.contains('"') { "" } else { "\"" };
            let text = format!(" {quote}{argument}{quote}");
            tail.extend_from_slice(&CP437.encode(&text).ok().with_context(|| {
                format!("the argument {argument:?} has a character that code page 437 lacks")
            })?);
        }
        ensure!(
            tail.len() <= MAX_TAIL_BYTES,
            "the arguments take {} characters, and DOS keeps only {MAX_TAIL_BYTES}",
            tail.len()
        );
        Ok(Self(tail))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_quoted_only_to_keep_them_whole() {
        let tail = Tail::new(&["a>b", "two words", "", "/N:\"x y\"", "é"]).unwrap();
        assert_eq!(tail.0, b" a>b \"two words\" \"\" /N:\"x y\" \x82");
    }

    #[test]
    fn what_dos_cannot_hold_is_refused() {
        assert!(Tail::new(&["é".repeat(125)]).is_ok());
        for (argument, expected) in
            [(&*"x".repeat(126), "127 characters"), ("a\rb", "ends the"), ("日本", "code page")]
        {
            assert!(Tail::new(&[argument]).unwrap_err().to_string().contains(expected));
        }
    }
}
