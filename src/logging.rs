//! A back end for the `log` crate that leaves the picture alone.
//!
//! The newest lines stay in memory, for the program to draw. If the variable `M2V_LOG` names a
//! file or a device such as `COM1`, each line also goes there at once, so that it can be read
//! from outside an emulator or over a cable while the program runs, and survives a crash.
//! `cargo dos run` sets it, and prints the lines as they come.
//!
//! ```no_run
//! use move2vid::{log, logging};
//!
//! logging::start(log::LevelFilter::Debug)?;
//! log::info!("level {} loaded", 3);
//! assert_eq!(logging::recent(), ["INFO level 3 loaded"]);
//! # Ok::<(), move2vid::Error>(())
//! ```

use alloc::string::String;
use alloc::vec::Vec;

use log::{LevelFilter, Log, Metadata, Record};

use crate::fs::{File, Write};
use crate::sys::GlobalCell;
use crate::{Result, env, error};

/// How many lines [`recent`] keeps.
pub const RECENT_LINES: usize = 24;

struct Journal {
    lines: Vec<String>,
    file: Option<File>,
}

struct Logger(GlobalCell<Journal>);

static LOGGER: Logger = Logger(GlobalCell::new(Journal { lines: Vec::new(), file: None }));

/// Starts logging all that is at least as grave as `level`. A second call changes only the level.
///
/// # Errors
/// If the file that `M2V_LOG` names cannot be created.
pub fn start(level: LevelFilter) -> Result<()> {
    let state = LOGGER.0.cell();
    // SAFETY: the line above returns only under DOS, which has no other thread to race with.
    let is_first = unsafe {
        log::set_max_level_racy(level);
        log::set_logger_racy(&LOGGER).is_ok()
    };
    if let Some(path) = env::var("M2V_LOG").filter(|_| is_first) {
        let path = path.trim_ascii();
        let file = File::create_or_open_device(path)
            .map_err(|cause| error!("M2V_LOG: {}: {}", path, cause))?;
        state.borrow_mut().file = Some(file);
    }
    Ok(())
}

/// The newest lines, oldest first.
pub fn recent() -> Vec<String> {
    LOGGER.0.cell().borrow().lines.clone()
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record) {
        // Formatting comes first, since a value may itself log.
        let mut line = alloc::format!("{} {}\r\n", record.level(), record.args());
        let state = &mut *self.0.cell().borrow_mut();
        let written =
            state.file.as_mut().map(|file| file.write_all(line.as_bytes()).map(|()| file.flush()));
        line.truncate(line.len() - 2);
        state.lines.push(line);
        // A device cannot be flushed, so only a failed write counts.
        if let Some(Err(cause)) = written {
            state.file = None;
            state.lines.push(crate::format!("ERROR the log file ends here: {}", cause));
        }
        let excess = state.lines.len().saturating_sub(RECENT_LINES);
        state.lines.drain(..excess);
    }

    fn flush(&self) {}
}
