//! What each side's pieces can do, and what its pawns leave them to do.

use super::Men;
use super::armies::{Armies, last_ranks};
use super::terms::{Term, Terms};
use crate::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::board::sides::Sides;
use crate::{Bitboard, Color, PieceKind, attacks};

#[inline(always)]
pub(super) fn pieces(us: &Armies, them: &Armies, terms: &mut impl Terms) {
    let for_minors = us.open_squares(them) & !them.by(Pawn);
    terms.count(Term::KnightMoves, us.by(Knight) & for_minors);
    terms.count(Term::MinorEntries, (us.by(Knight) | us.by(Bishop)) & for_minors & last_ranks(4));
    let free = !(us.men | them.attacked);
    terms.count(Term::RookEntries, us.by(Rook) & free & last_ranks(2));
    terms.count(Term::QueenEntries, us.by(Queen) & free & last_ranks(3));
}

/// Counts the safe squares of each piece that is threatened.
#[inline(always)]
pub(super) fn escapes(men: &Men, us: &Armies, them: &Armies, terms: &mut impl Terms) {
    let lesser = [them.by(Pawn), them.by(Pawn), them.by_up_to_minors(), them.by_up_to_minors() | them.by(Rook)];
    let threatened = (us.pieces() & (lesser[0] | (them.attacked & !us.attacked)))
        | (us.all(Rook) & lesser[2])
        | (us.all(Queen) & lesser[3]);
    let open = us.open_squares(them);
    let safe = [open & !lesser[0], open & !lesser[1], open & !lesser[2], open & !lesser[3]];
    for from in threatened.union() {
        let is = |kind: PieceKind| usize::from(men.kinds[kind.index()].contains(from));
        let kind = is(Bishop) | (2 * is(Rook)) | (3 * is(Queen));
        let side = Color::ALL[usize::from(men.colors[1].contains(from))];
        let (diagonal, straight) = (attacks::bishop(from, men.occupied()), attacks::rook(from, men.occupied()));
        let squares = [attacks::knight(from), diagonal, straight, diagonal | straight][kind];
        terms.add(side, Term::Escapes, 5 * kind + (squares & safe[kind].of(side)).len().min(4));
    }
}

#[inline(always)]
pub(super) fn pawns(us: &Armies, them: &Armies, terms: &mut impl Terms) {
    let (ours, theirs, occupied) = (us.all(Pawn), them.all(Pawn), us.men | them.men);
    let colours = colours_of(us.all(Bishop));
    terms.count(Term::Pawns, ours);
    terms.count(Term::Rams, ours.ahead() & theirs);
    terms.count(Term::Levers, ours & them.by(Pawn));
    terms.count(Term::SafePushes, ours.ahead() & !occupied & (us.attacked | !them.attacked));
    terms.count(Term::ExposedPawns, ours & !ours.onwards().beside() & !theirs.backwards());
    terms.count(Term::RooksOnOpenFiles, us.all(Rook) & !ours.backwards());
    terms.count(Term::UnopposedBishops, us.all(Bishop) & !colours.swapped());
    terms.count(Term::PawnsInBishopsWay, ours & colours & occupied.behind());
    terms.count(Term::BishopsTargets, theirs & colours & !them.by(Pawn));
}

/// All squares of each colour that one of the men stands on.
#[inline(always)]
fn colours_of(men: Sides) -> Sides {
    let dark = Sides::both(Bitboard::DARK_SQUARES);
    (dark & !(men & dark).all_if_empty()) | (!dark & !(men & !dark).all_if_empty())
}
