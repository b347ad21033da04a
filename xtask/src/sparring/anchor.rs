//! Rated engines, driven by the xboard protocol.
//!
//! They think by the wall clock, so other load would weaken them. Their processor time is therefore measured, and the
//! clock that they are shown is raised or lowered until they use the intended time on average.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context as _, Result, bail, ensure};
use lossage_core::{CastlingStyle, Color, Elo, Game, Move, Position};
use lossage_notation::san;

use super::series::Player;

/// About how many times its time for a move an engine wants on its clock.
const FIRST_CLOCK: f64 = 40.0;
/// The part of each move's error that the clock makes up for.
const GAIN: f64 = 0.04;
/// The unit of `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);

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
    process: Option<Process>,
    used: Duration,
    moves: u32,
}

impl Opponent {
    pub(super) fn new(anchor: Anchor, move_time: Duration) -> Self {
        let shown_clock = move_time.mul_f64(FIRST_CLOCK);
        Self { anchor, move_time, shown_clock, process: None, used: Duration::ZERO, moves: 0 }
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
        let (command, setup) = self.anchor.invocation();
        let process = self.process.insert(Process::start(command)?);
        let board = if matches!(self.anchor, Anchor::Fairymax) { edit(start) } else { format!("setboard {start}") };
        let seconds = self.shown_clock.as_secs().max(1);
        let level = format!("level 0 {}:{:02} 0", seconds / 60, seconds % 60);
        process.send(&format!("xboard\nprotover 2\n{setup}\nnew\neasy\nnopost\n{level}\nforce\n{board}"))
    }

    fn choose(&mut self, game: &Game) -> Result<Move> {
        let process = self.process.as_mut().context("no game has begun")?;
        let (before, centiseconds) = (process.processor_time()?, self.shown_clock.as_millis() / 10);
        let last_move = game.moves().last().map(|mv| mv.coordinates(CastlingStyle::Standard).to_string());
        let is_first_turn = game.moves().len() < 2;
        // HoiChess ignores `time` in force mode, so that is left for good on the first turn.
        let go = if is_first_turn { "\ngo" } else { "" };
        process.send(&format!("time {centiseconds}\notim {centiseconds}\n{}{go}", last_move.unwrap_or_default()))?;
        let text = process.read_move()?;
        let used = process.processor_time()?.saturating_sub(before);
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

struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(command: &[&str]) -> Result<Self> {
        let mut child = (Command::new(command[0]).args(&command[1..]))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot start {}", command[0]))?;
        Ok(Self { output: BufReader::new(child.stdout.take().context("no output")?), child })
    }

    fn send(&mut self, lines: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().context("no input")?;
        input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| anyhow::anyhow!("the engine has exited"))
    }

    fn read_move(&mut self) -> Result<String> {
        for line in (&mut self.output).lines() {
            let line = line?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["move", text] => return Ok(text.to_owned()),
                ["Illegal" | "resign" | "1-0" | "0-1" | "1/2-1/2", ..] => bail!("the engine says \"{line}\""),
                _ => {}
            }
        }
        bail!("the engine has exited")
    }

    fn processor_time(&self) -> Result<Duration> {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).context("this needs Linux")?;
        // The user's and the system's ticks are the 12th and 13th fields after the name.
        let fields = status.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
        Ok(TICK * fields.map(str::parse::<u32>).sum::<Result<u32, _>>()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
