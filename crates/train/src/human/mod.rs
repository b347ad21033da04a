//! Learning what people play, for the sparring partner and the coach. The engine's network never sees these games.

mod learner;

use std::path::PathBuf;

use indicatif::ProgressBar;
pub(crate) use learner::Learner;
use lossage_core::unstable::human::{Features, Scored};
use lossage_core::{Color, Elo, Game};
use lossage_notation::GameReader;
use rayon::prelude::*;

/// A game between two rated players, with the scores of the legal moves at each ply.
pub(crate) struct RatedGame {
    game: Game,
    ratings: [Elo; 2],
    moves: Vec<Vec<Scored>>,
}

impl RatedGame {
    /// The first games of some files that have both ratings.
    pub(crate) fn read(files: &[PathBuf], most: usize, bar: &ProgressBar) -> anyhow::Result<Vec<Self>> {
        let mut games = Vec::new();
        for file in files {
            let mut reader = GameReader::open(file, None)?;
            while let Some(text) = reader.next_text().filter(|_| games.len() < most) {
                let pgn = text?.parse()?;
                if let [Some(white), Some(black)] = Color::ALL.map(|side| pgn.tags.rating(side)) {
                    games.push(Self { game: pgn.to_game(), ratings: [white, black].map(Elo::new), moves: Vec::new() });
                }
            }
        }
        bar.set_length(games.len() as u64);
        games.par_iter_mut().for_each(|Self { game, moves, .. }| {
            moves.extend((0..game.moves().len()).map(|ply| Scored::all(&game.positions()[..=ply])));
            bar.inc(1);
        });
        Ok(games)
    }

    /// The turns at which there was a choice.
    pub(crate) fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        (0..self.moves.len()).filter(|&ply| self.moves[ply].len() > 1).map(|ply| Turn { of: self, ply })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    of: &'a RatedGame,
    pub(crate) ply: usize,
}

impl Turn<'_> {
    fn rating(self) -> Elo {
        self.of.ratings[self.of.game.positions()[self.ply].side_to_move().index()]
    }

    /// The place of the move that was played among the legal ones.
    fn played(self) -> usize {
        self.of.moves[self.ply].iter().position(|scored| scored.mv == self.of.game.moves()[self.ply]).unwrap_or(0)
    }

    /// As if only so many plies of the game were known.
    #[inline(always)]
    fn features(self, known: usize) -> Features {
        let (RatedGame { game, moves, .. }, first) = (self.of, self.ply.saturating_sub(known));
        Features::new(&game.positions()[first..=self.ply], &game.moves()[first..self.ply], &moves[self.ply])
    }
}
