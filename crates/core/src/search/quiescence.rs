//! Quiescence search: past the horizon, captures are played out until the position is quiet enough to evaluate.

use super::depth::Ply;
use super::node::{Kind, Window};
use super::parameters::quiescence as tuning;
use super::picker::Picker;
use super::table::Entry;
use super::threats::{Threats, checks_directly};
use super::worker::{Searched, Worker};
use super::{Bound, Depth};
use crate::score::Margin;
use crate::simd::Simd;
use crate::{Move, Score};

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(super) fn quiescence<K: Kind>(&mut self, ply: Ply, window: Window) -> Searched {
        self.simd.run(
            #[inline(always)]
            move || self.quiescence_node::<K>(ply, window),
        )
    }

    #[inline(always)]
    fn quiescence_node<K: Kind>(&mut self, ply: Ply, mut window: Window) -> Searched {
        if let Some(score) = self.settled_by_rule::<K>(ply, &mut window) {
            return Ok(score);
        }
        // The side to move may stand on its evaluation, unless it must answer a check.
        let eval = self.evaluate(ply).map(|evaluation| evaluation.score);
        if let Some(eval) = eval.filter(|&eval| eval >= window.beta) {
            return Ok(eval.tempered(window.beta));
        }
        let key = self.position(ply).key();
        let entry = self.table.probe(key, ply);
        if let Some(entry) = entry
            && !K::PV
            && entry.bound.decides(entry.score, window.beta)
        {
            return Ok(entry.score);
        }
        let standing = eval.map_or(ply.mated(), |eval| Self::estimate(eval, entry));
        if standing >= window.beta {
            return Ok(standing);
        }
        window.alpha = window.alpha.max(standing);

        let (mv, score) = self.search_captures::<K>(ply, window, entry.and_then(|entry| entry.mv), standing)?;
        let (score, bound) =
            if score >= window.beta { (score.tempered(window.beta), Bound::Lower) } else { (score, Bound::Upper) };
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        self.table.store(key, ply, Entry { mv, score, bound, depth: Depth::HORIZON, was_pv });
        Ok(score)
    }

    /// The best capture or answer to a check, if one raises alpha, and the best score.
    #[inline(always)]
    fn search_captures<K: Kind>(
        &mut self,
        ply: Ply,
        mut window: Window,
        table_move: Option<Move>,
        standing: Score,
    ) -> Searched<(Option<Move>, Score)> {
        let in_check = self.position(ply).in_check();
        let mut picker = if in_check {
            Picker::all(self.simd, table_move, None)
        } else {
            Picker::noisy(self.simd, table_move, tuning::LEAST_EXCHANGE)
        };
        let (mut best_move, mut best_score, mut moves) = (None, standing, 0);
        loop {
            let position = self.position(ply);
            // One answer that avoids mate is enough of the quiet ones.
            let next = if best_score.is_loss() {
                picker.next(position, self.history, &self.context(ply), &Threats::default())
            } else {
                picker.next_noisy(position, self.history)
            };
            let Some(mv) = next else { break };
            moves += 1;
            self.prefetch(ply, mv);
            if !in_check && self.is_pointless_capture(ply, mv, moves, standing, window.alpha) {
                continue;
            }
            self.make(ply, Some(mv))?;
            let score = -self.quiescence::<K>(ply.next(), window.flipped())?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (best_move, window.alpha) = (Some(mv), score);
                if K::PV {
                    self.extend_variation(ply, mv);
                }
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok((best_move, best_score))
    }

    /// A capture that comes late in the order, or wins nothing where much is needed. Recaptures and checks are tried.
    #[inline(always)]
    fn is_pointless_capture(&self, ply: Ply, mv: Move, number: i32, standing: Score, alpha: Score) -> bool {
        let position = self.position(ply);
        let recaptures = self.frame(ply.back(1)).mv.is_some_and(|last| last.to() == mv.to());
        let far_behind = standing + Margin(tuning::FUTILITY_MARGIN) <= alpha;
        !recaptures
            && mv.promotion().is_none()
            && (number > tuning::MAX_MOVES || (far_behind && !position.exchange_reaches(mv, 1)))
            && !checks_directly(position, mv)
    }
}
