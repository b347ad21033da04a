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

/// For each kind, the squares from which a man of the side to move would attack the enemy king.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checks([Bitboard; 6]);

impl Checks {
    #[inline(always)]
    pub(crate) fn by_side_to_move(position: &Position) -> Self {
        let them = !position.side_to_move();
        let king = position.king(them);
        let (diagonal, straight) =
            (attacks::bishop(king, position.occupied()), attacks::rook(king, position.occupied()));
        Self([
            attacks::pawn(them, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ])
    }

    #[inline(always)]
    pub(crate) fn by(&self, kind: PieceKind) -> Bitboard {
        self.0[kind.index()]
    }

    /// Whether the man that moves attacks the enemy king from its new square. Discovered checks are not seen.
    #[inline(always)]
    pub(crate) fn include(&self, position: &Position, mv: Move) -> bool {
        self.by(position.mover(mv).kind()).contains(mv.to())
    }
}
