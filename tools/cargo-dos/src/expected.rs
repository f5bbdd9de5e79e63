//! The pictures and recordings that a project's tests are held against.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use dosbox::{Card, Precision, Sound, compare, compare_sounds};

use crate::files;

pub fn check_name(name: &str) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let fits = !name.is_empty() && name.chars().all(is_legal);
    ensure!(fits, "the name {name:?} may have only letters, digits, - and _");
    Ok(())
}

/// A project's `tests/screenshots` and `tests/sounds`.
pub struct Expected {
    tests: PathBuf,
    /// While accepting: the files that this run has settled, which later tests must then match.
    settled: Option<Mutex<HashSet<PathBuf>>>,
}

impl Expected {
    pub fn new(package: &Path, accepts: bool) -> Self {
        Self { tests: package.join("tests"), settled: accepts.then(Mutex::default) }
    }

    /// Holds the file `actual` against the picture `name`. Gives that one's path if it was replaced.
    /// Pictures of a difference go to the folder `scratch`.
    pub fn check_picture(
        &self,
        adapter: &str,
        name: &str,
        actual: &Path,
        scratch: &Path,
    ) -> Result<Option<PathBuf>> {
        check_name(name)?;
        let expected = self.tests.join("screenshots").join(adapter).join(format!("{name}.png"));
        self.check(&expected, actual, || {
            let [expected, actual] = [&expected, actual].map(|path| {
                image::open(path).with_context(|| format!("cannot read {}", path.display()))
            });
            let [expected, actual] = [expected?.into_rgb8(), actual?.into_rgb8()];
            compare(&expected, &actual, Precision::RGB888, scratch.join(name))
        })
    }

    /// Holds the file `actual` against the recording `name`. Gives that one's path if it was replaced.
    pub fn check_sound(&self, card: Card, name: &str, actual: &Path) -> Result<Option<PathBuf>> {
        check_name(name)?;
        let expected = self.tests.join("sounds").join(card.name()).join(format!("{name}.wav"));
        self.check(&expected, actual, || {
            compare_sounds(&Sound::read(&expected)?, &Sound::read(actual)?)
                .map_err(|cause| anyhow!("{cause}; this run's is {}", actual.display()))
        })
    }

    fn check(
        &self,
        expected: &Path,
        actual: &Path,
        compare: impl Fn() -> Result<()>,
    ) -> Result<Option<PathBuf>> {
        let verdict = || {
            ensure!(expected.exists(), "there is none yet; this run's is {}", actual.display());
            compare()
        };
        let Some(settled) = &self.settled else {
            let hint = "If the new one is right, run `cargo dos test --accept`.";
            let complain = |cause| anyhow!("{}: {cause:#}\n{hint}", expected.display());
            return verdict().map(|()| None).map_err(complain);
        };
        let mut settled = settled.lock().map_err(|_| anyhow!("another test's thread failed"))?;
        match (settled.insert(expected.into()), verdict()) {
            (_, Ok(())) => Ok(None),
            (true, Err(_)) => {
                files::replace(expected, &fs::read(actual)?).map(|()| Some(expected.into()))
            }
            (false, Err(cause)) => {
                Err(cause.context(format!("two tests disagree about {}", expected.display())))
            }
        }
    }
}
