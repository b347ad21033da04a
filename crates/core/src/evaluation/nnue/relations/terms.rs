//! What is counted for each side, and the inputs that the counts switch on.

use crate::board::sides::Sides;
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

/// The value of a term for a piece that is not there. It switches no input on.
pub const NO_MAN: usize = 64;

/// Takes the terms of a position. A closure would not be inlined for certain.
pub trait Terms {
    /// A value, of at most [`NO_MAN`], for one side. Some terms come once for each piece.
    fn add(&mut self, side: Color, term: Term, value: usize);

    /// The size of each side's set as its value.
    #[inline(always)]
    fn count(&mut self, term: Term, sets: Sides) {
        self.add(Color::White, term, sets.of(Color::White).len());
        self.add(Color::Black, term, sets.of(Color::Black).len());
    }

    /// The same, for a side that has `man`.
    #[inline(always)]
    fn count_for(&mut self, man: Sides, term: Term, sets: Sides) {
        self.count(term, sets | man.all_if_empty());
    }

    /// A bit for each set that is not empty as the value. The first gives the highest.
    #[inline(always)]
    fn flag<const N: usize>(&mut self, term: Term, sets: [Sides; N]) {
        self.flag_for(Sides::both(Bitboard::FULL), term, sets);
    }

    /// The same, for a side that has `man`. Without him the sets must be empty.
    #[inline(always)]
    fn flag_for<const N: usize>(&mut self, man: Sides, term: Term, sets: [Sides; N]) {
        let number = |value: usize| Sides::both(Bitboard::from_bits(value as u64));
        let mut flags = man.all_if_empty() & number(NO_MAN);
        for (place, set) in sets.iter().enumerate() {
            flags |= !set.all_if_empty() & number(1 << (N - 1 - place));
        }
        self.add(Color::White, term, flags.of(Color::White).bits() as usize);
        self.add(Color::Black, term, flags.of(Color::Black).bits() as usize);
    }
}
