//! Principal variation search: what happens at one node, as a series of named steps.

use arrayvec::ArrayVec;

use super::depth::Ply;
use super::picker::Picker;
use super::steps::{Singularity, Verdict};
use super::table::Entry;
use super::worker::{Searched, Worker};
use super::{Bound, Depth};
use crate::evaluation::Siege;
use crate::score::Margin;
use crate::simd::Simd;
use crate::{Move, Score};

/// The kind of a node, as a type, so that each kind is compiled without the others' work.
pub(super) trait Kind {
    /// Whether the exact score and the line are wanted, rather than a yes or no.
    const PV: bool;
    const ROOT: bool;
}

pub(super) struct RootNode;
pub(super) struct PvNode;
pub(super) struct ScoutNode;

impl Kind for RootNode {
    const PV: bool = true;
    const ROOT: bool = true;
}

impl Kind for PvNode {
    const PV: bool = true;
    const ROOT: bool = false;
}

impl Kind for ScoutNode {
    const PV: bool = false;
    const ROOT: bool = false;
}

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// The window that only asks whether a score reaches `beta`.
    #[inline(always)]
    pub(super) fn reaching(beta: Score) -> Self {
        Self { alpha: beta - Margin(1), beta }
    }

    /// The same window for the opponent.
    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) ply: Ply,
    pub(super) depth: Depth,
    pub(super) window: Window,
    /// Whether the node is expected to fail high.
    pub(super) expects_cutoff: bool,
    /// The move to leave out, to see whether it is the only good one.
    pub(super) excluded: Option<Move>,
}

impl Call {
    #[inline(always)]
    pub(super) fn new(ply: Ply, depth: Depth, window: Window, expects_cutoff: bool) -> Self {
        Self { ply, depth, window, expects_cutoff, excluded: None }
    }
}

/// What a node knows before it searches a move.
#[allow(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub(super) struct Node {
    pub(super) ply: Ply,
    pub(super) depth: Depth,
    pub(super) window: Window,
    pub(super) expects_cutoff: bool,
    pub(super) excluded: Option<Move>,
    pub(super) entry: Option<Entry>,
    pub(super) table_move: Option<Move>,
    pub(super) was_pv: bool,
    pub(super) in_check: bool,
    /// This and the next two mean nothing in check.
    pub(super) eval: Score,
    /// The evaluation, or the table's score where that says more.
    pub(super) estimate: Score,
    pub(super) correction: i32,
    /// The attack of the side to move on the enemy king, and the other side's.
    pub(super) sieges: [Siege; 2],
    /// Whether the evaluation is better than at this side's previous turn.
    pub(super) improving: bool,
}

/// The move that is under consideration.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) number: i32,
    pub(super) history: i32,
}

/// What the moves so far have shown.
pub(super) struct Tally {
    pub(super) moves: i32,
    pub(super) best_score: Score,
    /// Set only by a move that raised alpha.
    pub(super) best_move: Option<Move>,
    /// Moves that were searched and were not best, as many as are worth blaming.
    pub(super) failures: ArrayVec<Move, 32>,
}

impl<S: Simd> Worker<'_, S> {
    /// The score of the position at `call.ply`; outside the window, a bound on it.
    #[inline(always)]
    pub(super) fn search<K: Kind>(&mut self, call: Call) -> Searched {
        if call.depth <= Depth::HORIZON {
            return self.quiescence::<K>(call.ply, call.window);
        }
        self.simd.run(
            #[inline(always)]
            move || self.node::<K>(call),
        )
    }

    #[inline(always)]
    fn node<K: Kind>(&mut self, mut call: Call) -> Searched {
        if let Some(score) = self.settled_by_rule::<K>(call.ply, &mut call.window) {
            return Ok(score);
        }
        let evaluation = self.evaluate(call.ply);
        let entry = self.probe(&call);
        if let Some(answer) = self.table_cutoff::<K>(&call, entry) {
            self.learn_from_table_cutoff(&call, answer);
            return Ok(answer.score);
        }
        if let Some(score) = self.settled_by_tablebases::<K>(&call)? {
            return Ok(score);
        }
        let mut node = self.assess::<K>(&call, entry, evaluation);
        if !K::PV && !node.in_check && node.excluded.is_none() {
            self.hindsight(&mut node);
            if let Some(score) = self.prune_node(&node)? {
                return Ok(score);
            }
        }
        node.internal_iterative_reduction::<K>();
        let table_move_extension = match self.singular_extension::<K>(&node)? {
            Singularity::Extension(plies) => plies,
            Singularity::MultiCut(score) => return Ok(score),
        };

        let (threats, context) = self.survey(node.ply);
        let mut picker = Picker::all(self.simd, node.table_move, self.frame(node.ply).killer);
        let mut tally = Tally { moves: 0, best_score: -Score::INFINITE, best_move: None, failures: ArrayVec::new() };
        while let Some(mv) = picker.next(self.position(node.ply), self.history, &context, &threats) {
            if Some(mv) == node.excluded || (K::ROOT && !self.root.is_open(mv)) {
                continue;
            }
            tally.moves += 1;
            let candidate = Candidate { mv, number: tally.moves, history: self.history_of(node.ply, &context, mv) };
            match self.prune_move::<K>(&node, candidate, tally.best_score, picker.gave_good_capture(), &threats) {
                Verdict::Search => {}
                Verdict::Skip => continue,
                Verdict::SkipQuiets => {
                    picker.skip_quiets();
                    continue;
                }
            }
            self.prefetch(node.ply, mv);
            if K::ROOT {
                self.begin_root_move(candidate);
            }
            let extension = if Some(mv) == node.table_move { table_move_extension } else { 0 };
            let score = self.search_move::<K>(&node, candidate, extension, tally.best_score)?;
            if K::ROOT {
                self.end_root_move(mv, score, node.window);
            }

            tally.best_score = tally.best_score.max(score);
            if score <= node.window.alpha {
                let _ = tally.failures.try_push(mv);
                continue;
            }
            tally.best_move = Some(mv);
            if K::PV {
                self.extend_variation(node.ply, mv);
            }
            if score >= node.window.beta {
                break;
            }
            node.window.alpha = score;
        }

        if tally.moves == 0 {
            return Ok(self.score_without_moves(&node));
        }
        let bound = bound_of(tally.best_score, tally.best_move, node.window);
        self.learn_from_moves(&node, &context, &tally, bound);
        if node.excluded.is_none() && !(K::ROOT && self.root.has_settled_lines()) {
            self.learn_correction(&node, &tally, bound);
            self.store(&node, node.depth, tally.best_move, tally.best_score, bound);
        }
        Ok(tally.best_score)
    }
}

#[inline(always)]
fn bound_of(best_score: Score, best_move: Option<Move>, window: Window) -> Bound {
    match best_move {
        _ if best_score >= window.beta => Bound::Lower,
        Some(_) => Bound::Exact,
        None => Bound::Upper,
    }
}
