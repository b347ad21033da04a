//! What OpenBench and packagers ask of the program: `genfens` and `generate`.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use lossage_core::{Color, Position};
use lossage_engine::Declaration;

/// The exit code, standard output and standard error.
fn run(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_lossage")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn openings(arguments: &[&str]) -> Vec<String> {
    let (code, output, errors) = run(arguments);
    assert_eq!((code, errors.as_str()), (0, ""));
    output.lines().map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned()).collect()
}

/// The command for OpenBench, with a book of this text in a path with blanks.
fn with_book<T>(text: &str, words: &str, run: impl FnOnce(&[&str]) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my  own book.txt");
    fs::write(&path, text).unwrap();
    run(&[&format!("genfens 20 seed 1 book {} {words}", path.display()), "quit"])
}

#[test]
fn the_seed_decides_the_openings() {
    let first = openings(&["genfens 20 seed 18446744073709551615 book None ", "quit"]);
    assert_eq!(openings(&["genfens", "5", "seed", "18446744073709551615"]), first[..5]);
    let second = openings(&["genfens 20 seed 2 book None", "quit"]);
    assert_eq!(first.iter().chain(&second).collect::<HashSet<_>>().len(), 40);
    let positions: Vec<Position> = first.iter().map(|fen| fen.parse().unwrap()).collect();
    assert!(positions.iter().all(Position::has_legal_move) && first.iter().all(|fen| fen.ends_with(" 5")));
    assert!(Color::ALL.iter().all(|&side| positions.iter().any(|position| position.side_to_move() == side)));
}

#[test]
fn openings_come_from_the_level_lines_of_a_book() {
    let (level, lopsided) = ("4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3", "4k3/pppppppp/8/8/8/8/PPPPPPPP/RQQ1K2R");
    let fens = with_book(&format!("\u{feff}Title\r\n{lopsided} w - -\r\n{level} w - - id \"x\";\r\n"), "", openings);
    assert!(fens.len() == 20 && fens.iter().all(|fen| !fen.contains('Q') && fen.ends_with(" 3")), "{fens:?}");

    let fens = with_book("[Event \"?\"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 *\n", "plies 0", openings);
    assert!(fens.len() == 20 && fens.iter().all(|fen| fen.ends_with(" 4")), "{fens:?}");
}

#[test]
fn a_useless_book_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "book.txt: found no position"),
        ("4k3/8/8/8/8/8/8/R3K3 w - -\n8/8/8/8/8/8/8/8 w - -", "book.txt:2: "),
        ("1. f3 e5 2. g4 Qh4# 0-1", "in a row were decided"),
    ] {
        let (code, output, errors) = with_book(text, "", run);
        assert!(code == 1 && output.is_empty() && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_bad_order_is_wrong_usage() {
    for (order, cause) in [
        ("genfens", "required"),
        ("genfens many", "the count must be a whole number"),
        ("genfens 1 seed", "seed must be a whole number"),
        ("genfens 1 book", "None or a file"),
        ("genfens 1 plies 101", "limited to 100"),
        ("genfens 1 depth 3", "depth is none of"),
    ] {
        let (code, _, errors) = run(&[order]);
        assert!(code == 2 && errors.contains(cause), "{order}: {errors}");
    }
}

#[test]
fn the_man_page_and_the_completions_reach_every_corner() {
    let page = run(&["generate", "man"]).1;
    assert!(page.contains(".TH LOSSAGE 6") && page.contains(".SS \"lossage book merge\""), "{page}");
    assert!(page.contains(r"\-\-rank\-bits") && Declaration::ALL.iter().all(|option| page.contains(option.name)));
    for shell in ["bash", "fish", "powershell", "zsh"] {
        assert!(run(&["generate", shell]).1.contains("rank-bits"), "{shell}");
    }
}
