//! Correction history: how far searches have differed from the static evaluation in similar positions.

use bytemuck::{Pod, Zeroable};

use super::Depth;
use super::history::{Arrival, Gravity};
use super::parameters::correction as tuning;
use crate::Position;
use crate::board::zobrist::StructureKeys;
use crate::simd::prefetch;

const SLOTS: usize = 1 << 14;

type Record = Gravity<{ tuning::LIMIT }>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corrections {
    /// By part of the position, its hash, and the side to move.
    structure: [[[Record; 2]; SLOTS]; StructureKeys::COUNT],
    /// By the last two moves.
    continuation: [[Record; Arrival::COUNT]; Arrival::COUNT],
}

#[inline(always)]
fn slot(position: &Position, part: usize) -> usize {
    usize::from(position.structure().part(part)) % SLOTS
}

impl Corrections {
    /// Starts loading what [`Self::get`] will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position, [before_last, last]: [Arrival; 2]) {
        prefetch(&self.continuation[before_last.index()][last.index()]);
        for part in 0..StructureKeys::COUNT {
            prefetch(&self.structure[part][slot(position, part)]);
        }
    }

    /// The centipawns to add to the static evaluation.
    #[inline(always)]
    pub(super) fn get(&self, position: &Position, [before_last, last]: [Arrival; 2]) -> i32 {
        let mut sum = tuning::continuation_weight() * self.continuation[before_last.index()][last.index()].get();
        for (part, weight) in tuning::STRUCTURE_WEIGHTS.into_iter().enumerate() {
            sum += weight * self.structure[part][slot(position, part)][position.side_to_move().index()].get();
        }
        sum / tuning::WEIGHT_UNIT
    }

    /// Learns that a search found the position `error` centipawns better than its corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position, [before_last, last]: [Arrival; 2], depth: Depth, error: i32) {
        let bonus = (error * depth.0 / tuning::depth_divisor()).clamp(-tuning::max_bonus(), tuning::max_bonus());
        for part in 0..StructureKeys::COUNT {
            self.structure[part][slot(position, part)][position.side_to_move().index()].add(bonus);
        }
        if before_last != Arrival::NONE && last != Arrival::NONE {
            self.continuation[before_last.index()][last.index()].add(bonus);
        }
    }
}
