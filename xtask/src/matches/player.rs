//! An entrant at one board, restarted whenever it has failed.

use anyhow::{Context as _, Result};
use lossage_core::Position;
use lossage_notation::pgn::GameResult;

use super::entrant::Entrant;
use super::rules::Rules;
use super::seat::{self, Seat};
use super::usage::MemorySample;
use crate::client::{Cancellation, NoAnswer};
use crate::procfs;

pub(super) struct Player<'a> {
    pub(super) name: String,
    entrant: &'a Entrant,
    rules: Rules,
    cancellation: Cancellation,
    seat: Option<Box<dyn Seat>>,
    /// A failure after the end of a game, which costs the next one.
    fault: Option<NoAnswer>,
}

impl<'a> Player<'a> {
    /// An engine that fails here has been named or set up wrongly, which is an error and not a lost game.
    pub(super) fn start(entrant: &'a Entrant, rules: Rules, cancellation: Cancellation) -> Result<Self> {
        let program = entrant.program.display().to_string();
        let seat = seat::start(entrant, rules, cancellation.clone()).context(program.clone())?;
        let name = entrant.name.as_deref().or(seat.name()).map_or(program, str::to_owned);
        Ok(Self { name, entrant, rules, cancellation, seat: Some(seat), fault: None })
    }

    /// The engine, ready for a new game.
    pub(super) fn new_game(&mut self, opening: &Position) -> Result<&mut dyn Seat, NoAnswer> {
        self.fault.take().map_or(Ok(()), Err)?;
        let mut seat = self.seat.take().map_or_else(|| self.restart(), Ok)?;
        seat.new_game(opening)?;
        Ok(self.seat.insert(seat).as_mut())
    }

    pub(super) fn end_game(&mut self, result: GameResult, reason: &str) {
        if let Some(seat) = &mut self.seat {
            self.fault = seat.end_game(result, reason).err();
        }
    }

    /// Ends an engine that has failed, so that the next game gets a fresh one.
    pub(super) fn dismiss(&mut self) {
        self.seat = None;
    }

    pub(super) fn memory(&self) -> Option<MemorySample> {
        let process_id = self.seat.as_ref()?.process_id();
        Some(MemorySample { process_id, mebibytes: procfs::resident_memory(process_id).ok()? })
    }

    fn restart(&self) -> Result<Box<dyn Seat>, NoAnswer> {
        let started = seat::start(self.entrant, self.rules, self.cancellation.clone());
        started.map_err(|error| error.downcast().unwrap_or(NoAnswer::Exited))
    }
}
