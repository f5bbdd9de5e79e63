//! The figures in the manual, which new ones are held against.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::table::{WORD_COLUMNS, cells_of};

const TABLE_START: &str = "<!-- ./x bench writes from here -->\n";
const TABLE_END: &str = "<!-- to here -->";
const TOLERANCE: f64 = 1.02;

/// The manual's page, divided at the marks around its table.
pub struct Page {
    path: PathBuf,
    before: String,
    pub table: String,
    after: String,
}

impl Page {
    pub fn read(path: PathBuf) -> Result<Self> {
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let lost = || format!("{} has lost the marks around its table", path.display());
        let (before, rest) = text.split_once(TABLE_START).with_context(lost)?;
        let (table, after) = rest.split_once(TABLE_END).with_context(lost)?;
        Ok(Self { path, before: before.into(), table: table.into(), after: after.into() })
    }

    pub fn write_with(&self, table: &str) -> Result<()> {
        let text = [&self.before, TABLE_START, table, TABLE_END, &self.after].concat();
        Ok(fs::write(&self.path, text)?)
    }
}

/// A line for each of move2vid's figures in the `recorded` table that is over 2% slower in the
/// `measured` one, or is missing from it.
pub fn slowdowns(recorded: &str, measured: &str) -> Result<Vec<String>> {
    let measured = figures(measured)?;
    let complaint = |(name, old): (String, f64)| {
        slowdown(&name, old, measured.iter().find(|new| new.0 == name).map(|new| new.1))
    };
    Ok(figures(recorded)?.into_iter().filter_map(complaint).collect())
}

/// A line about the figure `name`, if it is over 2% slower than it was, or is missing.
pub fn slowdown(name: &str, old: f64, new: Option<f64>) -> Option<String> {
    match new {
        None => Some(format!("No longer measured: {name}")),
        // Figures are rounded to whole cycles, so a step of one may be next to nothing.
        Some(new) if new > (old * TOLERANCE).max(old + 1.0) => {
            Some(format!("Slower: {name} takes {new} cycles instead of {old}"))
        }
        Some(_) => None,
    }
}

/// The name and the cycles of each cell in move2vid's columns.
fn figures(table: &str) -> Result<Vec<(String, f64)>> {
    let mut lines = cells_of(table);
    let headings = lines.next().unwrap_or_default();
    let mut figures = Vec::new();
    for cells in lines.skip(1) {
        let columns = headings.iter().zip(&cells);
        for (heading, cell) in columns.filter(|(heading, _)| heading.starts_with("move2vid")) {
            let name = format!("{} ({heading})", cells[..WORD_COLUMNS].join(" "));
            let cycles = cell.replace(',', "").parse().with_context(|| name.clone())?;
            figures.push((name, cycles));
        }
    }
    ensure!(!figures.is_empty(), "the table has no figures of move2vid's");
    Ok(figures)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(case: &str, [textbook, fast, slow]: [&str; 3]) -> String {
        format!(
            "| Build | Case | Mode | Textbook | move2vid | move2vid, slow bus |\n|-|-|-|-|-|-|\n\
             | 386 | {case} | 13h | {textbook} | {fast} | {slow} |\n"
        )
    }

    #[test]
    fn only_our_own_figures_that_are_over_two_percent_slower_count() {
        let recorded = table("move", ["100", "10,000", "22"]);
        for (figures, expected) in [
            (["900", "10,200", "23"], 0),
            (["100", "5,000", "11"], 0),
            (["100", "10,201", "22"], 1),
            (["100", "10,201", "24"], 2),
        ] {
            let found = slowdowns(&recorded, &table("move", figures)).unwrap();
            assert_eq!(found.len(), expected, "{found:?}");
        }
    }

    #[test]
    fn a_recorded_figure_must_still_be_measured() {
        let found = slowdowns(&table("move", ["1"; 3]), &table("line", ["1"; 3])).unwrap();
        assert_eq!(found[0], "No longer measured: 386 move 13h (move2vid)");
    }
}
