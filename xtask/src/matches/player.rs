//! One side of a match: as the command line gives it, and as a running engine that is restarted when it has failed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context as _, Result};
use lossage_core::{Game, Position};
use lossage_files::printable;
use lossage_notation::pgn::GameResult;
use lossage_play::Clock;

use super::rules::Rules;
use super::standings::MemorySample;
use super::uci::UciSeat;
use super::xboard::XboardSeat;
use crate::client::{Answer, Cancellation, NoAnswer};
use crate::usage;

#[derive(Debug)]
pub(super) struct Entrant {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<OsString>,
    pub(super) protocol: Protocol,
    pub(super) name: Option<String>,
    pub(super) settings: Vec<Setting>,
}

impl Entrant {
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Starts the engine and sets its options. Its own book is off unless a setting turns it on.
    fn start(&self, rules: Rules, cancellation: Cancellation) -> Result<Box<dyn Seat>> {
        Ok(match self.protocol {
            Protocol::Uci => Box::new(UciSeat::start(self, rules, cancellation)?),
            Protocol::Xboard => Box::new(XboardSeat::start(self, rules, cancellation)?),
        })
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Protocol {
    Uci,
    Xboard,
}

/// `NAME=VALUE`, or the name of a button.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub(super) name: String,
    pub(super) value: Option<String>,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains(char::is_control) {
            return Err("an option cannot hold a line break or another control character");
        }
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        Ok(Self { name: name.trim().to_owned(), value: value.map(|value| value.trim().to_owned()) })
    }
}

/// A running engine, whichever protocol it speaks.
pub(super) trait Seat: Send {
    /// The name that the engine gives.
    fn name(&self) -> Option<&str>;

    fn process_id(&self) -> u32;

    fn new_game(&mut self, opening: &Position) -> Result<(), NoAnswer>;

    fn choose(&mut self, game: &Game, clocks: Option<&[Clock; 2]>, allowed: Duration) -> Result<Answer, NoAnswer>;

    /// The engine's `answer` has been played, and it may think on the opponent's time.
    fn ponder(&mut self, _game: &Game, _clocks: Option<&[Clock; 2]>, _answer: &Answer) -> Result<(), NoAnswer> {
        Ok(())
    }

    fn end_game(&mut self, result: GameResult, reason: &str) -> Result<(), NoAnswer>;
}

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
        let seat = entrant.start(rules, cancellation.clone()).context(program.clone())?;
        let name = printable(entrant.name.as_deref().or(seat.name()).unwrap_or(&program));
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
        Some(MemorySample { process_id, mebibytes: usage::resident_memory(process_id).ok()? })
    }

    fn restart(&self) -> Result<Box<dyn Seat>, NoAnswer> {
        let started = self.entrant.start(self.rules, self.cancellation.clone());
        started.map_err(|error| error.downcast().unwrap_or(NoAnswer::Exited))
    }
}
