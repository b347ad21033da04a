//! What one side's pieces can do, and what its pawns leave them to do.

use super::armies::Army;
use super::passers::onwards;
use super::terms::{Term, Terms};
use crate::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::{Bitboard, Piece, attacks};

#[inline(always)]
pub(super) fn pieces(us: &Army, them: &Army, terms: &mut impl Terms) {
    let (open, lesser) = (us.open_squares(them), them.by_lesser_than());
    let threatened = (lesser[Knight.index()] & us.pieces())
        | (lesser[Rook.index()] & us.all(Rook))
        | (lesser[Queen.index()] & us.all(Queen))
        | (them.attacked & !us.attacked & us.pieces());
    for from in threatened {
        let kind = us.kind_of_piece(from);
        let squares = attacks::of(Piece::new(us.color, kind), from, us.men | them.men);
        let escapes = (squares & open & !lesser[kind.index()]).len().min(4);
        terms.add(us.color, Term::Escapes, 5 * (kind.index() - Knight.index()) + escapes);
    }
    let for_minors = open & !them.by(Pawn);
    terms.count(us.color, Term::KnightMoves, us.by(Knight) & for_minors);
    terms.count(us.color, Term::MinorEntries, (us.by(Knight) | us.by(Bishop)) & for_minors & us.last_ranks(4));
    let free = !(us.men | them.attacked);
    terms.count(us.color, Term::RookEntries, us.by(Rook) & free & us.last_ranks(2));
    terms.count(us.color, Term::QueenEntries, us.by(Queen) & free & us.last_ranks(3));
}

#[inline(always)]
pub(super) fn pawns(us: &Army, them: &Army, terms: &mut impl Terms) {
    let (ours, theirs, occupied) = (us.all(Pawn), them.all(Pawn), us.men | them.men);
    let (forward, colours) = (us.color.forward(), colours_of(us.all(Bishop)));
    terms.count(us.color, Term::Pawns, ours);
    terms.count(us.color, Term::Rams, ours.shifted(forward) & theirs);
    terms.count(us.color, Term::Levers, ours & them.by(Pawn));
    terms.count(us.color, Term::SafePushes, ours.shifted(forward) & !occupied & (us.attacked | !them.attacked));
    let supportable = onwards(us.color, attacks::pawns(us.color, ours).shifted(-forward));
    terms.count(us.color, Term::ExposedPawns, ours & !supportable & !onwards(them.color, theirs));
    terms.count(us.color, Term::RooksOnOpenFiles, us.all(Rook) & !onwards(them.color, ours));
    terms.count(us.color, Term::UnopposedBishops, us.all(Bishop) & !colours_of(them.all(Bishop)));
    terms.count(us.color, Term::PawnsInBishopsWay, ours & colours & occupied.shifted(-forward));
    terms.count(us.color, Term::BishopsTargets, theirs & colours & !them.by(Pawn));
}

/// All squares of each colour that one of the men stands on.
#[inline(always)]
fn colours_of(men: Bitboard) -> Bitboard {
    let all_if_any = |colour: Bitboard| if (men & colour).any() { colour } else { Bitboard::EMPTY };
    all_if_any(Bitboard::DARK_SQUARES) | all_if_any(!Bitboard::DARK_SQUARES)
}
