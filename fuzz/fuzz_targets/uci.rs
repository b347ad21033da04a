//! Lines of UCI: only lines of the protocol come back, and one `bestmove` for each `go`.

#![no_main]

use lossage_fuzz::Protocol;

const COMMANDS: [&str; 10] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit"];
const ANSWERS: [&str; 6] = ["id", "option", "uciok", "readyok", "info", "bestmove"];

const UCI: Protocol = Protocol {
    run: |input, output| lossage_uci::run(input, output),
    opening: &["setoption name Hash value 1"],
    closing: &["debug off", "stop", "isready", "position startpos", "finis"],
    last_answer: "info string not understood: finis",
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (lines, answers) = UCI.converse(bytes);
    let is_go = |line: &&String| {
        line.to_ascii_lowercase().split_whitespace().find(|word| COMMANDS.contains(word)) == Some("go")
    };
    let moves = answers.iter().filter(|answer| answer.starts_with("bestmove "));
    assert_eq!(moves.count(), lines.iter().filter(is_go).count(), "{answers:#?}");
    assert!(answers.iter().all(|answer| ANSWERS.contains(&answer.split(' ').next().unwrap())), "{answers:#?}");
});
