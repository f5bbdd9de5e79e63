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
        let mut column = left;
        while column < right
            && let Some(&rows) = self.0.get(usize::from(column))
        {
            if rows != 0 {
                find_in_column(rows, column, top, bottom, found);
            }
            column += 1;
        }
    }
}

#[inline(never)]
fn find_in_column(rows: u16, column: u16, mut row: u16, end: u16, found: &mut dyn FnMut(u16, u16)) {
    let mut bit = 1_u16 << (row & 15);
    while row < end {
        if rows & bit != 0 {
            found(column, row);
        }
        (row, bit) = (row + 1, bit.rotate_left(1));
    }
}
