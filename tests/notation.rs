//! `lossage convert` and `lossage solve`, as they are run.

use std::io::{Seek, Write};
use std::process::Command;

/// The exit code, standard output and standard error of a command that is given `input`.
fn run(arguments: &str, input: &[u8]) -> (i32, String, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_lossage")).args(arguments.split(' ')).stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_game_goes_through_descriptive_notation_and_back() {
    let pgn = b"[White \"R\xe9ti\"]\r\n\r\n1. Nf3 {Quiet.} d5 2. c4 dxc4 3. Qa4+ 1-0\r\n";
    let (_, descriptive, _) = run("convert - --to descriptive", pgn);
    assert!(descriptive.contains("1. N-KB3 {Quiet.} 1... P-Q4 2. P-B4 PxP 3. Q-R4ch 1-0"), "{descriptive}");
    let back = run("convert - --to pgn", descriptive.as_bytes());
    assert!(back.1.contains("[White \"Réti\"]"));
    assert_eq!(back, run("convert - --to pgn", pgn));
}

#[test]
fn castling_in_uci_follows_the_variant() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let pgn = format!("[FEN \"{fen}\"]\n1. O-O *\n[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n1. O-O *\n");
    assert_eq!(run("convert - --to uci", pgn.as_bytes()).1, format!("fen {fen} moves e1g1\nfen {fen} moves e1h1\n"));
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_converted() {
    let (code, output, errors) = run("convert - --to uci", b"1. e4 *\n1. e5 *\n1. d4 *\n");
    assert_eq!((code, output.as_str()), (1, "startpos moves e2e4\nstartpos moves d2d4\n"));
    assert!(errors.starts_with("lossage: standard input:2: 1. e5 is illegal"), "{errors}");
}

#[test]
fn input_without_games_or_positions_is_bad_and_a_missing_flag_is_wrong_usage() {
    let cases = [
        ("convert - --to pgn", 1),
        ("convert no-such.pgn --to pgn", 1),
        ("solve - --nodes 1", 1),
        ("convert -", 2),
        ("solve -", 2),
    ];
    for (arguments, code) in cases {
        assert_eq!(run(arguments, b"Dear Sir,\n").0, code, "{arguments}");
    }
}

#[test]
fn each_kind_of_goal_is_judged() {
    let (mating, mated) = ("k7/8/2K5/8/8/8/8/7R w - -", "k7/8/1K6/8/8/8/8/7R b - -");
    let back_rank = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let cases = [
        (back_rank, "bm Ra1-a8+", "ok"),
        (back_rank, "bm Ra7 Kd1", "FAIL"),
        (back_rank, "am Ra7", "ok"),
        (back_rank, "am Ra8", "FAIL"),
        (mating, "dm 2", "ok"),
        (mating, "bm #1", "FAIL"),
        (mated, "bm #-1", "ok"),
        (mated, "bm #1", "FAIL"),
    ];
    let suite = cases.map(|(fen, goal, _)| format!("{fen} {goal};\n")).concat() + back_rank;
    let (code, output, errors) = run("solve - --nodes 20000 --threads 2 --hash 1", suite.as_bytes());
    let verdicts: Vec<&str> = output.lines().take(8).map(|line| line.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(verdicts, cases.map(|(.., verdict)| verdict));
    assert_eq!((code, output.lines().last()), (1, Some("4 of 8 solved")));
    assert!(errors.contains("standard input:9: there is no bm, am or dm"), "{errors}");
}

#[test]
fn every_command_keeps_the_legal_part_of_a_game_and_fails() {
    let game = b"[White \"\x1b[2J\"]\n1. e4 d5 2. Qg4 Bxg4\n3. Ke5\x1b[2J 1-0\n";
    for (command, kept) in
        [("convert - --to uci", "d1g4 c8g4\n"), ("review - --nodes 500", "Ke5"), ("find hangingPiece -", "Bxg4")]
    {
        let (code, output, errors) = run(command, game);
        assert!(code == 1 && output.contains(kept), "{command}: {output}");
        assert!(errors.starts_with("lossage: standard input:3: 3. Ke5 is illegal"), "{errors}");
        assert!(!(output + &errors).contains('\x1b'));
    }
}

#[test]
fn a_fen_with_moves_after_it_is_a_game_and_no_epd() {
    let (code, output, _) = run("find backRankMate -", b"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30\n\n30. Ra2 Kh8 31. Ra8#\n");
    assert!(code == 0 && output.contains("31. Ra8#"), "{output}");
}

#[test]
fn the_encoding_can_be_given() {
    assert!(run("convert - --to pgn --encoding koi8-r", b"[White \"\xf4\xc1\xcc\xd8\"] *").1.contains("Таль"));
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.pgn");
    std::fs::write(&book, "1. e4 e5 *".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    for (flag, code) in [("", 1), (" --encoding utf-16le", 0)] {
        assert_eq!(run(&format!("genfens 1 book {}{flag}", book.display()), b"").0, code);
    }
}

#[test]
fn no_command_writes_to_the_file_that_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    std::fs::write(&path, "1. e4 *\n").unwrap();
    for command in [
        "convert a.pgn --to pgn",
        "convert - --to uci",
        "review a.pgn",
        "find pin - a.pgn",
        "solve a.pgn --nodes 1",
        "genfens 1 book a.pgn",
        "lisp 1 --patterns a.pgn",
    ] {
        let (input, output) = (std::fs::File::open(&path), std::fs::File::options().append(true).open(&path));
        let mut program = Command::new(env!("CARGO_BIN_EXE_lossage"));
        program.args(command.split(' ')).current_dir(&folder).stdin(input.unwrap()).stdout(output.unwrap());
        assert!(String::from_utf8(program.output().unwrap().stderr).unwrap().contains("it is also an input"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "1. e4 *\n", "{command}");
    }
}
