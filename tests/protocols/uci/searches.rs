//! `go`, and what may come while it runs.

use super::{assert_legal_at_start, start};
use crate::MATE_IN_ONE;
use crate::process::{piped, starting};

#[test]
fn a_finished_search_sleeps_until_its_move_is_asked_for() {
    let mut engine = start();
    for (go, end) in [("infinite", "stop"), ("ponder", "stop"), ("ponder wtime 1000 btime 1000", "ponderhit")] {
        engine.send(&format!("position fen {MATE_IN_ONE}\ngo {go}")).until("info depth");
        engine.wait_until_asleep();
        assert_eq!(engine.assert_searches_until(end).best, "a1a8");
    }
}

#[test]
fn pondering_ignores_the_clock_until_the_hit() {
    let mut engine = start();
    engine.send("go ponder wtime 1 btime 1").until("info depth 9");
    assert_legal_at_start(&engine.assert_searches_until("ponderhit"));
}

#[test]
fn isready_is_answered_during_a_search() {
    let mut engine = start();
    engine.send(&format!("go infinite{}", "\nisready".repeat(1000)));
    for _ in 0..1000 {
        let lines = engine.until("readyok");
        assert!(lines.iter().all(|line| line == "readyok" || (line.starts_with("info ") && !line.contains("ready"))));
    }
    assert_legal_at_start(&engine.assert_searches_until("stop"));
}

#[test]
fn an_idle_stop_does_not_reach_the_next_search() {
    let mut engine = start();
    engine.send("stop\nponderhit\ngo infinite").until("info depth 8");
    assert_legal_at_start(&engine.assert_searches_until("stop"));
}

#[test]
fn each_go_of_one_write_gets_its_own_move_in_order() {
    let mut engine = start();
    engine.send(&format!("go ponder\nstop\nposition fen {MATE_IN_ONE}\ngo depth 2"));
    assert_legal_at_start(&engine.answer());
    assert_eq!(engine.answer().best, "a1a8");
    engine.send("position startpos\ngo infinite\nposition fen 8\ngo depth 1");
    assert_legal_at_start(&engine.answer());
    assert_eq!(engine.answer().best, "0000");
}

#[test]
fn odd_limits_still_give_a_legal_move() {
    let mut engine = start();
    for limits in [
        "wtime -5 btime -5 movestogo -1",
        "wtime 100",
        "btime 100",
        "nodes 1",
        "foo depth 3 ",
        "depth -1",
        "depth 1000 movetime 10.5",
        "mate 300 nodes 100",
        "wtime 9999999999999999 btime 9999999999999999 movestogo 999 movetime 10",
    ] {
        assert_legal_at_start(&engine.send(&format!("go {limits}")).answer());
    }
}

#[test]
fn lines_are_sorted_and_limited_to_the_moves_at_hand() {
    let mut engine = start();
    let answer = engine.send("setoption name MultiPV value 5").search("7k/7p/8/8/8/8/8/K7 w - -", "depth 6");
    let lines = answer.last_infos();
    assert_eq!(lines.iter().map(|info| info.rank).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(lines.is_sorted_by(|better, worse| better.worth() >= worse.worth()), "{lines:?}");

    let answer = engine.send("position startpos\ngo searchmoves h2h3 e2e5 depth 4").answer();
    assert_eq!((answer.best.as_str(), answer.last_infos().len()), ("h2h3", 1));
}

#[test]
fn a_mate_comes_with_its_whole_line_every_time() {
    let mut engine = start();
    for _ in 0..2 {
        let answer = engine.search("k7/8/2K5/8/8/8/8/7R w - - 0 1", "mate 2");
        assert_eq!((answer.score(), answer.last_infos()[0].moves.len()), ("mate 2", 3));
    }
}

#[test]
fn the_end_of_input_stops_only_a_search_without_end() {
    for go in ["go infinite", "go ponder wtime 600000 btime 600000", "go"] {
        assert_eq!(starting(&piped(&format!("uci\n{go}")), "bestmove").len(), 1, "{go}");
    }
    let lines = piped("uci\ngo depth 10\ngo depth 10");
    assert!(lines[lines.len() - 2].starts_with("info depth 10 "), "{lines:?}");
    assert_eq!(starting(&lines, "bestmove").len(), 2);
}

#[test]
fn quit_ends_any_search() {
    assert_eq!(starting(&start().send("go depth 200\nquit").until_exit(), "bestmove").len(), 1);
}

#[test]
fn info_has_the_standard_fields_and_no_others() {
    let mut engine = start();
    let lines = engine.send("go infinite").until_line(|line| line.contains("currmove"));
    let fields =
        |line: &str| line.split(' ').filter(|word| word.chars().all(char::is_alphabetic)).collect::<Vec<_>>().join(" ");
    let first = lines.iter().find(|line| line.contains(" pv ")).unwrap();
    assert_eq!(fields(first), "info depth seldepth multipv score cp nodes nps hashfull tbhits time pv");
    assert_eq!(fields(lines.last().unwrap()), "info depth currmove currmovenumber");
}
