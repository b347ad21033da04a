//! Claims and draw offers.

use super::start;
use crate::MATE_IN_ONE;

/// A position, the moves that lead on from it, the move that ends the game, and the claim.
const ENDINGS: [(&str, &str, &str, &str); 5] = [
    (MATE_IN_ONE, "", "a1a8", "1-0 {White mates}"),
    ("7k/8/8/5Q2/8/8/8/K7 w - - 0 1", "", "f5f7", "1/2-1/2 {Draw by stalemate}"),
    ("7k/8/8/8/8/8/1r6/K5N1 w - - 0 1", "", "a1b2", "1/2-1/2 {Draw by insufficient material}"),
    ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "", "b1b2", "1/2-1/2 {Draw by the fifty-move rule}"),
    (MATE_IN_ONE, "a1a2\ng8h8\na2a1\nh8g8\na1a2\ng8h8\na2a1", "h8g8", "1/2-1/2 {Draw by repetition}"),
];

#[test]
fn the_end_is_claimed_whoever_brings_it_about() {
    let mut engine = start();
    for (fen, moves, last, claim) in ENDINGS {
        let setup = format!("new\nforce\nsd 1\nsetboard {fen}\n{moves}");
        assert_eq!(engine.says(&format!("{setup}\nplayother\n{last}")), [claim]);
        assert_eq!(engine.says("go"), [claim]);

        let offer = (claim.contains("fifty") || claim.contains("repetition")).then_some("offer draw");
        let mv = format!("move {last}");
        let expected: Vec<&str> = offer.into_iter().chain([mv.as_str(), claim]).collect();
        assert_eq!(engine.says(&format!("{setup}\nexclude all\ninclude {last}\ngo")), expected);

        let forced = engine.says(&format!("{setup}\n{last}"));
        assert_eq!(forced.is_empty(), offer.is_some(), "{forced:?}");
    }
}

#[test]
fn men_that_can_still_mate_play_on() {
    let mut engine = start();
    for board in ["7k/8/8/8/8/8/8/KNN5", "6nk/8/8/8/8/8/8/KN6", "5b1k/8/8/8/8/8/8/KB6"] {
        let said = engine.says(&format!("setboard {board} w - -\nsd 1\ngo"));
        assert!(said.len() == 1 && said[0].starts_with("move "), "{said:?}");
    }
}

#[test]
fn a_draw_is_accepted_only_in_a_bad_position() {
    const LOST: &str = "setboard k7/8/1K6/8/8/8/8/7R b - -\nsd 6";
    let mut engine = start();
    assert_eq!(engine.says(&format!("{LOST}\ndraw\ngo")), ["offer draw", "move a8b8"]);
    engine.moves(&format!("{LOST}\ngo"));
    assert_eq!(engine.says("draw"), ["offer draw"]);
    engine.moves("setboard k7/8/2K5/8/8/8/8/7R w - -\nsd 8\ngo");
    engine.obeys_silently("draw");
}
