//! The choice of protocol, the logs and the version.

use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

use lossage_core::{InstructionSet, Network};

use crate::process::{Process, lossage, piped};

#[test]
fn the_input_chooses_the_protocol() {
    for (script, last) in [
        ("\u{feff}\r\nuci\r", "uciok"),
        ("isready", "readyok"),
        ("ucinewgame\nisready", "readyok"),
        ("setoption name Hash value 1\nisready", "readyok"),
        ("position startpos\ngo depth 1", "bestmove "),
        ("go depth 1", "bestmove "),
        ("xboard\nprotover 2", "feature done=1"),
    ] {
        assert!(piped(script).pop().unwrap().starts_with(last), "{script}");
    }
}

#[test]
fn the_version_names_the_network_and_the_instruction_set() {
    let (version, network, set) = (env!("CARGO_PKG_VERSION"), Network::default(), InstructionSet::best());
    let expected = format!("lossage {version} (network {network}, instruction set {set})");
    assert_eq!(Process::start(lossage().arg("--version")).finish(), [expected]);
}

#[test]
fn the_log_has_traffic_and_events_and_is_appended_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    Process::start(lossage().arg("--log").arg(&path)).send("uci\ngo depth 1").finish();
    let mut process = Process::start(lossage().arg("--log").arg(&path));
    process.send("xboard\nnew\nsd 1\ngo").until("move");
    assert!(process.send("result 0-1 {Black wins on time}").finish().is_empty());
    let log = fs::read_to_string(path).unwrap();
    for expected in ["<< uci", ">> uciok", "search ended", ">> move", "engine_side=White ending=White loses on time"] {
        assert!(log.contains(expected), "{expected} is not in {log}");
    }
}

#[test]
fn standard_error_gets_only_comments_and_only_if_asked() {
    for (filter, logs) in [("", false), ("debug", true), ("=[", true)] {
        let mut process = Process::start(lossage().env("RUST_LOG", filter).stderr(Stdio::piped()));
        assert_eq!(process.send("xboard\nping 1").finish(), ["pong 1"]);
        let mut errors = String::new();
        process.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert!(errors.is_empty() != logs && errors.lines().all(|line| line.starts_with("# ")), "{errors}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for script in ["uci\ngo infinite\n", "xboard\nanalyze\n"] {
        let mut child = lossage().stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let mut input = child.stdin.take().unwrap();
        input.write_all(script.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
