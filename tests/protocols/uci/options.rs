//! `setoption`, `debug` and `ucinewgame`.

use std::fs;

use lossage_core::unstable::layout::Weights;

use super::{Info, assert_legal_at_start, start};
use crate::process::{Process, piped, starting};

impl Process {
    fn set(&mut self, name: &str, value: &str) -> Vec<String> {
        self.send(&format!("setoption name {name} value {value}")).until_ready()
    }

    /// What a fixed search finds, which depends on the network and on what the table holds.
    fn findings(&mut self) -> Vec<Info> {
        self.send("go depth 7").answer().infos
    }
}

#[test]
fn the_options_are_declared_and_take_their_own_defaults() {
    let lines = piped("uci");
    assert!(lines[0].starts_with("id name Lossage ") && lines[1].starts_with("id author "));
    let declared = starting(&lines, "option name ");
    for option in [
        "Hash type spin default 16 min 1 max 33554432",
        "Threads type spin default 1 min 1 max 1024",
        "Clear Hash type button",
        "Ponder type check default false",
        "MultiPV type spin default 1 min 1 max 256",
        "Move Overhead type spin default 10 min 0 max 5000",
        "UCI_Chess960 type check default false",
        "UCI_ShowWDL type check default false",
        "UCI_AnalyseMode type check default false",
        "SyzygyPath type string default <empty>",
        "SyzygyProbeLimit type spin default 7 min 0 max 7",
        "SyzygyProbeDepth type spin default 1 min 1 max 100",
        "EvalFile type string default <empty>",
        "Contempt type spin default 0 min -100 max 100",
        "TradeDown type check default false",
        "UCI_LimitStrength type check default false",
        "UCI_Elo type spin default 1500 min 600 max 2800",
        "OwnBook type check default false",
        "BookFile type string default <empty>",
        "BookLearn type check default false",
        "Explain type check default false",
    ] {
        assert!(declared.contains(&format!("option name {option}").as_str()), "{option}");
    }
    let mut engine = start();
    for line in declared {
        let (name, rest) = line["option name ".len()..].split_once(" type ").unwrap();
        assert_eq!(engine.set(name, rest.split(' ').nth(2).unwrap_or_default()), [""; 0], "{line}");
    }
}

#[test]
fn a_move_is_explained_when_asked_for_and_the_search_stays_the_same() {
    // Without the pawn on a5 the knight would be trapped in the corner.
    let fen = "r3k3/7p/8/P2N4/8/8/7P/4K3 w - -";
    let last_lines = |is_on: &str| {
        let mut engine = start();
        engine.set("Explain", is_on);
        engine.search(fen, "nodes 20000");
        let lines = engine.search(fen, "depth 6").lines;
        let nodes =
            lines.iter().rev().find_map(|line| line.split(" nodes ").nth(1)?.split(' ').next()).unwrap().to_owned();
        (nodes, lines.into_iter().filter(|line| line.starts_with("info string")).collect::<Vec<_>>())
    };
    let (off, on) = (last_lines("false"), last_lines("true"));
    assert_eq!((&off.0, off.1.len(), on.1.len()), (&on.0, 0, 1));
    assert!(on.1[0].contains("1. Nc7+ forks the king on e8 and the rook on a8"), "{on:?}");
}

#[test]
fn the_chances_come_with_each_score_when_asked_for() {
    let mut engine = start();
    let last_info =
        |engine: &mut Process, fen: &str| engine.search(fen, "depth 4").lines.into_iter().nth_back(1).unwrap();
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    assert!(!last_info(&mut engine, mate).contains("wdl"));
    engine.set("UCI_ShowWDL", "true");
    assert!(last_info(&mut engine, mate).contains("score mate 1 wdl 1000 0 0 nodes"));
    assert!(last_info(&mut engine, "7k/5Q2/6K1/8/8/8/8/8 b - -").ends_with("score cp 0 wdl 0 1000 0"));
    let line = last_info(&mut engine, "rnbqkb1r/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -");
    let chances: Vec<u16> =
        line.split(" wdl ").nth(1).unwrap().split(' ').map_while(|word| word.parse().ok()).collect();
    assert!(chances.iter().sum::<u16>() == 1000 && chances[2] > 500, "{line}");
}

#[test]
fn a_refusal_says_why_and_keeps_the_table() {
    let (mut engine, mut untouched) = (start(), start());
    assert_eq!(engine.findings(), untouched.findings());
    for (name, value, reason) in [
        ("Hash", "33554432", "more memory than"),
        ("hash", "0", "from 1 to"),
        ("Ponder", "maybe", "true or false"),
        ("Style", "Risky", "no option named"),
    ] {
        let said = engine.set(name, value);
        assert!(said[0].starts_with("info string") && said[0].contains(reason), "{said:?}");
    }
    assert_eq!(engine.findings(), untouched.findings());
}

