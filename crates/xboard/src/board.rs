//! The game as the interface has described it.

use std::mem;

use lossage_core::{Color, Game, Move, PlayError, Position};
use lossage_notation::{MoveError, san};

#[derive(Default)]
pub(crate) struct Board {
    /// The game since the last pass: no repetition reaches across one.
    game: Game,
    /// The game as it stood at each pass.
    before_passes: Vec<Game>,
    /// The moves that are not to be considered in this position.
    excluded: Vec<Move>,
}

impl Board {
    pub(crate) fn new(start: Position) -> Self {
        Self { game: Game::new(start), ..Self::default() }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    /// The moves and passes since the start.
    pub(crate) fn ply(&self) -> usize {
        self.before_passes.iter().map(|game| game.moves().len() + 1).sum::<usize>() + self.game.moves().len()
    }

    /// Reads coordinates, `O-O`, or the algebraic notation that some interfaces send unasked.
    pub(crate) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.position().parse_coordinates(text).or_else(|_| san::parse(self.position(), text))
    }

    pub(crate) fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        self.game.play(mv)?;
        self.excluded.clear();
        Ok(())
    }

    /// Plays a null move, which is illegal in check.
    pub(crate) fn pass(&mut self) -> Result<(), PlayError> {
        if self.ply() >= Game::MAX_PLIES {
            return Err(PlayError::TooLong);
        }
        let after = self.position().after_pass().ok_or(PlayError::Illegal)?;
        self.before_passes.push(mem::replace(&mut self.game, Game::new(after)));
        self.excluded.clear();
        Ok(())
    }

    /// Takes back a move or a pass, if there is one.
    pub(crate) fn undo(&mut self) {
        if self.game.undo().is_none()
            && let Some(game) = self.before_passes.pop()
        {
            self.game = game;
        }
        self.excluded.clear();
    }

    /// Puts `side` on move, unless the other is in check. Old interfaces say `white` and then `black` only to set the
    /// clocks, so a second change undoes the first, and the history is kept.
    pub(crate) fn give_turn(&mut self, side: Color) {
        if self.position().side_to_move() == side {
            return;
        }
        if self.game.moves().is_empty() && !self.before_passes.is_empty() {
            self.undo();
        } else {
            let _ = self.pass();
        }
    }

    /// Includes or excludes one move, or all of them.
    pub(crate) fn consider(&mut self, only: Option<Move>, included: bool) {
        let moves = only.map_or_else(|| self.position().legal_moves().to_vec(), |mv| vec![mv]);
        self.excluded.retain(|mv| !moves.contains(mv));
        if !included {
            self.excluded.extend(moves);
        }
    }

    /// The moves to search, as a search takes them: an empty list for all. None if every move is excluded.
    pub(crate) fn root_moves(&self) -> Option<Vec<Move>> {
        if self.excluded.is_empty() {
            return Some(Vec::new());
        }
        let mut moves = self.position().legal_moves().to_vec();
        moves.retain(|mv| !self.excluded.contains(mv));
        (!moves.is_empty()).then_some(moves)
    }
}
