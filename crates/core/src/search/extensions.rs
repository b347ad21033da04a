//! Moves that deserve more depth than the others.

use super::node::{Call, Node, NodeType, NonPvNode};
use super::parameters::{check_extension, decided, singular};
use super::worker::{Searched, Worker};
use crate::board::see::Material;
use crate::simd::Simd;
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, Move};

pub(super) enum Singularity {
    /// The plies to add to the table's move, or to take from it.
    Extension(i32),
    /// Another move reaches beta too, so the node fails high.
    MultiCut(Value),
}

impl<S: Simd> Worker<'_, S> {
    /// Searches the other moves at half depth. If none comes near the table's move, the line hangs on that move and it
    /// is extended; if they are as good, it is searched less.
    #[inline(always)]
    pub(super) fn singular_extension<K: NodeType>(&mut self, node: &Node) -> Searched<Singularity> {
        let Some(entry) = node.entry else { return Ok(Singularity::Extension(0)) };
        if node.depth.0 < singular::min_depth() {
            // Too near the horizon for a search. Where the evaluation falls short, the move that cut off did it alone.
            let is_alone = node.cut_node
                && !node.in_check
                && entry.bound == Bound::Lower
                && node.eval + Margin(singular::shallow_deficit()) <= node.window.alpha;
            return Ok(Singularity::Extension(i32::from(is_alone && self.may_extend(node))));
        }
        if K::ROOT
            || entry.depth.plus(singular::entry_slack()) < node.depth
            || entry.bound == Bound::Upper
            || entry.score.is_decisive()
            || !self.may_extend(node)
            || !entry.mv.is_some_and(|mv| self.position(node.ply).is_legal(mv))
        {
            return Ok(Singularity::Extension(0));
        }
        let target = entry.score - Margin(singular::margin_sixteenths_per_ply() * node.depth.0 / 16);
        let call = Call::new(node.ply, Depth((node.depth.0 - 1) / 2), Window::reaching(target), node.cut_node);
        let rival = self.search::<NonPvNode>(Call { excluded: entry.mv, ..call })?;

        Ok(if rival < target {
            let double_margin = if K::PV { singular::pv_double_margin() } else { singular::double_margin() };
            let double = rival < target - Margin(double_margin);
            let triple =
                !K::PV && entry.mv.is_some_and(Move::is_quiet) && rival < target - Margin(singular::triple_margin());
            Singularity::Extension(1 + i32::from(double) + i32::from(triple))
        } else if !K::PV && rival >= node.window.beta && !rival.is_decisive() {
            Singularity::MultiCut(rival)
        } else if entry.score >= node.window.beta || node.cut_node {
            Singularity::Extension(-2)
        } else {
            Singularity::Extension(0)
        })
    }

    /// A check that was just made near the horizon, and loses no material, gets a ply for all its answers.
    #[inline(always)]
    pub(super) fn check_extension(&self, node: &Node, mv: Move) -> i32 {
        let max_depth =
            if node.is_winning() { decided::check_extension_max_depth() } else { check_extension::max_depth() };
        i32::from(
            node.depth.0 <= max_depth
                && self.position(node.ply.next()).in_check()
                && self.may_extend(node)
                && self.position(node.ply).see(mv, Material::EVEN),
        )
    }

    /// Extensions end at twice the depth of the iteration, so that no line grows without bound.
    #[inline(always)]
    pub(super) fn may_extend(&self, node: &Node) -> bool {
        node.ply.count() < 2 * self.root.depth.0
    }
}
