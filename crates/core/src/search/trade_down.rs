//! `TradeDown`: the side that is ahead in material seeks exchanges of pieces, and the other avoids them.

use crate::PieceKind::{Knight, Pawn};
use crate::score::Margin;
use crate::{Color, Position, Score};

/// With a full lead, exchanging a pair of pieces is worth this part of the value of one.
const PERCENT_OF_PIECE: i32 = 25;
/// A smaller lead counts in proportion, and a larger one no more.
const FULL_LEAD: i32 = Knight.value();

/// Each side's pieces at the root. Only later exchanges count, so that the score stays close to the true one.
#[derive(Clone, Copy)]
pub(super) struct TradeDown([i32; 2]);

impl TradeDown {
    pub(super) fn from_root(root: &Position) -> Self {
        Self(Color::ALL.map(|side| root.piece_material(side)))
    }

    #[inline(always)]
    pub(super) fn adjust(self, eval: Score, position: &Position) -> Score {
        eval + Margin(self.bonus(position))
    }

    /// The centipawns that the side to move has gained by exchanges.
    #[inline(always)]
    fn bonus(self, position: &Position) -> i32 {
        let us = position.side_to_move();
        let (ours, theirs) = (position.piece_material(us), position.piece_material(!us));
        let pawns = position.pieces(us, Pawn).len() as i32 - position.pieces(!us, Pawn).len() as i32;
        let lead = (ours - theirs + pawns * Pawn.value()).clamp(-FULL_LEAD, FULL_LEAD);
        let exchanged = (self.0[us.index()] - ours).min(self.0[(!us).index()] - theirs).max(0);
        exchanged * lead * PERCENT_OF_PIECE / (100 * FULL_LEAD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bonus(root: &str, later: &str) -> i32 {
        TradeDown::from_root(&root.parse().unwrap()).bonus(&later.parse().unwrap())
    }

    #[test]
    fn only_an_exchange_of_pieces_counts_and_only_for_the_side_ahead() {
        let knight_up = "r3k3/pp6/8/8/8/8/PP6/RN2K3 w - -";
        assert_eq!(bonus(knight_up, knight_up), 0);
        assert!(bonus(knight_up, "4k3/pp6/8/8/8/8/PP6/1N2K3 w - -") > 0);
        assert!(bonus(knight_up, "4k3/pp6/8/8/8/8/PP6/1N2K3 b - -") < 0);
        assert_eq!(bonus(knight_up, "r3k3/p7/8/8/8/8/P7/RN2K3 w - -"), 0);
        assert_eq!(bonus(knight_up, "4k3/pp6/8/8/8/8/PP6/RN2K3 w - -"), 0);
        assert_eq!(bonus("r3k3/pp6/8/8/8/8/PP6/R3K3 w - -", "4k3/pp6/8/8/8/8/PP6/4K3 w - -"), 0);
    }
}
