//! What keeps the king out of check, and whether one given move is legal.

use super::packed_move::Flag;
use super::{Bitboard, Move, Piece, PieceKind, Position, Rank, Square, attacks};

impl Position {
    /// Whether `mv`, wherever it came from, is one of [`Self::legal_moves`].
    pub fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == us) else { return false };
        let king = self.king(us);
        if mv.flag() == Flag::CASTLING {
            return from == king
                && (self.castling_rooks & self.by_color(us)).contains(to)
                && self.may_castle(king, to, None);
        }
        if mv.is_en_passant() {
            return self.en_passant == Some(to) && self.en_passant_capturers(to).contains(from);
        }
        let captures = self.by_color(!us).contains(to);
        let can_get_there = if piece.kind() == PieceKind::Pawn {
            self.pawn_can_make(mv, captures)
        } else {
            mv.flag() == Flag::plain(captures) && attacks::of(piece, from, self.occupied()).contains(to)
        };
        if !can_get_there || self.by_color(us).contains(to) {
            return false;
        }
        if from == king {
            return (self.attackers(to, self.occupied() ^ king.bitboard()) & self.by_color(!us)).is_empty();
        }
        !self.checkers.has_several()
            && self.check_answers(king).contains(to)
            && (!self.pinned.contains(from) || attacks::line(king, from).contains(to))
    }

    /// The legal move between two squares, if there is one. Castling goes from the king's square to its rook's.
    pub fn legal_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Option<Move> {
        let mv = match promotion {
            Some(PieceKind::Pawn | PieceKind::King) => return None,
            None if self.by_color(self.side_to_move).contains(to) => Move::new(from, to, Flag::CASTLING),
            _ => self.unchecked_move(self.piece_at(from)?, from, to, promotion),
        };
        self.is_legal(mv).then_some(mv)
    }

    /// The move that `piece`, of either side, would make between two squares if it could. It is never castling.
    pub(super) fn unchecked_move(&self, piece: Piece, from: Square, to: Square, promotion: Option<PieceKind>) -> Move {
        let is_pawn = piece.kind() == PieceKind::Pawn;
        let captures = self.by_color(!piece.color()).contains(to);
        let flag = match promotion {
            Some(kind) => Flag::promotion(kind, captures),
            None if is_pawn && from.file() != to.file() && !captures => Flag::EN_PASSANT,
            None if is_pawn && from.index().abs_diff(to.index()) == 16 => Flag::DOUBLE_PUSH,
            None => Flag::plain(captures),
        };
        Move::new(from, to, flag)
    }

    #[inline(always)]
    fn pawn_can_make(&self, mv: Move, captures: bool) -> bool {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        let ahead = from.shifted(us.forward());
        if mv.flag() == Flag::DOUBLE_PUSH {
            return from.rank() == Rank::Second.relative_to(us)
                && to == ahead.shifted(us.forward())
                && (self.occupied() & (ahead.bitboard() | to.bitboard())).is_empty();
        }
        let flag = mv.promotion().map_or(Flag::plain(captures), |kind| Flag::promotion(kind, captures));
        mv.flag() == flag
            && mv.promotion().is_some() == Bitboard::BACK_RANKS.contains(to)
            && if captures { attacks::pawn(us, from).contains(to) } else { to == ahead }
    }

    /// Where a man other than the king may go, given one checker at most.
    #[inline(always)]
    pub(super) fn check_answers(&self, king: Square) -> Bitboard {
        self.checkers.first().map_or(Bitboard::FULL, |checker| attacks::between(king, checker) | self.checkers)
    }

    /// The squares that the opponent would not attack if the king left its square.
    #[inline(always)]
    pub(super) fn safe_for_king(&self, king: Square) -> Bitboard {
        let them = !self.side_to_move;
        let (enemies, occupied) = (self.by_color(them), self.occupied() ^ king.bitboard());
        let mut danger = attacks::pawns(them, self.pieces(them, PieceKind::Pawn)) | attacks::king(self.king(them));
        for from in enemies & self.by_kind(PieceKind::Knight) {
            danger |= attacks::knight(from);
        }
        for from in enemies & self.diagonal_sliders() {
            danger |= attacks::bishop(from, occupied);
        }
        for from in enemies & self.straight_sliders() {
            danger |= attacks::rook(from, occupied);
        }
        !danger
    }

    /// `known_safe` is the result of [`Self::safe_for_king`], if the caller has it already.
    #[inline(always)]
    pub(super) fn may_castle(&self, king: Square, rook: Square, known_safe: Option<Bitboard>) -> bool {
        let Some(path) = self.castling_path(king, rook).filter(|_| !self.in_check()) else { return false };
        let safe = if let Some(safe) = known_safe { safe } else { self.safe_for_king(king) };
        (path & !safe).is_empty()
    }

    /// The pawns that may legally capture en passant on `square`. Two men leave one rank, so pins alone cannot tell.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let us = self.side_to_move;
        let victim = square.shifted(-us.forward());
        let mut capturers = Bitboard::EMPTY;
        for from in attacks::pawn(!us, square) & self.pieces(us, PieceKind::Pawn) {
            let occupied = self.occupied() ^ from.bitboard() ^ victim.bitboard() ^ square.bitboard();
            if (self.attackers(self.king(us), occupied) & self.by_color(!us)).is_empty() {
                capturers |= from.bitboard();
            }
        }
        capturers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;

    #[test]
    fn exactly_the_generated_bit_patterns_are_legal() {
        for position in random_positions(1, 30).iter().step_by(7) {
            let mut generated: Vec<u16> = position.legal_moves().iter().map(|mv| mv.bits()).collect();
            generated.sort_unstable();
            let accepted: Vec<u16> =
                (1..=u16::MAX).filter(|&bits| position.is_legal(Move::from_bits(bits).unwrap())).collect();
            assert_eq!(accepted, generated, "{position}");
            for mv in position.legal_moves() {
                assert_eq!(position.legal_move(mv.from(), mv.to(), mv.promotion()), Some(mv));
                if mv.castling().is_none() && matches!(mv.promotion(), None | Some(PieceKind::Queen)) {
                    assert_eq!(position.exchange_value_between(mv.from(), mv.to()), position.exchange_value(mv));
                }
            }
        }
    }
}
