//! What the wide set's figures are held against, in cycles.

use anyhow::{Result, bail};

use super::{Figure, find};

pub struct Goal {
    pub build: &'static str,
    pub case: &'static str,
    /// The figure of move2vid 0.1.
    pub released: f64,
    pub allegro: Option<f64>,
    pub cycles: f64,
}

pub fn all() -> Result<Vec<Goal>> {
    let parse = |line: &'static str| {
        let [build, _, case, released, allegro, goal] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            bail!("goals.tsv has the line {line:?}");
        };
        let allegro = (!allegro.is_empty()).then(|| allegro.parse()).transpose()?;
        Ok(Goal { build, case, released: released.parse()?, allegro, cycles: goal.parse()? })
    };
    include_str!("../../../../../programs/wide/goals.tsv").lines().skip(1).map(parse).collect()
}

/// How many times as fast as Allegro a case is in one build.
pub struct Speed {
    pub build: &'static str,
    pub case: &'static str,
    pub times: f64,
}

pub fn speeds(figures: &[Figure], goals: &[Goal]) -> Vec<Speed> {
    let speed = |&Goal { build, case, allegro, .. }: &Goal| {
        Some(Speed { build, case, times: allegro? / find(figures, build, case)? })
    };
    goals.iter().filter_map(speed).collect()
}

pub fn geometric_mean(speeds: &[Speed]) -> f64 {
    (speeds.iter().map(|speed| speed.times.ln()).sum::<f64>() / speeds.len() as f64).exp()
}

pub fn worst(speeds: &[Speed]) -> Option<&Speed> {
    speeds.iter().min_by(|a, b| a.times.total_cmp(&b.times))
}
