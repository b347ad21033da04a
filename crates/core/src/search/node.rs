//! Principal variation search: what happens at one node, as a series of named steps.

use arrayvec::ArrayVec;

use super::eval::StaticEval;
use super::extensions::Singularity;
use super::history::HistoryKeys;
use super::move_picker::MovePicker;
use super::move_pruning::Verdict;
use super::parameters::tt as tuning;
use super::tt::TtEntry;
use super::worker::{Searched, Worker};
use crate::board::threats::Threats;
use crate::depth::Ply;
use crate::evaluation::KingAttack;
use crate::simd::Simd;
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, Move};

/// The kind of a node, as a type, so that each kind is compiled without the others' work.
pub(super) trait NodeType {
    /// Whether the exact score and the line are wanted, rather than a yes or no.
    const PV: bool;
    const ROOT: bool;
}

pub(super) struct RootNode;
pub(super) struct PvNode;
pub(super) struct NonPvNode;

impl NodeType for RootNode {
    const PV: bool = true;
    const ROOT: bool = true;
}

impl NodeType for PvNode {
    const PV: bool = true;
    const ROOT: bool = false;
}

impl NodeType for NonPvNode {
    const PV: bool = false;
    const ROOT: bool = false;
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) ply: Ply,
    pub(super) depth: Depth,
    pub(super) window: Window,
    /// Whether the node is expected to fail high.
    pub(super) cut_node: bool,
    /// The move to leave out, to see whether it is the only good one.
    pub(super) excluded: Option<Move>,
}

impl Call {
    #[inline(always)]
    pub(super) fn new(ply: Ply, depth: Depth, window: Window, cut_node: bool) -> Self {
        Self { ply, depth, window, cut_node, excluded: None }
    }
}

/// What a node knows before it searches a move.
#[allow(clippy::struct_excessive_bools, clippy::struct_field_names, reason = "independent facts, by their usual names")]
pub(super) struct Node {
    pub(super) ply: Ply,
    pub(super) depth: Depth,
    pub(super) window: Window,
    pub(super) cut_node: bool,
    pub(super) excluded: Option<Move>,
    pub(super) entry: Option<TtEntry>,
    pub(super) tt_move: Option<Move>,
    pub(super) tt_pv: bool,
    pub(super) in_check: bool,
    /// This and the next two mean nothing in check.
    pub(super) eval: Value,
    /// The evaluation, or the table's score where that says more.
    pub(super) estimate: Value,
    pub(super) correction: Margin,
    /// The attack of the side to move on the enemy king, and the other side's.
    pub(super) king_attacks: [KingAttack; 2],
    /// Whether the evaluation is better than at this side's previous turn. For the moves, reaching beta counts too.
    pub(super) improving: bool,
}

/// The move that is under consideration.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) number: i32,
    /// How good it looks, on the scale of the histories.
    pub(super) merit: i32,
}

/// What the moves so far have shown.
pub(super) struct Tally {
    pub(super) moves: i32,
    pub(super) best_score: Value,
    /// Set only by a move that raised alpha.
    pub(super) best_move: Option<Move>,
    /// Moves that were searched and were not best, as many as are worth blaming.
    pub(super) failures: ArrayVec<Move, 32>,
}

