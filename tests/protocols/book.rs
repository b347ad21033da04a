//! The book under UCI and xboard, and in the console.

use std::fs;
use std::path::PathBuf;

use lossage_book::{Book, Layout};
use lossage_core::Game;
use tempfile::TempDir;

use crate::process::{Process, lossage, starting};

/// The depth ends the search, however busy the machine is.
const GO: &str = "go wtime 9000000 btime 9000000 depth 5";

/// A book that plays 1. e4.
struct Shelf {
    book: Book,
    path: PathBuf,
    _folder: TempDir,
}

impl Shelf {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my own.book");
        let (book, game) = (Book::create(&path, Layout::default()).unwrap(), Game::default());
        book.store(&game, game.position().parse_coordinates("e2e4").unwrap()).unwrap();
        Self { book, path, _folder: folder }
    }

    fn plays_e4(&self) -> bool {
        format!("{:?}", self.book.entry(&Game::default()).unwrap().unwrap().mv) == "e2e4"
    }

    fn positions(&self) -> u64 {
        self.book.stats().unwrap().positions
    }

    fn start(&self, greeting: &str, set: impl Fn(&str, &str) -> String) -> Process {
        let mut engine = Process::start(&mut lossage());
        engine.send(greeting).send(&set("OwnBook", "true")).send(&set("BookLearn", "true"));
        engine.send(&set("BookFile", self.path.to_str().unwrap()));
        engine
    }

    fn uci(&self) -> Process {
        self.start("uci", |name, value| format!("setoption name {name} value {value}"))
    }

    fn xboard(&self) -> Process {
        self.start("xboard\nnew\nlevel 0 1 0\nnps 1000", |name, value| format!("option {name}={value}"))
    }
}

#[test]
fn the_book_is_used_in_a_game_and_not_in_analysis() {
    let shelf = Shelf::new();
    let mut engine = shelf.uci();
    let mut uses_book = |go: &str| engine.send(go).until("bestmove").contains(&"info string book move e2e4".to_owned());
    for limits in ["movetime 900000", "wtime 9000000 btime 9000000", "movetime 900000 nodes 3000"] {
        assert!(uses_book(&format!("go {limits}")), "{limits}");
    }
    for limits in ["depth 2", "nodes 99", "infinite\nstop", "mate 1 movetime 50", "movetime 50 searchmoves e2e4 d2d4"] {
        assert!(!uses_book(&format!("go {limits}")), "{limits}");
    }
    assert!(!uses_book("setoption name UCI_AnalyseMode value true\ngo wtime 900 btime 900"));
    assert!(uses_book(&format!("setoption name UCI_AnalyseMode value false\n{GO}")));
}

#[test]
fn xboard_uses_the_book_with_a_time_for_each_move_and_with_a_depth() {
    for limit in ["st 5", "sd 4"] {
        let shelf = Shelf::new();
        shelf.xboard().send(&format!("{limit}\nforce\nd2d4\ngo")).until("move");
        assert_eq!(shelf.positions(), 2, "{limit}");
    }
}

#[test]
fn a_position_that_was_only_pondered_on_is_not_stored() {
    let shelf = Shelf::new();
    let mut engine = shelf.uci();
    for (end, positions) in [("stop", 1), ("ponderhit", 2)] {
        engine.send(&format!("position startpos moves e2e4\ngo ponder wtime 500 btime 500\n{end}")).until("bestmove");
        assert_eq!(shelf.positions(), positions, "{end}");
    }
}

#[test]
fn uci_infers_a_loss_at_a_new_game_and_at_quit() {
    for end in ["ucinewgame\nisready\nquit", "quit"] {
        let shelf = Shelf::new();
        let mut engine = shelf.uci();
        engine.send(&format!("position startpos\n{GO}")).until("bestmove e2e4");
        // The scores of a side that has given its queen away.
        let moves = "position startpos moves e2e4 g8f6 d1h5 f6h5";
        let reply = engine.send(&format!("{moves}\n{GO}")).until("bestmove").pop().unwrap();
        let reply = reply.split(' ').nth(1).unwrap();
        engine.send(&format!("{moves} {reply} b8c6\n{GO}")).until("bestmove");
        assert!(shelf.plays_e4());
        engine.send(end).until_exit();
        assert!(!shelf.plays_e4(), "{end}");
    }
}

#[test]
fn xboard_shows_the_entry_and_learns_only_from_a_real_loss() {
    for (result, learns) in [
        ("0-1 {White resigns}", true),
        ("0-1 {Black wins on time}", false),
        ("0-1 {White forfeits by disconnection}", false),
        ("1-0 {Black resigns}", false),
        ("* {unfinished}", false),
    ] {
        let shelf = Shelf::new();
        let mut engine = shelf.xboard();
        assert_eq!(starting(&engine.send("bk").until_line(str::is_empty), " e4 (rank ").len(), 1);
        engine.send("go").until("move e2e4");
        engine.send(&format!("result {result}\nquit")).until_exit();
        assert_eq!(shelf.plays_e4(), !learns, "{result}");
    }
}

#[test]
fn a_game_with_a_weakened_move_uses_the_book_and_teaches_it_nothing() {
    // Each case has the limit on for some of its three moves.
    for limits in [[1, 1, 1], [0, 1, 1], [0, 1, 0]] {
        let shelf = Shelf::new();
        let mut engine = shelf.xboard();
        for (limit, opponent) in limits.into_iter().zip(["go", "g8f6", "b8c6"]) {
            let lines = engine.send(&format!("option UCI_LimitStrength={limit}\n{opponent}")).until("move");
            assert!(opponent != "go" || lines.contains(&"move e2e4".to_owned()), "{lines:?}");
        }
        engine.send("result 0-1 {White resigns}\nquit").until_exit();
        assert!(shelf.plays_e4() && shelf.positions() == 1, "{limits:?}");
    }
}

#[test]
fn the_console_shows_the_entry() {
    let shelf = Shelf::new();
    let lines = shelf.start("book", |name, value| format!("set {name} {value}")).send("book\nforce\ne4\nbook").finish();
    for expected in ["Book: e4 (rank 1)", "This position is not in the book."] {
        assert_eq!(starting(&lines, expected).len(), 1, "{lines:?}");
    }
}

#[test]
fn a_bad_file_is_named_and_the_game_goes_on() {
    let mut shelf = Shelf::new();
    shelf.path.set_extension("txt");
    fs::write(&shelf.path, "1. e4").unwrap();
    let lines = shelf.uci().send("position startpos\ngo wtime 300 btime 300").until("bestmove");
    assert!(lines.concat().contains("neither a Lossage book nor a Polyglot book"), "{lines:?}");
    assert_eq!(starting(&shelf.xboard().send("go").until("move"), "tellusererror").len(), 1);
}
