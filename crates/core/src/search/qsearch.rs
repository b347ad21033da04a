//! Quiescence search: past the horizon, captures are played out until the position is quiet enough to evaluate.

use super::move_picker::MovePicker;
use super::node::{Call, NodeType};
use super::parameters::qsearch as tuning;
use super::tt::TtEntry;
use super::worker::{Searched, Worker};
use crate::PieceKind::Pawn;
use crate::board::see::Material;
use crate::board::threats::Checks;
use crate::depth::Ply;
use crate::simd::Simd;
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, Move};

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(super) fn qsearch<K: NodeType>(&mut self, ply: Ply, window: Window) -> Searched {
        self.qsearch_at::<K>(ply, Depth::HORIZON, window)
    }

    /// `depth` counts down from the horizon.
    #[inline(always)]
    fn qsearch_at<K: NodeType>(&mut self, ply: Ply, depth: Depth, window: Window) -> Searched {
        self.simd.run(
            #[inline(always)]
            move || self.qsearch_node::<K>(ply, depth, window),
        )
    }

    #[inline(always)]
    fn qsearch_node<K: NodeType>(&mut self, ply: Ply, depth: Depth, mut window: Window) -> Searched {
        if let Some(score) = self.settled_by_rule::<K>(ply, &mut window) {
            return Ok(score);
        }
        let eval = self.evaluate(ply).map(|evaluation| evaluation.score);
        let key = self.position(ply).key();
        let entry = self.tt.probe(key, ply);
        if let Some(score) = self.tt_cutoff::<K>(&Call::new(ply, depth, window, false), entry) {
            return Ok(score);
        }
        // The side to move may stand on its evaluation, unless it must answer a check.
        let standing = eval.map_or(ply.mated(), |eval| Self::estimate(eval, entry));
        if standing >= window.beta {
            return Ok(standing.tempered(window.beta));
        }
        window.alpha = window.alpha.max(standing);

        let (mv, score) = self.search_captures::<K>(ply, depth, window, entry.and_then(|entry| entry.mv), standing)?;
        let (score, bound) =
            if score >= window.beta { (score.tempered(window.beta), Bound::Lower) } else { (score, Bound::Upper) };
        let tt_pv = entry.is_some_and(|entry| entry.tt_pv);
        self.tt.store(key, ply, TtEntry { mv, score, bound, depth: Depth::HORIZON, tt_pv });
        Ok(score)
    }

    /// The best capture or answer to a check, if one raises alpha, and the best score.
    #[inline(always)]
    fn search_captures<K: NodeType>(
        &mut self,
        ply: Ply,
        depth: Depth,
        mut window: Window,
        tt_move: Option<Move>,
        standing: Value,
    ) -> Searched<(Option<Move>, Value)> {
        let in_check = self.position(ply).in_check();
        let mut picker = if in_check {
            MovePicker::all(self.simd, tt_move, None)
        } else {
            MovePicker::noisy(self.simd, tt_move, Material(tuning::see_threshold()))
        };
        let (mut best_move, mut best_score, mut moves) = (None, standing, 0);
        loop {
            let mut next = picker.next_noisy(self.position(ply), self.history);
            // One answer that avoids mate is enough of the quiet ones.
            if next.is_none() && in_check && best_score.is_loss() {
                let (threats, keys) = self.threats(ply);
                next = picker.next(self.position(ply), self.history, &keys, &threats, None);
            }
            let Some(mv) = next else { break };
            moves += 1;
            if !in_check && let Some(ceiling) = self.prune_capture(ply, depth, mv, moves, standing, window.alpha) {
                best_score = best_score.max(ceiling);
                continue;
            }
            self.prefetch(ply, mv);
            self.make(ply, Some(mv))?;
            let score = -self.qsearch_at::<K>(ply.next(), depth.minus(1), window.flipped())?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (best_move, window.alpha) = (Some(mv), score);
                if K::PV {
                    self.update_pv(ply, mv);
                }
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok((best_move, best_score))
    }

    /// Skips a capture that comes late in the order, or wins too little for what is needed, and says what it could at
    /// best have scored. Recaptures and checks are tried, until the line is so long that only recaptures are.
    #[inline(always)]
    fn prune_capture(
        &self,
        ply: Ply,
        depth: Depth,
        mv: Move,
        number: i32,
        standing: Value,
        alpha: Value,
    ) -> Option<Value> {
        let position = self.position(ply);
        let recaptures = self.frame(ply.back(1)).mv.is_some_and(|last| last.to() == mv.to());
        let ceiling = standing + Margin(tuning::futility_margin());
        let taken = position.victim(mv).map_or(0, |victim| victim.kind().value());
        let most = standing + Margin::of_material(Material(taken)) + Margin(tuning::delta_margin());
        if depth.0 <= tuning::ONLY_RECAPTURES {
            return (!recaptures || number > tuning::max_moves()).then_some(standing);
        }
        let skipped = if recaptures || mv.promotion().is_some() {
            None
        } else if number > tuning::max_moves() {
            Some(standing)
        } else if most <= alpha && position.pieces(!position.side_to_move(), Pawn).has_several() {
            // Taking the last pawn may draw, whatever the material says.
            Some(most)
        } else {
            (ceiling <= alpha && !position.see(mv, Material(1))).then_some(ceiling)
        };
        skipped.filter(|_| !Checks::by_side_to_move(position).include(position, mv))
    }
}
