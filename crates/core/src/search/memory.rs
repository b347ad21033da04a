//! What a thread keeps from one search to the next: what it has learnt, and its buffers.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::corrections::Corrections;
use super::depth::Ply;
use super::eval_cache::EvalCache;
use super::history::History;
use super::huge_box::HugeBox;
use crate::evaluation::Accumulators;
use crate::{Move, Position};

/// The history starts a cache line, so that a man's 64 squares fill two cache lines, not parts of three.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lessons {
    pub(super) evals: EvalCache,
    pub(super) history: History,
    pub(super) corrections: Corrections,
    padding: u16,
}

pub(super) struct Memory {
    pub(super) lessons: HugeBox<Lessons>,
    pub(super) positions: Box<[Position; Ply::SLOTS]>,
    pub(super) accumulators: Accumulators,
    pub(super) variations: Vec<ArrayVec<Move, { Ply::SLOTS }>>,
}

impl Default for Memory {
    #[allow(clippy::large_stack_arrays, reason = "48 KiB, once, where a search is about to take far more")]
    fn default() -> Self {
        Self {
            lessons: HugeBox::zeroed(),
            positions: Box::new([Position::default(); Ply::SLOTS]),
            accumulators: Accumulators::default(),
            variations: vec![ArrayVec::new(); Ply::SLOTS],
        }
    }
}

impl Memory {
    pub(super) fn forget(&mut self) {
        bytemuck::write_zeroes(self.lessons.get_mut());
    }
}
