//! Games within this process, on one thread and with no clock, played until the rules end them.

use std::fmt;

use anyhow::{Context as _, Result};
use fastrand::Rng;
use lossage_core::{Color, Elo, Game, Move, Position, Request, SparringPartner};
use lossage_notation::pgn::{GameResult, PgnGame};

use super::Arguments;
use crate::matches::{Openings, Pentanomial, PgnFile, Round};

/// It displays as its name.
pub(super) trait Player: fmt::Display {
    fn new_game(&mut self, _start: &Position) -> Result<()> {
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Move>;
}

pub(super) struct Level {
    elo: Elo,
    partner: SparringPartner,
}

impl Level {
    pub(super) fn new(elo: Elo, seed: u64) -> Self {
        Self { elo, partner: SparringPartner::new(seed) }
    }
}

impl Player for Level {
    fn choose(&mut self, game: &Game) -> Result<Move> {
        self.partner.search(self.elo, game, &Request::default(), |_| {}).best_move().context("no move")
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level {}", self.elo)
    }
}

/// The first player's results.
#[derive(Default)]
pub(super) struct Tally {
    /// The losses, the draws and the wins.
    games: [u32; 3],
    pairs: Pentanomial,
}

impl Tally {
    pub(super) fn elo(&self) -> f64 {
        self.pairs.estimate().map_or(0.0, |estimate| estimate.elo)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        write!(formatter, "+{wins} ={draws} -{losses}")?;
        self.pairs.estimate().map_or(Ok(()), |estimate| write!(formatter, ", {estimate}"))
    }
}

pub(super) struct Series {
    openings: Openings,
    openings_used: usize,
    pub(super) games: usize,
    random: Rng,
    pgn: Option<PgnFile>,
}

impl Series {
    pub(super) fn new(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            openings: Openings::read(&arguments.openings, arguments.seed)?,
            openings_used: 0,
            games: arguments.games.into(),
            random: Rng::with_seed(arguments.seed),
            pgn: arguments.pgn.as_deref().map(PgnFile::open).transpose()?,
        })
    }

    pub(super) fn seed(&mut self) -> u64 {
        self.random.u64(..)
    }

    /// Fairy-Max cannot be told of a capture en passant, so openings that have one are passed over.
    pub(super) fn next_opening(&mut self) -> Position {
        let opening = |pair: usize| self.openings.of(Round(2 * pair));
        let next = self.openings_used + 1;
        let pair = (next..next + 100).find(|&pair| opening(pair).en_passant().is_none()).unwrap_or(next);
        let start = opening(pair);
        self.openings_used = pair;
        start
    }

    pub(super) fn play_match(&mut self, [first, second]: [&mut dyn Player; 2]) -> Result<Tally> {
        let mut tally = Tally::default();
        for _ in 0..self.games / 2 {
            let (start, mut pair) = (self.next_opening(), 0);
            for round in [Round(0), Round(1)] {
                let game = self.play(start, round.seat([&mut *first, &mut *second]))?;
                let half_points = half_points(&game, round.first_engines_color());
                tally.games[half_points] += 1;
                pair += half_points;
            }
            tally.pairs.0[pair] += 1;
        }
        Ok(tally)
    }

    /// The players are White and Black.
    pub(super) fn play(&mut self, start: Position, mut players: [&mut dyn Player; 2]) -> Result<Game> {
        players.iter_mut().try_for_each(|player| player.new_game(&start))?;
        let mut game = Game::new(start);
        while game.outcome().is_none() {
            let player = &mut players[game.position().side_to_move().index()];
            game.play(player.choose(&game).with_context(|| format!("{player} in {}", game.position()))?)?;
        }
        if let Some(file) = &mut self.pgn {
            let mut pgn = PgnGame::from(&game);
            pgn.result = game.outcome().map(GameResult::from).unwrap_or_default();
            pgn.tags.set("White", players[0].to_string());
            pgn.tags.set("Black", players[1].to_string());
            file.append(&pgn)?;
        }
        Ok(game)
    }
}

pub(super) fn half_points(game: &Game, side: Color) -> usize {
    game.outcome().and_then(lossage_core::Outcome::winner).map_or(1, |winner| 2 * usize::from(winner == side))
}
