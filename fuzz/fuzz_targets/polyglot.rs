//! Polyglot books: any bytes give legal moves, and what is imported is a move of the book.

#![no_main]

use lossage_book::{Book, BookFile, Layout};
use lossage_core::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = lossage_fuzz::file(bytes);
    let Ok(opened) = BookFile::open(file.path()) else { return };
    let mut game = Game::default();
    for _ in 0..20 {
        let Some(entry) = opened.entries(&game).unwrap().into_iter().next() else { break };
        game.play(entry.mv).unwrap();
    }

    let BookFile::Polyglot(source) = opened else { return };
    let Some(&first) = game.moves().first() else { return };
    let folder = tempfile::tempdir().unwrap();
    let book = Book::create(&folder.path().join("book"), Layout::default()).unwrap();
    book.import(&source, 6, || {}).unwrap();
    assert_eq!(book.entry(&Game::default()).unwrap().map(|entry| entry.mv), Some(first));
});
