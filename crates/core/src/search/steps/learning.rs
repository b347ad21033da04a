//! What a node teaches the history tables.

use crate::score::Margin;
use crate::search::depth::Ply;
use crate::search::history::Context;
use crate::search::node::{Call, Node, Tally};
use crate::search::parameters::history as tuning;
use crate::search::table::Entry;
use crate::search::worker::Worker;
use crate::search::{Bound, Depth};
use crate::simd::Simd;
use crate::{Move, Score};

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
        let Some(best) = tally.best_move else { return self.credit_last_move(node, tally.best_score) };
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

    /// An expected fail-low is credited by the parent's cutoff, so only a surprise is credited here.
    #[inline(always)]
    fn credit_last_move(&mut self, node: &Node, best_score: Score) {
        let parent = node.ply.back(1);
        let is_worse_than_it_looked = !node.in_check && best_score < node.eval - Margin(tuning::gain_margin());
        let sixteenths = tuning::surprise_sixteenths() * i32::from(node.expects_cutoff)
            + tuning::gain_sixteenths() * i32::from(is_worse_than_it_looked);
        if let Some(mv) = self.frame(parent).mv
            && mv.is_quiet()
            && sixteenths > 0
            && node.excluded.is_none()
        {
            let (context, piece) = (self.context(parent), self.position(parent).mover(mv));
            self.history.credit_quiet(&context, piece, mv, bonus(node.depth) * sixteenths / 16);
        }
    }

    /// A quiet move would have cut off again, had the table not spared it the search.
    #[inline(always)]
    pub(in crate::search) fn learn_from_table_cutoff(&mut self, call: &Call, entry: Entry) {
        if let Some(mv) = entry.mv
            && entry.score >= call.window.beta
            && mv.is_quiet()
            && self.position(call.ply).is_legal(mv)
        {
            let ((_, context), piece) = (self.survey(call.ply), self.position(call.ply).mover(mv));
            let bonus = (tuning::table_bonus_per_ply() * call.depth.0).min(tuning::max_table_bonus());
            self.history.credit_quiet(&context, piece, mv, bonus);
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
        if !node.in_check && tally.best_move.is_none_or(Move::is_quiet) && bound.decides(tally.best_score, node.eval) {
            let (position, moves) = (&self.positions[node.ply.index()], self.last_two_moves(node.ply));
            self.corrections.learn(position, moves, node.depth, tally.best_score.0 - node.eval.0);
        }
    }
}
