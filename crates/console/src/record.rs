//! The game on the board, with the moves that lie ahead of it and the way it ended.

use lossage_core::{Color, Elo, Game, Move, PlayError};
use lossage_engine::NAME;
use lossage_notation::pgn::{GameResult, PgnGame, Ply};
use lossage_play::Ending;

use crate::play::{announcement, result};
use crate::save::Saved;

pub(crate) struct Record {
    /// The whole game, with any tags and notes that it was loaded with.
    whole: PgnGame,
    /// As much of it as leads to the board.
    game: Game,
    /// An end that the board does not show.
    declared: Option<Ending>,
    /// The side that the engine last moved for, or is to.
    pub(crate) engine_side: Option<Color>,
    /// The level of its last move, unless that was full strength.
    pub(crate) engine_elo: Option<Elo>,
    /// It has ended once, so that another end after an `undo` does not move the level again.
    pub(crate) has_counted: bool,
    pub(crate) saved: Option<Saved>,
}

impl Record {
    pub(crate) fn new(game: &Game) -> Self {
        let mut whole = PgnGame::from(game);
        whole.tags.set("Date", chrono::Local::now().format("%Y.%m.%d").to_string());
        Self::loaded(whole)
    }

    pub(crate) fn loaded(whole: PgnGame) -> Self {
        let game = whole.to_game();
        Self { whole, game, declared: None, engine_side: None, engine_elo: None, has_counted: false, saved: None }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The game with the moves that lie ahead.
    pub(crate) fn whole_game(&self) -> Game {
        self.whole.to_game()
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.game.ply() == self.whole.line.plies.len()
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.declared.filter(|_| self.is_at_end()).or(self.game.outcome().map(Ending::Rules))
    }

    /// Any other move than the next one of the record replaces all that lay ahead.
    pub(crate) fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        let next = self.whole.line.plies.get(self.game.ply()).and_then(|ply| ply.mv);
        if next != Some(mv) {
            self.forget_ahead();
        }
        self.game.play(mv)?;
        if next != Some(mv) {
            self.whole.line.plies.push(Ply::new(Some(mv)));
            self.whole.result = self.ending().map(result).unwrap_or_default();
        }
        Ok(())
    }

    /// Shows the position after so many plies, or the last one.
    pub(crate) fn go_to(&mut self, plies: usize) {
        self.game = self.whole_game();
        self.game.truncate(plies);
    }

    pub(crate) fn is_declared_over(&self) -> bool {
        self.declared.is_some() && self.is_at_end()
    }

    /// Ends the record at the position on the board, with no result.
    pub(crate) fn forget_ahead(&mut self) {
        self.whole.line.plies.truncate(self.game.ply());
        (self.whole.result, self.declared) = (GameResult::Unknown, None);
    }

    pub(crate) fn declare(&mut self, ending: Ending) {
        self.forget_ahead();
        (self.whole.result, self.declared) = (result(ending), Some(ending));
    }

    /// The whole game, to be saved.
    pub(crate) fn to_pgn(&self) -> PgnGame {
        let mut pgn = self.whole.clone();
        if let Some(side) = self.engine_side.map(|side| side.to_string()).filter(|side| pgn.tags.get(side).is_none()) {
            pgn.tags.set(&side, NAME);
            if let Some(elo) = self.engine_elo {
                pgn.tags.set(&format!("{side}Elo"), elo.to_string());
            }
        }
        if let Some(ending) = self.declared {
            pgn.line.add_comment(announcement(ending));
        }
        pgn
    }
}
