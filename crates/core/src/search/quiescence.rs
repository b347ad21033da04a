//! Quiescence search: past the horizon, captures are played out until the position is quiet enough to evaluate.

use super::depth::Ply;
use super::node::{Call, Kind, Window};
use super::parameters::quiescence as tuning;
use super::picker::Picker;
use super::table::Entry;
use super::threats::{Checks, Threats};
use super::worker::{Searched, Worker};
use super::{Bound, Depth};
use crate::score::Margin;
use crate::simd::Simd;
use crate::{Bitboard, Move, Score};

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(super) fn quiescence<K: Kind>(&mut self, ply: Ply, window: Window) -> Searched {
        self.quiescence_at::<K>(ply, Depth::HORIZON, window)
    }

    /// `depth` counts down from the horizon.
    #[inline(always)]
    fn quiescence_at<K: Kind>(&mut self, ply: Ply, depth: Depth, window: Window) -> Searched {
        self.simd.run(
            #[inline(always)]
            move || self.quiescence_node::<K>(ply, depth, window),
        )
    }

    #[inline(always)]
    fn quiescence_node<K: Kind>(&mut self, ply: Ply, depth: Depth, mut window: Window) -> Searched {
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
        if let Some(answer) = self.table_cutoff::<K>(&Call::new(ply, depth, window, false), entry) {
            return Ok(answer.score);
        }
        let standing = eval.map_or(ply.mated(), |eval| Self::estimate(eval, entry));
        if standing >= window.beta {
            return Ok(standing);
        }
        window.alpha = window.alpha.max(standing);

        let (mv, score) = self.search_captures::<K>(ply, depth, window, entry.and_then(|entry| entry.mv), standing)?;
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
        depth: Depth,
        mut window: Window,
        table_move: Option<Move>,
        standing: Score,
    ) -> Searched<(Option<Move>, Score)> {
        let in_check = self.position(ply).in_check();
        let mut picker = if in_check {
            self.frame_mut(ply).attacked = Bitboard::EMPTY;
            Picker::all(self.simd, table_move, None)
        } else {
            Picker::noisy(self.simd, table_move, tuning::least_exchange())
        };
        let (mut best_move, mut best_score, mut moves) = (None, standing, 0);
        loop {
            let position = self.position(ply);
            // One answer that avoids mate is enough of the quiet ones.
            let next = if in_check && best_score.is_loss() {
                picker.next(position, self.history, &self.context(ply), &Threats::default())
            } else {
                picker.next_noisy(position, self.history)
            };
            let Some(mv) = next else { break };
            moves += 1;
            if !in_check && let Some(ceiling) = self.prune_capture(ply, depth, mv, moves, standing, window.alpha) {
                best_score = best_score.max(ceiling);
                continue;
            }
            self.prefetch(ply, mv);
            self.make(ply, Some(mv))?;
            let score = -self.quiescence_at::<K>(ply.next(), depth.minus(1), window.flipped())?;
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

    /// Skips a capture that comes late in the order, or wins nothing where much is needed, and says what it could at
    /// best have scored. Recaptures and checks are tried, until the line is so long that only recaptures are.
    #[inline(always)]
    fn prune_capture(
        &self,
        ply: Ply,
        depth: Depth,
        mv: Move,
        number: i32,
        standing: Score,
        alpha: Score,
    ) -> Option<Score> {
        let position = self.position(ply);
        let recaptures = self.frame(ply.back(1)).mv.is_some_and(|last| last.to() == mv.to());
        let ceiling = standing + Margin(tuning::futility_margin());
        if depth.0 <= tuning::ONLY_RECAPTURES {
            return (!recaptures || number > tuning::max_moves()).then_some(standing);
        }
        let skipped = if recaptures || mv.promotion().is_some() {
            None
        } else if number > tuning::max_moves() {
            Some(standing)
        } else {
            (ceiling <= alpha && !position.exchange_reaches(mv, 1)).then_some(ceiling)
        };
        skipped.filter(|_| !Checks::by_side_to_move(position).include(position, mv))
    }
}
