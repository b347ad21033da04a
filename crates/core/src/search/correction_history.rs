//! Correction history: how far searches have differed from the static evaluation in similar positions.

use bytemuck::{Pod, Zeroable};

use super::history::{Gravity, PieceTo};
use super::node::{Node, Tally};
use super::parameters::correction as tuning;
use super::worker::Worker;
use crate::board::zobrist::StructureKeys;
use crate::depth::Ply;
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
    /// By each part of a [`Trail`], and its last move.
    moves: [[Record; PieceTo::COUNT]; Trail::ROWS],
}

/// The man that a move took, or else the square that it left.
#[derive(Clone, Copy)]
pub(super) struct Origin(u8);

impl Origin {
    pub(super) const NONE: Self = Self(0);
    const COUNT: usize = 64 + 12;

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> Self {
        Self(position.victim(mv).map_or(mv.from().index(), |victim| 64 + victim.index()) as u8)
    }
}

/// How a position was reached.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    last: PieceTo,
    /// For the moves two and four plies back, and for the origin of the last one.
    rows: [usize; 3],
}

impl Trail {
    const ROWS: usize = 2 * PieceTo::COUNT_OF_A_SIDE + Origin::COUNT;
}

#[inline(always)]
fn slot(position: &Position, part: usize) -> usize {
    usize::from(position.structure().part(part)) % SLOTS
}

impl CorrectionHistory {
    /// Starts loading what [`Self::get`] will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position, trail: Trail) {
        for row in trail.rows {
            prefetch(&self.moves[row][trail.last.index()]);
        }
        for part in 0..StructureKeys::COUNT {
            prefetch(&self.structure[part][slot(position, part)]);
        }
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub(super) fn get(&self, position: &Position, trail: Trail) -> Margin {
        let weights = [tuning::reply_weight(), tuning::distant_weight(), tuning::origin_weight()];
        let mut sum = 0;
        for (row, weight) in trail.rows.into_iter().zip(weights) {
            sum += weight * self.moves[row][trail.last.index()].get();
        }
        for (part, weight) in tuning::STRUCTURE_WEIGHTS.into_iter().enumerate() {
            sum += weight * self.structure[part][slot(position, part)][position.side_to_move().index()].get();
        }
        Margin(sum / tuning::WEIGHT_UNIT)
    }

    /// Learns that a search found the position `error` better than its corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position, trail: Trail, depth: Depth, error: Margin) {
        let bonus = (error.0 * depth.0 / tuning::depth_divisor()).clamp(-tuning::max_bonus(), tuning::max_bonus());
        for part in 0..StructureKeys::COUNT {
            self.structure[part][slot(position, part)][position.side_to_move().index()].add(bonus);
        }
        if trail.last != PieceTo::NONE {
            for row in trail.rows {
                self.moves[row][trail.last.index()].add(bonus);
            }
        }
    }
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(super) fn trail(&self, ply: Ply) -> Trail {
        let [last, second, fourth] = [1, 2, 4].map(|plies| self.frame(ply.back(plies)));
        let rows = [
            second.piece_to.index_in_side(),
            PieceTo::COUNT_OF_A_SIDE + fourth.piece_to.index_in_side(),
            2 * PieceTo::COUNT_OF_A_SIDE + usize::from(last.origin.0),
        ];
        Trail { last: last.piece_to, rows }
    }

    /// Where a quiet search contradicts the evaluation, similar positions are probably misjudged too.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node, tally: &Tally, bound: Bound) {
        if !node.in_check && tally.best_move.is_none_or(Move::is_quiet) && bound.decides(tally.best_score, node.eval) {
            let (position, trail) = (&self.positions[node.ply.index()], self.trail(node.ply));
            self.corrections.learn(position, trail, node.depth, tally.best_score - node.eval);
        }
    }
}
