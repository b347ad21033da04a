//! What one side threatens.

use super::armies::Army;
use super::terms::{Term, Terms, flags};
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Bitboard, Square, attacks};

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
    terms.count(us.color, Term::HangingPawns, hanging & them.all(Pawn));
    terms.count(us.color, Term::PressedPawns, pressed & them.all(Pawn));
    terms.count(us.color, Term::PressedPieces, pieces & us.attacked & !them.by(Pawn));

    let held = us.attacked & !them.by(Pawn);
    let pushed = us.all(Pawn).shifted(us.color.forward()) & !(us.men | them.men | Bitboard::BACK_RANKS);
    terms.count(us.color, Term::PawnPushThreats, attacks::pawns(us.color, pushed & held) & pieces);
    terms.count(us.color, Term::Space, us.last_ranks(4) & held);
}

/// What could become a threat: men that nothing defends, or that only one piece does.
#[inline(always)]
pub(super) fn weaknesses(us: &Army, them: &Army, terms: &mut impl Terms) {
    terms.count(us.color, Term::LoosePieces, them.pieces() & !them.all(Queen) & !them.attacked);
    terms.count(us.color, Term::LoosePawns, them.all(Pawn) & !them.attacked);
    let tying = them.men & us.attacked & !them.attacked_twice;
    terms.count(us.color, Term::TiedToQueen, tying & them.by(Queen));
    terms.count(us.color, Term::TiedToPieces, tying & (them.by(Knight) | them.by(Bishop) | them.by(Rook)));
}

/// The men that alone stand between a square and those of the sliders that move along its lines.
#[inline(always)]
fn screens(target: Square, [diagonal, straight]: [Bitboard; 2], occupied: Bitboard) -> Bitboard {
    let mut screens = Bitboard::EMPTY;
    for from in (attacks::diagonal_rays(target) & diagonal) | (attacks::straight_rays(target) & straight) {
        let between = attacks::between(target, from) & occupied;
        screens |= if between.has_several() { Bitboard::EMPTY } else { between };
    }
    screens
}

#[inline(always)]
pub(super) fn pins(us: &Army, them: &Army, terms: &mut impl Terms) {
    let sliders = [us.all(Bishop) | us.all(Queen), us.all(Rook) | us.all(Queen)];
    let screens = screens(them.all(King).lowest(), sliders, us.men | them.men);
    let [pawn, piece, discoverer] = [screens & them.all(Pawn), screens & them.pieces(), screens & us.pieces()];
    terms.add(us.color, Term::Pins, flags([pawn.any(), piece.any(), discoverer.any()]));
}

/// Pins to the queen, and the safe moves that would attack her or fork the greatest men.
#[inline(always)]
pub(super) fn harassment(us: &Army, them: &Army, terms: &mut impl Terms) {
    let open = us.open_squares(them) & !them.by(Pawn);
    let (mut near_queen, mut near_rook) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for queen in them.all(Queen) {
        let screens = screens(queen, [us.all(Bishop), us.all(Rook)], us.men | them.men);
        let men = [them.all(Pawn), them.pieces(), us.all(Pawn), us.pieces()];
        terms.add(us.color, Term::PinsToQueen, flags(men.map(|men| (screens & men).any())));
        let by_bishops = attacks::diagonal_rays(queen) & us.by(Bishop);
        let by_rooks = attacks::straight_rays(queen) & us.by(Rook) & !them.by_up_to_minors();
        terms.count(us.color, Term::SliderOnQueen, (by_bishops | by_rooks) & them.by(Queen) & open);
        terms.count(us.color, Term::KnightOnQueen, attacks::knight(queen) & us.by(Knight) & open);
        near_queen |= attacks::knight(queen);
    }
    for rook in them.all(Rook) {
        near_rook |= attacks::knight(rook);
    }
    let near_king = attacks::knight(them.all(King).lowest());
    let forks = (near_king & near_queen) | ((near_king | near_queen) & near_rook);
    terms.count(us.color, Term::KnightForks, forks & us.by(Knight) & open);
}

#[inline(always)]
pub(super) fn king_attack(us: &Army, them: &Army, terms: &mut impl Terms) {
    let (king, ring, occupied) = (them.all(King).lowest(), them.by(King), us.men | them.men);
    let weak = !them.attacked_twice & (ring | them.by(Queen));
    terms.add(us.color, Term::KingAttacks, (ring & us.attacked).len() + (ring & us.attacked_twice).len());
    terms.count(us.color, Term::WeakKingSquares, ring & us.attacked & weak);
    terms.count(us.color, Term::KingFlights, ring & !them.men & !us.attacked);

    let safe = !us.men & (!them.attacked | (weak & us.attacked_twice));
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    let (knight, bishop, rook, queen) = (
        attacks::knight(king) & us.by(Knight),
        diagonal & us.by(Bishop),
        straight & us.by(Rook),
        (diagonal | straight) & us.by(Queen),
    );
    terms.count(us.color, Term::SafeCheckSquares, (knight | bishop | rook | queen) & safe);
    terms.count(us.color, Term::UnsafeChecks, (knight | bishop | rook) & !safe & !us.men);
    let checks = [knight, bishop, rook, queen].map(|squares| (squares & safe).any());
    terms.add(us.color, Term::SafeChecks, flags(checks));
}
