//! The results of one group, as a table and as CSV.

use alloc::string::String;
use alloc::vec::Vec;

use move2vid::prelude::*;

/// The columns are BENCH's.
pub const CSV_HEADING: &str = "case,mode,route,routine,microseconds\r\n";

const TABLE_WIDTH: usize = 42;

pub struct Report {
    pub group: &'static str,
    /// What the group drew on, if it draws.
    pub screen: Option<(Mode, Route)>,
    /// The name of each case, and its nanoseconds for one operation.
    pub times: Vec<(&'static str, u64)>,
}

impl Report {
    pub fn print(&self) {
        match self.screen {
            _ if self.times.is_empty() => return,
            Some((mode, route)) => {
                println!("{} at {} {}, in microseconds", self.group, mode, route)
            }
            None => println!("{}, in microseconds", self.group),
        }
        for &(case, nanos) in &self.times {
            let time = micros(nanos);
            let gap = " ".repeat(TABLE_WIDTH.saturating_sub(case.len() + time.len()));
            println!("  {} {}{}", case, gap.as_str(), time.as_str());
        }
    }

    pub fn csv_lines(&self) -> impl Iterator<Item = String> {
        let screen = self.screen.map_or(",".into(), |(mode, route)| format!("{},{}", mode, route));
        self.times.iter().map(move |&(case, nanos)| {
            format!("{},{},move2vid,{}\r\n", case, screen.as_str(), micros(nanos).as_str())
        })
    }
}

fn micros(nanos: u64) -> String {
    // Adding 1,000 keeps the fraction's leading zeros.
    format!("{}.{}", nanos / 1000, &format!("{}", nanos % 1000 + 1000)[1..])
}
