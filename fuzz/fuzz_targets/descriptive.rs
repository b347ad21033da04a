//! Files of games whose notation is not known: descriptive scores, mostly.

#![no_main]

use lossage_fuzz::{check_pgn_round_trip, text};
use lossage_notation::{GameReader, descriptive};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in GameReader::new(text(bytes)).flatten().map(|read| read.game) {
        check_pgn_round_trip(&game);
        let score = descriptive::score(&game).to_string();
        let read: Vec<_> = GameReader::new(text(score.as_bytes())).collect();
        let [Ok(read)] = read.as_slice() else { panic!("{read:?}\n{score}") };
        assert_eq!(read.game.to_uci(), game.to_uci(), "{score}");
    }
});
