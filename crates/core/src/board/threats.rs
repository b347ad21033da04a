//! What the opponent attacks, for ordering quiet moves and telling their histories apart.

use bytemuck::must_cast;

use super::fills::{attacks_by_line, knight_leaps};
use super::see::Material;
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Bitboard, Move, PieceKind, Position, attacks};

#[derive(Clone, Copy, Default)]
pub(crate) struct Threats {
    /// For each kind of ours, the squares that a lesser enemy man attacks.
    by_lesser: [Bitboard; 6],
    pub(crate) all: Bitboard,
    pub(crate) checks: Checks,
}

impl Threats {
    #[inline(always)]
    pub(crate) fn against_side_to_move(position: &Position) -> Self {
        let (ours, them) = (position.by_color(position.side_to_move()), !position.side_to_move());
        let theirs = |kind| position.pieces(them, kind);
        let diagonal = [theirs(Bishop), theirs(Queen), theirs(King), ours & position.diagonal_sliders()];
        let straight = [theirs(Rook), theirs(Queen), theirs(King), ours & position.straight_sliders()];
        let (mut lines, empty) = ([[0; 4]; 4], !position.occupied().bits());
        for set in 0..4 {
            [lines[0][set], lines[1][set], lines[2][set], lines[3][set]] =
                attacks_by_line(diagonal[set].bits(), straight[set].bits(), empty);
        }
        let [rising, falling, ranks, files]: [[Bitboard; 4]; 4] = must_cast(lines);
        let (diagonal, straight) = (|set: usize| rising[set] | falling[set], |set: usize| ranks[set] | files[set]);

        let pawns = attacks::pawns(them, theirs(Pawn));
        let minors = pawns | Bitboard::from_bits(knight_leaps(theirs(Knight).bits())) | diagonal(0);
        let rooks = minors | straight(0);
        // Seen along one line by both the king and a slider.
        let screens = rising[2] & rising[3] | falling[2] & falling[3] | ranks[2] & ranks[3] | files[2] & files[3];
        Self {
            by_lesser: [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY],
            all: rooks | diagonal(1) | straight(1) | attacks::king(position.king(them)),
            checks: Checks::new(position, [diagonal(2), straight(2)], screens & ours),
        }
    }

    #[inline(always)]
    pub(crate) fn to(&self, kind: PieceKind) -> Bitboard {
        self.by_lesser[kind.index()]
    }

    /// [`Position::see`], spared its search where nothing can recapture.
    #[inline(always)]
    pub(crate) fn see(&self, position: &Position, mv: Move, threshold: Material) -> bool {
        let is_safe = (self.all & (mv.from().bitboard() | mv.to().bitboard())).is_empty();
        (is_safe && threshold <= Material::EVEN && !mv.is_en_passant()) || position.see(mv, threshold)
    }
}

/// How the side to move could give check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Checks {
    /// For each kind, the squares from which it would attack the enemy king.
    direct: [Bitboard; 6],
    /// The men that alone screen that king from a slider of their own side.
    pub(crate) screens: Bitboard,
}

impl Checks {
    #[inline(always)]
    pub(crate) fn by_side_to_move(position: &Position) -> Self {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let (king, ours) = (position.king(!us), position.by_color(us));
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let behind = attacks::bishop(king, occupied & !(diagonal & ours)) & position.diagonal_sliders()
            | attacks::rook(king, occupied & !(straight & ours)) & position.straight_sliders();
        let mut screens = Bitboard::EMPTY;
        for slider in behind & ours {
            screens |= attacks::between(king, slider) & ours;
        }
        Self::new(position, [diagonal, straight], screens)
    }

    /// `diagonal` and `straight` are what the enemy king would attack as a slider.
    #[inline(always)]
    fn new(position: &Position, [diagonal, straight]: [Bitboard; 2], screens: Bitboard) -> Self {
        let them = !position.side_to_move();
        let (pawn, knight) = (attacks::pawn(them, position.king(them)), attacks::knight(position.king(them)));
        Self { direct: [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY], screens }
    }

    #[inline(always)]
    pub(crate) fn by(&self, kind: PieceKind) -> Bitboard {
        self.direct[kind.index()]
    }

    /// Whether a move attacks the enemy king or leaves a screening square, even along the line. Checks by castling,
    /// en passant and promotion are not seen.
    #[inline(always)]
    pub(crate) fn include(&self, position: &Position, mv: Move) -> bool {
        self.include_direct(position, mv) | self.screens.contains(mv.from())
    }

    /// Whether the man that moves attacks the enemy king from its new square.
    #[inline(always)]
    pub(crate) fn include_direct(&self, position: &Position, mv: Move) -> bool {
        self.by(position.mover(mv).kind()).contains(mv.to())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;

    #[test]
    fn the_fills_find_what_each_man_attacks_and_the_same_checks() {
        for position in random_positions(7, 40) {
            let (threats, them) = (Threats::against_side_to_move(&position), !position.side_to_move());
            let by_lesser_than = |worth: i32| {
                let men = position.by_color(them).into_iter().filter_map(|from| Some((position.piece_at(from)?, from)));
                men.filter(|(man, _)| worth == i32::MAX || (man.kind() != King && man.kind().value() < worth))
                    .fold(Bitboard::EMPTY, |all, (man, from)| all | attacks::of(man, from, position.occupied()))
            };
            assert_eq!(threats.all, by_lesser_than(i32::MAX), "{position}");
            for kind in [Knight, Rook, Queen] {
                assert_eq!(threats.to(kind), by_lesser_than(kind.value()), "{position}");
            }
            assert_eq!(threats.checks, Checks::by_side_to_move(&position), "{position}");
        }
    }

    #[test]
    fn a_knight_or_a_slider_is_said_to_check_just_when_it_does() {
        let mut discovered = 0;
        for position in random_positions(6, 40) {
            let checks = Checks::by_side_to_move(&position);
            for mv in position.legal_moves() {
                if matches!(position.mover(mv).kind(), Knight | Bishop | Rook | Queen) {
                    assert_eq!(checks.include(&position, mv), position.after(mv).in_check(), "{position} {mv:?}");
                    discovered += usize::from(checks.screens.contains(mv.from()));
                }
            }
        }
        assert!(discovered > 0);
    }
}
