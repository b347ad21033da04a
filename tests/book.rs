//! `lossage book`, as it is run.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const GAMES: &str = "1. d4 Nf6 2. Nf3 d5 1/2-1/2\n\n1. Nf3 Nf6 2. d4 d5 *\n";

struct Folder(TempDir);

impl Folder {
    /// A folder with these empty books.
    fn with(books: &[&str]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for book in books {
            folder.output(&format!("new {book} --size 1M"));
        }
        folder
    }

    /// The exit code, and all that was printed.
    fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lossage"));
        let output = command.current_dir(&self.0).arg("book").args(arguments.split(' ')).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    fn output(&self, arguments: &str) -> String {
        let (code, text) = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {text}");
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn self_play_depends_on_the_seed_and_not_on_the_threads() {
    let folder = Folder::with(&["a", "b", "c"]);
    for arguments in ["a --seed 1 --threads 1", "b --seed 1 --threads 3", "c --seed 2"] {
        assert!(folder.output(&format!("learn {arguments} --games 3 --nodes 100")).starts_with("3 games, "));
    }
    assert!(folder.read("a") == folder.read("b") && folder.read("a")[64..] != folder.read("c")[64..]);
    folder.output("merge all a c");
    assert!(folder.output("stats all").contains("self-play games 6"));
}

#[test]
fn games_are_learnt_shown_exported_and_imported() {
    let folder = Folder::with(&["a", "b"]);
    folder.write("games.pgn", GAMES);
    assert_eq!(folder.output("show a"), "not in the book");
    assert_eq!(folder.output("learn a --from games.pgn"), "2 games, 6 positions stored, 0 replaced");
    assert!(folder.output("show a").ends_with("line: 1. d4 Nf6 2. Nf3 d5"));
    assert_eq!(folder.output("export a a.bin"), "6 positions exported");
    assert!(
        folder.output("show a.bin startpos moves Nf3 Nf6 --json").contains(r#""move":"d2d4","san":"d4","weight":1"#)
    );
    folder.output("import b a.bin");
    assert!(folder.read("a") == folder.read("b"));
}

#[test]
fn only_a_loss_on_the_board_counts_against_a_move() {
    for (termination, rest, is_loss) in [
        ("", "", true),
        ("Time_Bandit won by resignation", "", true),
        ("Normal", "{Nearly lost on time}", true),
        ("Time forfeit", "2. g4 Qh4#", true),
        ("Time forfeit", "", false),
        ("anna won - game abandoned", "", false),
        ("", "{[%clk 0:00:00] [%eval -0.4]} {White's flag fell}", false),
    ] {
        let folder = Folder::with(&["a"]);
        folder.write("game.pgn", &format!("[Termination \"{termination}\"]\n1. f3 e5 {rest} 0-1\n"));
        folder.output("learn a --from game.pgn");
        assert_eq!(folder.output("show a") == "not in the book", is_loss, "{termination} {rest}");
    }
}

#[test]
fn a_book_keeps_its_own_moves_unless_it_is_told_not_to() {
    let folder = Folder::with(&["a"]);
    folder.write("old.pgn", "1. e3 1-0\n");
    folder.write("new.pgn", "1. e4 1-0\n");
    assert_eq!(folder.output("learn a --from old.pgn"), "1 game, 1 position stored, 0 replaced");
    assert!(folder.output("learn a --from new.pgn").contains("--overwrite"));
    assert!(folder.output("show a").starts_with("e3"));
    assert!(folder.output("learn a --from new.pgn --overwrite").ends_with(" 1 replaced"));
    assert!(folder.output("show a").starts_with("e4"));
}

#[test]
fn a_game_is_learnt_up_to_a_null_move() {
    let folder = Folder::with(&["a"]);
    folder.write("game.pgn", "1. e4 e5 2. -- Nc6 3. d4 exd4 *\n");
    assert!(folder.output("learn a --from game.pgn --encoding windows-1251").starts_with("1 game, 2 positions"));
    assert!(folder.output("show a").ends_with("line: 1. e4 e5"));
}

#[test]
fn an_audit_counts_positions_aliases_and_transpositions() {
    let folder = Folder::with(&[]);
    folder.write("games.pgn", GAMES);
    folder.output("new tiny --size 1");
    let report = folder.output("audit tiny games.pgn games.pgn");
    for figure in ["games 4", "positions 7", "a byte 7 (100.000%)", "transpositions 2", "played 16", "top 64 16"] {
        assert!(report.contains(figure), "{figure} is not in {report}");
    }
}

#[test]
fn the_curve_ends_with_its_score() {
    let curve = Folder::with(&["a"]).output("curve a --games 1 --nodes 100");
    let ends = ["0% in the last 1 game; 0 losses, 0 repeated", " 0.0% in the last 1 game; 1 loss, 0 repeated"];
    assert!(curve.starts_with("1-1 ") && curve.ends_with(ends[usize::from(curve.contains(" - "))]), "{curve}");
}

#[test]
fn bad_input_and_wrong_usage_have_their_exit_codes() {
    let folder = Folder::with(&["a"]);
    folder.write("bad.pgn", "1. e4 *\n\n1. e5 *\n");
    folder.output("new small --size 1K");
    for (arguments, code, message) in [
        ("stats none", 1, "none: the book does not exist"),
        ("learn a --from bad.pgn", 1, "bad.pgn:3: "),
        ("import a bad.pgn", 1, "bad.pgn: not a Polyglot book"),
        ("merge a small", 1, "small: it has 1 KiB"),
        ("show a 8/8", 1, "bad FEN"),
        ("new b --size 0", 2, "from 1 byte to 1T"),
        ("new b --rank-bits 7", 2, "4, 5 or 6"),
        ("new b --check child", 2, "parent, position"),
        ("learn a", 2, "--games"),
    ] {
        let (found, text) = folder.run(arguments);
        assert!(found == code && text.contains(message), "{arguments}: {found} {text}");
    }
}
