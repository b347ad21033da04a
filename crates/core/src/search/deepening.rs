//! Iterative deepening with aspiration windows: the loop that each thread runs.

use super::Progress;
use super::node::{Call, RootNode};
use super::parameters::{aspiration as tuning, haste};
use super::root::TALKATIVE_AFTER;
use super::threads::Job;
use super::time::Difficulty;
use super::worker::{MainThread, Searched, ThreadData, Worker};
use crate::board::see::Material;
use crate::depth::Ply;
use crate::search::report::Pv;
use crate::simd::{Simd, with_simd};
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, Move};

/// Searches on this thread until the job is finished or, for the main one, a limit is reached. Gives the best lines.
pub(super) fn run<'a>(job: &'a Job, data: &'a mut ThreadData, main: Option<MainThread<'a>>) -> Vec<Pv> {
    with_simd!(job.instruction_set, |simd| simd.run(
        #[inline(always)]
        move || Worker::new(simd, job, data, main).deepen()
    ))
}

impl<S: Simd> Worker<'_, S> {
    fn deepen(&mut self) -> Vec<Pv> {
        let mut lines = vec![self.guess()];
        let mut difficulty = Difficulty::default();
        let mut usual_score = None;
        let (first_depth, step) = if self.job.hasty { (haste::FIRST_DEPTH, haste::DEPTH_STEP) } else { (1, 1) };
        if self.job.hasty {
            // No shallower depth has found a first move.
            let stored = self.tt.probe(self.position(Ply::ROOT).key(), Ply::ROOT).and_then(|entry| entry.mv);
            self.root.favour(stored.unwrap_or(lines[0].moves[0]));
        }
        for depth in (first_depth..=Depth::MAX.0).step_by(step).map(Depth) {
            if self.iterate(depth, usual_score).is_err() {
                self.salvage(&mut lines);
                break;
            }
            let previous = std::mem::replace(&mut lines, self.root.best_lines(self.job.lines));
            let (best, nodes) = (&lines[0], self.total_nodes());
            let usual = usual_score.unwrap_or(best.score);
            usual_score = Some(best.score.tempered(usual));
            difficulty = Difficulty {
                nodes: self.nodes,
                stable_depths: if previous[0].moves[0] == best.moves[0] { difficulty.stable_depths + 1 } else { 0 },
                best_move_changes: difficulty.best_move_changes / 2.0 + f64::from(self.root.best_move_changes),
                best_move_share: self.root.moves[0].nodes as f64 / self.nodes as f64,
                score_drop: usual.0 - best.score.0,
                drop_since_last_move: self.job.last_score.map_or(0, |last| last.0 - best.score.0),
            };
            let satisfied = self.main.as_mut().is_some_and(|main| main.timer.is_satisfied(best, nodes, difficulty));
            if satisfied || depth == Depth::MAX || self.check_limits().is_err() {
                break;
            }
            self.report(lines.clone());
        }
        self.total_nodes();
        lines
    }

    /// What to play if not even the first ply is finished.
    fn guess(&mut self) -> Pv {
        let position = self.position(Ply::ROOT);
        let moves = self.root.moves.iter().map(|root_move| root_move.mv).filter(|&mv| self.root.is_open(mv));
        let gain = |mv: &Move| position.victim(*mv).map_or(0, |victim| victim.kind().value());
        let mv = moves.max_by_key(|mv| (position.see(*mv, Material::EVEN), gain(mv)));
        Pv::unsearched(self.raw_eval(Ply::ROOT).score, mv.into_iter().collect())
    }

    /// Finds each of the best lines at one depth. `usual_score` is a running average of the best scores so far.
    fn iterate(&mut self, depth: Depth, usual_score: Option<Value>) -> Searched<()> {
        (self.root.depth, self.root.settled, self.deepest) = (depth, 0, Ply::ROOT);
        self.root.best_move_changes = 0;
        while self.root.settled < self.job.lines {
            let usual = usual_score.filter(|_| !self.root.has_settled_lines());
            self.aspiration_search(depth, usual.unwrap_or(self.root.favourite().line.score))?;
            self.root.settle_favourite();
        }
        Ok(())
    }

    /// Searches in a narrow window around the expected score, and widens it until the score falls inside.
    fn aspiration_search(&mut self, depth: Depth, expected: Value) -> Searched<()> {
        let mut width = tuning::first_window() + expected.0 * expected.0 / tuning::square_divisor();
        let mut window = Window { alpha: -Value::INFINITE, beta: Value::INFINITE };
        if depth.0 >= tuning::min_depth() && !expected.is_decisive() && !self.job.hasty {
            window = Window { alpha: -above(-expected, width), beta: above(expected, width) };
        }
        let mut reduction = 0;
        loop {
            let call = Call::new(Ply::ROOT, depth.minus(reduction).max(Depth(1)), window, false);
            let score = self.search::<RootNode>(call)?;
            if score <= window.alpha {
                self.report_bound(window.alpha, Bound::Upper);
                window = Window { alpha: -above(-score, width), beta: window.beta.tempered(window.alpha) };
                reduction = 0;
            } else if score >= window.beta {
                self.report_bound(window.beta, Bound::Lower);
                window.beta = above(score, width);
                reduction = if score.is_decisive() { 0 } else { (reduction + 1).min(tuning::max_reduction()) };
            } else {
                return Ok(());
            }
            width = width.saturating_mul(tuning::growth_percent()) / 100;
        }
    }

    /// Takes from an unfinished depth a move that has already proved better than the last best one.
    fn salvage(&self, lines: &mut [Pv]) {
        let found = &self.root.moves[0].line;
        if let [best] = lines
            && found.depth > best.depth
            && (found.bound == Bound::Exact || (found.bound == Bound::Lower && found.moves[0] != best.moves[0]))
            // The moves that were not reached might have avoided the mate.
            && !found.score.is_loss()
        {
            best.clone_from(found);
        }
    }

    fn report_bound(&mut self, score: Value, bound: Bound) {
        if self.job.lines == 1 && self.main.as_ref().is_some_and(|main| main.timer.elapsed() >= TALKATIVE_AFTER) {
            self.report(vec![Pv { depth: self.root.depth, score, bound, ..self.root.favourite().line.clone() }]);
        }
    }

    fn report(&mut self, lines: Vec<Pv>) {
        let nodes = self.total_nodes();
        if let Some(main) = &mut self.main {
            (main.observer)(Progress::Lines(self.job.report(lines, nodes, main.timer.elapsed())));
        }
    }
}

/// An edge of a window. It never lies among the mates, so that a mate is always found with its whole line.
fn above(score: Value, width: i32) -> Value {
    Some(score + Margin(width)).filter(|edge| !edge.is_decisive() && !score.is_decisive()).unwrap_or(Value::INFINITE)
}
