//! The search's test of an exchange: a yes or no, much faster than the exact value and a little less true.

use super::{Bitboard, Move, PieceKind, Position, Square, attacks};

impl Position {
    /// Whether the exchange wins `threshold` or more. For speed this ignores pins, and promotions after the first move.
    #[inline(always)]
    pub(crate) fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        if mv.castling().is_some() {
            return threshold <= 0;
        }
        let (gain, standing, occupied) = self.open_exchange(mv);
        // How far the side that captured last is above its goal if it loses the man that captured.
        let margin = gain - threshold - standing.value();
        gain >= threshold && (margin >= 0 || self.survives_recaptures(mv.to(), occupied, margin))
    }

    #[inline(never)]
    fn survives_recaptures(&self, square: Square, mut occupied: Bitboard, mut margin: i32) -> bool {
        let mut attackers = self.attackers(square, occupied);
        let mut side = !self.side_to_move;
        loop {
            let ours = attackers & self.by_color(side);
            if ours.is_empty() {
                break;
            }
            let kind = PieceKind::ALL.into_iter().find(|&kind| (ours & self.by_kind(kind)).any());
            let kind = kind.unwrap_or(PieceKind::King);
            if kind == PieceKind::King && attackers != ours {
                break;
            }
            side = !side;
            margin = -margin - 1 - kind.value();
            if margin >= 0 {
                break;
            }
            occupied ^= (ours & self.by_kind(kind)).lowest().bitboard();
            attackers |= attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        side != self.side_to_move
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::packed_move::Flag;
    use crate::board::testing::random_positions;

    #[test]
    fn the_fast_test_agrees_where_no_pin_promotion_or_choice_can_matter() {
        let mut compared = 0;
        for position in random_positions(2, 80) {
            let kings = position.by_kind(PieceKind::King);
            let kings_lines = kings.into_iter().map(|king| attacks::diagonal_rays(king) | attacks::straight_rays(king));
            let exposed = kings_lines.fold(Bitboard::BACK_RANKS, |all, lines| all | lines);
            for mv in position.legal_moves() {
                let involved = position.attackers(mv.to(), position.occupied() ^ mv.from().bitboard());
                let x_rays = position.attackers(mv.to(), position.occupied() & !involved & !mv.from().bitboard());
                let order_matters = involved.has_several() && x_rays.any();
                let behind = involved.into_iter().map(|from| attacks::line(from, mv.to()) & position.occupied());
                let involved = behind.fold(involved | mv.to().bitboard() | mv.from().bitboard(), |all, men| all | men);
                let special = mv.castling().is_some() || mv.flag() == Flag::DOUBLE_PUSH;
                if (involved & exposed & !kings).is_empty() && !special && !order_matters {
                    let exact = position.exchange_value(mv);
                    assert!(position.exchange_reaches(mv, exact), "{position} {mv:?}");
                    assert!(!position.exchange_reaches(mv, exact + 1), "{position} {mv:?}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 10_000, "{compared}");
    }
}
