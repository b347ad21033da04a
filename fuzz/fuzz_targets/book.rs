//! One-byte books: any bytes give legal moves, and can be counted, merged, exported and added to.

#![no_main]

use lossage_book::{Access, Book, BookFile};
use lossage_core::Game;

const HEADER_BYTES: usize = 64;
const SIZE_AT: usize = 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = BookFile::open(lossage_fuzz::file(bytes).path()).map_err(|error| error.to_string());

    // The size is repaired, so that the fuzzer gets past it.
    let Some(size) = bytes.len().checked_sub(HEADER_BYTES) else { return };
    let mut bytes = bytes.to_vec();
    bytes[SIZE_AT..][..8].copy_from_slice(&(size as u64).to_le_bytes());
    let (file, copy) = (lossage_fuzz::file(&bytes), lossage_fuzz::file(&bytes));
    let Ok(book) = Book::open(file.path(), Access::Write) else { return };

    let stats = book.stats().unwrap();
    assert_eq!(stats.positions, bytes[HEADER_BYTES..].iter().filter(|&&byte| byte != 0).count() as u64);
    let merged = book.merge(&Book::open(copy.path(), Access::Read).unwrap(), |_| {}).unwrap();
    assert_eq!((merged.added, merged.disputed), (0, 0));
    assert!(book.begin_run(10, 0).unwrap().games <= 10);
    let _ = book.export(lossage_fuzz::file(&[]).path(), 3, false, || {});

    let mut game = Game::default();
    for _ in 0..20 {
        let Some(&first) = game.position().legal_moves().first() else { break };
        let is_stored = book.store(&game, first).unwrap();
        let mv = book.entry(&game).unwrap().map(|entry| entry.mv);
        assert!(!is_stored || mv == Some(first));
        game.play(mv.unwrap_or(first)).unwrap();
    }
});
