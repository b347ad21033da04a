//! What the fuzz targets share.

mod session;

use std::cell::RefCell;
use std::io::{Cursor, Write};

use lossage_core::{Game, Limits, Position, Searcher};
use lossage_notation::TextReader;
use lossage_notation::pgn::{Line, PgnGame, PgnReader};
pub use session::Protocol;
use tempfile::NamedTempFile;

/// The bytes as a user's text file.
pub fn text(bytes: &[u8]) -> TextReader {
    TextReader::new("input", Cursor::new(bytes.to_vec()), None)
}

/// The bytes as a file on disk.
pub fn file(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// Lends a searcher that lasts from one input to the next, since making one costs more than a small search.
pub fn with_searcher<T>(work: impl FnOnce(&mut Searcher) -> T) -> T {
    thread_local!(static SEARCHER: RefCell<Searcher> = RefCell::new(Searcher::new(1).unwrap()));
    SEARCHER.with_borrow_mut(work)
}

/// Searches a position, and gives the best line. It must be legal, and empty only if there is no move.
pub fn search(searcher: &mut Searcher, position: Position, nodes: u64) -> Game {
    let mut game = Game::new(position);
    let report = searcher.search(&game, &Limits::to_nodes(nodes).into(), |_| {});
    assert_eq!(report.best_move().is_some(), position.has_legal_move());
    report.lines[0].moves.iter().for_each(|&mv| game.play(mv).unwrap());
    game
}

/// A game that was read must be written as PGN that reads as the same game, and is then written the same again.
pub fn check_pgn_round_trip(game: &PgnGame) {
    let written = game.to_string();
    let texts: Vec<_> = PgnReader::new(text(written.as_bytes())).collect();
    assert_eq!(texts.len(), 1, "{written}");
    let read = texts[0].as_ref().unwrap().parse().unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!((read.start(), read.result), (game.start(), game.result), "{written}");
    assert!(has_same_moves(&read.line, &game.line), "{written}");
    let rewritten = read.to_string();
    assert_eq!(rewritten.parse::<PgnGame>().unwrap().to_string(), rewritten);
}

fn has_same_moves(one: &Line, other: &Line) -> bool {
    one.plies.len() == other.plies.len()
        && one.plies.iter().zip(&other.plies).all(|(one, other)| {
            (one.mv, &one.nags, one.variations.len()) == (other.mv, &other.nags, other.variations.len())
                && one.variations.iter().zip(&other.variations).all(|(one, other)| has_same_moves(one, other))
        })
}
