//! The figures as a table that reads well in a terminal too.

use super::Row;

const HEADINGS: [&str; 9] = [
    "Build",
    "Case",
    "Mode and route",
    "Textbook",
    "Allegro",
    "move2vid",
    "Target",
    "Textbook, slow bus",
    "move2vid, slow bus",
];
/// The first columns, which name a row.
pub const WORD_COLUMNS: usize = 3;

pub fn markdown(rows: &[Row]) -> String {
    let mut lines = vec![HEADINGS.map(String::from).to_vec()];
    lines.extend(rows.iter().map(|row| cells(row).to_vec()));
    aligned(lines, WORD_COLUMNS)
}

/// A table whose first line is its headings, and whose first columns have words and not numbers.
pub fn aligned(mut lines: Vec<Vec<String>>, word_columns: usize) -> String {
    let width = |at: usize| lines.iter().map(|line| line[at].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();
    let rule = |at: usize| "-".repeat(widths[at] - 1) + if at < word_columns { "-" } else { ":" };
    lines.insert(1, (0..widths.len()).map(rule).collect());
    let pad = |(at, cell): (usize, &String)| match (widths[at], at < word_columns) {
        (width, true) => format!("| {cell:<width$} "),
        (width, false) => format!("| {cell:>width$} "),
    };
    lines.iter().map(|line| line.iter().enumerate().map(pad).collect::<String>() + "|\n").collect()
}

/// The cells of each line of a table.
pub fn cells_of(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| line.starts_with('|'));
    lines.map(|line| line.trim_matches('|').split('|').map(str::trim).collect())
}

fn cells(Row { cpu, names: [case, mode, route], fast_bus, slow_bus, goal }: &Row) -> [String; 9] {
    let known =
        |cycles: Option<u32>| cycles.map(|cycles| number(cycles.into())).unwrap_or_default();
    [
        cpu.to_string(),
        case.clone(),
        format!("{mode} {route}"),
        number(fast_bus.textbook),
        known(goal.allegro),
        number(fast_bus.move2vid),
        known(goal.target),
        number(slow_bus.textbook),
        number(slow_bus.move2vid),
    ]
}

pub fn number(cycles: f64) -> String {
    match cycles.round() as u64 {
        whole @ ..1000 => whole.to_string(),
        whole => format!("{},{:03}", number((whole / 1000) as f64), whole % 1000),
    }
}
