//! What is counted for each side, and the inputs that the counts switch on.

use super::Attacks;
use crate::{Bitboard, Color};

macro_rules! terms {
    ($($term:ident: $values:expr,)*) => {
        /// A count or a set of flags. The functions that set them give their meaning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(missing_docs)]
        pub enum Term {
            $($term),*
        }

        /// The values that each term tells apart. A greater value counts as the last.
        pub(in crate::evaluation::nnue) const VALUES: [usize; [$($values),*].len()] = [$($values),*];
    };
}

terms! {
    KnightMobility: 9,
    BishopMobility: 14,
    RookMobility: 15,
    QueenMobility: 24,
    Space: 18,
    ThreatsByLesser: 32,
    Hanging: 16,
    HangingPawns: 3,
    PressedPawns: 3,
    PressedPieces: 4,
    PawnPushThreats: 3,
    Pins: 8,
    KingAttacks: 10,
    WeakKingSquares: 5,
    KingFlights: 6,
    SafeChecks: 16,
    Passers: 8,
    PasserPath: 28,
    PasserEscort: 42,
    PasserPursuit: 56,
    // Version 2 of the file ends here.
    SafeCheckSquares: 6,
    UnsafeChecks: 4,
    PinsToQueen: 16,
    KnightForks: 2,
    KnightOnQueen: 3,
    SliderOnQueen: 3,
    LoosePieces: 4,
    LoosePawns: 5,
    TiedToQueen: 4,
    TiedToPieces: 4,
    Escapes: 20,
    KnightMoves: 10,
    MinorEntries: 10,
    RookEntries: 4,
    QueenEntries: 5,
    Pawns: 9,
    Rams: 7,
    Levers: 4,
    SafePushes: 8,
    ExposedPawns: 4,
    RooksOnOpenFiles: 3,
    UnopposedBishops: 3,
    PawnsInBishopsWay: 6,
    BishopsTargets: 6,
}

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
pub(in crate::evaluation::nnue) const VERSION_2_INPUTS: usize = 2 * FIRSTS[Term::SafeCheckSquares as usize];

/// The input for a value of the term with this number.
#[inline(always)]
pub fn relation_input(is_to_move: bool, term: usize, value: usize) -> usize {
    usize::from(!is_to_move) * FIRSTS[VALUES.len()] + FIRSTS[term] + value.min(VALUES[term] - 1)
}

/// Takes the terms of a position. A closure would not be inlined for certain.
pub trait Terms {
    /// A value, of at most 64, for one side. Some terms come once for each piece.
    fn add(&mut self, side: Color, term: Term, value: usize);

    /// Called once, as soon as they are known.
    #[inline(always)]
    fn take_attacks(&mut self, _: &Attacks) {}

    /// The size of a set as the value.
    #[inline(always)]
    fn count(&mut self, side: Color, term: Term, set: Bitboard) {
        self.add(side, term, set.len());
    }
}

impl Terms for () {
    #[inline(always)]
    fn add(&mut self, _: Color, _: Term, _: usize) {}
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
