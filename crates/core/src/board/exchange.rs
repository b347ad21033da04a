//! Static exchange evaluation: what a series of captures on one square wins, in the values of [`PieceKind::value`].

use super::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};

const PROMOTION_GAIN: i32 = PieceKind::Queen.value() - PieceKind::Pawn.value();

impl Position {
    /// The material that a legal move wins or loses if each side then recaptures on its square with its least man for
    /// as long as that pays.
    ///
    /// X-rays, promotions and en passant count. A man does not capture if that uncovers its king, and a king does not
    /// capture a defended man.
    ///
    /// ```
    /// let position: lossage_core::Position = "4k3/8/2p5/3p4/8/8/8/3RK3 w - -".parse()?;
    /// assert_eq!(position.exchange_value(position.parse_coordinates("d1d5")?), -400);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn exchange_value(&self, mv: Move) -> i32 {
        if mv.castling().is_some() {
            return 0;
        }
        let (gain, standing, occupied) = self.open_exchange(mv);
        gain - self.recapture_gain(!self.side_to_move, mv.to(), standing, occupied)
    }

    /// What `side` gains by capturing a man of kind `standing` on `square`, or 0 if it does better not to, when only
    /// the men on `occupied` are left. The rules are those of [`Self::exchange_value`]; whose turn it is plays no part.
    pub fn recapture_gain(&self, side: Color, square: Square, standing: PieceKind, occupied: Bitboard) -> i32 {
        // Whatever stood on the square at first has been taken, but the square still blocks lines.
        let others = occupied & !square.bitboard();
        let occupied = occupied | square.bitboard();
        let ours = self.attackers(square, occupied) & self.by_color(side);
        let checkers = |king, occupied| self.attackers(king, occupied) & self.by_color(!side) & others;
        let may_capture = |from: Square, kind| {
            let rest = occupied ^ from.bitboard();
            if kind == PieceKind::King {
                checkers(square, rest).is_empty()
            } else {
                (checkers(self.king(side), rest) & !checkers(self.king(side), occupied)).is_empty()
            }
        };
        let least = PieceKind::ALL.into_iter().find_map(|kind| {
            (ours & self.by_kind(kind)).into_iter().find(|&from| may_capture(from, kind)).map(|from| (from, kind))
        });
        let Some((from, kind)) = least.filter(|_| standing != PieceKind::King) else { return 0 };
        let promotes = kind == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(square);
        let (bonus, kind) = if promotes { (PROMOTION_GAIN, PieceKind::Queen) } else { (0, kind) };
        (standing.value() + bonus - self.recapture_gain(!side, square, kind, occupied ^ from.bitboard())).max(0)
    }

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

    /// What a move wins at once, the man that it leaves on the square, and the men that are left elsewhere.
    #[inline(always)]
    fn open_exchange(&self, mv: Move) -> (i32, PieceKind, Bitboard) {
        let taken = self.victim(mv).map_or(0, |victim| victim.kind().value());
        let promoted = mv.promotion().map_or(0, |kind| kind.value() - PieceKind::Pawn.value());
        let occupied = self.occupied() & !(mv.from().bitboard() | mv.victim_square().bitboard());
        (taken + promoted, mv.promotion().unwrap_or(self.mover(mv).kind()), occupied)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;

    fn value(fen: &str, mv: &str) -> i32 {
        let position: Position = fen.parse().unwrap();
        position.exchange_value(position.parse_coordinates(mv).unwrap())
    }

    #[test]
    fn x_rays_pins_promotions_and_kings_count() {
        assert_eq!(value("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5"), 100);
        assert_eq!(value("4k3/4n3/8/3p4/8/8/8/3RR1K1 w - -", "d1d5"), 100);
        assert_eq!(value("2r1k3/8/8/8/8/8/1P6/2N1K3 b - -", "c8c1"), 300);
        assert_eq!(value("2R1K3/8/8/8/8/8/1p6/2n1k3 w - -", "c8c1"), 300 - 500 - 800);
        assert_eq!(value("4k3/5p2/8/6N1/2B5/8/8/4K3 w - -", "c4f7"), 100);
    }

    #[test]
    fn the_fast_test_agrees_where_no_pin_or_promotion_can_matter() {
        let mut compared = 0;
        for position in random_positions(2, 40) {
            let kings = position.by_kind(PieceKind::King);
            let kings_lines = kings.into_iter().map(|king| attacks::diagonal_rays(king) | attacks::straight_rays(king));
            let exposed = kings_lines.fold(Bitboard::BACK_RANKS, |all, lines| all | lines);
            for mv in position.legal_moves() {
                let involved = position.attackers(mv.to(), position.occupied() ^ mv.from().bitboard());
                let behind = involved.into_iter().map(|from| attacks::line(from, mv.to()) & position.occupied());
                let involved = behind.fold(involved | mv.to().bitboard(), |all, men| all | men);
                if (involved & exposed & !kings).is_empty() && mv.castling().is_none() {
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
