//! Files of PGN, in any encoding.

#![no_main]

use lossage_fuzz::{check_pgn_round_trip, text};
use lossage_notation::pgn::PgnReader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in PgnReader::new(text(bytes)) {
        match game.and_then(|game| game.read()).map(|read| read.game) {
            Ok(game) => {
                check_pgn_round_trip(&game);
                assert!(game.to_uci().ends_with("moves") == game.line.plies.is_empty());
            }
            Err(error) => assert!(error.line().is_some(), "{error}"),
        }
    }
});
