//! The main line of a game, position by position.

use lossage_core::{Game, Move, Position};
use lossage_notation::pgn::PgnGame;

/// Further back than this no position can be repeated in a game that is not drawn already.
const REMEMBERED_PLIES: usize = 100;

/// Position `index` is the one after so many plies.
pub(crate) struct Course {
    /// Never empty, and one longer than `moves`.
    positions: Vec<Position>,
    /// None stands for a null move.
    moves: Vec<Option<Move>>,
}

impl Course {
    pub(super) fn of(game: &PgnGame) -> Self {
        let mut course = Self { positions: vec![*game.start()], moves: Vec::new() };
        for (position, ply) in game.walk() {
            course.positions.extend(ply.after(&position));
            course.moves.push(ply.mv);
        }
        course
    }

    /// The index of the last position.
    pub(crate) const fn plies(&self) -> usize {
        self.moves.len()
    }

    pub(crate) fn position(&self, index: usize) -> &Position {
        &self.positions[index]
    }

    /// The move that was played in a position; none at the end, or if the player passed.
    pub(crate) fn played(&self, index: usize) -> Option<Move> {
        *self.moves.get(index)?
    }

    /// A position with as much of its past as bears on repetitions.
    pub(crate) fn game_at(&self, index: usize) -> Game {
        let reversible = usize::from(self.positions[index].halfmove_clock()).min(REMEMBERED_PLIES);
        let known = self.moves[..index].iter().rev().take(reversible).take_while(|mv| mv.is_some()).count();
        continued(Game::new(self.positions[index - known]), self.moves[index - known..index].iter().flatten())
    }

    /// The moves that might have been played instead. There are none where the game has ended by rule.
    pub(crate) fn alternatives(&self, index: usize) -> Vec<Move> {
        let is_over = index == self.plies() && self.game_at(index).outcome().is_some();
        let legal = self.positions[index].legal_moves().into_iter();
        legal.filter(|&mv| !is_over && Some(mv) != self.played(index)).collect()
    }

    /// The positions that have something to search.
    pub(super) fn open_positions(&self) -> impl Iterator<Item = usize> {
        (0..=self.plies()).filter(|&index| !self.alternatives(index).is_empty())
    }
}

/// A game with further moves, as far as they are legal.
pub(crate) fn continued<'a>(mut game: Game, moves: impl IntoIterator<Item = &'a Move>) -> Game {
    let _ = moves.into_iter().try_for_each(|&mv| game.play(mv));
    game
}
