//! Choosing the move: calculation deepens until the level's horizon or nodes are reached, and habit tips the balance.

use fastrand::Rng;

use super::calculation::Calculation;
use super::habit::appeal;
use super::skill::Skill;
use crate::depth::Ply;
use crate::search::report::Pv;
use crate::search::time::Difficulty;
use crate::search::worker::Searched;
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, Game, Move};

/// Every level looks at its move and the reply, however many nodes that takes in a sane position.
const LEAST_DEPTH: Depth = Depth(2);
const MOST_NODES: u64 = 200_000;
/// The favourite is first searched in a window of this width to either side of its last score.
const EXPECTED_CHANGE: Margin = Margin(30);

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// The centipawns by which it may be worse than another move, and still be played.
    appeal: i32,
    is_overlooked: bool,
}

pub(super) struct Decision<'a> {
    calculation: Calculation<'a>,
    /// The best so far is the first.
    candidates: Vec<Candidate>,
    horizon: Depth,
    nodes: u64,
}

impl<'a> Decision<'a> {
    pub(super) fn new(
        calculation: Calculation<'a>,
        game: &Game,
        moves: &[Move],
        skill: &Skill,
        random: &mut Rng,
    ) -> Self {
        let (position, mut moves) = (game.position(), moves.to_vec());
        random.shuffle(&mut moves);
        calculation.notes.sort(&mut moves, position, Ply::ROOT, None);
        let candidate = |&mv: &Move| Candidate {
            mv,
            appeal: (appeal(game, mv) as f32 * skill.habit) as i32,
            is_overlooked: calculation.overlooks(Ply::ROOT, mv, &position.after(mv)),
        };
        let mut candidates: Vec<_> = moves.iter().map(candidate).collect();
        candidates.sort_by_key(|candidate| candidate.is_overlooked);
        let horizon = Depth((skill.horizon + random.f32()) as i32);
        Self { calculation, candidates, horizon, nodes: skill.nodes as u64 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.calculation.nodes
    }

    /// The line that is chosen, and as many after it as make `count`. `observer` hears of each depth before the last.
    pub(super) fn make(&mut self, count: usize, observer: &mut dyn FnMut(&Pv, u64)) -> Vec<Pv> {
        let mut lines = vec![self.deepen(observer)];
        self.calculation.stamina = u64::MAX;
        for place in 1..count.min(self.candidates.len()) {
            let mut found = None;
            let (Ok(()), Some(line)) = (self.compare(place, lines[0].depth.max(Depth(1)), None, &mut found), found)
            else {
                break;
            };
            // What was overlooked or went against habit may be better, but the player does not think so.
            let ceiling = lines[place - 1].score;
            lines.push(if ceiling.is_decisive() { line } else { Pv { score: line.score.min(ceiling), ..line } });
        }
        // After a mate, the lines keep their own scores.
        lines[1..].sort_by_key(|line| -line.score);
        lines
    }

    fn deepen(&mut self, observer: &mut dyn FnMut(&Pv, u64)) -> Pv {
        let mut best = Pv::unsearched(self.calculation.judge(Ply::ROOT), vec![self.candidates[0].mv]);
        for depth in (1..=self.horizon.0).map(Depth) {
            self.calculation.stamina = if depth <= LEAST_DEPTH { MOST_NODES } else { self.nodes };
            let (mut found, nodes_before) = (None, self.nodes());
            let expected = (depth.0 >= 4 && !best.score.is_decisive()).then_some(best.score);
            let is_finished = self.compare(0, depth, expected, &mut found).is_ok();
            // The moves that were not reached might have avoided the mate.
            let Some(line) = found.filter(|line| is_finished || !line.score.is_loss()) else { break };
            if depth.0 > 1 {
                observer(&best, nodes_before);
            }
            best = line;
            let sees_the_end = best.score.is_decisive() && best.score.decisive_plies() <= depth.0;
            let nodes = self.nodes();
            if !is_finished || sees_the_end || self.calculation.timer.is_satisfied(&best, nodes, Difficulty::default())
            {
                break;
            }
        }
        let chosen = self.candidates.iter().position(|candidate| candidate.mv == best.moves[0]);
        self.candidates.swap(0, chosen.unwrap_or(0));
        best
    }

    /// Brings the best of the candidates from `place` on to that place. Its line is in `found` even after a stop.
    fn compare(&mut self, place: usize, depth: Depth, expected: Option<Value>, found: &mut Option<Pv>) -> Searched<()> {
        let root = *self.calculation.position(Ply::ROOT);
        for index in place..self.candidates.len() {
            let Candidate { mv, appeal, is_overlooked } = self.candidates[index];
            let alpha = match found.as_ref().map(|line| line.score) {
                None => -Value::INFINITE,
                Some(best) if is_overlooked && !best.is_loss() => continue,
                Some(best) if best.is_decisive() => best,
                Some(best) => best + Margin(self.candidates[place].appeal - appeal),
            };
            let (step, tried) = ((Ply::ROOT, mv, &root.after(mv)), (index - place) as i32);
            let mut exact = None;
            if let Some(expected) = expected.filter(|_| tried == 0) {
                let narrow = Window { alpha: expected - EXPECTED_CHANGE, beta: expected + EXPECTED_CHANGE };
                let score = self.calculation.try_move(step, tried, depth, narrow)?;
                exact = (narrow.alpha < score && score < narrow.beta).then_some(score);
            }
            let score = match exact {
                Some(score) => score,
                None => self.calculation.try_move(step, tried, depth, Window { alpha, beta: Value::INFINITE })?,
            };
            if score > alpha {
                let (selective_depth, moves) =
                    (Depth(self.calculation.deepest.count()), self.calculation.line_after(Ply::ROOT, mv));
                *found = Some(Pv { depth, selective_depth, score, bound: Bound::Exact, moves });
                self.candidates[place..=index].rotate_right(1);
            }
        }
        Ok(())
    }
}
