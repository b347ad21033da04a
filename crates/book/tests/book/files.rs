//! The format, and files that are wrong.

use std::fs;
use std::path::Path;

use lossage_book::{Access, Book, BookFile, Check, Fault, RankBits};

use crate::{Shelf, game, last_move};

#[test]
fn a_book_of_version_one_means_what_it_did() {
    let book = Book::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1.book"), Access::Read).unwrap();
    assert_eq!(book.layout().to_string(), "1 KiB, 5 rank bits and the parent check");
    let mut line = game("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1");
    while let Some(mv) = line.undo() {
        assert_eq!(book.entry(&line).unwrap().unwrap().mv, mv);
    }
    assert_eq!(book.stats().unwrap().positions, 9);
}

#[test]
fn only_the_position_check_finds_a_transposition() {
    for (check, is_found) in [(Check::Position, true), (Check::Parent, false)] {
        let shelf = Shelf::with(|layout| (layout.check, layout.rank_bits) = (check, RankBits::ALL[0]));
        shelf.store("d2d4 g8f6 g1f3 d7d5");
        assert!(shelf.move_in(&game("d2d4 g8f6 g1f3")).is_some());
        assert_eq!(shelf.move_in(&game("g1f3 g8f6 d2d4")).is_some(), is_found);
    }
}

#[test]
fn a_byte_in_use_and_a_move_beyond_the_rank_bits_are_not_stored() {
    let shelf = Shelf::with(|layout| layout.rank_bits = RankBits::ALL[0]);
    let open = game("e2e4 e7e5");
    assert!(!shelf.book.store(&open, last_move("e2e4 e7e5 f1a6").unwrap()).unwrap());
    shelf.store("e2e4 e7e5 g1f3");
    assert!(!shelf.book.store(&open, last_move("e2e4 e7e5 b1c3").unwrap()).unwrap());
    assert_eq!(shelf.move_in(&open), last_move("e2e4 e7e5 g1f3"));
}

#[test]
fn each_kind_of_wrong_file_is_named() {
    let shelf = Shelf::new();
    let good = shelf.bytes();
    let patched = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, message) in [
        (Vec::new(), "neither a Lossage book nor a Polyglot book"),
        (b"1. e4 e5 2. Nf3 ".repeat(64), "neither"),
        (vec![0; 4096], "neither"),
        (good[..20].to_vec(), "truncated: it has 20 of its 64 bytes"),
        (good[..5000].to_vec(), "truncated: it has 5000 of its 1048640 bytes"),
        ([&good[..], &[0]].concat(), "wrong size"),
        (patched(8, 2), "newer Lossage: its format has version 2"),
        (patched(10, 2), "its index has version 2"),
        (patched(12, 2), "its ranker has version 2"),
        (patched(14, 8), "wrong number of rank bits"),
        (patched(15, 2), "wrong kind of check"),
        (patched(23, 255), "wrong size"),
    ] {
        let path = shelf.folder.path().join("wrong");
        fs::write(&path, bytes).unwrap();
        let error = BookFile::open(&path).err().unwrap().to_string();
        assert!(error.contains("wrong: ") && error.contains(message), "{error}");
    }
    assert!(matches!(BookFile::open(shelf.folder.path()).err().unwrap().fault(), Fault::Foreign));
}

#[test]
fn merging_keeps_the_later_move_in_either_order() {
    let shards = || {
        let [one, other] = [Shelf::new(), Shelf::new()];
        for (shard, moves) in [(&one, "d2d4"), (&one, "e2e4 e7e5"), (&other, "h2h3"), (&other, "c2c4 e7e5")] {
            shard.store(moves);
        }
        (one, other)
    };
    let ((one, other), (one_again, other_again)) = (shards(), shards());
    let merged = one.book.merge(&other.book, |_| {}).unwrap();
    other_again.book.merge(&one_again.book, |_| {}).unwrap();
    assert_eq!((merged.added, merged.disputed, one.positions()), (1, 1, 3));
    assert_eq!(one.move_in(&game("")), last_move("h2h3"));
    assert!(one.bytes() == other_again.bytes());

    let unlike = Shelf::with(|layout| layout.check = Check::Parent);
    assert!(matches!(one.book.merge(&unlike.book, |_| {}).unwrap_err().fault(), Fault::OtherLayout { .. }));
    assert!(matches!(one.book.merge(&one.book, |_| {}).unwrap_err().fault(), Fault::SameBook));
}
