//! `retry` and `puzzles`.

use std::fs;

use crate::{assert_last, say, say_in};

const SCHOLAR: &str = "force;e4;e5;Bc4;Nc6;Qh5;Nf6;Qxf7";
/// A mate in two, and a position with two mates in one.
const PUZZLES: &str = r#"[White "Dee"] [Black "Me"] [Theme "backRankMate"] [PuzzleRating "900"]
[FEN "4r1k1/4rppp/8/8/8/8/5PPP/R5K1 b - - 0 30"] 30... Re1+ 31. Rxe1 Rxe1# *

[Refutes "8... Kg8??"] [FEN "6k1/5ppp/8/8/8/8/8/R2QK3 w - - 0 9"] 9. Ra8# *
"#;

fn solve(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my.pgn"), PUZZLES).unwrap();
    fs::write(folder.path().join("game.pgn"), "1. e4 *").unwrap();
    say_in(folder.path(), script)
}

#[track_caller]
fn assert_in_order(output: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(output, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in\n{output}")).1);
}

#[test]
fn an_error_is_tried_again_before_its_answer_shows_and_the_game_waits() {
    let output = say(&format!("{SCHOLAR};retry black 3;d6;undo;hint;solution;stop;history"));
    let (asked, answered) = output.split_once("Solution: 3... ").unwrap();
    assert_in_order(asked, &["Error 1 of 1", "3... Nf6??", "3... d6 is not the best.", "4. Qxf7#", "Type stop before"]);
    assert!(!asked.contains(answered.lines().next().unwrap()), "{output}");
    assert_in_order(answered, &["You found 0 of 1"]);
    assert_last(&output, "3. Qh5 Nf6  4. Qxf7#");
    assert_last(&say("retry"), "There is no move to review.");
}

#[test]
fn a_puzzle_is_solved_turn_by_turn_and_an_equal_move_counts() {
    let output = solve("puzzles my.pgn;Re1;Rxe1;e4;next;Qd8;next;fen");
    let said = [
        "Puzzle 1 of 2, from Dee - Me, rated 900.",
        "The reply is 31. Rxe1",
        "Solved: 31... Rxe1#",
        "This one is done",
    ];
    assert_in_order(&output, &said);
    assert_in_order(&output, &["Puzzle 2 of 2", "Punish 8... Kg8??", "9. Qd8# is just as good.", "You found 2 of 2"]);
    assert_last(&output, "rnbqkbnr/pppppppp");
}

#[test]
fn hints_come_by_steps() {
    let output = solve("puzzles my.pgn;hint;hint;hint;hint;Re1;Rxe1;stop");
    let hints: Vec<_> = output.lines().filter(|line| line.starts_with("Hint")).collect();
    assert!(hints[0].contains("back-rank mate") && hints[1].contains("e7") && hints[2].contains("Re1+"), "{output}");
    assert!(!hints[..2].concat().contains("e1") && hints[2] == hints[3], "{output}");
    assert_in_order(&output, &["You found 0 of 1"]);
}

#[test]
fn a_file_of_puzzles_is_opened_at_any_number_and_other_games_are_refused() {
    assert_last(&solve("puzzles my.pgn 2;fen"), "6k1/5ppp/8/8/8/8/8/R2QK3 w");
    assert_last(&solve("puzzles my.pgn 3"), "my.pgn has no puzzle 3.");
    assert_in_order(&solve("puzzles game.pgn"), &["Game 1 of game.pgn is no puzzle"]);
}
