//! Limited strength under UCI and xboard, and in the console.

use std::collections::HashSet;

use crate::process::{Process, lossage, starting};

/// Level 600 never looks further, and full strength is asked to.
const HORIZON: u8 = 2;

fn uci() -> Process {
    let mut engine = Process::start(&mut lossage());
    engine.send("uci\nsetoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 600").until("uciok");
    engine
}

fn last_depth(lines: &[String]) -> u8 {
    starting(lines, "info depth ").last().unwrap().split(' ').nth(2).unwrap().parse().unwrap()
}

#[test]
fn uci_limits_moves_whatever_the_resources_but_not_analysis() {
    let mut engine = uci();
    engine.send("setoption name Threads value 2\nsetoption name Hash value 32\nposition startpos");
    for go in ["go depth 5", "go movetime 9000000", "go wtime 90000000 btime 90000000", "go"] {
        assert_eq!(last_depth(&engine.send(go).until("bestmove")), HORIZON, "{go}");
    }
    engine.send("go infinite").until("info depth 5");
    engine.send("stop").until("bestmove");
    assert_eq!(last_depth(&engine.send("go mate 2 depth 5").until("bestmove")), 5);
    engine.send("setoption name UCI_LimitStrength value false");
    assert_eq!(last_depth(&engine.send("go depth 5").until("bestmove")), 5);
}

#[test]
fn a_limited_search_ponders_and_keeps_to_its_moves() {
    let mut engine = uci();
    let lines =
        engine.send("position startpos\ngo ponder wtime 9000 btime 9000 searchmoves h2h4").until("info depth 2");
    assert!(starting(&[lines, engine.send("isready").until("readyok")].concat(), "bestmove").is_empty());
    assert!(engine.send("ponderhit").until("bestmove").pop().unwrap().starts_with("bestmove h2h4"));
}

#[test]
fn two_processes_do_not_play_alike() {
    let answers = |_| {
        let mut engine = uci();
        [(); 16].map(|()| engine.send("position startpos\ngo").until("bestmove").pop())
    };
    assert_eq!((0..2).map(answers).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn xboard_offers_the_options_and_obeys_them() {
    let mut engine = Process::start(&mut lossage());
    let features = engine.send("xboard\nprotover 2").until("feature done=1").concat();
    assert!(features.contains("UCI_Elo -spin 1500 600 2800") && features.contains("TradeDown -check 0"));
    let lines = engine.send("option UCI_LimitStrength=1\noption UCI_Elo=600\nnew\npost\nsd 5\ngo").until("move");
    assert!(lines[lines.len() - 2].starts_with(&format!("{HORIZON} ")), "{lines:?}");
}

#[test]
fn the_console_plays_at_its_level_and_advises_at_full_strength() {
    let reaches_depth_5 = |script: &str| {
        let lines = Process::start(&mut lossage()).send(&format!("depth 5\nlevel 600\n{script}")).finish();
        assert!(lines.concat().contains("Lossage plays at level 600"), "{lines:?}");
        !starting(&lines, "    5 ").is_empty()
    };
    assert!(!reaches_depth_5("e4") && !reaches_depth_5("level 599\nlevel 2801\nlevel easy\ne4"));
    assert!(reaches_depth_5("analyze") && reaches_depth_5("level off\ne4"));
}
