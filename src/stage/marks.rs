//! A quick way to find the few cells of a kind in a rectangle of a map.

use alloc::vec::Vec;

/// For each column, bit `row % 16` is set if such a row has ever been marked. So a search finds all
/// the marked cells, and on a map of more than 16 rows perhaps others.
#[derive(Default)]
pub struct Marks(Vec<u16>);

impl Marks {
    pub fn mark(&mut self, column: u16, row: u16) {
        let column = usize::from(column);
        if column >= self.0.len() {
            self.0.resize(column + 1, 0);
        }
        self.0[column] |= 1 << (row & 15);
    }

    /// Calls `found` with the column and row of each cell that may be marked, within a left, top,
    /// right and bottom edge. The last two lie just outside.
    #[inline(always)]
    pub fn find(&self, [left, top, right, bottom]: [u16; 4], found: &mut dyn FnMut(u16, u16)) {
        let end = usize::from(right).min(self.0.len());
        let mut rest = self.0.get(left.into()..end).unwrap_or_default();
        while let [rows, after @ ..] = rest {
            if *rows != 0 {
                find_in_column(*rows, (end - rest.len()) as u16, top, bottom, found);
            }
            rest = after;
        }
    }
}

#[inline(never)]
fn find_in_column(rows: u16, column: u16, top: u16, end: u16, found: &mut dyn FnMut(u16, u16)) {
    let (mut bits, mut first) = (rows.rotate_right((top & 15).into()), top);
    while bits != 0 {
        let (gap, mut row) = (if bits & 15 == 0 { 4 } else { 1 }, first);
        while bits & 1 != 0 && row < end {
            found(column, row);
            row += 16;
        }
        (bits, first) = (bits >> gap, first + gap);
    }
}
