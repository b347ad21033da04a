//! Draws by rule inside the tree, and what a draw is worth.

use super::parameters::contempt;
use super::worker::Worker;
use crate::PieceKind::Pawn;
use crate::depth::Ply;
use crate::simd::Simd;
use crate::value::Value;
use crate::{Position, attacks};

impl<S: Simd> Worker<'_, S> {
    /// A draw, less the contempt of the side to move at the root. That fades as the pieces come off.
    #[inline(always)]
    pub(super) fn draw_score(&self, ply: Ply) -> Value {
        if self.job.contempt.0 == 0 {
            return Value::DRAW;
        }
        let position = self.position(ply);
        let material = position.material(!position.by_kind(Pawn));
        let span = contempt::OPENING_MATERIAL - contempt::ENDGAME_MATERIAL;
        let dislike = self.job.contempt.0 * (material - contempt::ENDGAME_MATERIAL).clamp(0, span) / span;
        Value::estimate(if ply.index().is_multiple_of(2) { -dislike } else { dislike })
    }

    #[inline(always)]
    pub(super) fn is_draw(&self, ply: Ply) -> bool {
        let position = self.position(ply);
        position.has_insufficient_material()
            || (position.halfmove_clock() >= 100 && !position.is_checkmate())
            || self.is_repetition(ply)
    }

    /// One repetition after the root is a draw, since the same play would repeat it again. Earlier ones need two.
    #[inline(always)]
    fn is_repetition(&self, ply: Ply) -> bool {
        let key = self.position(ply).key();
        let mut seen_before = false;
        let mut distance = 4;
        while distance <= self.frame(ply).reversible_plies {
            if self.position_before(ply, distance).key() == key {
                if distance < ply.index() || seen_before {
                    return true;
                }
                seen_before = true;
            }
            distance += 2;
        }
        false
    }

    /// The position so many plies before `ply`, on the line or in the game.
    #[inline(always)]
    fn position_before(&self, ply: Ply, distance: usize) -> &Position {
        match distance.checked_sub(ply.index()) {
            Some(before_root) => &self.job.positions[self.job.positions.len() - 1 - before_root],
            None => self.position(ply.back(distance as u8)),
        }
    }

    /// Whether the side to move can return to a position after the root, and so has a draw in hand.
    #[inline(always)]
    pub(super) fn can_repeat(&self, ply: Ply) -> bool {
        let position = self.position(ply);
        let reach = self.frame(ply).reversible_plies.min(ply.index().saturating_sub(1));
        let mut distance = 3;
        while distance <= reach {
            if is_one_move_from(position, self.position(ply.back(distance as u8))) {
                return true;
            }
            distance += 2;
        }
        false
    }
}

/// Whether one quiet move of a piece turns `position` into `target`, which has the same pawns and the other side to
/// move.
#[inline(always)]
fn is_one_move_from(position: &Position, target: &Position) -> bool {
    let us = position.side_to_move();
    let changed = position.by_color(us) ^ target.by_color(us);
    if position.by_color(!us) != target.by_color(!us) || changed.len() != 2 {
        return false;
    }
    let (from, to) = ((changed & position.by_color(us)).lowest(), (changed & target.by_color(us)).lowest());
    position.piece_at(from).is_some_and(|piece| {
        attacks::of(piece, from, position.occupied()).contains(to)
            && position.key_after_step(piece, from, to) == target.key()
    })
}
