//! The static evaluation as the search sees it: cached, corrected, and faded towards the fifty-move rule.

use super::depth::Ply;
use super::parameters::correction;
use super::worker::Worker;
use crate::Score;
use crate::evaluation::{Opinion, Siege, is_by_rule};
use crate::simd::Simd;

/// A static evaluation, and how much of it is owed to correction history.
#[derive(Clone, Copy, Default)]
pub(super) struct Evaluation {
    pub(super) score: Score,
    pub(super) correction: i32,
    pub(super) sieges: [Siege; 2],
}

impl<S: Simd> Worker<'_, S> {
    /// The network's opinion of the position.
    #[inline(always)]
    pub(super) fn opinion(&mut self, ply: Ply) -> Opinion {
        let key = self.position(ply).key();
        if let Some(eval) = self.evals.get(key) {
            return eval;
        }
        let eval = self.simd.run(
            #[inline(always)]
            || {
                let line = &self.positions[..=ply.index()];
                self.accumulators.evaluate(self.simd, self.network, line)
            },
        );
        self.evals.put(key, eval);
        eval
    }

    /// The network's opinion with its correction, faded as the fifty-move rule nears. A position in check has none.
    ///
    /// Nodes ask for this before they probe the table: it takes about as long as their bucket takes to arrive.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, ply: Ply) -> Option<Evaluation> {
        if self.position(ply).in_check() {
            return None;
        }
        let Opinion { score: raw_eval, sieges } = self.opinion(ply);
        // A rule measures progress in small steps, which either adjustment would drown.
        if is_by_rule(self.position(ply), raw_eval) {
            return Some(Evaluation { score: raw_eval, correction: 0, sieges });
        }
        let raw_eval = self.job.trade_down.map_or(raw_eval, |habit| habit.adjust(raw_eval, self.position(ply)));
        let correction = self.corrections.get(self.position(ply), self.last_two_moves(ply));
        let left = correction::fade_plies() - i32::from(self.position(ply).halfmove_clock().min(100));
        let score = Score::from_centipawns(raw_eval.0 * left / correction::fade_plies() + correction);
        Some(Evaluation { score, correction, sieges })
    }
}
