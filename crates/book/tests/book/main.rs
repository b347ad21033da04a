//! The book through its public interface. No test depends on the network's judgement of a quiet position.

mod collection;
mod files;
mod learning;
mod play;
mod polyglot;
mod training;

use std::path::PathBuf;
use std::time::Duration;

use lossage_book::{Book, Layout};
use lossage_core::{Clock, Game, Limits, Move, Request};
use tempfile::TempDir;

/// A book in a folder of its own.
struct Shelf {
    book: Book,
    path: PathBuf,
    folder: TempDir,
}

impl Shelf {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(change: impl FnOnce(&mut Layout)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut layout) = (folder.path().join("test.book"), Layout::default());
        layout.size = "1M".parse().unwrap();
        change(&mut layout);
        Self { book: Book::create(&path, layout).unwrap(), path, folder }
    }

    /// Stores the last of these moves.
    fn store(&self, moves: &str) {
        let mut game = game(moves);
        let mv = game.undo().unwrap();
        assert!(self.book.store(&game, mv).unwrap());
    }

    fn move_in(&self, game: &Game) -> Option<Move> {
        self.book.entry(game).unwrap().map(|entry| entry.mv)
    }

    fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap()
    }

    fn positions(&self) -> u64 {
        self.book.stats().unwrap().positions
    }
}

/// Moves in coordinates, perhaps after a FEN and a colon.
fn game(text: &str) -> Game {
    let (fen, moves) = text.split_once(':').map_or((None, text), |(fen, moves)| (Some(fen), moves));
    let mut game = Game::new(fen.map(|fen| fen.parse().unwrap()).unwrap_or_default());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_coordinates(text).unwrap()).unwrap();
    }
    game
}

fn last_move(text: &str) -> Option<Move> {
    game(text).undo()
}

/// A game clock of about 3,000 nodes a move.
fn on_clock() -> Request {
    let mut limits = Limits::default();
    limits.clock = Some(Clock { remaining: Duration::from_secs(72), increment: Duration::ZERO, moves_to_go: None });
    limits.nodes_per_second = 1000.try_into().ok();
    limits.into()
}