impl<S: Simd> Worker<'_, S> {
    /// The score of the position at `call.ply`; outside the window, a bound on it.
    #[inline(always)]
    pub(super) fn search<K: NodeType>(&mut self, call: Call) -> Searched {
        if call.depth <= Depth::HORIZON {
            return self.qsearch::<K>(call.ply, call.window);
        }
        self.simd.run(
            #[inline(always)]
            move || self.node::<K>(call),
        )
    }

    #[inline(always)]
    fn node<K: NodeType>(&mut self, mut call: Call) -> Searched {
        debug_assert!(K::ROOT == (call.ply == Ply::ROOT) && !(K::PV && call.cut_node));
        if let Some(score) = self.settled_by_rule::<K>(call.ply, &mut call.window) {
            return Ok(score);
        }
        let evaluation = self.evaluate(call.ply);
        let entry = self.probe(&call);
        if let Some(score) = self.tt_cutoff::<K>(&call, entry) {
            return Ok(score);
        }
        if let Some(score) = self.settled_by_tablebases::<K>(&call)? {
            return Ok(score);
        }
        let mut node = self.assess::<K>(&call, entry, evaluation);
        if let Some(mv) = node.tt_move {
            self.prefetch(node.ply, mv);
        }
        if !K::PV && !node.in_check && node.excluded.is_none() {
            self.hindsight(&mut node);
            if let Some(score) = self.prune_node(&node)? {
                return Ok(score);
            }
        }
        node.improving |= !node.in_check && node.eval >= node.window.beta;
        node.internal_iterative_reduction::<K>();
        let tt_move_extension = match self.singular_extension::<K>(&node)? {
            Singularity::Extension(plies) => plies,
            Singularity::MultiCut(score) => return Ok(score),
        };

        let (threats, keys) = self.threats(node.ply);
        let mut picker = MovePicker::all(self.simd, node.tt_move, self.frame(node.ply).killer);
        let mut tally = Tally { moves: 0, best_score: -Value::INFINITE, best_move: None, failures: ArrayVec::new() };
        let mut prefetched = node.tt_move;
        while let Some(mv) = self.next_move(&node, &mut picker, &keys, &threats) {
            if Some(mv) == node.excluded || (K::ROOT && !self.root.is_open(mv)) {
                continue;
            }
            if Some(mv) != prefetched {
                self.prefetch(node.ply, mv);
            }
            tally.moves += 1;
            let candidate =
                Candidate { mv, number: tally.moves, merit: picker.merit(self.position(node.ply), self.history, mv) };
            match self.prune_move::<K>(&node, candidate, tally.best_score, &threats) {
                Verdict::Search => {}
                Verdict::Skip => continue,
                Verdict::SkipQuiets(ceiling) => {
                    tally.best_score = tally.best_score.max(ceiling);
                    picker.skip_quiets();
                    continue;
                }
            }
            prefetched = picker.upcoming();
            if let Some(upcoming) = prefetched {
                self.prefetch(node.ply, upcoming);
            }
            if K::ROOT {
                self.begin_root_move(candidate);
            }
            let extension = if Some(mv) == node.tt_move { tt_move_extension } else { 0 };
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
                self.update_pv(node.ply, mv);
            }
            if score >= node.window.beta {
                break;
            }
            node.raise_alpha::<K>(score);
        }

        if tally.moves == 0 {
            return Ok(self.score_without_moves(&node));
        }
        if !K::ROOT {
            tally.best_score = temper_fail_high(tally.best_score, &node);
        }
        let bound = bound_of(tally.best_score, tally.best_move, node.window);
        self.update_histories(&node, &keys, &tally, bound);
        if node.excluded.is_none() && !(K::ROOT && self.root.has_settled_lines()) {
            self.update_correction_history(&node, &tally, bound);
            self.store(&node, tally.best_move, tally.best_score, bound);
        }
        Ok(tally.best_score)
    }
}

/// The shallower a cutoff, the less its excess over beta is believed.
#[inline(always)]
fn temper_fail_high(score: Value, node: &Node) -> Value {
    let beta = node.window.beta;
    if score <= beta || score.is_decisive() || beta.is_decisive() {
        return score;
    }
    score - Margin((score - beta).0 / (node.depth.0 + 1))
}

#[inline(always)]
fn bound_of(best_score: Value, best_move: Option<Move>, window: Window) -> Bound {
    match best_move {
        _ if best_score >= window.beta => Bound::Lower,
        Some(_) => Bound::Exact,
        None => Bound::Upper,
    }
}

