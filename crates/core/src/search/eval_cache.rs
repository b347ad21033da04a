//! Recent evaluations. Each new depth meets most positions of the last one again.

use bytemuck::{Pod, Zeroable};

use crate::evaluation::{Opinion, Siege};
use crate::simd::prefetch;
use crate::{Key, Score};

const SLOTS: usize = 1 << 15;

/// Check bits, of which one is always set, and an opinion.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
struct Slot {
    check: u32,
    score: i16,
    sieges: [Siege; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct EvalCache([Slot; SLOTS]);

#[inline(always)]
fn index_and_check(key: Key) -> (usize, u32) {
    ((key.0 >> 32) as usize % SLOTS, key.0 as u32 | 1)
}

impl EvalCache {
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.0[index_and_check(key).0]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Opinion> {
        let (index, check) = index_and_check(key);
        let slot = self.0[index];
        (slot.check == check).then_some(Opinion { score: Score(slot.score.into()), sieges: slot.sieges })
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, Opinion { score, sieges }: Opinion) {
        let (index, check) = index_and_check(key);
        self.0[index] = Slot { check, score: score.0 as i16, sieges };
    }
}
