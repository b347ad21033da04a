//! Playing from Polyglot books, and converting them.

use std::fs;
use std::path::PathBuf;

use lossage_book::{BookFile, Fault, Player, PolyglotBook, polyglot_key};
use lossage_core::Searcher;

use crate::{Shelf, game, last_move, on_clock};

/// A Polyglot book with the last move of each line.
fn polyglot(shelf: &Shelf, lines: &[(&str, u16)]) -> PathBuf {
    let record = |&(moves, weight): &(&str, u16)| {
        let mut game = game(moves);
        let mv = game.undo().unwrap();
        let squares = (mv.from().index() * 64 + mv.to().index()) as u16;
        [&polyglot_key(&game).to_be_bytes()[..], &squares.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    let mut records: Vec<_> = lines.iter().map(record).collect();
    records.sort();
    let path = shelf.folder.path().join("source.bin");
    fs::write(&path, records.concat()).unwrap();
    path
}

#[test]
fn moves_are_played_by_weight() {
    let shelf = Shelf::new();
    let path = polyglot(&shelf, &[("e2e4", 1), ("d2d4", 3), ("c2c4", 0)]);
    let (mut searcher, mut request) = (Searcher::new(1).unwrap(), on_clock());
    request.limits.nodes_per_second = 200.try_into().ok();
    fastrand::seed(1);
    let mut player = Player::open(&path, true).unwrap();
    let mut choose = |_| player.choose(&mut searcher, &game(""), &request, |_| {}).report.best_move();
    let moves: Vec<_> = (0..200).map(&mut choose).collect();
    let count = |text| moves.iter().filter(|&&mv| mv == last_move(text)).count();
    assert!((30..70).contains(&count("e2e4")) && count("e2e4") + count("d2d4") == 200, "{moves:?}");
}

#[test]
fn a_book_for_one_colour_survives_import_and_export() {
    const CASTLING: &str = "e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1";
    let (shelf, kept) = (Shelf::new(), ["e2e4", "e2e4 e7e5 g1f3", "e2e4 e7e5 g1f3 b8c6 f1b5", CASTLING]);
    let mut lines = kept.map(|moves| (moves, 5)).to_vec();
    lines.extend([("d2d4", 2), ("a2a3 a7a6 b2b3 b7b6", 1)]);
    let imported = shelf.book.import(&PolyglotBook::open(&polyglot(&shelf, &lines)).unwrap(), 99, || {}).unwrap();
    assert_eq!((imported.positions, imported.reached, imported.stored), (5, 4, 4));

    let target = shelf.folder.path().join("target.bin");
    assert_eq!(shelf.book.export(&target, 3, false, || {}).unwrap(), 2);
    assert_eq!(shelf.book.export(&target, 99, false, || {}).unwrap(), 4);
    assert_eq!(fs::read(target).unwrap(), fs::read(polyglot(&shelf, &kept.map(|moves| (moves, 1)))).unwrap());
}

#[test]
fn export_gives_up_on_a_full_one() {
    let shelf = Shelf::with(|layout| layout.size = "64".parse().unwrap());
    fs::write(&shelf.path, [&shelf.bytes()[..64], &[1; 64]].concat()).unwrap();
    let target = shelf.folder.path().join("target.bin");
    assert!(matches!(shelf.book.export(&target, 99, false, || {}).unwrap_err().fault(), Fault::Swamped { .. }));
    assert!(!target.exists());
}

#[test]
fn a_truncated_polyglot_book_is_named() {
    let shelf = Shelf::new();
    let path = polyglot(&shelf, &["e2e4", "d2d4", "c2c4", "g1f3", "g2g3"].map(|moves| (moves, 1)));
    fs::write(&path, &fs::read(&path).unwrap()[..75]).unwrap();
    assert!(matches!(BookFile::open(&path).err().unwrap().fault(), Fault::Truncated { found: 75, expected: 80 }));
}
