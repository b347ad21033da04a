//! The squares that each kind of man attacks, and the lines between squares.
//!
//! ```
//! use lossage_core::{Square, attacks};
//!
//! let blocked = attacks::rook(Square::A1, Square::A2.bitboard());
//! assert!(blocked.contains(Square::A2) && !blocked.contains(Square::A3));
//! ```

use super::{Bitboard, Color, File, Piece, PieceKind, Square};

type Step = (i8, i8);

const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const STRAIGHT: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const AROUND: [Step; 8] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)];
const JUMPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The squares reached by up to `reach` steps in one direction.
const fn walk(from: Square, (files, ranks): Step, reach: i8) -> u64 {
    let (mut bits, mut distance) = (0, 1);
    while distance <= reach {
        if let Some(square) = from.offset(files * distance, ranks * distance) {
            bits |= square.bitboard().bits();
        }
        distance += 1;
    }
    bits
}

const fn reach_table(steps: &[Step], reach: i8) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut case = 0;
    while case < 64 * steps.len() {
        let bits = walk(Square::wrapping(case), steps[case / 64], reach);
        table[case % 64] = Bitboard::from_bits(table[case % 64].bits() | bits);
        case += 1;
    }
    table
}

/// For each two squares in line: the whole line through them, or only what lies between.
#[allow(clippy::large_stack_arrays, reason = "evaluated at compile time")]
const fn pair_table(whole_line: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut case = 0;
    while case < 64 * AROUND.len() {
        let (from, (files, ranks)) = (Square::wrapping(case), AROUND[case / 64]);
        let line = walk(from, (files, ranks), 7) | walk(from, (-files, -ranks), 7) | from.bitboard().bits();
        let mut distance = 1;
        while let Some(to) = from.offset(files * distance, ranks * distance) {
            let bits = if whole_line { line } else { walk(from, (files, ranks), distance - 1) };
            table[from.index()][to.index()] = Bitboard::from_bits(bits);
            distance += 1;
        }
        case += 1;
    }
    table
}

const A_FILE: u64 = File::A.bitboard().bits();

/// The places on a line of eight that a slider reaches from one, for each set of men on the six inner places.
const fn slide(place: usize, inner: usize) -> u8 {
    let (mut reached, mut target) = (0, 0);
    while target < 8 {
        let (low, high) = if target < place { (target, place) } else { (place, target) };
        if target != place && inner << 1 & ((1 << high) - (2 << low)) == 0 {
            reached |= 1 << target;
        }
        target += 1;
    }
    reached
}

// Kindergarten bitboards. They take a few more instructions than magic ones, but 9 KiB stay in the nearest cache.
/// By a slider's file and the files that are occupied: the files that it reaches.
static ACROSS: [[u8; 8]; 64] = {
    let (mut table, mut case) = ([[0; 8]; 64], 0);
    while case < 8 * 64 {
        table[case % 64][case / 64] = slide(case / 64, case % 64);
        case += 1;
    }
    table
};
static DIAGONALS: [[u64; 2]; 64] = {
    let (mut table, mut index) = ([[0; 2]; 64], 0);
    while index < 64 {
        let from = Square::wrapping(index);
        table[index] =
            [walk(from, (1, 1), 7) | walk(from, (-1, -1), 7), walk(from, (1, -1), 7) | walk(from, (-1, 1), 7)];
        index += 1;
    }
    table
};

/// A slider's attacks on a line that has at most one square on each file.
#[inline(always)]
fn along(from: Square, line: u64, occupied: u64) -> Bitboard {
    let (men, slider) = (occupied & line, from.bitboard().bits());
    let upward = men.wrapping_sub(slider);
    let downward = men.swap_bytes().wrapping_sub(slider.swap_bytes()).swap_bytes();
    Bitboard::from_bits((upward ^ downward) & line)
}

static PAWN: [[Bitboard; 64]; 2] = [reach_table(&[(-1, 1), (1, 1)], 1), reach_table(&[(-1, -1), (1, -1)], 1)];
static KNIGHT: [Bitboard; 64] = reach_table(&JUMPS, 1);
static KING: [Bitboard; 64] = reach_table(&AROUND, 1);
static DIAGONAL_RAYS: [Bitboard; 64] = reach_table(&DIAGONAL, 7);
static STRAIGHT_RAYS: [Bitboard; 64] = reach_table(&STRAIGHT, 7);
static BETWEEN: [[Bitboard; 64]; 64] = pair_table(false);
static LINE: [[Bitboard; 64]; 64] = pair_table(true);

/// The squares that a pawn could capture on.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// The squares that any of `pawns` could capture on. None of them may stand on its last rank.
#[inline(always)]
pub(crate) fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !File::A.bitboard()).shifted(color.forward() - 1)
        | (pawns & !File::H.bitboard()).shifted(color.forward() + 1)
}

/// The squares that a knight attacks.
#[inline(always)]
pub const fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

/// The squares next to `from`.
#[inline(always)]
pub const fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

/// The squares that a bishop attacks, up to and including the first occupied one in each direction.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling] = DIAGONALS[from.index()];
    along(from, rising, occupied.bits()) | along(from, falling, occupied.bits())
}

/// The squares that a rook attacks, up to and including the first occupied one in each direction.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (from.file().index(), from.rank().index());
    let across = u64::from(ACROSS[(occupied.bits() >> (8 * rank + 1)) as usize % 64][file]) << (8 * rank);
    Bitboard::from_bits(across) | along(from, A_FILE << file ^ from.bitboard().bits(), occupied.bits())
}

/// The squares that any man attacks.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(piece.color(), from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => bishop(from, occupied) | rook(from, occupied),
        PieceKind::King => king(from),
    }
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) const fn diagonal_rays(from: Square) -> Bitboard {
    DIAGONAL_RAYS[from.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) const fn straight_rays(from: Square) -> Bitboard {
    STRAIGHT_RAYS[from.index()]
}

/// The squares strictly between two squares; empty unless they share a file, a rank or a diagonal.
#[inline(always)]
pub fn between(one: Square, other: Square) -> Bitboard {
    BETWEEN[one.index()][other.index()]
}

/// The whole file, rank or diagonal through two squares; empty if they share none.
#[inline(always)]
pub fn line(one: Square, other: Square) -> Bitboard {
    LINE[one.index()][other.index()]
}
