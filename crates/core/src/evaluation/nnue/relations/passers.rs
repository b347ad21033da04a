//! One side's passed pawns.

use super::armies::Army;
use super::{Term, Terms};
use crate::PieceKind::{King, Pawn};
use crate::{Bitboard, Color, Square};

/// The king's steps between any two squares.
static DISTANCES: [[u8; 64]; 64] = {
    let (mut table, mut pair) = ([[0; 64]; 64], 0_usize);
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (files, ranks) = ((from % 8).abs_diff(to % 8), (from / 8).abs_diff(to / 8));
        table[from][to] = if files > ranks { files } else { ranks } as u8;
        pair += 1;
    }
    table
};

/// Counts the passed pawns, and describes the way of those that have come furthest.
#[inline(always)]
pub(super) fn passers(us: &Army, them: &Army, terms: &mut impl Terms) {
    let passed = us.all(Pawn) & !onwards(them.color, them.by(Pawn) | them.all(Pawn));
    let Some(leader) = (if us.color == Color::White { passed.last() } else { passed.first() }) else { return };
    terms.add(us.color, Term::Passers, 2 * passed.len().min(3) + usize::from((passed & us.by(Pawn)).any()));
    let rank = leader.rank().relative_to(us.color).index();
    let stops = (passed & leader.rank().bitboard()).shifted(us.color.forward());
    let (occupied, guarded) = (us.men | them.men, them.attacked & !us.attacked);
    let freedom = usize::from((stops & !occupied).any())
        + usize::from((stops & !occupied & !guarded).any())
        + usize::from((onwards(us.color, stops) & (occupied | guarded)).is_empty());
    terms.add(us.color, Term::PasserPath, 4 * rank + freedom);

    let (first, last) = (stops.lowest(), stops.last().unwrap_or(leader));
    let (escort, pursuer) = (us.all(King).lowest(), them.all(King).lowest());
    terms.add(us.color, Term::PasserEscort, 6 * rank + distance(escort, first).min(distance(escort, last)).min(5));
    terms.add(us.color, Term::PasserPursuit, 8 * rank + distance(pursuer, first).max(distance(pursuer, last)));
}

/// The squares of a set and all those in front of them.
#[inline(always)]
pub(in crate::evaluation::nnue) fn onwards(color: Color, set: Bitboard) -> Bitboard {
    let mut bits = set.bits();
    for distance in [8, 16, 32] {
        bits |= if color == Color::White { bits << distance } else { bits >> distance };
    }
    Bitboard::from_bits(bits)
}

#[inline(always)]
fn distance(from: Square, to: Square) -> usize {
    usize::from(DISTANCES[from.index()][to.index()] % 8)
}
