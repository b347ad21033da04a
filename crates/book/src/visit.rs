//! What a book is asked about.

use lossage_core::{Game, Position};

/// A position, and the one that it was reached from.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'a> {
    pub(crate) position: &'a Position,
    pub(crate) parent: Option<&'a Position>,
}

impl<'a> Visit<'a> {
    pub(crate) fn at(game: &'a Game, ply: usize) -> Self {
        let positions = game.positions();
        Self { position: &positions[ply], parent: positions[..ply].last() }
    }
}

impl<'a> From<&'a Game> for Visit<'a> {
    fn from(game: &'a Game) -> Self {
        Self::at(game, game.moves().len())
    }
}
