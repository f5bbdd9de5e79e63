//! The generated part of docs/wide-set.md. Its last table is the record that is read back.

use anyhow::{Context, Result};

use super::goals::{self, Goal};
use super::{BUILDS, Figure, find};
use crate::bench::table::{aligned, cells_of, number};

const RECORD_HEADING: &str = "### Every figure\n";

pub fn markdown(figures: &[Figure], goals: &[Goal]) -> String {
    let (summary, against) = (summary(figures, goals), against_goals(figures, goals));
    let record = record(figures);
    format!(
        "{summary}\n\n### Against Allegro and the goals\n\n{against}\n{RECORD_HEADING}\n{record}"
    )
}

pub fn summary(figures: &[Figure], goals: &[Goal]) -> String {
    let is_met =
        |goal: &&Goal| find(figures, goal.build, goal.case).is_some_and(|it| it <= goal.cycles);
    let met =
        format!("{} of the {} goals are met.", goals.iter().filter(is_met).count(), goals.len());
    let speeds = goals::speeds(figures, goals);
    let Some(worst) = goals::worst(&speeds) else { return met };
    format!(
        "Over the {} figures that Allegro has, move2vid is {:.2} times as fast (geometric mean), and slower in {}.\n\
         Its worst case is `{}` on {}, at {:.2} times Allegro's speed. {met}",
        speeds.len(),
        goals::geometric_mean(&speeds),
        speeds.iter().filter(|speed| speed.times < 1.0).count(),
        worst.case,
        worst.build,
        worst.times,
    )
}

fn against_goals(figures: &[Figure], goals: &[Goal]) -> String {
    let headings = ["Case", "Build", "0.1", "Allegro", "move2vid", "Speed", "Goal", "Over by"];
    let mut lines = vec![headings.map(String::from).to_vec()];
    for goal in goals {
        let Some(cycles) = find(figures, goal.build, goal.case) else { continue };
        let over = (cycles > goal.cycles).then(|| (cycles / goal.cycles - 1.0) * 100.0);
        lines.push(vec![
            goal.case.into(),
            goal.build.into(),
            number(goal.released),
            goal.allegro.map(number).unwrap_or_default(),
            number(cycles),
            goal.allegro.map(|allegro| format!("{:.2}", allegro / cycles)).unwrap_or_default(),
            number(goal.cycles),
            over.map(|percent| format!("{}%", percent.ceil())).unwrap_or_default(),
        ]);
    }
    aligned(lines, 2)
}

fn record(figures: &[Figure]) -> String {
    let builds = BUILDS.map(|build| build.name);
    let mut lines =
        vec![["Group", "Case"].iter().chain(&builds).map(|it| it.to_string()).collect()];
    for Figure { group, case, .. } in figures {
        if !lines.iter().any(|line: &Vec<String>| line[1] == *case) {
            let cells =
                builds.map(|build| find(figures, build, case).map(number).unwrap_or_default());
            lines.push([group.clone(), case.clone()].into_iter().chain(cells).collect());
        }
    }
    aligned(lines, 2)
}

/// Reads back what [`markdown`] wrote.
pub fn figures(markdown: &str) -> Result<Vec<Figure>> {
    let mut lines = cells_of(markdown.split_once(RECORD_HEADING).unwrap_or_default().1);
    let headings = lines.next().unwrap_or_default();
    let mut figures = Vec::new();
    for cells in lines.skip(1) {
        for (build, cell) in headings.iter().zip(&cells).skip(2).filter(|it| !it.1.is_empty()) {
            let [build, group, case] = [*build, cells[0], cells[1]].map(String::from);
            let cycles =
                cell.replace(',', "").parse().with_context(|| format!("{build} {case}"))?;
            figures.push(Figure { build, group, case, cycles });
        }
    }
    Ok(figures)
}

#[cfg(test)]
mod tests {
    use super::super::tests::figure;
    use super::*;

    #[test]
    fn the_page_gives_back_its_figures_and_sums_them_up() {
        let written = [
            figure("386-8", "shapes", "circle", 1000.0),
            figure("8086-ega", "shapes", "circle", 1_234_567.0),
            figure("386-16", "blits", "blit-8", 200.0),
        ];
        let goal =
            |build, case, allegro| Goal { build, case, released: 1.0, allegro, cycles: 500.0 };
        let goals = [goal("386-8", "circle", Some(8000.0)), goal("386-16", "blit-8", Some(100.0))];
        let page = markdown(&written, &goals);
        assert_eq!(figures(&page).unwrap(), written);
        for words in
            ["2.00 times as fast", "slower in 1.", "`blit-8` on 386-16, at 0.50", "1 of the 2"]
        {
            assert!(page.contains(words), "{page}");
        }
    }
}
