//! Polyglot books: any bytes give legal moves, and what is imported is the heaviest move of the book.

#![no_main]

use std::sync::LazyLock;

use lossage_book::{Book, BookFile, Layout, polyglot_key};
use lossage_core::Game;
use lossage_notation::pgn::PgnGame;

/// A game after each of its plies. Captures en passant, promotions and castling are possible in it.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let mut game = "e4 Nf6 e5 d5 exd6 Bf5 dxc7 Qd7 Nf3 Nc6 Be2".parse::<PgnGame>().unwrap().to_game();
    let mut games = vec![game.clone()];
    while game.undo().is_some() {
        games.push(game.clone());
    }
    games
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = BookFile::open(lossage_fuzz::file(bytes).path()).map_err(|error| error.to_string());

    let file = lossage_fuzz::file(&with_known_keys(bytes));
    let Ok(opened) = BookFile::open(file.path()) else { return };
    for game in &*GAMES {
        assert!(opened.entries(game).unwrap().iter().all(|entry| game.position().is_legal(entry.mv)));
    }
    let heaviest = opened.entries(&Game::default()).unwrap().first().map(|entry| entry.mv);
    let (BookFile::Polyglot(source), Some(_)) = (opened, heaviest) else { return };
    let folder = tempfile::tempdir().unwrap();
    let book = Book::create(&folder.path().join("book"), Layout::default()).unwrap();
    book.import(&source, usize::MAX, || {}).unwrap();
    assert_eq!(book.entry(&Game::default()).unwrap().map(|entry| entry.mv), heaviest);
});

/// The fuzzer would never guess a key, so the first byte of each record chooses one.
fn with_known_keys(bytes: &[u8]) -> Vec<u8> {
    let mut records = bytes.as_chunks::<16>().0.to_vec();
    for record in &mut records {
        let key = polyglot_key(&GAMES[usize::from(record[0]) % GAMES.len()]);
        record[..8].copy_from_slice(&key.to_be_bytes());
    }
    records.sort_unstable();
    records.concat()
}
