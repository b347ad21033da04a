//! Single moves in both notations. The input is a FEN, and a move on each line after it.

#![no_main]

use lossage_core::Game;
use lossage_notation::{descriptive, san};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let mut game = Game::new(lines.next().and_then(|fen| fen.parse().ok()).unwrap_or_default());
    for line in lines {
        let position = *game.position();
        let readings = [san::parse(&position, line), descriptive::parse(&game, line)];
        for reading in &readings {
            let Ok(&mv) = reading.as_ref().map_err(ToString::to_string) else { continue };
            assert!(position.is_legal(mv));
            for written in [san::write(&position, mv), san::write_long(&position, mv)] {
                assert_eq!(san::parse(&position, written.as_str()), Ok(mv), "{written}");
            }
            let written = descriptive::write(&game, mv);
            assert_eq!(descriptive::parse(&game, written.as_str()), Ok(mv), "{written}");
        }
        readings.into_iter().flatten().take(1).for_each(|mv| game.play(mv).unwrap());
    }
});
