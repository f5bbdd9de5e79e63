//! The RLE4 and RLE8 codes of BMP files.

use crate::{pack_bits, run_length};

/// Which of the commands of RLE4 and RLE8 a file uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rle {
    /// Runs and absolute stretches.
    Mixed,
    /// Only runs, which also cover the padding that plain rows would have.
    PaddedRuns,
    /// As `Mixed`, with no command after the last pixel.
    Unterminated,
    /// As `Mixed`, but index 0 is passed over by deltas and early ends of rows and the picture.
    Sparse,
}

impl Rle {
    pub(crate) fn encode(self, rows: &[&[u8]], bits: u8) -> Vec<u8> {
        if self == Self::Sparse {
            return encode_sparse(rows, bits);
        }
        let mut code = Vec::new();
        for row in rows {
            let mut row = row.to_vec();
            if self == Self::PaddedRuns {
                row.resize(row.len().next_multiple_of(usize::from(32 / bits)), 0);
            }
            encode_stretch(&row, bits, self != Self::PaddedRuns, &mut code);
            code.extend([0, 0]);
        }
        match self {
            Self::Unterminated => code.truncate(code.len() - 2),
            _ => code.extend([0, 1]),
        }
        code
    }
}

fn encode_sparse(rows: &[&[u8]], bits: u8) -> Vec<u8> {
    let mut code = Vec::new();
    let (mut x, mut y) = (0, 0);
    for (top, row) in rows.iter().enumerate() {
        let mut left = 0;
        for stretch in row.split(|index| *index == 0) {
            if !stretch.is_empty() && left < x {
                code.extend([0, 0]);
                (x, y) = (0, y + 1);
            }
            while !stretch.is_empty() && (x, y) != (left, top) {
                let (right, up) = ((left - x).min(255), (top - y).min(255));
                code.extend([0, 2, right as u8, up as u8]);
                (x, y) = (x + right, y + up);
            }
            encode_stretch(stretch, bits, true, &mut code);
            x += stretch.len();
            left += stretch.len() + 1;
        }
    }
    code.extend([0, 1]);
    code
}

fn encode_stretch(mut rest: &[u8], bits: u8, absolute: bool, code: &mut Vec<u8>) {
    while !rest.is_empty() {
        let is_lively = |at: &usize| run_length(&rest[*at..], 3) < 3;
        let mut count = (0..rest.len().min(255)).take_while(is_lively).count();
        if absolute && count >= 3 {
            code.extend([0, count as u8]);
            code.extend(pack_bits(&rest[..count], bits));
            code.resize(code.len().next_multiple_of(2), 0);
        } else {
            // A run of RLE4 alternates between two indices.
            let period = usize::from(8 / bits);
            let repeats = |at: &usize| rest[*at] == rest[at % period];
            count = (0..rest.len().min(255)).take_while(repeats).count();
            code.extend([count as u8, pack_bits(&rest[..period.min(count)], bits)[0]]);
        }
        rest = &rest[count..];
    }
}
