//! Forward pruning of single moves.

use super::logarithm::{LOG_UNIT, doublings, log};
use super::mating_attack::joins_king_attack;
use super::node::{Candidate, Node, NodeType};
use super::parameters::{futility, haste, quiet_pruning as tuning, see_pruning};
use super::worker::Worker;
use crate::Position;
use crate::board::see::Material;
use crate::board::threats::Threats;
use crate::simd::Simd;
use crate::value::{Margin, Value};

pub(super) enum Verdict {
    Search,
    Skip,
    /// Skip this quiet move and all later ones, which might still have scored this much.
    SkipQuiets(Value),
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(super) fn prune_move<K: NodeType>(
        &self,
        node: &Node,
        candidate: Candidate,
        best_score: Value,
        threats: &Threats,
    ) -> Verdict {
        let position = self.position(node.ply);
        // Until one move is known to avoid mate, any move may be the only defence. In a pawn ending any may be too.
        if (K::ROOT && !self.job.hasty) || best_score.is_loss() || !position.has_pieces(position.side_to_move()) {
            return Verdict::Search;
        }
        if !candidate.mv.is_quiet() {
            let is_worth_it =
                !is_futile(node, position, candidate, threats) && is_affordable(node, position, candidate);
            return if is_worth_it { Verdict::Search } else { Verdict::Skip };
        }
        let checks = threats.checks.include(position, candidate.mv);
        let spared = if self.job.hasty && !K::ROOT { haste::SPARED_ON_PV } else { tuning::spared_on_pv() };
        if (K::PV && candidate.number <= spared) || promise::<K>(node, candidate, checks) >= 0 {
            return Verdict::Search;
        }
        if node.attacks_king() {
            let is_sound = (checks || joins_king_attack(position, candidate.mv))
                && threats.see(position, candidate.mv, Material::EVEN);
            return if is_sound { Verdict::Search } else { Verdict::Skip };
        }
        let ceiling = node.eval + Margin(futility::base() + futility::per_ply() * node.depth.0);
        Verdict::SkipQuiets(if !node.in_check && ceiling <= node.window.alpha { ceiling } else { best_score })
    }
}

/// Whether a quiet move is likely enough to raise alpha to be worth its search, as the logarithm of odds.
///
/// It does the work of late move, futility, history and exchange pruning at once, so that slight doubts add up.
#[inline(always)]
fn promise<K: NodeType>(node: &Node, candidate: Candidate, checks: bool) -> i32 {
    let when = |condition: bool, amount: i32| i32::from(condition) * amount;
    let lead = if node.in_check { Margin(0) } else { node.eval.tempered(node.estimate) - node.window.alpha };
    let per_deficit = if checks { tuning::per_deficit_doubling_of_check() } else { tuning::per_deficit_doubling() };
    let logarithms = tuning::per_depth_doubling() * log(node.depth.0)
        + tuning::per_number_doubling() * log(candidate.number)
        + per_deficit * doublings(Margin(-lead.0))
        + tuning::per_surplus_doubling() * doublings(lead);
    tuning::base()
        + tuning::per_ply_squared() * node.depth.0 * node.depth.0
        + logarithms / LOG_UNIT
        + candidate.merit / tuning::merit_divisor()
        + when(node.cut_node, tuning::cut_node())
        + when(node.tt_pv, tuning::tt_pv())
        + when(K::PV, tuning::pv())
        + when(node.in_check, tuning::in_check())
}

/// Whether a capture loses its exchange where the evaluation is already far short of alpha.
#[inline(always)]
fn is_futile(node: &Node, position: &Position, Candidate { mv, .. }: Candidate, threats: &Threats) -> bool {
    !node.in_check
        && node.depth.0 <= futility::capture_max_depth()
        && node.eval + Margin(futility::capture_base() + futility::capture_per_ply() * node.depth.0)
            <= node.window.alpha
        && mv.promotion().is_none()
        && !threats.checks.include(position, mv)
        && !position.see(mv, Material::EVEN)
}

/// Whether a capture loses no more than the plies that are left could justify.
#[inline(always)]
fn is_affordable(node: &Node, position: &Position, candidate: Candidate) -> bool {
    let least = see_pruning::noisy_per_ply() * node.depth.0 - candidate.merit / see_pruning::history_divisor();
    position.see(candidate.mv, Material(least))
}
