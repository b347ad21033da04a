//! What each side threatens.

use super::armies::{Armies, last_ranks};
use super::squads::{KING, QUEEN, Squad};
use super::terms::{Term, Terms};
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::sides::Sides;
use crate::{Color, attacks};

#[inline(always)]
pub(super) fn threats(us: &Armies, them: &Armies, terms: &mut impl Terms) {
    let (pieces, minors) = (them.pieces(), them.all(Knight) | them.all(Bishop));
    let on_minors = us.by(Pawn) & minors;
    let on_rooks = us.by_up_to_minors() & them.all(Rook);
    let on_queens = (us.by_up_to_minors() | us.by(Rook)) & them.all(Queen);
    let hanging = us.attacked & !them.attacked;
    let pressed = us.attacked_twice & !them.attacked_twice & !them.by(Pawn);
    let trades = (us.by(Knight) | us.by(Bishop)) & minors;
    let double = (on_minors | on_rooks | on_queens | (hanging & pieces)).all_but_one();
    terms.flag(Term::ThreatsByLesser, [on_minors, on_rooks, on_queens, trades, double]);
    terms
        .flag(Term::Hanging, [hanging & minors, hanging & them.all(Rook), hanging & them.all(Queen), pressed & pieces]);
    terms.count(Term::HangingPawns, hanging & them.all(Pawn));
    terms.count(Term::PressedPawns, pressed & them.all(Pawn));
    terms.count(Term::PressedPieces, pieces & us.attacked & !them.by(Pawn));

    let held = us.attacked & !them.by(Pawn);
    let pushed = us.all(Pawn).ahead() & !(us.men | them.men);
    terms.count(Term::PawnPushThreats, (pushed & held).beside().ahead() & pieces);
    terms.count(Term::Space, last_ranks(4) & held);
}

/// What could become a threat: men that nothing defends, or that only one piece does.
#[inline(always)]
pub(super) fn weaknesses(us: &Armies, them: &Armies, terms: &mut impl Terms) {
    terms.count(Term::LoosePieces, them.pieces() & !them.all(Queen) & !them.attacked);
    terms.count(Term::LoosePawns, them.all(Pawn) & !them.attacked);
    let tying = them.men & us.attacked & !them.attacked_twice;
    terms.count(Term::TiedToQueen, tying & them.by(Queen));
    terms.count(Term::TiedToPieces, tying & (them.by(Knight) | them.by(Bishop) | them.by(Rook)));
}

/// The squares that the enemy at `place` and some sliders both see along one line. A man there is all that parts them.
#[inline(always)]
fn screens(squad: &Squad, place: usize, sliders: &[Sides; 4]) -> Sides {
    let mut screens = Sides::default();
    for (targets, sliders) in squad.lines.iter().zip(sliders) {
        screens |= targets[place].swapped() & *sliders;
    }
    screens
}

#[inline(always)]
pub(super) fn pins(us: &Armies, them: &Armies, first: &Squad, terms: &mut impl Terms) {
    let screens = screens(first, KING, &us.lines[0]) | screens(first, KING, &us.lines[1]);
    terms.flag(Term::Pins, [screens & them.all(Pawn), screens & them.pieces(), screens & us.pieces()]);
}

/// Pins to the enemy queen of a squad, and the safe moves that would attack her.
#[inline(always)]
pub(super) fn harassment(us: &Armies, them: &Armies, squad: &Squad, terms: &mut impl Terms) {
    let (queen, open) = (squad.men[0][QUEEN].swapped(), us.open_squares(them) & !them.by(Pawn));
    let screens = screens(squad, QUEEN, &us.lines[0]);
    let pins = [screens & them.all(Pawn), screens & them.pieces(), screens & us.all(Pawn), screens & us.pieces()];
    terms.flag_for(queen, Term::PinsToQueen, pins);
    let [white, black] = [queen.of(Color::White).lowest(), queen.of(Color::Black).lowest()];
    let by_bishops = Sides::new([attacks::diagonal_rays(white), attacks::diagonal_rays(black)]) & us.by(Bishop);
    let by_rooks = Sides::new([attacks::straight_rays(white), attacks::straight_rays(black)]) & us.by(Rook);
    let by_sliders = by_bishops | (by_rooks & !them.by_up_to_minors());
    terms.count_for(queen, Term::SliderOnQueen, by_sliders & them.by(Queen) & open);
    terms.count_for(queen, Term::KnightOnQueen, squad.leaps[QUEEN].swapped() & us.by(Knight) & open);
}

/// The safe moves of knights that would attack two of the king, a queen and a rook.
#[inline(always)]
pub(super) fn forks(us: &Armies, them: &Armies, first: &Squad, terms: &mut impl Terms) {
    let (near_king, near_queen) = (first.leaps[KING].swapped(), them.all(Queen).knight_leaps());
    let forks = (near_king & near_queen) | ((near_king | near_queen) & them.all(Rook).knight_leaps());
    terms.count(Term::KnightForks, forks & us.by(Knight) & us.open_squares(them) & !them.by(Pawn));
}

#[inline(always)]
pub(super) fn king_attack(us: &Armies, them: &Armies, first: &Squad, terms: &mut impl Terms) {
    let ring = them.by(King);
    let weak = !them.attacked_twice & (ring | them.by(Queen));
    for side in Color::ALL {
        let attacks = (ring & us.attacked).of(side).len() + (ring & us.attacked_twice).of(side).len();
        terms.add(side, Term::KingAttacks, attacks);
    }
    terms.count(Term::WeakKingSquares, ring & us.attacked & weak);
    terms.count(Term::KingFlights, ring & !them.men & !us.attacked);

    let safe = !us.men & (!them.attacked | (weak & us.attacked_twice));
    let (diagonal, straight) = (first.diagonal(KING).swapped(), first.straight(KING).swapped());
    let (knight, bishop, rook, queen) = (
        first.leaps[KING].swapped() & us.by(Knight),
        diagonal & us.by(Bishop),
        straight & us.by(Rook),
        (diagonal | straight) & us.by(Queen),
    );
    terms.count(Term::SafeCheckSquares, (knight | bishop | rook | queen) & safe);
    terms.count(Term::UnsafeChecks, (knight | bishop | rook) & !safe & !us.men);
    terms.flag(Term::SafeChecks, [knight & safe, bishop & safe, rook & safe, queen & safe]);
}
