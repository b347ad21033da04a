//! Lines of xboard's protocol and the clock that they set, with no engine behind them and so far faster than `cecp`.
//! The reader is included as source.

#![no_main]
#![allow(dead_code)]

#[path = "../../crates/xboard/src/command.rs"]
mod command;
#[path = "../../crates/xboard/src/board.rs"]
mod board;
#[path = "../../crates/xboard/src/timing.rs"]
mod timing;

use std::time::Duration;

use command::Command;
use lossage_core::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut timing, mut editor) = (timing::Timing::default(), board::Editor::new(&Position::default()));
    for (ply, line) in text.lines().map(str::trim).enumerate() {
        let _ = editor.obey(line);
        if let Ok(Command::Timing(setting)) = command::parse(line) {
            timing.set(setting, ply);
        }
        let limits = timing.limits(ply, Duration::from_millis(10));
        assert!(timing::still_holds(limits, limits));
        timing.charge(ply, Duration::from_millis(100), 100_000);
    }
    let _ = editor.finish();
});
