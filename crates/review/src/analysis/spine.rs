//! The game as a tree: a spine of played moves, with the best alternative branching off at each.

use std::sync::Arc;

use lossage_core::Score;

use super::{Course, Finding};
use crate::judgement::{Judgement, points_lost};

/// A line is no longer than this, unless it mates.
const LONGEST_LINE: usize = 24;

pub(crate) struct Spine {
    course: Arc<Course>,
    joints: Vec<Joint>,
}

#[derive(Clone, Default)]
struct Joint {
    alternative: Option<Finding>,
    /// The worth of the position to the side to move.
    value: Score,
    /// The position at which best play from here leaves the game, or ends with it.
    fork: usize,
    /// The alternative did not hold up when it was played out.
    is_doubted: bool,
}

impl Spine {
    pub(super) fn new(course: Arc<Course>) -> Self {
        Self { joints: vec![Joint::default(); course.plies() + 1], course }
    }

    pub(crate) fn course(&self) -> &Course {
        &self.course
    }

    /// The values are out of date until the next [`Self::back_up`].
    pub(super) fn record(&mut self, index: usize, alternative: Finding) {
        self.joints[index].alternative = Some(alternative);
    }

    pub(super) fn doubt(&mut self, index: usize) {
        self.joints[index].is_doubted = true;
    }

    /// The mark of the played move. It is no blunder if the alternative is in doubt.
    pub(crate) fn judgement(&self, index: usize) -> Option<Judgement> {
        let lost = points_lost(self.alternative(index)?.score, self.played_score(index)?, self.course.position(index));
        let worst = if self.joints[index].is_doubted { Judgement::Mistake } else { Judgement::Blunder };
        Some(Judgement::of(lost)?.min(worst))
    }

    /// Gives each position the better of the played move and its alternative, from the end of the game to its start.
    pub(super) fn back_up(&mut self) {
        for index in (0..self.joints.len()).rev() {
            let alternative = self.alternative(index).map(|finding| finding.score);
            let is_mated = || self.course.position(index).is_checkmate();
            let (value, fork) = match (self.played_score(index), alternative) {
                (Some(played), _) if Some(played) >= alternative => (played, self.joints[index + 1].fork),
                (_, Some(alternative)) => (alternative, index),
                _ => (if is_mated() { Score::from_mate_moves(0) } else { Score::DRAW }, index),
            };
            (self.joints[index].value, self.joints[index].fork) = (value, fork);
        }
    }

    pub(crate) fn value(&self, index: usize) -> Score {
        self.joints[index].value
    }

    /// The position whose search gives this one its value.
    pub(super) fn fork(&self, index: usize) -> usize {
        self.joints[index].fork
    }

    /// The best of the moves that were not played.
    pub(crate) fn alternative(&self, index: usize) -> Option<&Finding> {
        self.joints[index].alternative.as_ref()
    }

    pub(crate) fn played_score(&self, index: usize) -> Option<Score> {
        let reply = self.course.played(index).map(|_| self.value(index + 1))?;
        Some(match reply.mate_moves() {
            Some(moves) if moves <= 0 => Score::from_mate_moves(1 - moves),
            _ => -reply,
        })
    }

    /// The move that was played, and best play after it.
    pub(crate) fn played_line(&self, index: usize) -> Option<Finding> {
        let (score, fork) = (self.played_score(index)?, self.fork(index + 1));
        let in_the_game = (index..fork).filter_map(|index| self.course.played(index));
        let beyond = self.alternative(fork).into_iter().flat_map(|finding| finding.moves.iter().copied());
        let length = if score.mate_moves().is_some() { usize::MAX } else { LONGEST_LINE };
        Some(Finding { score, moves: in_the_game.chain(beyond).take(length).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game whose alternatives have these scores, each for its side to move.
    fn spine(moves: &str, alternatives: &[i32]) -> Spine {
        let mut spine = Spine::new(Arc::new(Course::of(&moves.parse().unwrap())));
        for (index, &centipawns) in alternatives.iter().enumerate() {
            let moves = spine.course.alternatives(index)[..1].to_vec();
            spine.record(index, Finding { score: Score::from_centipawns(centipawns), moves });
        }
        spine.back_up();
        spine
    }

    #[test]
    fn a_move_gets_the_credit_for_what_shows_later() {
        let spine = spine("1. e4 e5 2. Nf3 Nc6", &[10, -400, 20, -350, 300]);
        assert_eq!([0, 1, 2, 3, 4].map(|index| spine.value(index).centipawns()), [300, -300, 300, -300, 300]);
        assert_eq!(spine.played_line(0).unwrap().moves.len(), 5);
    }

    #[test]
    fn an_error_changes_nothing_before_it() {
        let spine = spine("1. e4 e5 2. Nf3 Nc6", &[10, -40, 20, -30, 300]);
        assert_eq!([0, 1, 2, 3, 4].map(|index| spine.value(index).centipawns()), [30, -30, 30, -30, 300]);
        assert_eq!(spine.fork(0), 3);
    }

    #[test]
    fn a_blunder_whose_alternative_fails_its_trial_is_a_mistake() {
        use crate::analysis::trial::{suspects, upholds};
        let mut spine = spine("1. e4 e5", &[0, 0, 400]);
        assert_eq!((spine.judgement(1), suspects(&spine)), (Some(Judgement::Blunder), vec![1]));
        assert!(upholds(&spine, 1, Score::DRAW) && !upholds(&spine, 1, Score::from_centipawns(-300)));
        spine.doubt(1);
        assert_eq!(spine.judgement(1), Some(Judgement::Mistake));
    }

    #[test]
    fn mates_are_counted_back_from_the_end() {
        let spine = spine("1. f3 e5 2. g4 Qh4#", &[0, 0, 0, 0]);
        assert_eq!([3, 4].map(|index| spine.value(index).mate_moves()), [Some(1), Some(0)]);
        assert_eq!(spine.played_score(2).unwrap().mate_moves(), Some(-1));
    }
}
