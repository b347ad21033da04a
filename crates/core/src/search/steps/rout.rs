//! Once one side is so far ahead that the game is decided, what is left to find is the mate. That is usually reached by
//! a sacrifice or a zugzwang, which the loser's evaluation and its null move would hide.
//!
//! Windows lie near the root's score, so an open game is searched as if this step were not there.

use crate::search::node::Node;
use crate::search::parameters::rout as tuning;

impl Node {
    /// Whether the side to move has a won game whatever this node finds.
    #[inline(always)]
    pub(super) fn is_routing(&self) -> bool {
        self.window.alpha.0 > tuning::least_lead()
    }

    /// Whether the side to move has a lost game whatever this node finds.
    #[inline(always)]
    pub(super) fn is_routed(&self) -> bool {
        self.window.beta.0 < -tuning::least_lead()
    }
}
