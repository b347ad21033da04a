//! Who has which colour in each game, and from which position.

use std::path::Path;

use anyhow::{Result, ensure};
use lossage_core::{Color, Game, Position};
use lossage_notation::TextReader;
use lossage_notation::epd::EpdReader;

/// A game's place in the match, from zero. Two in a row make a pair, with one opening and the colours reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Round(pub(crate) usize);

impl Round {
    pub(super) fn number(self) -> usize {
        self.0 + 1
    }

    pub(super) fn pair(self) -> usize {
        self.0 / 2
    }

    pub(crate) fn first_engines_color(self) -> Color {
        Color::ALL[self.0 % 2]
    }

    /// Puts what belongs to the first and the second engine in the order White, Black, or the other way round.
    pub(crate) fn seat<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.first_engines_color() == Color::White { [first, second] } else { [second, first] }
    }
}

/// The positions of a file in a seeded order. There is at least one.
pub(crate) struct Openings(Vec<Position>);

impl Openings {
    pub(crate) fn read(path: &Path, seed: u64) -> Result<Self> {
        let mut reader = EpdReader::new(TextReader::open(path)?);
        let mut positions = Vec::new();
        while let Some(record) = reader.next() {
            let position = *record?.position();
            if let Some(outcome) = Game::new(position).outcome() {
                return Err(reader.text().error(format!("the game is over already: {outcome}")).into());
            }
            positions.push(position);
        }
        ensure!(!positions.is_empty(), "{} holds no position", path.display());
        fastrand::Rng::with_seed(seed).shuffle(&mut positions);
        Ok(Self(positions))
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn are_chess960(&self) -> bool {
        self.0.iter().any(Position::has_chess960_castling)
    }

    /// No opening comes again before all have been played.
    pub(crate) fn of(&self, round: Round) -> Position {
        self.0[round.pair() % self.0.len()]
    }
}
