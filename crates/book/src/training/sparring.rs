//! The engine with a book against the engine without one.

use std::num::NonZeroU32;

use lossage_core::{Color, Game, ResourceError, Searcher};

use super::node_clock::NodeClock;
use super::student::TABLE_MEBIBYTES;
use crate::{BookError, Ending, Player};

/// Games from the start position between a [`Player`] and the same engine without a book, on equal clocks that count
/// nodes. The opponent forgets each game, so it answers the same moves in the same way.
pub struct Sparring {
    player: Player,
    own: Searcher,
    opponent: Searcher,
    nodes_per_move: NonZeroU32,
}

impl Sparring {
    /// The clocks allow about `nodes_per_move`.
    ///
    /// # Errors
    /// There is no memory for the searchers.
    pub fn new(player: Player, nodes_per_move: NonZeroU32) -> Result<Self, ResourceError> {
        Ok(Self {
            player,
            own: Searcher::new(TABLE_MEBIBYTES)?,
            opponent: Searcher::new(TABLE_MEBIBYTES)?,
            nodes_per_move,
        })
    }

    /// Plays a game until the rules end it, with the book on `side`, and lets the book learn from it.
    ///
    /// # Errors
    /// The book's file fails.
    pub fn play(&mut self, side: Color) -> Result<Game, BookError> {
        self.own.clear();
        self.opponent.clear();
        let (mut game, mut clock) = (Game::default(), NodeClock::new(self.nodes_per_move));
        while game.outcome().is_none() {
            let mover = game.position().side_to_move();
            let request = clock.request(mover);
            let report = if mover == side {
                let choice = self.player.choose(&mut self.own, &game, &request, |_| {});
                self.player.record(&game, &choice);
                choice.report
            } else {
                self.opponent.search(&game, &request, |_| {})
            };
            clock.charge(mover, report.nodes);
            if report.best_move().is_none_or(|mv| game.play(mv).is_err()) {
                break;
            }
        }
        self.player.finish(&mut self.own, game.outcome().map_or(Ending::Void, Ending::from));
        self.player.take_fault().map_or(Ok(game), Err)
    }
}
