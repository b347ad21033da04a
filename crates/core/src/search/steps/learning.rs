//! What a node teaches the history tables.

use crate::search::depth::Ply;
use crate::search::history::Context;
use crate::search::node::{Node, Tally};
use crate::search::parameters::history as tuning;
use crate::search::worker::Worker;
use crate::search::{Bound, Depth};
use crate::simd::Simd;

#[inline(always)]
fn bonus(depth: Depth) -> i32 {
    (tuning::bonus_base() + tuning::bonus_per_ply() * depth.0).min(tuning::max_bonus())
}

#[inline(always)]
fn malus(depth: Depth) -> i32 {
    -(tuning::malus_base() + tuning::malus_per_ply() * depth.0).min(tuning::max_malus())
}

impl<S: Simd> Worker<'_, S> {
    /// Credits the best move and blames those that were tried in vain. With no best move, the opponent's last one was good.
    #[inline(always)]
    pub(in crate::search) fn learn_from_moves(&mut self, node: &Node, context: &Context, tally: &Tally, bound: Bound) {
        let Some(best) = tally.best_move else { return self.credit_last_move(node) };
        if bound == Bound::Lower {
            let frame = self.frame_mut(node.ply);
            frame.cutoffs = frame.cutoffs.saturating_add(1);
            if best.is_quiet() {
                frame.killer = Some(best);
            }
        }
        let position = &self.positions[node.ply.index()];
        if best.is_quiet() {
            self.history.credit_quiet(context, position.mover(best), best, bonus(node.depth));
        } else {
            self.history.credit_noisy(position, best, bonus(node.depth));
        }
        for &mv in &tally.failures {
            if !mv.is_quiet() {
                self.history.credit_noisy(position, mv, malus(node.depth));
            } else if best.is_quiet() {
                self.history.credit_quiet(context, position.mover(mv), mv, malus(node.depth));
            }
        }
    }

    /// Only a surprise is credited here: an expected fail-low is credited by the parent's cutoff.
    #[inline(always)]
    fn credit_last_move(&mut self, node: &Node) {
        let parent = node.ply.back(1);
        if let Some(mv) = self.frame(parent).mv
            && mv.is_quiet()
            && node.expects_cutoff
            && node.excluded.is_none()
        {
            let (context, piece) = (self.context(parent), self.position(parent).mover(mv));
            self.history.credit_quiet(&context, piece, mv, bonus(node.depth) / 2);
        }
    }

    /// A reduced quiet move looked good: remember whether the full search agreed.
    #[inline(always)]
    pub(super) fn learn_from_second_look(&mut self, ply: Ply, depth: Depth, confirmed: bool) {
        let (context, arrival) = (self.context(ply), self.frame(ply).arrival);
        self.history.credit_continuations(&context, arrival, if confirmed { bonus(depth) } else { malus(depth) });
    }

    /// A quiet move that improved the static evaluation is worth trying earlier elsewhere.
    #[inline(always)]
    pub(super) fn learn_from_eval(&mut self, ply: Ply) {
        let parent = *self.frame(ply.back(1));
        if let (Some(mv), Some(before), Some(after)) = (parent.mv, parent.eval, self.frame(ply).eval)
            && mv.is_quiet()
        {
            let gain = -(after.0 + before.0) * tuning::per_centipawn_gained();
            let bonus = gain.clamp(-tuning::max_eval_bonus(), tuning::max_eval_bonus());
            self.history.credit_squares(!self.position(ply).side_to_move(), parent.attacked, mv, bonus);
        }
    }

    /// Where a quiet search contradicts the evaluation, similar positions are probably misjudged too.
    #[inline(always)]
    pub(in crate::search) fn learn_correction(&mut self, node: &Node, tally: &Tally, bound: Bound) {
        if !node.in_check
            && tally.best_move.is_none_or(crate::Move::is_quiet)
            && bound.decides(tally.best_score, node.eval)
        {
            let (position, moves) = (&self.positions[node.ply.index()], self.last_two_moves(node.ply));
            self.corrections.learn(position, moves, node.depth, tally.best_score.0 - node.eval.0);
        }
    }
}
