//! Late move reductions, and the other reductions: how deep a move is searched, with which window, and when again.

use super::logarithm::{LOG_UNIT, log};
use super::node::{Call, Candidate, Node, NodeType, NonPvNode, PvNode};
use super::parameters::{after_alpha, haste, hindsight, iir, lmr as tuning};
use super::worker::{Searched, Worker};
use crate::simd::Simd;
use crate::value::{Margin, Value, Window};
use crate::{Depth, Move, PieceKind};

/// The part of a reduction that depends only on the depth and on how late the move comes.
#[inline(always)]
fn base_reduction(depth: Depth, candidate: Candidate) -> i32 {
    let (base, slope) = if candidate.mv.is_quiet() {
        (tuning::quiet_base(), tuning::quiet_slope())
    } else {
        (tuning::noisy_base(), tuning::noisy_slope())
    };
    base + slope * log(depth.0) * log(candidate.number) / (LOG_UNIT * LOG_UNIT)
}

impl Node {
    /// Without a move from a deep enough entry the ordering is poor, and the node was not thought important before.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction<K: NodeType>(&mut self) {
        let is_stale = !K::ROOT && self.entry.is_some_and(|entry| entry.depth.plus(iir::stale_plies()) <= self.depth);
        let unprepared = (self.tt_move.is_none() || is_stale) && self.excluded.is_none() && (K::PV || self.cut_node);
        if unprepared && self.depth.0 >= iir::min_depth() {
            self.depth = self.depth.minus(1);
        }
    }

    /// Once a move is known to be good enough, the rest are unlikely to be better.
    #[inline(always)]
    pub(super) fn raise_alpha<K: NodeType>(&mut self, score: Value) {
        self.window.alpha = score;
        let depths = after_alpha::min_depth()..=after_alpha::max_depth();
        if !K::ROOT && !score.is_decisive() && depths.contains(&self.depth.0) {
            self.depth = self.depth.minus(1);
        }
    }
}

impl<S: Simd> Worker<'_, S> {
    /// Revises the reduction of the move that led here, now that its evaluation is known.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &mut Node) {
        let parent = self.frame(node.ply.back(1));
        let Some(before) = parent.eval else { return };
        let lost_by_move = node.eval.0 + before.0;
        if parent.reduction >= hindsight::regretted_reduction() && lost_by_move < 0 {
            node.depth = node.depth.plus(1);
        } else if parent.reduction >= hindsight::confirmed_reduction()
            && node.depth.0 >= 2
            && lost_by_move > hindsight::confirming_margin()
        {
            node.depth = node.depth.minus(1);
        }
    }

    /// The first move gets the whole window. The others need only be shown worse, late ones at less depth; one that is
    /// not is searched again in full.
    #[inline(always)]
    pub(super) fn search_move<K: NodeType>(
        &mut self,
        node: &Node,
        candidate: Candidate,
        extension: i32,
        best_score: Value,
    ) -> Searched {
        self.make(node.ply, Some(candidate.mv))?;
        let (child, alpha, first) = (node.ply.next(), node.window.alpha, candidate.number == 1);
        let mut depth = node.depth.plus(extension + self.check_extension(node, candidate.mv) - 1);
        let scout = Window::reaching(-alpha);
        let mut score = Value::INFINITE;

        if !first && node.depth.0 >= tuning::min_depth() {
            let least = -tuning::max_extension() * i32::from(self.may_extend(node));
            let plies = self.reduction::<K>(node, candidate).clamp(least, depth.0 - 1);
            let reduced = depth.minus(plies);
            debug_assert!(reduced > Depth::HORIZON);
            self.frame_mut(node.ply).reduction = plies;
            score = -self.search::<NonPvNode>(Call::new(child, reduced, scout, true))?;
            self.frame_mut(node.ply).reduction = 0;
            if plies < 0 {
                depth = reduced;
            } else if score > alpha && plies > 0 {
                let deeper = score > best_score + Margin(tuning::deeper_margin() + 2 * depth.0);
                let shallower = score < best_score + Margin(tuning::shallower_margin());
                depth = depth.plus(i32::from(deeper) - i32::from(shallower));
                if depth > reduced {
                    score = -self.search::<NonPvNode>(Call::new(child, depth, scout, !node.cut_node))?;
                }
                if candidate.mv.is_quiet() {
                    self.update_history_on_re_search(node.ply, depth, score > alpha);
                }
            }
        } else if !(first && K::PV) {
            score = -self.search::<NonPvNode>(Call::new(child, depth, scout, !node.cut_node))?;
        }
        if K::PV && score > alpha {
            // A mate that the scout saw through the table needs the plies to be seen again.
            let depth = if score.is_decisive() && !first { depth.max(Depth(1)) } else { depth };
            score = -self.search::<PvNode>(Call::new(child, depth, node.window.flipped(), false))?;
        }
        Ok(score)
    }

    /// Late move reductions: the plies to take from a move that has just been made. A fine move gets a negative number.
    #[inline(always)]
    fn reduction<K: NodeType>(&mut self, node: &Node, candidate: Candidate) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let noisy_tt_move = node.tt_move.is_some_and(|mv| !mv.is_quiet());
        let for_merit = if candidate.mv.is_quiet() {
            candidate.merit / tuning::quiet_merit_divisor()
        } else {
            candidate.merit / tuning::noisy_merit_divisor()
        };
        let amount = base_reduction(node.depth, candidate)
            + when(self.job.hasty && candidate.mv.is_quiet(), haste::QUIET_REDUCTION)
            + when(!K::PV, tuning::not_pv())
            + when(node.tt_pv, tuning::tt_pv())
            + when(node.cut_node, tuning::cut_node())
            + when(!node.improving, tuning::not_improving())
            + when(self.position(node.ply.next()).in_check(), tuning::gives_check())
            + when(noisy_tt_move && candidate.mv.is_quiet(), tuning::noisy_tt_move())
            + when(self.position(node.ply).mover(candidate.mv).kind() == PieceKind::King, tuning::king_move())
            + when(node.is_winning(), tuning::winning())
            + when(node.entry.is_some_and(|entry| entry.score <= node.window.alpha), tuning::tt_fails_low())
            + when(self.frame(node.ply.next()).cutoffs > tuning::MANY_CUTOFFS, tuning::after_many_cutoffs())
            + node.correction.0.abs() * tuning::per_unit_corrected()
            + self.static_gain(node, candidate.mv).0 * tuning::per_unit_gained()
            - for_merit;
        amount / tuning::UNIT
    }

    /// How much better than usual the evaluation is after a quiet move that has just been made. The next node would
    /// evaluate its position anyway, and finds it cached.
    #[inline(always)]
    fn static_gain(&mut self, node: &Node, mv: Move) -> Margin {
        let after = if mv.is_quiet() && !node.in_check { self.evaluate(node.ply.next()) } else { None };
        let [least, most] = tuning::GAINS;
        Margin(after.map_or(0, |after| (tuning::usual_loss() - after.score.0 - node.eval.0).clamp(least, most)))
    }
}