#[test]
#[cfg(target_os = "linux")]
fn threads_beyond_a_cap_on_memory_are_refused_and_the_search_goes_on() {
    for kibibytes in [300_000, 500_000, 1_000_000] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -v {kibibytes}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_lossage")]);
        let mut engine = Process::start(shell.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped()));
        assert!(engine.set("Threads", "200")[0].starts_with("info string Threads is unchanged: "));
        assert_legal_at_start(&engine.send("go depth 5").answer());
        let mut engine = Process::start(shell.args(["--log", "/dev/stdout"]));
        let refusal = engine.send("xboard\nmemory 40\ncores 200").until("tellusererror Threads is unchanged: ");
        let lines = [refusal, engine.send("new\nsd 5\ngo").until("move")].concat();
        assert!(lines.iter().rfind(|line| line.contains("\"Hash\"")).unwrap().ends_with("value=22"), "{lines:?}");
    }
}

#[test]
fn an_option_waits_for_the_end_of_a_search() {
    let mut engine = start();
    engine.send("go infinite\nsetoption name Hash value 32\nsetoption name Threads value 2");
    assert_legal_at_start(&engine.send("setoption name MultiPV value 2").assert_searches_until("stop"));
    assert_eq!(engine.send("go depth 5").answer().last_infos().len(), 2);
}

#[test]
fn a_new_game_and_clear_hash_leave_nothing_behind() {
    let mut engine = start();
    let fresh = engine.findings();
    assert_ne!(engine.findings(), fresh);
    for command in ["ucinewgame", "setoption name Clear Hash"] {
        assert_eq!(engine.send(command).findings(), fresh, "{command}");
    }
}

#[test]
fn a_network_is_loaded_unless_it_is_damaged() {
    let mut weights = Weights::from_bytes(include_bytes!("../../../crates/core/networks/default.nnue")).unwrap();
    weights.output.reverse();
    let good = weights.to_bytes();
    let mut damaged = good.clone();
    damaged[1000] ^= 1;
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (name, bytes) in [("a good one", &good[..]), ("damaged", &damaged), ("short", &good[..99]), ("text", b"text")] {
        fs::write(path(name), bytes).unwrap();
    }

    let mut engine = start();
    let built_in = engine.findings();
    assert!(engine.set("EvalFile", &path("a good one"))[0].contains("using network"));
    let loaded = engine.findings();
    assert_ne!(loaded, built_in);
    for name in ["damaged", "short", "text", "missing", ""] {
        let said = engine.set("EvalFile", &path(name));
        assert!(said[0].starts_with(&format!("info string EvalFile is unchanged: {}", path(name))), "{said:?}");
    }
    assert_eq!(engine.send("ucinewgame").findings(), loaded);
    engine.set("EvalFile", "<empty>");
    assert_eq!(engine.findings(), built_in);
}

#[test]
fn a_search_is_reported_under_the_options_of_its_own_go() {
    let mut engine = start();
    engine.send("position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo infinite searchmoves e1g1");
    engine.send(
        "setoption name UCI_Chess960 value true\nsetoption name UCI_ShowWDL value true\ngo depth 1 searchmoves e1h1",
    );
    for (castling, has_chances) in [("e1g1", false), ("e1h1", true)] {
        let answer = engine.answer();
        assert_eq!((answer.best.as_str(), answer.lines.concat().contains(" wdl ")), (castling, has_chances));
    }
}

#[test]
fn contempt_lowers_the_worth_of_a_draw() {
    let mut engine = start();
    engine.set("Contempt", "50");
    engine.send("position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1\ngo depth 2 searchmoves f6g8");
    assert_eq!(engine.answer().score(), "cp -50");
}

#[test]
fn debug_mode_shows_what_is_received() {
    let mut engine = start();
    assert_eq!(engine.send("register later\njoho debug on").until_ready(), ["info string received: isready"]);
    assert_eq!(engine.send("debug off").until_ready(), ["info string received: debug off"]);
}

#[test]
fn a_path_without_a_usable_table_is_refused_with_the_reason() {
    let (folder, mut engine) = (tempfile::tempdir().unwrap(), start());
    let path = folder.path().to_str().unwrap();
    assert!(engine.set("SyzygyPath", path)[0].ends_with("the folder holds no Syzygy table"));
    std::fs::write(folder.path().join("KQvK.rtbw"), [0; 70]).unwrap();
    let said = engine.set("SyzygyPath", &format!("{path};{path}/absent"));
    assert!(said[0].starts_with("info string SyzygyPath is unchanged: "), "{said:?}");
    assert!(said[0].contains("absent: it does not exist") && said[0].contains("KQvK.rtbw: the table is truncated"));
    let answer = engine.send("position fen 7k/8/6K1/8/8/8/8/Q7 b - - 0 1\ngo depth 4").answer();
    assert_eq!(answer.score(), "mate -1");
}
