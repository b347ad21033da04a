//! Choosing the move: ideas come to mind by their chances, and the first that survives a check is played.

use fastrand::Rng;

use super::level::Level;
use super::model::softmax;
use super::scores::Scored;
use super::search::{FULL_WINDOW, Search};
use crate::depth::Ply;
use crate::search::report::Pv;
use crate::search::time::Difficulty;
use crate::search::worker::Searched;
use crate::value::{Value, Window};
use crate::{Depth, Move, Position};

/// Enough to mate with a rook.
const DRILL_DEPTH: Depth = Depth(7);
/// The loss that [`Level::care`] speaks of.
const UNIT_OF_CARE: f32 = 100.0;
/// A score of this size doubles the tolerance: the more decided a game is, the less a loss matters.
const DECIDED: f32 = 600.0;
/// A mate is weighed like so much of an advantage.
const MATE: i32 = 5_000;

pub(super) struct Choice<'a> {
    search: &'a mut Search,
    /// In the order in which they come to mind.
    ideas: Vec<Move>,
    /// The same moves, with the search's best first.
    ranking: Vec<Move>,
    depth: Depth,
    /// By how much a move may be worse than the best in this turn.
    tolerance: f32,
}

impl<'a> Choice<'a> {
    /// `moves` has at least one, and the logit of each.
    pub(super) fn new(search: &'a mut Search, moves: &[(Scored, f32)], level: Level, random: &mut Rng) -> Self {
        let ranking: Vec<_> = moves.iter().map(|(scored, _)| scored.mv).collect();
        let mut chances: Vec<_> = moves.iter().map(|(_, logit)| logit * level.sharpness).collect();
        softmax(&mut chances);
        // Each idea has a waiting time, which is short if it is likely.
        let waits = chances.iter().map(|chance| -libm::logf(1.0 - random.f32()) / chance.max(f32::MIN_POSITIVE));
        let mut ideas: Vec<_> = waits.zip(ranking.iter().copied()).collect();
        ideas.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (ideas, lapse) = (ideas.into_iter().map(|(_, mv)| mv).collect(), random.f32());
        let knowledge = if is_basic_mate(search.root()) { level.mating } else { level.technique };
        if search.is_drill && random.f32() < knowledge {
            Self { search, ideas, ranking, depth: level.depth.max(DRILL_DEPTH), tolerance: 0.0 }
        } else {
            let tolerance = UNIT_OF_CARE / level.care * lapse / (1.0 - lapse);
            Self { search, ideas, ranking, depth: level.depth, tolerance }
        }
    }

    /// The line that is chosen, and the next ideas up to `count`. `observer` hears of each depth before the last.
    pub(super) fn make(mut self, count: usize, observer: &mut dyn FnMut(&Pv, u64)) -> Vec<Pv> {
        let mut chosen = Pv::unsearched(self.search.evaluate(Ply::ROOT), vec![self.ideas[0]]);
        for depth in (1..=self.depth.0).map(Depth) {
            let nodes_before = self.search.nodes;
            let Ok(line) = self.best(depth).and_then(|best| self.first_tolerable(best)) else { break };
            if depth.0 > 1 {
                observer(&chosen, nodes_before);
            }
            chosen = line;
            let (nodes, timer) = (self.search.nodes, self.search.timer.as_mut());
            let sees_the_mate = chosen.score.is_win() && chosen.score.decisive_plies() < depth.0;
            if sees_the_mate || timer.is_some_and(|timer| timer.is_satisfied(&chosen, nodes, Difficulty::default())) {
                break;
            }
        }
        let (first, depth, ceiling) = (chosen.moves[0], chosen.depth.max(Depth(1)), chosen.score);
        let mut lines = vec![chosen];
        for &mv in self.ideas.iter().filter(|&&mv| mv != first).take(count.saturating_sub(1)) {
            let Ok(score) = self.search.score(mv, 0, depth, FULL_WINDOW) else { break };
            // Another move may be better, but the player does not think so.
            lines.push(self.search.line(mv, depth, if ceiling.is_decisive() { score } else { score.min(ceiling) }));
        }
        lines[1..].sort_by_key(|line| -line.score);
        lines
    }

    fn best(&mut self, depth: Depth) -> Searched<Pv> {
        let score = self.search.score(self.ranking[0], 0, depth, FULL_WINDOW)?;
        let mut best = self.search.line(self.ranking[0], depth, score);
        for place in 1..self.ranking.len() {
            let mv = self.ranking[place];
            let score = self.search.score(mv, place, depth, Window { alpha: best.score, ..FULL_WINDOW })?;
            if score > best.score {
                best = self.search.line(mv, depth, score);
                self.ranking[..=place].rotate_right(1);
            }
        }
        Ok(best)
    }

    fn first_tolerable(&mut self, best: Pv) -> Searched<Pv> {
        let standing = best.score.0.clamp(-MATE, MATE) as f32;
        let alpha = match (standing - self.tolerance * (1.0 + standing.abs() / DECIDED)) as i32 {
            _ if self.tolerance == 0.0 => best.score,
            floor if floor <= -MATE => FULL_WINDOW.alpha,
            floor => Value(floor),
        };
        for &mv in self.ideas.iter().take_while(|&&mv| mv != best.moves[0]) {
            let score = self.search.score(mv, 0, best.depth, Window { alpha, ..FULL_WINDOW })?;
            if score > alpha {
                return Ok(self.search.line(mv, best.depth, score));
            }
        }
        Ok(best)
    }
}

fn is_basic_mate(position: &Position) -> bool {
    !position.by_color(!position.side_to_move()).has_several() && position.straight_sliders().any()
}
