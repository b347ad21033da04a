//! Rated engines, driven by the xboard protocol.
//!
//! They think by the wall clock, so other load would weaken them. Their processor time is therefore measured, and the
//! clock that they are shown is raised or lowered until they use the intended time on average.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use lossage_core::{CastlingStyle, Color, Elo, Game, Move, Position};
use lossage_notation::san;

use super::series::Player;
use crate::client::xboard::Engine;
use crate::usage;

/// About how many times its time for a move an engine wants on its clock.
const FIRST_CLOCK: f64 = 40.0;
/// The part of each move's error that the clock makes up for.
const GAIN: f64 = 0.04;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(10);

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Anchor {
    Hoichess,
    Fairymax,
    Phalanx,
}

impl Anchor {
    /// From the CCRL Blitz list; Fairy-Max's is an estimate.
    pub(super) fn rating(self) -> Elo {
        Elo::new(match self {
            Self::Hoichess => 1798,
            Self::Fairymax => 1900,
            Self::Phalanx => 2644,
        })
    }

    /// The command line, and the commands that switch off books and learning.
    fn invocation(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::Hoichess => (&["/usr/games/hoichess"], "book close"),
            Self::Fairymax => (&["/usr/games/fairymax"], "memory 32"),
            Self::Phalanx => (&["/usr/games/phalanx", "-b-", "-l-", "-t32768"], ""),
        }
    }
}

pub(super) struct Opponent {
    anchor: Anchor,
    move_time: Duration,
    shown_clock: Duration,
    /// One for each game, so that nothing is left over from the last.
    engine: Option<Engine>,
    used: Duration,
    moves: u32,
}

impl Opponent {
    pub(super) fn new(anchor: Anchor, move_time: Duration) -> Self {
        let shown_clock = move_time.mul_f64(FIRST_CLOCK);
        Self { anchor, move_time, shown_clock, engine: None, used: Duration::ZERO, moves: 0 }
    }

    pub(super) fn time_per_move(&self) -> Duration {
        self.used / self.moves.max(1)
    }

    /// A move that takes no time is forced, and says nothing about the clock.
    fn account_for(&mut self, used: Duration) {
        if !used.is_zero() {
            let error = 1.0 - used.div_duration_f64(self.move_time);
            self.shown_clock = self.shown_clock.mul_f64((GAIN * error).exp());
            (self.used, self.moves) = (self.used + used, self.moves + 1);
        }
    }
}

impl Player for Opponent {
    fn new_game(&mut self, start: &Position) -> Result<()> {
        ensure!(start.side_to_move() == Color::White, "White must be to move in {start}");
        let (words, setup) = self.anchor.invocation();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stderr(Stdio::null());
        let engine = self.engine.insert(Engine::start(command, crossbeam_channel::never()).context(words[0])?);
        let board = if matches!(self.anchor, Anchor::Fairymax) { edit(start) } else { format!("setboard {start}") };
        let seconds = self.shown_clock.as_secs().max(1);
        let level = format!("level 0 {}:{:02} 0", seconds / 60, seconds % 60);
        Ok(engine.send(&format!("xboard\nprotover 2\n{setup}\nnew\neasy\nnopost\n{level}\nforce\n{board}"))?)
    }

    fn choose(&mut self, game: &Game) -> Result<Move> {
        let engine = self.engine.as_mut().context("no game has begun")?;
        let (before, centiseconds) = (usage::processor_time(engine.process_id())?, self.shown_clock.as_millis() / 10);
        let last_move = game.moves().last().map(|mv| mv.coordinates(CastlingStyle::Standard).to_string());
        let is_first_turn = game.moves().len() < 2;
        // HoiChess ignores `time` in force mode, so that is left for good on the first turn.
        let go = if is_first_turn { "\ngo" } else { "" };
        let lines = format!("time {centiseconds}\notim {centiseconds}\n{}{go}", last_move.unwrap_or_default());
        let text = engine.ask(&lines, PATIENCE)?.text;
        let used = usage::processor_time(engine.process_id())?.saturating_sub(before);
        // The first turn includes starting up.
        if !is_first_turn {
            self.account_for(used);
        }
        // Phalanx castles with `O-O`.
        let position = game.position();
        position.parse_coordinates(&text).or_else(|_| san::parse(position, &text)).context(text)
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.anchor)
    }
}

/// The protocol's old way to set up a position. Men on their first squares may castle.
fn edit(position: &Position) -> String {
    let [white, black] = Color::ALL.map(|side| {
        let man = |square| Some(format!("{}{square}\n", position.piece_at(square)?.kind().letter()));
        position.by_color(side).into_iter().filter_map(man).collect::<String>()
    });
    format!("edit\n#\n{white}c\n{black}.")
}
