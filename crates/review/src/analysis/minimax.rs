//! The game as a tree: the played moves, with the best alternative branching off at each.

use lossage_core::{Game, Score};
use lossage_tactics::Finding;

use crate::review::before_reply;

/// A line is no longer than this, unless it mates.
const LONGEST_LINE: usize = 24;

pub(crate) struct Minimax<'a> {
    game: &'a Game,
    nodes: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    alternative: Option<Finding>,
    /// The worth of the position to the side to move.
    value: Score,
    /// The position at which best play from here leaves the game, or ends with it.
    branch: usize,
}

impl<'a> Minimax<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        Self { nodes: vec![Node::default(); game.ply() + 1], game }
    }

    pub(crate) fn game(&self) -> &'a Game {
        self.game
    }

    /// The values are out of date until the next [`Self::back_up`].
    pub(super) fn record(&mut self, index: usize, alternative: Finding) {
        self.nodes[index].alternative = Some(alternative);
    }

    /// Gives each position the better of the played move and its alternative, from the end of the game to its start.
    pub(super) fn back_up(&mut self) {
        for index in (0..self.nodes.len()).rev() {
            let alternative = self.alternative(index).map(|finding| finding.score);
            let is_mated = || self.game.position_at(index).is_checkmate();
            let (value, branch) = match (self.played_score(index), alternative) {
                (Some(played), _) if Some(played) >= alternative => (played, self.nodes[index + 1].branch),
                (_, Some(alternative)) => (alternative, index),
                _ => (if is_mated() { Score::from_mate_moves(0) } else { Score::DRAW }, index),
            };
            (self.nodes[index].value, self.nodes[index].branch) = (value, branch);
        }
    }

    pub(crate) fn value(&self, index: usize) -> Score {
        self.nodes[index].value
    }

    /// The position whose search gives this one its value.
    pub(super) fn branch(&self, index: usize) -> usize {
        self.nodes[index].branch
    }

    /// The best of the moves that were not played.
    pub(crate) fn alternative(&self, index: usize) -> Option<&Finding> {
        self.nodes[index].alternative.as_ref()
    }

    pub(crate) fn played_score(&self, index: usize) -> Option<Score> {
        self.game.move_at(index).map(|_| before_reply(self.value(index + 1)))
    }

    /// The move that was played, and best play after it.
    pub(crate) fn played_line(&self, index: usize) -> Option<Finding> {
        let (score, branch) = (self.played_score(index)?, self.branch(index + 1));
        let in_the_game = (index..branch).filter_map(|index| self.game.move_at(index));
        let beyond = self.alternative(branch).into_iter().flat_map(|finding| finding.moves.iter().copied());
        let length = if score.mate_moves().is_some() { usize::MAX } else { LONGEST_LINE };
        Some(Finding { score, moves: in_the_game.chain(beyond).take(length).collect() })
    }
}

#[cfg(test)]
mod tests {
    use lossage_notation::pgn::PgnGame;

    use super::*;

    /// A game whose alternatives have these scores, each for its side to move.
    fn minimax(moves: &str, alternatives: &[i32]) -> Minimax<'static> {
        let mut minimax = Minimax::new(Box::leak(Box::new(moves.parse::<PgnGame>().unwrap().to_game())));
        for (index, &centipawns) in alternatives.iter().enumerate() {
            let moves = super::super::alternatives(minimax.game, index)[..1].to_vec();
            minimax.record(index, Finding { score: Score::from_centipawns(centipawns), moves });
        }
        minimax.back_up();
        minimax
    }

    #[test]
    fn a_move_gets_the_credit_for_what_shows_later() {
        let minimax = minimax("1. e4 e5 2. Nf3 Nc6", &[10, -400, 20, -350, 300]);
        assert_eq!([0, 1, 2, 3, 4].map(|index| minimax.value(index).centipawns()), [300, -300, 300, -300, 300]);
        assert_eq!(minimax.played_line(0).unwrap().moves.len(), 5);
    }

    #[test]
    fn an_error_changes_nothing_before_it() {
        let minimax = minimax("1. e4 e5 2. Nf3 Nc6", &[10, -40, 20, -30, 300]);
        assert_eq!([0, 1, 2, 3, 4].map(|index| minimax.value(index).centipawns()), [30, -30, 30, -30, 300]);
        assert_eq!(minimax.branch(0), 3);
    }

    #[test]
    fn mates_are_counted_back_from_the_end() {
        let minimax = minimax("1. f3 e5 2. g4 Qh4#", &[0, 0, 0, 0]);
        assert_eq!([3, 4].map(|index| minimax.value(index).mate_moves()), [Some(1), Some(0)]);
        assert_eq!(minimax.played_score(2).unwrap().mate_moves(), Some(-1));
    }
}
