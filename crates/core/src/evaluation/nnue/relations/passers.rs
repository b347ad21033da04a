//! One side's passed pawns.

use super::armies::Armies;
use super::{Term, Terms};
use crate::PieceKind::{King, Pawn};
use crate::{Color, Square};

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
pub(super) fn passers(side: Color, us: &Armies, them: &Armies, terms: &mut impl Terms) {
    let passed = (us.all(Pawn) & !(them.all(Pawn).backwards() | them.by(Pawn).backwards())).of(side);
    let Some(leader) = (if side == Color::White { passed.last() } else { passed.first() }) else { return };
    terms.add(side, Term::Passers, 2 * passed.len().min(3) + usize::from((passed & us.by(Pawn).of(side)).any()));
    let rank = leader.rank().relative_to(side).index();
    let stops = (passed & leader.rank().bitboard()).shifted(side.forward());
    let (occupied, guarded) = (us.men | them.men, them.attacked & !us.attacked);
    let freedom = usize::from((stops & !occupied.of(side)).any())
        + usize::from((stops & !(occupied | guarded).of(side)).any())
        + usize::from((stops & (occupied | guarded).backwards().of(side)).is_empty());
    terms.add(side, Term::PasserPath, 4 * rank + freedom);

    let (first, last) = (stops.lowest(), stops.last().unwrap_or(leader));
    let (escort, pursuer) = (us.all(King).of(side).lowest(), us.all(King).of(!side).lowest());
    terms.add(side, Term::PasserEscort, 6 * rank + distance(escort, first).min(distance(escort, last)).min(5));
    terms.add(side, Term::PasserPursuit, 8 * rank + distance(pursuer, first).max(distance(pursuer, last)));
}

#[inline(always)]
fn distance(from: Square, to: Square) -> usize {
    usize::from(DISTANCES[from.index()][to.index()] % 8)
}
