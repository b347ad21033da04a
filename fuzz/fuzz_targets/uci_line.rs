//! One line of UCI, with no engine behind it and so far faster than `uci`. The reader is included as source.

#![no_main]
#![allow(dead_code)]

#[path = "../../crates/uci/src/go.rs"]
mod go;
#[path = "../../crates/uci/src/parse.rs"]
mod parse;
#[path = "../../crates/uci/src/position.rs"]
mod position;

use lossage_core::{CastlingStyle, Game};
use parse::{Command, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(Ok(line)) = lossage_engine::read_line(&mut { bytes }).unwrap() else { return };
    match parse(&line) {
        Some(Command::Go(go)) => drop(go.search(&Game::default())),
        Some(Command::Position(Ok(placement))) => {
            for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
                let Ok(game) = placement.place(style).map(|placed| placed.game) else { continue };
                let moves: String = game.moves().iter().map(|mv| format!(" {}", mv.coordinates(style))).collect();
                let written = format!("position fen {} moves{moves}", game.positions()[0]);
                let Some(Command::Position(Ok(again))) = parse(&written) else { panic!("{written}") };
                assert_eq!(again.place(style).unwrap().game, game);
            }
        }
        Some(_) => {}
        // A `go` that is not read would never get its `bestmove`.
        None => assert_ne!(line.split_whitespace().next(), Some("go")),
    }
});
