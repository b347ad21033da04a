//! Games within this process, on one thread and with no clock, played until the rules end them.

use std::fmt;
use std::time::Duration;

use anyhow::{Context as _, Result};
use fastrand::Rng;
use lossage_core::{Elo, Game, Move, Position, Request, SparringPartner};
use lossage_files::Appender;
use lossage_notation::pgn::{GameResult, PgnGame};
use lossage_play::{Ending, Openings, Referee, Round, Tally};

use super::Arguments;
use crate::matches::read_openings;
use crate::process::own_cpu_time;

/// It displays as its name.
pub(super) trait Player: fmt::Display {
    fn new_game(&mut self) {}

    fn choose(&mut self, game: &Game) -> Result<Move>;
}

pub(super) struct Level {
    elo: Elo,
    partner: SparringPartner,
    /// The processor time of its slowest move, if the system tells it.
    pub(super) slowest: Option<Duration>,
}

impl Level {
    pub(super) fn new(elo: Elo, seed: u64) -> Self {
        Self { elo, partner: SparringPartner::new(seed), slowest: None }
    }
}

impl Player for Level {
    fn choose(&mut self, game: &Game) -> Result<Move> {
        let before = own_cpu_time();
        let report = self.partner.search(self.elo, game, &Request::default(), |_| {});
        self.slowest = self.slowest.max(own_cpu_time().zip(before).map(|(after, before)| after.saturating_sub(before)));
        report.best_move().context("no move")
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level {}", self.elo)
    }
}

pub(super) struct Series {
    openings: Openings,
    openings_used: usize,
    pub(super) games: usize,
    random: Rng,
    pgn: Option<Appender>,
}

impl Series {
    pub(super) fn new(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            openings: read_openings(&arguments.openings, arguments.seed)?,
            openings_used: 0,
            games: arguments.games.into(),
            random: Rng::with_seed(arguments.seed),
            pgn: arguments.pgn.as_deref().map(Appender::open_games).transpose()?,
        })
    }

    pub(super) fn seed(&mut self) -> u64 {
        self.random.u64(..)
    }

    pub(super) fn next_opening(&mut self) -> Position {
        self.openings_used += 1;
        self.openings.of(Round(2 * self.openings_used))
    }

    pub(super) fn play_match(&mut self, [first, second]: [&mut dyn Player; 2]) -> Result<Tally> {
        let mut tally = Tally::default();
        for pair in 0..self.games / 2 {
            let start = self.next_opening();
            for round in [2 * pair, 2 * pair + 1].map(Round) {
                tally.add(round, self.play(start, round.seat([&mut *first, &mut *second]))?.1.winner());
            }
        }
        Ok(tally)
    }

    /// The players are White and Black.
    pub(super) fn play(&mut self, start: Position, mut players: [&mut dyn Player; 2]) -> Result<(Game, Ending)> {
        for player in &mut players {
            player.new_game();
        }
        let mut referee = Referee::new(start);
        let ending = referee.play(|game, _| {
            let player = &mut players[game.position().side_to_move().index()];
            player.choose(game).map(|mv| Some(mv.into())).with_context(|| format!("{player} in {}", game.position()))
        })?;
        if let Some(file) = &mut self.pgn {
            let mut pgn = PgnGame::from(&referee.game);
            pgn.result = ending.winner().map_or(GameResult::Draw, GameResult::Win);
            pgn.tags.set("White", players[0].to_string());
            pgn.tags.set("Black", players[1].to_string());
            file.append_paragraph(&format!("{pgn}\n"))?;
        }
        Ok((referee.game, ending))
    }
}