/// From here on the fifty-move rule is near enough to change scores, and the table does not know the clock.
const TRUSTED_HALFMOVES: i32 = 90;

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    fn next_move(
        &mut self,
        node: &Node,
        picker: &mut MovePicker<S>,
        keys: &HistoryKeys,
        threats: &Threats,
    ) -> Option<Move> {
        // The policy is not trained on answers to checks.
        let adviser = (!node.in_check).then_some(&mut self.adviser);
        picker.next(&self.positions[node.ply.index()], self.history, keys, threats, adviser)
    }

    /// Ends a line at a draw, at the greatest ply, or where no mate could be short enough to matter.
    #[inline(always)]
    pub(super) fn settled_by_rule<K: NodeType>(&mut self, ply: Ply, window: &mut Window) -> Option<Value> {
        debug_assert!(window.is_in_order() && (K::PV || !window.is_open()), "{window:?}");
        debug_assert!(ply <= Ply::MAX);
        if K::PV {
            self.begin_pv(ply);
        }
        if K::ROOT {
            return None;
        }
        if self.is_draw(ply) || ply >= Ply::MAX {
            return Some(self.draw_score(ply));
        }
        if !K::PV && self.draw_score(ply) >= window.beta && self.can_repeat(ply) {
            return Some(self.draw_score(ply));
        }
        mate_distance_pruning(ply, window)
    }

    #[inline(always)]
    pub(super) fn probe(&self, call: &Call) -> Option<TtEntry> {
        // The entry is about the position with all its moves.
        if call.excluded.is_some() { None } else { self.tt.probe(self.position(call.ply).key(), call.ply) }
    }

    /// An earlier search that was deep enough answers the question. A principal variation is always searched, so that
    /// its line is whole.
    #[inline(always)]
    pub(super) fn tt_cutoff<K: NodeType>(&self, call: &Call, entry: Option<TtEntry>) -> Option<Value> {
        let (entry, clock) = (entry?, i32::from(self.position(call.ply).halfmove_clock()));
        let answers = !K::PV
            && entry.depth >= call.depth.plus(tuning::cutoff_extra_depth())
            && entry.bound.decides(entry.score, call.window.beta)
            && clock < TRUSTED_HALFMOVES
            && !(entry.score.is_decisive() && entry.score.decisive_plies() - call.ply.count() + clock > 100);
        answers.then_some(entry.score)
    }

    /// Gathers what is known, and compares the evaluation with earlier ones on the line.
    #[inline(always)]
    pub(super) fn assess<K: NodeType>(
        &mut self,
        call: &Call,
        entry: Option<TtEntry>,
        evaluation: Option<StaticEval>,
    ) -> Node {
        let Call { ply, depth, window, cut_node, excluded } = *call;
        let in_check = evaluation.is_none();
        let StaticEval { score: eval, correction, king_attacks } = evaluation.unwrap_or_default();
        let stored_move = entry.and_then(|entry| entry.mv).filter(|_| depth.0 >= tuning::move_min_depth());
        let previous = self.frame(ply.back(2)).eval.or(self.frame(ply.back(4)).eval);

        self.frame_mut(ply).eval = (!in_check).then_some(eval);
        self.frame_mut(ply.next()).killer = None;
        self.frame_mut(ply.next().next()).cutoffs = 0;
        if excluded.is_none() {
            self.update_history_by_eval(ply);
        }
        Node {
            ply,
            depth: depth.min(Depth::MAX),
            window,
            cut_node,
            excluded,
            entry,
            tt_move: if K::ROOT { Some(self.root.favourite().mv) } else { stored_move },
            tt_pv: K::PV || entry.is_some_and(|entry| entry.tt_pv),
            in_check,
            eval,
            estimate: Self::estimate(eval, entry),
            correction,
            king_attacks,
            improving: !in_check && previous.is_none_or(|previous| eval > previous),
        }
    }

    /// The evaluation, moved to the table's score if that is known to be nearer the truth.
    #[inline(always)]
    pub(super) fn estimate(eval: Value, entry: Option<TtEntry>) -> Value {
        match entry {
            Some(entry) if !entry.score.is_decisive() && entry.bound.decides(entry.score, eval) => entry.score,
            _ => eval,
        }
    }

    #[inline(always)]
    pub(super) fn score_without_moves(&self, node: &Node) -> Value {
        match node.excluded {
            Some(_) => node.window.alpha,
            None if node.in_check => node.ply.mated(),
            None => self.draw_score(node.ply),
        }
    }

    #[inline(always)]
    fn store(&self, node: &Node, mv: Option<Move>, score: Value, bound: Bound) {
        let entry = TtEntry { mv, score, bound, depth: node.depth, tt_pv: node.tt_pv };
        self.tt.store(self.position(node.ply).key(), node.ply, entry);
    }
}

/// Nothing here is worse than being mated now, or better than mating next move.
#[inline(always)]
fn mate_distance_pruning(ply: Ply, window: &mut Window) -> Option<Value> {
    window.alpha = window.alpha.max(ply.mated());
    window.beta = window.beta.min(-ply.next().mated());
    (window.alpha >= window.beta).then_some(window.alpha)
}
