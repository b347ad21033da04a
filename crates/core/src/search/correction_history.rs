//! Correction history: how far searches have differed from the static evaluation in similar positions.

use bytemuck::{Pod, Zeroable};

use super::history::{Gravity, PieceTo};
use super::node::{Node, Tally};
use super::parameters::correction as tuning;
use super::worker::Worker;
use crate::board::zobrist::StructureKeys;
use crate::simd::{Simd, prefetch};
use crate::value::Margin;
use crate::{Bound, Depth, Move, Position};

const SLOTS: usize = 1 << 14;

type Record = Gravity<{ tuning::LIMIT }>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CorrectionHistory {
    /// By part of the position, its hash, and the side to move.
    structure: [[[Record; 2]; SLOTS]; StructureKeys::COUNT],
    /// By the last two moves.
    continuation: [[Record; PieceTo::COUNT]; PieceTo::COUNT],
}

#[inline(always)]
fn slot(position: &Position, part: usize) -> usize {
    usize::from(position.structure().part(part)) % SLOTS
}

impl CorrectionHistory {
    /// Starts loading what [`Self::get`] will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position, [before_last, last]: [PieceTo; 2]) {
        prefetch(&self.continuation[before_last.index()][last.index()]);
        for part in 0..StructureKeys::COUNT {
            prefetch(&self.structure[part][slot(position, part)]);
        }
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub(super) fn get(&self, position: &Position, [before_last, last]: [PieceTo; 2]) -> Margin {
        let mut sum = tuning::continuation_weight() * self.continuation[before_last.index()][last.index()].get();
        for (part, weight) in tuning::STRUCTURE_WEIGHTS.into_iter().enumerate() {
            sum += weight * self.structure[part][slot(position, part)][position.side_to_move().index()].get();
        }
        Margin(sum / tuning::WEIGHT_UNIT)
    }

    /// Learns that a search found the position `error` better than its corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        position: &Position,
        [before_last, last]: [PieceTo; 2],
        depth: Depth,
        error: Margin,
    ) {
        let bonus = (error.0 * depth.0 / tuning::depth_divisor()).clamp(-tuning::max_bonus(), tuning::max_bonus());
        for part in 0..StructureKeys::COUNT {
            self.structure[part][slot(position, part)][position.side_to_move().index()].add(bonus);
        }
        if before_last != PieceTo::NONE && last != PieceTo::NONE {
            self.continuation[before_last.index()][last.index()].add(bonus);
        }
    }
}

impl<S: Simd> Worker<'_, S> {
    /// Where a quiet search contradicts the evaluation, similar positions are probably misjudged too.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node, tally: &Tally, bound: Bound) {
        if !node.in_check && tally.best_move.is_none_or(Move::is_quiet) && bound.decides(tally.best_score, node.eval) {
            let (position, moves) = (&self.positions[node.ply.index()], self.last_two_moves(node.ply));
            self.corrections.learn(position, moves, node.depth, tally.best_score - node.eval);
        }
    }
}
