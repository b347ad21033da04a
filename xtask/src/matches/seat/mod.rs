//! A running engine as the referee sees it, whichever protocol it speaks.

mod uci;
mod xboard;

use std::time::Duration;

use anyhow::Result;
use lossage_core::{Game, Position};
use lossage_notation::pgn::GameResult;

use super::entrant::{Entrant, Protocol};
use super::rules::{Budget, Rules};
use crate::client::{Answer, Cancellation, NoAnswer};

pub(super) trait Seat: Send {
    /// The name that the engine gives.
    fn name(&self) -> Option<&str>;

    fn process_id(&self) -> u32;

    fn new_game(&mut self, opening: &Position) -> Result<(), NoAnswer>;

    fn choose(&mut self, game: &Game, budget: &Budget, allowed: Duration) -> Result<Answer, NoAnswer>;

    /// The engine's `answer` has been played, and it may think on the opponent's time.
    fn ponder(&mut self, _game: &Game, _budget: &Budget, _answer: &Answer) -> Result<(), NoAnswer> {
        Ok(())
    }

    fn end_game(&mut self, result: GameResult, reason: &str) -> Result<(), NoAnswer>;
}

/// Starts an engine and sets its options. The openings are given, so its own book is off unless a setting turns it on.
pub(super) fn start(entrant: &Entrant, rules: Rules, cancellation: Cancellation) -> Result<Box<dyn Seat>> {
    Ok(match entrant.protocol {
        Protocol::Uci => Box::new(uci::UciSeat::start(entrant, rules, cancellation)?),
        Protocol::Xboard => Box::new(xboard::XboardSeat::start(entrant, rules, cancellation)?),
    })
}
