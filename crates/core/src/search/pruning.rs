//! Forward pruning of whole nodes, which is never done in check or on a principal variation.

use super::node::{Call, Node, NonPvNode};
use super::parameters::{decided, null_move, reverse_futility};
use super::worker::{Searched, Worker};
use crate::simd::Simd;
use crate::value::{Margin, Value};

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Searched<Option<Value>> {
        // An evaluation says nothing about how near a mate is.
        if node.window.beta.is_decisive() || node.is_mate_in_the_air(self.position(node.ply)) {
            return Ok(None);
        }
        if let Some(score) = reverse_futility(node) {
            return Ok(Some(score));
        }
        self.null_move(node)
    }

    /// If passing still reaches beta in a shallower search, some move will. That fails in zugzwang, so a side with only
    /// pawns never passes, and deep cutoffs are verified.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Searched<Option<Value>> {
        let (ply, beta, position) = (node.ply, node.window.beta, self.position(node.ply));
        if node.depth.0 < null_move::min_depth()
            || node.estimate < beta
            || node.eval.0 - beta.0 < null_move::least_surplus() - null_move::slack_per_ply() * node.depth.0
            || node.is_losing()
            || !node.cut_node
            || self.frame(ply.back(1)).mv.is_none()
            || ply.count() < self.first_null_ply
            || !position.has_pieces(position.side_to_move())
        {
            return Ok(None);
        }
        let surplus = ((node.estimate.0 - beta.0) / null_move::surplus_per_ply()).min(null_move::max_surplus_plies());
        let depth = node.depth.minus(null_move::base_reduction() + node.depth.0 / null_move::depth_divisor() + surplus);
        self.make(ply, None)?;
        let score = -self.search::<NonPvNode>(Call::new(ply.next(), depth, node.window.flipped(), false))?;
        if score < beta {
            return Ok(None);
        }
        if node.depth.0 >= null_move::VERIFY_DEPTH && self.first_null_ply == 0 {
            self.first_null_ply = ply.count() + 1 + depth.0.max(0) * 3 / 4;
            let verified = self.search::<NonPvNode>(Call::new(ply, depth, node.window, false));
            self.first_null_ply = 0;
            if verified? < beta {
                return Ok(None);
            }
        }
        // A mate after a pass is no proof of one.
        Ok(Some(if score.is_win() { beta } else { score }))
    }
}

/// So far above beta that the few plies left will not bring it down.
#[inline(always)]
fn reverse_futility(node: &Node) -> Option<Value> {
    let margin = reverse_futility::base()
        + (reverse_futility::per_ply() + reverse_futility::per_ply_squared() * node.depth.0) * node.depth.0
        + node.eval.0.abs().min(reverse_futility::LARGEST_EVAL) / reverse_futility::eval_divisor()
        - reverse_futility::improving() * i32::from(node.improving);
    // What was once on a principal variation has a score near the window more often than its evaluation says.
    let margin = if node.tt_pv { margin * 3 / 2 + reverse_futility::tt_pv() } else { margin };
    let max_depth =
        if node.is_losing() { decided::reverse_futility_max_depth() } else { reverse_futility::max_depth() };
    let safe = node.depth.0 <= max_depth
        && node.estimate - Margin(margin.max(reverse_futility::least_margin())) >= node.window.beta;
    safe.then_some(node.estimate.tempered(node.window.beta))
}
