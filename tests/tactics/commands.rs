//! Input, order and exit codes.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

const FORK: &str = "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1";
const SCHOLARS_MATE: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";
const MATE: &str = "(Play $Move (IsMate))";

fn run(arguments: &[&str], input: &str) -> (i32, String) {
    super::run(Path::new("."), arguments, input.as_bytes())
}

fn field(printed: &str, index: usize) -> Vec<&str> {
    printed.lines().filter_map(|line| line.split('\t').nth(index).filter(|_| line.contains('\t'))).collect()
}

#[test]
fn explain_answers_each_line_and_skips_a_bad_one() {
    let input = format!("\u{feff}{FORK} moves d5c7 e8d7 c7a8\r\n\r\n{FORK} moves d5d6\r\nfen {FORK} moves\r\n");
    let (code, printed) = run(&["explain", "-", "--json"], &input);
    let objects: Vec<Value> = printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    assert_eq!((code, objects.len()), (1, 2));
    assert!(printed.contains("lossage: standard input:3: move 1, d5d6, is illegal"), "{printed}");
    assert_eq!((&objects[0]["fen"], &objects[0]["motifs"][0]["name"]), (&json!(FORK), &json!("fork")));
    assert_eq!((&objects[1]["line"], &objects[1]["men"][2]["piece"]), (&json!([]), &json!("r")));
}

#[test]
fn the_option_fen_takes_any_position() {
    assert!(run(&["perft", "1", "--fen", "startpos moves e4 f5 Qh5"], "").1.starts_with("1 nodes"));
}

#[test]
fn explain_knows_when_the_game_is_over() {
    assert!(run(&["explain", "7k/5Q2/6K1/8/8/8/8/8 b - -"], "").1.ends_with("Black is stalemated.\n"));
    assert!(run(&["explain", "R6k/8/6K1/8/8/8/8/8 b - -"], "").1.ends_with("Black is checkmated.\n"));
}

#[test]
fn find_keeps_the_order_of_the_games_on_any_number_of_threads() {
    let games = SCHOLARS_MATE.repeat(700);
    let (code, printed) = run(&["find", MATE, "-", "--threads", "5"], &games);
    let expected: Vec<_> = (1..=700).map(|number| format!("standard input:{number}")).collect();
    assert_eq!(field(&printed, 0), expected);
    assert_eq!((code, printed), run(&["find", MATE, "-", "--threads", "1"], &games));
}

#[test]
fn find_goes_on_after_a_bad_game_or_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), format!("1. e5 *\n\n[White \"A\tB\"]\n{SCHOLARS_MATE}")).unwrap();
    let (code, printed) = super::run(folder.path(), &["find", MATE, "none.pgn", "a.pgn", "a.pgn"], b"");
    assert_eq!((code, field(&printed, 0), field(&printed, 1)), (1, vec!["a.pgn:2"; 2], vec!["A B - ?"; 2]));
    assert!(
        printed.contains("lossage: none.pgn: ") && printed.contains("lossage: a.pgn:1: 1. e5 is illegal"),
        "{printed}"
    );
}

#[test]
fn find_looks_at_both_sides_of_a_null_move_and_at_the_last_position() {
    let (_, printed) = run(&["find", "(InstVar $King IkMan (ActMover IsKing))", "-"], "1. e4 -- 2. d4 *");
    assert_eq!(field(&printed, 2), ["1. e4", "1... -", "2. d4", "2... -"]);
}

#[test]
fn find_takes_the_line_of_a_record_from_its_pv_or_from_a_search() {
    let position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let records =
        format!("My suite\n{position} id \"searched\";\n{position} pv Ra7;\n{position} pv Ra8#; id \"given\";\n");
    let (code, printed) = run(&["find", "backrankmate", "-", "--nodes", "2000"], &records);
    assert_eq!((code, field(&printed, 1)), (0, vec!["searched", "given"]));
}

