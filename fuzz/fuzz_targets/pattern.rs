//! Patterns: whatever compiles can be matched, and says its sentence on one line.

#![no_main]

use std::sync::LazyLock;

use lossage_core::Game;
use lossage_notation::pgn::PgnGame;
use lossage_tactics::Patterns;

/// It has a capture en passant, a promotion, castling, a pin and a check.
static GAME: LazyLock<Game> = LazyLock::new(|| {
    let text = "[FEN \"r3k2r/1p1n1P2/8/1B2p3/3pP3/2N5/8/R3K2R b KQkq e3\"] Kd8 O-O-O dxc3 f8=Q+ Rxf8 Rxd7+";
    text.parse::<PgnGame>().unwrap().to_game()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut patterns = Patterns::default();
    let mut motifs = patterns.pattern(text).and_then(|pattern| pattern.scan(&GAME)).unwrap_or_default();
    match patterns.load("input", text) {
        Ok(()) => motifs.extend(patterns.motifs(&GAME).unwrap_or_default()),
        Err(_) => assert!(patterns.names().eq(Patterns::default().names())),
    }
    assert!(motifs.iter().all(|motif| motif.ply <= GAME.moves().len() && !motif.text.contains(['\n', '\r'])));
});
