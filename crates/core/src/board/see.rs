//! Static exchange evaluation (SEE): what a series of captures on one square wins, in the values of
//! [`PieceKind::value`]. Users get the exact value; the search asks a faster question.

use super::packed_move::Flag;
use super::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};

const PROMOTION_GAIN: i32 = PieceKind::Queen.value() - PieceKind::Pawn.value();

/// Later captures are made with the least man alone, or a board full of queens would take minutes.
const FREELY_CHOSEN_CAPTURES: u8 = 10;

/// An amount of material, in the values of [`PieceKind::value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Material(pub(crate) i32);

impl Material {
    pub(crate) const EVEN: Self = Self(0);
}

/// An exchange in progress on one square.
#[derive(Clone, Copy)]
struct Exchange {
    square: Square,
    /// The side that may capture next, and the man that it would take.
    side: Color,
    standing: PieceKind,
    /// The men that are still on their own squares.
    unmoved: Bitboard,
    captures: u8,
}

impl Exchange {
    fn new(square: Square, side: Color, standing: PieceKind, occupied: Bitboard) -> Self {
        Self { square, side, standing, unmoved: occupied & !square.bitboard(), captures: 0 }
    }
}

impl Position {
    /// The material that a legal move wins or loses if each side then captures on its square for as long as that pays,
    /// with whichever man pays best.
    ///
    /// X-rays, promotions and en passant count. The captures are legal ones: a pinned man stays on its line, a king
    /// does not take a defended man, and only the king can answer a discovered check.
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
        let exchange = Exchange::new(mv.to(), !self.mover(mv).color(), standing, occupied);
        let passed = (mv.flag() == Flag::DOUBLE_PUSH).then(|| mv.to().shifted(exchange.side.forward()));
        gain - self.best_reply(exchange, passed)
    }

    /// [`Self::exchange_value`] for a man of either side that could go from `from` to `to`, were it its turn. A pawn
    /// promotes to a queen.
    pub fn exchange_value_between(&self, from: Square, to: Square) -> i32 {
        let Some(piece) = self.piece_at(from) else { return 0 };
        let promotes = piece.kind() == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to);
        self.exchange_value(self.unchecked_move(piece, from, to, promotes.then_some(PieceKind::Queen)))
    }

    /// What the opponent gains by its best exchange on the man on `square`, or 0 if it does better to leave it. Whose
    /// turn it is plays no part, so a check that is already on the board hinders no capture.
    pub fn exchange_threat(&self, square: Square) -> i32 {
        let Some(piece) = self.piece_at(square) else { return 0 };
        let exchange = Exchange::new(square, !piece.color(), piece.kind(), self.occupied());
        self.best_reply(exchange, self.en_passant.filter(|passed| passed.index() ^ 8 == square.index()))
    }

    /// What the side to capture gains, on the square itself or en passant on the one that a pawn has `passed`.
    fn best_reply(&self, exchange: Exchange, passed: Option<Square>) -> i32 {
        if exchange.standing == PieceKind::King {
            return 0;
        }
        let best_with = |exchange, men| self.best_capture(exchange, men, 0, i32::from(i16::MAX));
        let pawns = self.by_kind(PieceKind::Pawn);
        let en_passant = passed.map_or(0, |square| best_with(Exchange { square, ..exchange }, pawns));
        en_passant.max(best_with(exchange, Bitboard::FULL))
    }

    /// An alpha-beta search of the captures, the first of them by one of `men`. A side may always stop.
    fn best_capture(&self, exchange: Exchange, men: Bitboard, alpha: i32, beta: i32) -> i32 {
        let Exchange { square, side, standing, unmoved, captures } = exchange;
        let attackers = self.attackers(square, unmoved) & self.by_color(side) & men;
        let mut best = alpha.max(0);
        if attackers.is_empty() {
            return best;
        }
        for kind in PieceKind::ALL {
            let promotes = kind == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(square);
            let (bonus, becomes) = if promotes { (PROMOTION_GAIN, PieceKind::Queen) } else { (0, kind) };
            let taken = standing.value() + bonus;
            for from in attackers & self.by_kind(kind) {
                if best >= beta.min(taken) {
                    return best;
                }
                let unmoved = unmoved ^ from.bitboard();
                let next = Exchange { square, side: !side, standing: becomes, unmoved, captures: captures + 1 };
                if self.leaves_king_safe(next) {
                    best = best.max(taken - self.best_capture(next, Bitboard::FULL, taken - beta, taken - best));
                    if captures >= FREELY_CHOSEN_CAPTURES {
                        return best;
                    }
                }
            }
        }
        best
    }

    /// Whether the capture that led to `exchange` was legal.
    fn leaves_king_safe(&self, exchange: Exchange) -> bool {
        let (king, excused) = match exchange.standing {
            PieceKind::King => (exchange.square, Bitboard::EMPTY),
            _ => (self.king(!exchange.side), self.checkers),
        };
        let attackers = self.attackers(king, exchange.unmoved | exchange.square.bitboard());
        (attackers & exchange.unmoved & self.by_color(exchange.side) & !excused).is_empty()
    }

    /// What a move wins at once, the man that it leaves on the square, and the men that are left elsewhere.
    #[inline(always)]
    fn open_exchange(&self, mv: Move) -> (i32, PieceKind, Bitboard) {
        let taken = self.victim(mv).map_or(0, |victim| victim.kind().value());
        let promoted = mv.promotion().map_or(0, |kind| kind.value() - PieceKind::Pawn.value());
        let occupied = self.occupied() & !(mv.from().bitboard() | mv.victim_square().bitboard());
        (taken + promoted, mv.promotion().unwrap_or(self.mover(mv).kind()), occupied)
    }

    /// Whether the exchange wins `threshold` or more. For speed this ignores pins, and promotions after the first move.
    #[inline(always)]
    pub(crate) fn see(&self, mv: Move, Material(threshold): Material) -> bool {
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
    fn discovered_checks_en_passant_and_the_choice_of_man_count() {
        assert_eq!(value("4k3/8/2p5/8/8/4N3/8/4R1K1 w - -", "e3d5"), 0);
        assert_eq!(value("4k3/8/8/8/3p4/8/4P3/6K1 w - -", "e2e4"), -100);
        // The bishop would let the one behind it through, so the rook takes.
        assert_eq!(value("3r3k/8/8/8/8/1b6/B7/3R2K1 w - -", "d1d5"), -500);
    }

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
                    assert!(position.see(mv, Material(exact)), "{position} {mv:?}");
                    assert!(!position.see(mv, Material(exact + 1)), "{position} {mv:?}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 10_000, "{compared}");
    }
}
