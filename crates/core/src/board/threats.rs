//! What the opponent attacks, for ordering quiet moves and telling their histories apart.

use super::see::Material;
use crate::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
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
        let (them, occupied) = (!position.side_to_move(), position.occupied());
        let pawns = attacks::pawns(them, position.pieces(them, Pawn));
        let mut minors = pawns;
        for from in position.pieces(them, Knight) {
            minors |= attacks::knight(from);
        }
        for from in position.pieces(them, Bishop) {
            minors |= attacks::bishop(from, occupied);
        }
        let mut rooks = minors;
        for from in position.pieces(them, Rook) {
            rooks |= attacks::rook(from, occupied);
        }
        let mut all = rooks | attacks::king(position.king(them));
        for from in position.pieces(them, Queen) {
            all |= attacks::bishop(from, occupied) | attacks::rook(from, occupied);
        }
        Self {
            by_lesser: [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY],
            all,
            checks: Checks::by_side_to_move(position),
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
#[derive(Clone, Copy, Default)]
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
        let direct =
            [attacks::pawn(!us, king), attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        Self { direct, screens }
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
