//! Moves that are not worth searching at all.

use super::mating_attack::joins_siege;
use super::reductions::base_reduction;
use crate::score::Margin;
use crate::search::Depth;
use crate::search::node::{Candidate, Kind, Node};
use crate::search::parameters::{exchange_pruning, futility, history_pruning, late_moves, reduction};
use crate::search::threats::Threats;
use crate::search::worker::Worker;
use crate::simd::Simd;
use crate::{Position, Score};

pub(in crate::search) enum Verdict {
    Search,
    Skip,
    /// Skip this quiet move and all later ones.
    SkipQuiets,
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(in crate::search) fn prune_move<K: Kind>(
        &self,
        node: &Node,
        candidate: Candidate,
        best_score: Score,
        good_capture: bool,
        threats: &Threats,
    ) -> Verdict {
        let position = self.position(node.ply);
        // Until one move is known to avoid mate, any move may be the only defence. In a pawn ending any may be too.
        if K::ROOT || best_score.is_loss() || good_capture || !position.has_pieces(position.side_to_move()) {
            return Verdict::Search;
        }
        if K::PV && candidate.mv.is_quiet() && candidate.number <= late_moves::spared_on_pv() {
            return Verdict::Search;
        }
        // A check is forcing, so like a capture it is judged only by what it costs.
        if !candidate.mv.is_quiet() || threats.checks.include(position, candidate.mv) {
            let least = exchange_pruning::noisy_per_ply() * node.depth.0
                - candidate.history / exchange_pruning::history_divisor();
            return if threats.exchange_reaches(position, candidate.mv, least) {
                Verdict::Search
            } else {
                Verdict::Skip
            };
        }
        let depth = node.depth.minus(base_reduction(node.depth, candidate) / reduction::UNIT).max(Depth::HORIZON);
        if is_late(node, candidate) || is_futile(node, candidate, depth) {
            if node.is_besieging() {
                let is_sound =
                    joins_siege(position, candidate.mv) && threats.exchange_reaches(position, candidate.mv, 0);
                return if is_sound { Verdict::Search } else { Verdict::Skip };
            }
            // The killer comes out of turn, so it says nothing about the checks that are still to come.
            if self.frame(node.ply).killer == Some(candidate.mv) { Verdict::Skip } else { Verdict::SkipQuiets }
        } else if has_bad_history(node, candidate) || loses_too_much(position, threats, candidate, depth) {
            Verdict::Skip
        } else {
            Verdict::Search
        }
    }
}

/// Late move pruning: near the horizon, a quiet move this far down the order almost never matters.
#[inline(always)]
fn is_late(node: &Node, candidate: Candidate) -> bool {
    candidate.number > (late_moves::base() + node.depth.0 * node.depth.0) >> u8::from(!node.improving)
}

/// Futility pruning: a quiet move will not make up this much in the plies that are left.
#[inline(always)]
fn is_futile(node: &Node, candidate: Candidate, depth: Depth) -> bool {
    let margin = futility::base() + futility::per_ply() * depth.0 + candidate.history / futility::history_divisor();
    !node.in_check && depth.0 <= futility::max_depth() && node.eval + Margin(margin) <= node.window.alpha
}

/// History pruning: the move has failed again and again.
#[inline(always)]
fn has_bad_history(node: &Node, candidate: Candidate) -> bool {
    node.depth.0 <= history_pruning::max_depth() && candidate.history < history_pruning::per_ply() * node.depth.0
}

/// Exchange pruning: the move gives away more than the plies that are left could justify.
#[inline(always)]
fn loses_too_much(position: &Position, threats: &Threats, candidate: Candidate, depth: Depth) -> bool {
    !threats.exchange_reaches(position, candidate.mv, exchange_pruning::quiet_per_ply_squared() * depth.0 * depth.0)
}
