//! Recent evaluations. Each new depth meets most positions of the last one again.

use bytemuck::{Pod, Zeroable};

use crate::simd::prefetch;
use crate::{Key, Score};

const SLOTS: usize = 1 << 16;

/// Check bits, of which one is always set, and an evaluation. A false match costs one wrong evaluation, and is rare.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
struct Slot {
    check: u16,
    eval: i16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct EvalCache([Slot; SLOTS]);

/// The table's index and check bits are the key's two ends; these are from its middle.
#[inline(always)]
fn index_and_check(key: Key) -> (usize, u16) {
    ((key.0 >> 32) as usize % SLOTS, (key.0 >> 16) as u16 | 1)
}

impl EvalCache {
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.0[index_and_check(key).0]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Score> {
        let (index, check) = index_and_check(key);
        (self.0[index].check == check).then_some(Score(self.0[index].eval.into()))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, eval: Score) {
        let (index, check) = index_and_check(key);
        self.0[index] = Slot { check, eval: eval.0 as i16 };
    }
}
