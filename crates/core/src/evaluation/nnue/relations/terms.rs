//! What is counted for each side, and the inputs that the counts switch on.

use crate::Color;

/// A count or a set of flags. The functions that set them give their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Term {
    KnightMobility,
    BishopMobility,
    RookMobility,
    QueenMobility,
    Space,
    ThreatsByLesser,
    Hanging,
    HangingPawns,
    PressedPawns,
    PressedPieces,
    PawnPushThreats,
    Pins,
    KingAttacks,
    WeakKingSquares,
    KingFlights,
    SafeChecks,
    Passers,
    PasserPath,
    PasserEscort,
    PasserPursuit,
}

/// The values that each term tells apart. A greater value counts as the last.
pub(in crate::evaluation::nnue) const VALUES: [usize; Term::PasserPursuit as usize + 1] =
    [9, 14, 15, 24, 18, 32, 16, 3, 3, 4, 3, 8, 10, 5, 6, 16, 8, 28, 42, 56];

/// Where each term's inputs begin, and at last their number.
const FIRSTS: [usize; VALUES.len() + 1] = {
    let (mut firsts, mut term) = ([0; VALUES.len() + 1], 0);
    while term < VALUES.len() {
        firsts[term + 1] = firsts[term] + VALUES[term];
        term += 1;
    }
    firsts
};

/// The inputs of the relation layer: one for each value of each term, for the side to move and then for the other.
pub const RELATION_INPUTS: usize = 2 * FIRSTS[VALUES.len()];

/// The input for a value of the term with this number.
#[inline(always)]
pub fn relation_input(is_to_move: bool, term: usize, value: usize) -> usize {
    usize::from(!is_to_move) * FIRSTS[VALUES.len()] + FIRSTS[term] + value.min(VALUES[term] - 1)
}

/// Takes the terms of a position. A closure would not be inlined for certain.
pub trait Terms {
    /// A value, of at most 64, for one side. A term of mobility comes once for each piece.
    fn add(&mut self, side: Color, term: Term, value: usize);
}

/// A bit for each thing that is so.
#[inline(always)]
pub(super) fn flags<const N: usize>(facts: [bool; N]) -> usize {
    let mut bits = 0;
    for fact in facts {
        bits = 2 * bits + usize::from(fact);
    }
    bits
}
