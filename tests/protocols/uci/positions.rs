//! The `position` command.

use super::{assert_legal_at_start, start};

#[test]
fn an_impossible_position_is_refused_until_a_good_one_comes() {
    let shuffles = |times| format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(times));
    let mut engine = start();
    for (position, reason) in [
        ("fen 8/8/8/4k3/8/8/4P3/8 w - - 0 1", "White has no king"),
        ("fen 4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "check"),
        ("fen QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", "more than 16 men"),
        ("fen", "4 to 6 fields"),
        ("startpos moves e2e5", "e2e5, move 1 of the list, is illegal"),
        ("startpos moves e2e4 junk d2d4", "\"junk\" is not a move"),
        ("startpos moves e2e4 f7f6 d1h5 0000", "0000, move 4 of the list, is illegal"),
        (&shuffles(5_001), "20000 plies"),
        (&shuffles(60_000), "1 MiB"),
    ] {
        let said = engine.send(&format!("position {position}")).until_ready();
        assert!(said[0].starts_with("info string position refused") && said[0].contains(reason), "{said:?}");
        for go in ["go depth 1", "go infinite"] {
            assert_eq!(engine.send(go).answer().best, "0000");
        }
        assert_legal_at_start(&engine.send("position startpos\ngo depth 1").answer());
    }
    assert_legal_at_start(&engine.send(&format!("position {}\ngo depth 3", shuffles(3_000))).answer());
}

#[test]
fn a_refused_search_waits_its_turn_like_any_other() {
    let mut engine = start();
    engine.send("position startpos\ngo depth 200\nposition fen bad\ngo depth 1");
    assert_legal_at_start(&engine.assert_searches_until("stop"));
    assert_eq!(engine.answer().best, "0000");

    assert_legal_at_start(&engine.send("position startpos\ngo infinite\nposition fen bad\ngo depth 1").answer());
    assert_eq!(engine.answer().best, "0000");
}

#[test]
fn impossible_rights_are_dropped_and_every_move_is_found() {
    let mut engine = start();
    for (fen, moves) in [
        ("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", 15),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1", 6),
        ("8/8/8/K1pP3r/8/8/8/7k w - c6 0 1", 5),
        ("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - - 0 1", 218),
    ] {
        assert_eq!(engine.legal_moves(fen).len(), moves, "{fen}");
    }
}

/// The last move brings the first position about for the third time, which ends the line.
#[test]
fn a_dropped_en_passant_square_makes_no_new_position() {
    let moves = "a5a4 h1g1 a4a5 g1h1 a5a4 h1g1 a4a5";
    let answer = start().search(&format!("8/8/8/K1pP3r/8/8/8/7k w - c6 0 1 moves {moves}"), "depth 3 searchmoves g1h1");
    assert_eq!((answer.score(), answer.ponder.as_deref()), ("cp 0", None));
}

#[test]
fn a_null_move_passes_the_turn() {
    let answer = start().send("position startpos moves 0000 e7e5 f2f3 0000 g2g4\ngo mate 1").answer();
    assert_eq!(answer.best, "d8h4");
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (fen, score) in [("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "mate 0"), ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "cp 0")] {
        assert_eq!(start().search(fen, "depth 5").lines, [&format!("info depth 0 score {score}"), "bestmove 0000"]);
    }
}

#[test]
fn the_fifty_move_rule_ends_a_line_but_mate_comes_first() {
    let drawn = start().search("8/8/8/4k3/8/8/8/R3K3 w - - 99 80", "depth 8");
    assert!(drawn.infos.iter().all(|info| info.score == "cp 0" && info.moves.len() == 1), "{drawn:?}");
    assert_eq!(start().search("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "depth 8").score(), "mate 1");
}

#[test]
fn castling_follows_the_variant() {
    const FEN: &str = "4k3/8/8/8/8/8/8/5K1R w H - 0 1";
    const STANDARD: &str = "4k3/8/8/8/8/8/8/4K2R w K -";
    let has = |moves: Vec<String>, mv: &str| moves.iter().any(|other| other == mv);
    let mut engine = start();
    assert!(engine.send(&format!("position fen {FEN}")).until_ready()[0].contains("UCI_Chess960"));
    assert_eq!(engine.legal_moves(FEN).len(), 13);
    assert!(has(engine.legal_moves(STANDARD), "e1g1"));

    engine.send("setoption name UCI_Chess960 value True");
    assert_eq!(engine.legal_moves(FEN).len(), 14);
    assert!(has(engine.legal_moves(STANDARD), "e1h1"));
    assert!(has(engine.legal_moves(&format!("{FEN} moves f1g1 e8d8")), "h1h8"));
    assert!(has(engine.legal_moves(&format!("{FEN} moves f1h1 e8d8")), "f1f8"));
}
