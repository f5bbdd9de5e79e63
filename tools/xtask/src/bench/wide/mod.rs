//! The wide set, which WIDE measures and docs/wide-set.md records.

mod chart;
mod goals;
mod measure;
mod page;

use std::fs;

use anyhow::{Result, ensure};
use cargo_dos::Workspace;

use super::recorded::{self, Page};
use super::table::number;
use goals::Goal;
use measure::{BUILDS, GROUPS};

/// The emulated cycles that one operation of a case takes in one build.
#[derive(Clone, Debug, PartialEq)]
struct Figure {
    build: String,
    group: String,
    case: String,
    cycles: f64,
}

fn find(figures: &[Figure], build: &str, case: &str) -> Option<f64> {
    let found = figures.iter().find(|figure| figure.build == build && figure.case == case);
    found.map(|figure| figure.cycles)
}

/// What to measure. An empty list stands for all of its kind.
#[derive(Default)]
struct Filter<'a> {
    builds: Vec<&'a str>,
    groups: Vec<&'a str>,
    cases: Vec<&'a str>,
}

impl<'a> Filter<'a> {
    fn new(words: &[&'a str]) -> Self {
        let mut filter = Self::default();
        for &word in words {
            if BUILDS.iter().any(|build| matches(word, build.name)) {
                filter.builds.push(word);
            } else if GROUPS.contains(&word) {
                filter.groups.push(word);
            } else {
                filter.cases.push(word);
            }
        }
        filter
    }

    fn takes(&self, figure: &Figure) -> bool {
        allows(&self.builds, &figure.build)
            && allows(&self.groups, &figure.group)
            && allows(&self.cases, &figure.case)
    }

    /// The groups to run. Those that are `recorded` without any of the wanted cases are left out.
    fn groups(&self, recorded: &[Figure]) -> Vec<&'static str> {
        let is_known = |case: &&str| recorded.iter().any(|figure| matches(case, &figure.case));
        let may_have_one = |group: &str| {
            self.cases.is_empty()
                || !self.cases.iter().all(is_known)
                || recorded.iter().any(|it| it.group == group && allows(&self.cases, &it.case))
        };
        let is_wanted = |group: &&str| allows(&self.groups, group) && may_have_one(group);
        GROUPS.into_iter().filter(is_wanted).collect()
    }
}

fn allows(patterns: &[&str], name: &str) -> bool {
    patterns.is_empty() || patterns.iter().any(|pattern| matches(pattern, name))
}

/// As in WIDE, a pattern that ends in `*` stands for every name that starts so.
fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// Measures what `words` select, and gives a line for each recorded figure that no longer holds.
/// With `record`, the new figures replace those in the manual.
pub fn run(workspace: &Workspace, words: &[&str], record: bool) -> Result<Vec<String>> {
    let docs = workspace.library().join("docs");
    let page = Page::read(docs.join("wide-set.md"))?;
    let (recorded, goals, filter) =
        (page::figures(&page.table)?, goals::all()?, Filter::new(words));
    let measured = measure::all(workspace, &filter, &filter.groups(&recorded))?;
    ensure!(!measured.is_empty(), "no case of the wide set matches {}", words.join(" "));
    for figure in &measured {
        let goal = goals.iter().find(|it| it.build == figure.build && it.case == figure.case);
        let is_short = goal.is_some_and(|goal| figure.cycles > goal.cycles);
        if is_short || !words.is_empty() {
            println!("{}", describe(figure, find(&recorded, &figure.build, &figure.case), goal));
        }
    }

    let complaint = |old: &Figure| {
        let name = format!("{} {}", old.build, old.case);
        recorded::slowdown(&name, old.cycles, find(&measured, &old.build, &old.case))
    };
    let slowdowns = recorded.iter().filter(|old| filter.takes(old)).filter_map(complaint).collect();
    let all = merge(&recorded, measured, &filter);
    println!("{}", page::summary(&all, &goals));
    if record {
        page.write_with(&page::markdown(&all, &goals))?;
        fs::write(docs.join("images/wide-set.svg"), chart::svg(&goals::speeds(&all, &goals)))?;
        println!("Wrote docs/wide-set.md and docs/images/wide-set.svg.");
    }
    Ok(slowdowns)
}

fn describe(figure: &Figure, recorded: Option<f64>, goal: Option<&Goal>) -> String {
    let Figure { build, case, cycles, .. } = figure;
    let mut line = format!("{build:<10} {case:<24} {:>11}", number(*cycles));
    for (label, other) in [
        ("recorded", recorded),
        ("goal", goal.map(|goal| goal.cycles)),
        ("Allegro", goal.and_then(|goal| goal.allegro)),
    ] {
        line.extend(other.map(|other| format!("  {label} {}", number(other))));
    }
    if goal.is_some_and(|goal| *cycles > goal.cycles) {
        line + "  (short of its goal)"
    } else {
        line
    }
}

/// The `measured` figures, and the `recorded` ones that the filter left out, in the page's order.
fn merge(recorded: &[Figure], measured: Vec<Figure>, filter: &Filter) -> Vec<Figure> {
    let is_whole = filter.builds.is_empty() && filter.cases.is_empty();
    let kept = recorded.iter().filter(|old| !filter.takes(old)).cloned();
    let mut all: Vec<_> = measured.into_iter().chain(kept).collect();
    if !is_whole {
        all.sort_by_key(|new| recorded.iter().position(|old| old.case == new.case).ok_or(()));
    }
    all.sort_by_key(|figure| GROUPS.iter().position(|group| *group == figure.group));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    pub fn figure(build: &str, group: &str, case: &str, cycles: f64) -> Figure {
        Figure { build: build.into(), group: group.into(), case: case.into(), cycles }
    }

    fn recorded() -> [Figure; 3] {
        [
            figure("386-8", "shapes", "circle", 2500.0),
            figure("386-8", "blits", "blit-8", 150.0),
            figure("8086-cga", "blits", "blit-8", 400.0),
        ]
    }

    #[test]
    fn a_filter_runs_only_the_groups_that_can_have_its_cases() {
        let groups = |words: &[&str]| Filter::new(words).groups(&recorded());
        assert_eq!(groups(&["386-*", "blit-*"]), ["blits"]);
        assert_eq!(groups(&["effects"]), ["effects"]);
        assert_eq!(groups(&["not-yet-recorded"]), GROUPS);
    }

    #[test]
    fn recording_a_few_figures_keeps_the_others() {
        let [circle, _, on_cga] = recorded();
        let new = figure("386-8", "blits", "blit-8", 140.0);
        let all = merge(&recorded(), vec![new.clone()], &Filter::new(&["386-8", "blit-8"]));
        assert_eq!(all, [circle, new, on_cga]);
    }
}
