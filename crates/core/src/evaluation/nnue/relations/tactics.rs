//! What one side threatens.

use super::armies::Army;
use super::terms::{Term, Terms, flags};
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Bitboard, Color, attacks};

/// For each side, the four ranks that are furthest from it.
const FAR_HALF: [Bitboard; Color::ALL.len()] =
    [Bitboard::from_bits(u64::MAX << 32), Bitboard::from_bits(u64::MAX >> 32)];

#[inline(always)]
pub(super) fn threats(us: &Army, them: &Army, terms: &mut impl Terms) {
    let (pieces, minors) = (them.pieces(), them.all(Knight) | them.all(Bishop));
    let on_minors = us.by(Pawn) & minors;
    let on_rooks = us.by_up_to_minors() & them.all(Rook);
    let on_queens = (us.by_up_to_minors() | us.by(Rook)) & them.all(Queen);
    let hanging = us.attacked & !them.attacked;
    let pressed = us.attacked_twice & !them.attacked_twice & !them.by(Pawn);
    let offers_trade = ((us.by(Knight) | us.by(Bishop)) & minors).any();
    let is_double = (on_minors | on_rooks | on_queens | (hanging & pieces)).has_several();
    let by_lesser = [on_minors.any(), on_rooks.any(), on_queens.any(), offers_trade, is_double];
    terms.add(us.color, Term::ThreatsByLesser, flags(by_lesser));
    let [minor, rook, queen] = [hanging & minors, hanging & them.all(Rook), hanging & them.all(Queen)];
    terms.add(us.color, Term::Hanging, flags([minor.any(), rook.any(), queen.any(), (pressed & pieces).any()]));
    terms.add(us.color, Term::HangingPawns, (hanging & them.all(Pawn)).len());
    terms.add(us.color, Term::PressedPawns, (pressed & them.all(Pawn)).len());
    terms.add(us.color, Term::PressedPieces, (pieces & us.attacked & !them.by(Pawn)).len());

    let held = us.attacked & !them.by(Pawn);
    let pushed = us.all(Pawn).shifted(us.color.forward()) & !(us.men | them.men | Bitboard::BACK_RANKS);
    terms.add(us.color, Term::PawnPushThreats, (attacks::pawns(us.color, pushed & held) & pieces).len());
    terms.add(us.color, Term::Space, (FAR_HALF[us.color.index()] & held).len());
}

/// The men that alone stand between our sliders and their king.
#[inline(always)]
pub(super) fn pins(us: &Army, them: &Army, terms: &mut impl Terms) {
    let (king, mut screens) = (them.all(King).lowest(), Bitboard::EMPTY);
    let diagonal = attacks::diagonal_rays(king) & (us.all(Bishop) | us.all(Queen));
    for from in diagonal | (attacks::straight_rays(king) & (us.all(Rook) | us.all(Queen))) {
        let between = attacks::between(from, king) & (us.men | them.men);
        screens |= if between.has_several() { Bitboard::EMPTY } else { between };
    }
    let [pawn, piece, discoverer] = [screens & them.all(Pawn), screens & them.pieces(), screens & us.pieces()];
    terms.add(us.color, Term::Pins, flags([pawn.any(), piece.any(), discoverer.any()]));
}

#[inline(always)]
pub(super) fn king_attack(us: &Army, them: &Army, terms: &mut impl Terms) {
    let (king, ring, occupied) = (them.all(King).lowest(), them.by(King), us.men | them.men);
    let weak = !them.attacked_twice & (ring | them.by(Queen));
    terms.add(us.color, Term::KingAttacks, (ring & us.attacked).len() + (ring & us.attacked_twice).len());
    terms.add(us.color, Term::WeakKingSquares, (ring & us.attacked & weak).len());
    terms.add(us.color, Term::KingFlights, (ring & !them.men & !us.attacked).len());

    let safe = !us.men & (!them.attacked | (weak & us.attacked_twice));
    let (diagonal, straight) = (attacks::bishop(king, occupied) & safe, attacks::rook(king, occupied) & safe);
    let checks = [
        (attacks::knight(king) & safe & us.by(Knight)).any(),
        (diagonal & us.by(Bishop)).any(),
        (straight & us.by(Rook)).any(),
        ((diagonal | straight) & us.by(Queen)).any(),
    ];
    terms.add(us.color, Term::SafeChecks, flags(checks));
}
