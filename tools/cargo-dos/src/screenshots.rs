//! The pictures that a project's tests are held against.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use dosbox::{Precision, compare};

use crate::files;

pub fn check_name(name: &str) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let fits = !name.is_empty() && name.chars().all(is_legal);
    ensure!(fits, "the picture's name {name:?} may have only letters, digits, - and _");
    Ok(())
}

/// A project's `tests/screenshots`.
pub struct Screenshots {
    folder: PathBuf,
    /// While accepting: the files that this run has settled, which later tests must then match.
    settled: Option<Mutex<HashSet<PathBuf>>>,
}

impl Screenshots {
    pub fn new(package: &Path, accepts: bool) -> Self {
        let folder = package.join("tests").join("screenshots");
        Self { folder, settled: accepts.then(Mutex::default) }
    }

    /// Holds the file `actual` against the picture `name`. Gives that one's path if it was replaced.
    /// Pictures of a difference go to the folder `scratch`.
    pub fn check(
        &self,
        adapter: &str,
        name: &str,
        actual: &Path,
        scratch: &Path,
    ) -> Result<Option<PathBuf>> {
        check_name(name)?;
        let expected = self.folder.join(adapter).join(format!("{name}.png"));
        let verdict = || {
            ensure!(expected.exists(), "there is none yet; the screen was {}", actual.display());
            let [expected, actual] = [&expected, actual].map(|path| {
                image::open(path).with_context(|| format!("cannot read {}", path.display()))
            });
            let [expected, actual] = [expected?.into_rgb8(), actual?.into_rgb8()];
            compare(&expected, &actual, Precision::RGB888, scratch.join(name))
        };
        let Some(settled) = &self.settled else {
            let hint = "If the new one is right, run `cargo dos test --accept`.";
            let complain = |cause| anyhow!("{}: {cause:#}\n{hint}", expected.display());
            return verdict().map(|()| None).map_err(complain);
        };
        let mut settled = settled.lock().map_err(|_| anyhow!("another test's thread failed"))?;
        match (settled.insert(expected.clone()), verdict()) {
            (_, Ok(())) => Ok(None),
            (true, Err(_)) => {
                files::replace(&expected, &fs::read(actual)?).map(|()| Some(expected))
            }
            (false, Err(cause)) => Err(cause.context(format!("two pictures are named {name}"))),
        }
    }
}
