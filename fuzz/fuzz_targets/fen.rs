//! FEN: a position that is accepted is written back, has sound moves, and can be searched and explained.

#![no_main]

use lossage_core::{CastlingStyle, Position, Setup};
use lossage_fuzz::{search, with_searcher};
use lossage_tactics::{Explanation, Patterns, Variation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(position) = text.parse::<Position>() else { return };
    assert_eq!(position.to_string().parse(), Ok(position));
    assert_eq!(position.shredder_fen().parse(), Ok(position));
    for mv in position.legal_moves() {
        for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
            assert_eq!(position.parse_coordinates(&mv.coordinates(style).to_string()), Ok(mv));
        }
        // Keys, checks and pins that a move brings up to date must be those that are computed afresh.
        let after = position.after(mv);
        assert_eq!(Position::try_from(Setup::from(after)), Ok(after));
    }
    let line = with_searcher(|searcher| search(searcher, position, 200));
    Explanation::from(Variation::given(line, &Patterns::default()).unwrap()).to_string();
});
