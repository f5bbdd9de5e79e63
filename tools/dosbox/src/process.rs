//! Child processes that cannot outlive a test.

use anyhow::{Context, Result, bail};
use std::{
    process::{Child, Command, ExitStatus},
    time::Duration,
};
use wait_timeout::ChildExt;

/// A running program, which is killed when this is dropped.
#[derive(Debug)]
pub(crate) struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let name = command.get_program().display().to_string();
        #[cfg(target_os = "linux")]
        end_with_this_thread(command);
        command.spawn().map(Self).with_context(|| format!("cannot start {name}"))
    }

    /// Waits for the process to end. Gives `None` if it is still running after `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<ExitStatus>> {
        Ok(self.0.wait_timeout(timeout)?)
    }

    pub fn finish(&mut self, timeout: Duration) -> Result<ExitStatus> {
        match self.wait(timeout)? {
            Some(status) => Ok(status),
            None => bail!("the host time-out of {timeout:?} ran out"),
        }
    }
}

/// A signal ends this program without dropping anything, and nobody sees a headless emulator.
#[cfg(target_os = "linux")]
fn end_with_this_thread(command: &mut Command) {
    // SAFETY: `prctl` neither allocates nor locks, so it may run between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
