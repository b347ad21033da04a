//! What a node can tell without searching: from the rules, the table and the evaluation.

use crate::search::depth::Ply;
use crate::search::evaluating::Evaluation;
use crate::search::history::Context;
use crate::search::node::{Call, Kind, Node, Window};
use crate::search::parameters::table as tuning;
use crate::search::table::Entry;
use crate::search::threats::Threats;
use crate::search::worker::Worker;
use crate::search::{Bound, Depth};
use crate::simd::Simd;
use crate::{Move, Score};

/// From here on the fifty-move rule is near enough to change scores, and the table does not know the clock.
const TRUSTED_HALFMOVES: i32 = 90;

impl<S: Simd> Worker<'_, S> {
    /// Ends a line at a draw, at the greatest ply, or where no mate could be short enough to matter.
    #[inline(always)]
    pub(in crate::search) fn settled_by_rule<K: Kind>(&mut self, ply: Ply, window: &mut Window) -> Option<Score> {
        if K::PV {
            self.begin_variation(ply);
        }
        if K::ROOT {
            return None;
        }
        if self.is_draw(ply) || ply >= Ply::MAX {
            return Some(self.draw_score(ply));
        }
        if !K::PV && self.draw_score(ply) >= window.beta && self.can_repeat(ply) {
            return Some(self.draw_score(ply));
        }
        mate_distance_pruning(ply, window)
    }

    #[inline(always)]
    pub(in crate::search) fn probe(&self, call: &Call) -> Option<Entry> {
        // The entry is about the position with all its moves.
        if call.excluded.is_some() { None } else { self.table.probe(self.position(call.ply).key(), call.ply) }
    }

    /// An earlier search that was deep enough answers the question. A principal variation is always searched, so that
    /// its line is whole.
    #[inline(always)]
    pub(in crate::search) fn table_cutoff<K: Kind>(&self, call: &Call, entry: Option<Entry>) -> Option<Entry> {
        let (entry, clock) = (entry?, i32::from(self.position(call.ply).halfmove_clock()));
        let answers = !K::PV
            && entry.depth >= call.depth.plus(tuning::cutoff_extra_depth())
            && entry.bound.decides(entry.score, call.window.beta)
            && clock < TRUSTED_HALFMOVES
            && !(entry.score.is_decisive() && entry.score.decisive_plies() - call.ply.count() + clock > 100);
        answers.then_some(entry)
    }

    /// Gathers what is known, and compares the evaluation with earlier ones on the line.
    #[inline(always)]
    pub(in crate::search) fn assess<K: Kind>(
        &mut self,
        call: &Call,
        entry: Option<Entry>,
        evaluation: Option<Evaluation>,
    ) -> Node {
        let Call { ply, depth, window, expects_cutoff, excluded } = *call;
        let in_check = evaluation.is_none();
        let Evaluation { score: eval, correction, sieges } = evaluation.unwrap_or_default();
        let stored_move = entry.and_then(|entry| entry.mv).filter(|_| depth.0 >= tuning::move_min_depth());
        let previous = self.frame(ply.back(2)).eval.or(self.frame(ply.back(4)).eval);

        self.frame_mut(ply).eval = (!in_check).then_some(eval);
        self.frame_mut(ply.next()).killer = None;
        self.frame_mut(ply.next().next()).cutoffs = 0;
        if excluded.is_none() {
            self.learn_from_eval(ply);
        }
        Node {
            ply,
            depth: depth.min(Depth::MAX),
            window,
            expects_cutoff,
            excluded,
            entry,
            table_move: if K::ROOT { Some(self.root.favourite().mv) } else { stored_move },
            was_pv: K::PV || entry.is_some_and(|entry| entry.was_pv),
            in_check,
            eval,
            estimate: Self::estimate(eval, entry),
            correction,
            sieges,
            improving: !in_check && previous.is_none_or(|previous| eval > previous),
        }
    }

    /// The evaluation, moved to the table's score if that is known to be nearer the truth.
    #[inline(always)]
    pub(in crate::search) fn estimate(eval: Score, entry: Option<Entry>) -> Score {
        match entry {
            Some(entry) if !entry.score.is_decisive() && entry.bound.decides(entry.score, eval) => entry.score,
            _ => eval,
        }
    }

    /// Finds what the moves are ordered by.
    #[inline(always)]
    pub(in crate::search) fn survey(&mut self, ply: Ply) -> (Threats, Context) {
        let threats = Threats::against_side_to_move(self.position(ply));
        self.frame_mut(ply).attacked = threats.all;
        (threats, self.context(ply))
    }

    #[inline(always)]
    pub(in crate::search) fn history_of(&self, ply: Ply, context: &Context, mv: Move) -> i32 {
        let position = self.position(ply);
        if mv.is_quiet() {
            self.history.of_quiet(context, position.mover(mv), mv)
        } else {
            self.history.of_noisy(position, mv)
        }
    }

    #[inline(always)]
    pub(in crate::search) fn score_without_moves(&self, node: &Node) -> Score {
        match node.excluded {
            Some(_) => node.window.alpha,
            None if node.in_check => node.ply.mated(),
            None => self.draw_score(node.ply),
        }
    }

    #[inline(always)]
    pub(in crate::search) fn store(&self, node: &Node, depth: Depth, mv: Option<Move>, score: Score, bound: Bound) {
        let entry = Entry { mv, score, bound, depth, was_pv: node.was_pv };
        self.table.store(self.position(node.ply).key(), node.ply, entry);
    }
}

/// Nothing here is worse than being mated now, or better than mating next move.
#[inline(always)]
fn mate_distance_pruning(ply: Ply, window: &mut Window) -> Option<Score> {
    window.alpha = window.alpha.max(ply.mated());
    window.beta = window.beta.min(-ply.next().mated());
    (window.alpha >= window.beta).then_some(window.alpha)
}
