//! Playing: turns, limits and pondering.

use super::{is_black_move, last_thought, start, word};
use crate::MATE_IN_ONE;
use crate::process::{piped, starting};

const ALL_DAY: &str = "st 86400";

#[test]
fn the_engine_plays_the_side_that_it_is_given() {
    let mut engine = start();
    assert!(is_black_move(&engine.moves("sd 2\nusermove e2e4")));
    assert!(is_black_move(&engine.moves("new\nsd 2\nd2d4")));
    assert!(!is_black_move(&engine.moves("new\nsd 2\ngo")));
    engine.obeys_silently("new\nsd 2\nforce\ne2e4\ne7e5\nNf3\nplayother");
    assert!(!is_black_move(&engine.moves("b8c6")));
}

#[test]
fn undo_and_remove_take_moves_back() {
    let mut engine = start();
    assert_eq!(engine.says("undo"), ["Error (command not legal now): undo"]);
    engine.moves("sd 1\ne2e4");
    engine.obeys_silently("remove");
    assert!(is_black_move(&engine.moves("e2e4")));
    engine.obeys_silently("force\nundo");
    assert_eq!(engine.says("remove"), ["Error (command not legal now): remove"]);
    engine.obeys_silently("e7e5\n@@@@\nd7d5\nundo\nundo\nundo\nundo\ne2e4");
}

#[test]
fn ping_waits_for_the_move_and_move_now_brings_it() {
    let mut engine = start();
    let lines = engine.send(&format!("{ALL_DAY}\npost\ngo\nping 1")).until("6 ");
    assert!(starting(&lines, "pong").is_empty());
    let lines = engine.send("?").until("pong 1");
    assert!(lines[lines.len() - 2].starts_with("move "), "{lines:?}");
    engine.obeys_silently("?");
}

#[test]
fn a_search_is_abandoned_without_a_move() {
    let mut engine = start();
    for command in ["force", "result 1-0 {Black resigns}", "new"] {
        assert_eq!(engine.says(&format!("new\n{ALL_DAY}\ngo\nping 1\n{command}")), ["pong 1"]);
        engine.obeys_silently("force\ne2e4");
    }
    assert_eq!(engine.says("go\ne7e5\nforce"), ["Illegal move (not your turn): e7e5"]);
    assert!(engine.send("go\nquit").until_exit().is_empty());
}

#[test]
fn limits_change_between_moves() {
    let mut engine = start();
    for depth in ["3", "1", "5"] {
        assert_eq!(word(last_thought(&engine.says(&format!("post\n{ALL_DAY}\nsd {depth}\ngo"))), 0), depth);
    }
    engine.moves("sd 100\nst 0.02\ngo");
    engine.moves("level 0 0:02 0.05\ntime 10\notim 200\ngo");
    engine.moves("level 40 600 0\ntime -20\notim -3\ngo");
}

#[test]
fn nodes_can_stand_in_for_time() {
    let nodes = |limits: &str| word(last_thought(&start().says(&format!("post\n{limits}\ngo"))), 3).to_owned();
    assert_eq!(nodes("nps 1\nst 5000"), "5000");
    assert_eq!(nodes("level 0 1 0\nnps 2000"), nodes("level 0 1 0\nnps 2000"));
}

#[test]
fn pondering_goes_on_after_a_hit_and_begins_again_after_a_miss() {
    for hit in [true, false] {
        let mut engine = start();
        let hint = engine.send("hard\npost\nsd 5\ngo").until("Hint: ").pop().unwrap();
        let expected = word(&hint, 1);
        engine.until("5 ");
        engine.wait_until_asleep();
        engine.says("");
        let other = if expected == "a7a6" { "h7h6" } else { "a7a6" };
        let lines = engine.send(&format!("usermove {}", if hit { expected } else { other })).until("move ");
        assert_eq!(lines.len() == 1, hit, "{lines:?}");
    }
}

#[test]
fn pondering_gives_way_to_a_new_limit_and_to_easy() {
    let mut engine = start();
    let hint = engine.send(&format!("hard\npost\n{ALL_DAY}\nplayother")).until("Hint: ").pop().unwrap();
    engine.until("6 ");
    let lines = engine.send(&format!("sd 2\nusermove {}", word(&hint, 1))).until("move ");
    assert_eq!(word(last_thought(&lines), 0), "2");
    engine.says("sd 99\nplayother\neasy");
    engine.wait_until_asleep();
    engine.obeys_silently("");
}

#[test]
fn a_move_is_explained_when_asked_for() {
    let mut engine = start();
    let lines = engine.send(&format!("option Explain=1\nforce\nsetboard {MATE_IN_ONE}\nsd 3\ngo")).until("move ");
    assert!(lines.iter().any(|line| line.starts_with("tellall 1. Ra8#")), "{lines:?}");
}

#[test]
fn a_hint_and_the_book_are_given_when_asked_for() {
    let mut engine = start();
    assert_eq!(engine.says(&format!("force\nsetboard {MATE_IN_ONE}\nhint")), ["Hint: a1a8"]);
    let book = engine.says("bk");
    assert!(book[0].starts_with(' ') && book.last().unwrap().is_empty(), "{book:?}");
}

#[test]
fn the_end_of_input_waits_only_for_a_move() {
    assert_eq!(starting(&piped("xboard\nnew\nhard\nsd 6\ngo"), "move ").len(), 1);
    assert!(starting(&piped("xboard\nanalyze"), "move ").is_empty());
}

#[cfg(unix)]
#[test]
fn sigint_is_ignored() {
    let mut engine = start();
    let kill = format!("kill -INT {}", engine.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    engine.moves("sd 4\ngo");
}
