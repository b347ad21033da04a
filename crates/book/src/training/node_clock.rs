//! A game clock that counts nodes, so that a timed game repeats exactly.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use lossage_core::{Clock, Color, Limits, Request};

/// A node is a microsecond.
const NODES_PER_SECOND: Option<NonZeroU64> = NonZeroU64::new(1_000_000);
/// Each side starts with the nodes of so many average moves, and gains half a move's with each move.
const MOVES_IN_HAND: u32 = 30;

pub(super) struct NodeClock([Clock; 2]);

impl NodeClock {
    pub(super) fn new(nodes_per_move: NonZeroU32) -> Self {
        let per_move = Duration::from_micros(nodes_per_move.get().into());
        Self([Clock { remaining: per_move * MOVES_IN_HAND, increment: per_move / 2, moves_to_go: None }; 2])
    }

    pub(super) fn request(&self, side: Color) -> Request {
        let mut limits = Limits::default();
        (limits.clock, limits.nodes_per_second) = (Some(self.0[side.index()]), NODES_PER_SECOND);
        limits.into()
    }

    pub(super) fn charge(&mut self, side: Color, nodes: u64) {
        let clock = &mut self.0[side.index()];
        clock.remaining = clock.remaining.saturating_sub(Duration::from_micros(nodes)) + clock.increment;
    }
}
