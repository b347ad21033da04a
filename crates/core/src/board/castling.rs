//! Castling, by the rules of Chess960, which include the standard ones.

use super::{Bitboard, Color, File, Position, Rank, Square, attacks, zobrist};

/// The wing that a king castles to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// Towards the h-file: `O-O`.
    Kingside,
    /// Towards the a-file: `O-O-O`.
    Queenside,
}

impl CastlingSide {
    /// Both sides, in the order of FEN.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];

    #[inline(always)]
    pub(crate) const fn towards(king: Square, rook: Square) -> Self {
        if rook.index() > king.index() { Self::Kingside } else { Self::Queenside }
    }

    /// Where the king ends up on its back rank.
    #[inline(always)]
    pub const fn king_destination(self, rank: Rank) -> Square {
        Square::new(if matches!(self, Self::Kingside) { File::G } else { File::C }, rank)
    }

    /// Where the rook ends up on its back rank.
    #[inline(always)]
    pub const fn rook_destination(self, rank: Rank) -> Square {
        Square::new(if matches!(self, Self::Kingside) { File::F } else { File::D }, rank)
    }

    /// The one of `rooks` that stands on this side of the king, furthest from it.
    pub(crate) fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        let rooks = rooks & king.rank().bitboard();
        match self {
            Self::Kingside => rooks.last().filter(|&rook| rook > king),
            Self::Queenside => rooks.first().filter(|&rook| rook < king),
        }
    }
}

impl Position {
    pub(crate) fn has_castling_rights(&self) -> bool {
        self.castling_rooks.any()
    }

    /// The rook that `color` still has the right to castle with on `side`.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        side.outermost(self.king(color), self.castling_rooks & self.by_color(color))
    }

    /// Whether a castling right involves a king or a rook away from its standard square.
    pub fn has_chess960_castling(&self) -> bool {
        self.chess960_rooks().any()
    }

    /// This position without the rights that only Chess960 allows: what a FEN means in standard chess.
    pub fn without_chess960_castling(mut self) -> Self {
        self.revoke_castling(self.chess960_rooks());
        self
    }

    fn chess960_rooks(&self) -> Bitboard {
        let is_standard = |rook: Square| {
            matches!(rook.file(), File::A | File::H)
                && self.piece_at(rook).is_some_and(|piece| self.king(piece.color()).file() == File::E)
        };
        self.castling_rooks.into_iter().filter(|&rook| !is_standard(rook)).collect()
    }

    #[inline(always)]
    pub(super) fn revoke_castling(&mut self, squares: Bitboard) {
        let revoked = self.castling_rooks & squares;
        self.castling_rooks ^= revoked;
        self.key.0 ^= zobrist::castling(revoked);
    }

    /// The squares that must not be attacked for the king to castle with `rook`, unless men are in the way.
    #[inline(always)]
    pub(super) fn castling_path(&self, king: Square, rook: Square) -> Option<Bitboard> {
        let others = self.occupied() ^ king.bitboard() ^ rook.bitboard();
        if (attacks::between(king, rook) & others).any() {
            return None;
        }
        let side = CastlingSide::towards(king, rook);
        let (king_to, rook_to) = (side.king_destination(king.rank()), side.rook_destination(king.rank()));
        let path = attacks::between(king, king_to) | king_to.bitboard();
        let needed = path | rook_to.bitboard();
        // In Chess960 the rook itself may be what shields the king along the back rank.
        ((needed & others).is_empty() && !self.pinned.contains(rook)).then_some(path)
    }
}