#[test]
fn faults_name_their_place_and_set_the_exit_code() {
    for (arguments, input, start) in [
        (&["find", "frok", "-"][..], "", "lossage: pattern:1:1: no pattern is called frok; there are fork, pin, "),
        (&["lisp", "--patterns", "-", "1"], "\n (Production p (Pass 1))", "lossage: -:2:16: expected (Pass)"),
        (&["lisp"], "1\n(car\n", "1\nlossage: standard input:2:1: this parenthesis is never closed"),
        (&["lisp"], "x\n2", "standard input:1:1: x is not defined\n2\n"),
        (&["explain", "8/8/8/8/8/8/8/8 w - -"], "", "lossage: bad FEN: "),
        (&["explain", "e4", "e5"], "", "lossage: a position is a FEN or startpos, and moves follow as in"),
        (&["explain", "startpos moves 1. e4 1...e5 2.Ke3"], "", "lossage: move 3, Ke3, is illegal"),
    ] {
        let (code, printed) = run(arguments, input);
        assert!(code == 1 && printed.starts_with(start), "{arguments:?}: {code}, {printed}");
    }
    assert_eq!(run(&["find", "fork"], "").0, 2);
}

const THREE_GAMES: &str = "[White \"Tal, M\"]\n\n1. d4 d5 2. Nf3 {Mine.} Nf6 1-0\n\n\
    [White \"Talbot\"]\n\n1. Nf3 d5 2. d4 c5 *\n\n[Black \"M Tal\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";

#[test]
fn find_takes_a_position_a_player_or_both_with_or_without_a_pattern() {
    let games = |arguments: &[&str]| {
        let (code, printed) = run(&[&["find"], arguments].concat(), THREE_GAMES);
        assert_eq!(code, 0, "{printed}");
        printed.lines().filter_map(|line| line.split('\t').next()?.chars().last()).collect::<String>()
    };
    let men = "rnbqkbnr/ppp1pppp/8/3p4/3P4/5N2/PPP1PPPP/RNBQKB1R";
    assert_eq!(games(&["-", "--fen", &format!("{men} b KQkq d3 0 9")]), "12");
    assert_eq!(games(&["-", "--fen", &format!("{men} w KQkq -")]), "");
    assert_eq!(games(&["-", "--fen", men]), "12");
    assert_eq!(games(&["-", "--fen", "startpos moves f3 e5 g4 Qh4"]), "3");
    assert_eq!(games(&["-", "--player", "tal"]), "13");
    assert_eq!(games(&["-", "--player", "tal", "--fen", men]), "1");
    assert_eq!(games(&[MATE, "-", "--player", "tal"]), "3");
    assert_eq!(games(&[MATE, "-", "--player", "talbot"]), "");
    assert!(run(&["find", "frok", "-", "--player", "tal"], "").1.contains("no pattern is called frok"));
    assert!(run(&["find", "none.pgn", "-", "--player", "tal"], THREE_GAMES).1.contains("lossage: none.pgn"));
    assert_eq!(run(&["find", "-", "--fen", "8/8"], THREE_GAMES).0, 1);
}

#[test]
fn find_writes_each_game_that_matches_once_and_whole() {
    let (_, printed) =
        run(&["find", "(InstVar $King IkMan (ActMover IsKing))", "-", "--player", "tal", "--pgn"], THREE_GAMES);
    assert!(
        printed.matches("[Event ").count() == 2 && printed.contains("2. Nf3 {Mine.} 2... Nf6 1-0\n\n[Event"),
        "{printed}"
    );
    let records = "6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"one\"; pv Ra8#;\n6k1/8/8/8/8/8/8/R3K3 w - -\n";
    let (_, printed) = run(&["find", "-", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3", "--pgn"], records);
    assert!(printed.starts_with("[Event \"one\"]") && printed.ends_with("1. Ra8# 1-0\n\n"), "{printed}");
}
