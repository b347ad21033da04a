//! How the format numbers squares, pairs of kings and sets of squares. All of it is counted out at compile time.

use super::MAX_MEN;
use crate::{Square, attacks};

/// The squares of the triangle b1, d1, d3, and of the triangle b1, h1, h7.
pub(super) const SMALL_TRIANGLE: u64 = 6;
pub(super) const LARGE_TRIANGLE: u64 = 28;
pub(super) const KING_PAIRS: u64 = 462;

/// Positive above the diagonal from a1 to h8, and negative below it.
pub(super) const fn height(square: Square) -> i32 {
    square.rank() as i32 - square.file() as i32
}

/// The place of a square among those below the diagonal on the first `files` files, counted rank by rank.
pub(super) const fn place_in_triangle(square: Square, files: u64) -> u64 {
    let (file, rank) = (square.file() as u64, square.rank() as u64);
    rank * (2 * files - rank - 1) / 2 + file - rank - 1
}

/// The files between a square and the nearer edge.
pub(super) fn files_from_edge(square: Square) -> usize {
    square.file().index().min(7 - square.file().index())
}

/// From 47 down to 0: by file from the edge inwards, then by rank, and the queen's wing before the king's.
pub(super) fn pawn_number(square: Square) -> usize {
    49 - 12 * files_from_edge(square) - 2 * square.rank().index() - square.file().index() / 4
}

/// The ways to choose `chosen` of `items`.
pub(super) fn combinations(items: usize, chosen: usize) -> u64 {
    static PASCAL: [[u64; MAX_MEN + 1]; 65] = {
        let mut rows = [[0; MAX_MEN + 1]; 65];
        let mut cell = 0;
        while cell < 65 * (MAX_MEN + 1) {
            let (items, chosen) = (cell / (MAX_MEN + 1), cell % (MAX_MEN + 1));
            rows[items][chosen] = match (items, chosen) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => rows[items - 1][chosen - 1] + rows[items - 1][chosen],
            };
            cell += 1;
        }
        rows
    };
    PASCAL[items][chosen]
}

/// The number of a pair of kings that has been mirrored into the corner a1.
pub(super) fn king_pair(first: Square, second: Square) -> u64 {
    static NUMBERS: [[u16; 64]; 64] = number_king_pairs();
    NUMBERS[first.index()][second.index()].into()
}

/// Three rounds: the first king below the diagonal; it on the diagonal and the second below; both on it.
const fn number_king_pairs() -> [[u16; 64]; 64] {
    let (mut numbers, mut next, mut step) = ([[0; 64]; 64], 0, 0);
    while step < 3 * 32 * 64 {
        let (round, first, second) = (step / (32 * 64), Square::wrapping(step / 64 % 32), Square::wrapping(step));
        let is_due = match round {
            0 => height(first) < 0,
            1 => height(first) == 0 && height(second) < 0,
            _ => height(first) == 0 && height(second) == 0,
        };
        let is_legal = first.index() != second.index() && !attacks::king(first).contains(second);
        if is_due && is_legal && first.file().index() < 4 {
            numbers[first.index()][second.index()] = next;
            next += 1;
        }
        step += 1;
    }
    assert!(next as u64 == KING_PAIRS);
    numbers
}
