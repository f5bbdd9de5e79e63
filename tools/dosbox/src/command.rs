//! One program to run, and its place in the batch file.

use crate::{Script, launch::MAX_TAIL_BYTES};
use anyhow::{Result, ensure};

/// A command line that starts one program, and how to watch it.
#[derive(Clone, Debug)]
pub struct Command {
    pub(crate) line: String,
    pub(crate) script: Script,
    pub(crate) redirect: bool,
    pub(crate) logs_opl: bool,
    clear_screen: bool,
}

impl Command {
    /// Clears the screen, then runs `line` with its standard output going to a file.
    ///
    /// `%` is passed on as it is. Redirections, pipes and anything but printable ASCII are refused.
    pub fn new(line: impl Into<String>) -> Self {
        Self {
            line: line.into(),
            script: Script::new(),
            redirect: true,
            logs_opl: false,
            clear_screen: true,
        }
    }

    /// Plays `script` while the program runs.
    pub fn script(self, script: Script) -> Self {
        Self { script, ..self }
    }

    /// Lets standard output land on the screen.
    pub fn on_screen(self) -> Self {
        Self { redirect: false, ..self }
    }

    /// Starts with whatever earlier commands left on the screen.
    pub fn keep_screen(self) -> Self {
        Self { clear_screen: false, ..self }
    }

    /// Logs the writes to the OPL, for [`Outcome::opl_writes`](crate::Outcome::opl_writes). Only
    /// DOSBox-X's own DOS can do that.
    pub fn log_opl(self) -> Self {
        Self { logs_opl: true, ..self }
    }

    /// The helper's `job` structure.
    pub(crate) fn job(&self) -> Result<Vec<u8>> {
        let mut job = vec![self.clear_screen.into(), self.logs_opl.into()];
        job.extend(self.script.encode()?);
        Ok(job)
    }
}

impl From<&str> for Command {
    fn from(line: &str) -> Self {
        Self::new(line)
    }
}

impl From<&String> for Command {
    fn from(line: &String) -> Self {
        Self::new(line)
    }
}

impl From<String> for Command {
    fn from(line: String) -> Self {
        Self::new(line)
    }
}

/// Spells `line` so that a batch file passes it on unchanged.
pub(crate) fn batch_text(line: &str) -> Result<String> {
    let is_plain = |c| matches!(c, ' '..='~') && !"<>|".contains(c);
    ensure!(
        line.chars().all(is_plain),
        "the DOS command {line:?} may hold only printable ASCII, and none of < > |"
    );
    let line = line.trim();
    ensure!(!line.is_empty(), "a DOS command is empty");
    let name_length = line.find([' ', '/']).unwrap_or(line.len());
    ensure!(
        line.len() - name_length <= MAX_TAIL_BYTES,
        "the arguments of {line:?} are longer than the {MAX_TAIL_BYTES} characters that DOS keeps"
    );
    Ok(line.replace('%', "%%"))
}
