//! Proofs: that they are complete and sound, and how they read.

use lossage_core::{CastlingStyle, Game, Move, Position, Searcher};
use lossage_notation::san;
use lossage_tactics::{Limit, Proof, Solution};

fn game(text: &str) -> Game {
    let (fen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
    let mut game = Game::new(fen.parse().unwrap());
    for word in moves.split_whitespace() {
        game.play(san::parse(game.position(), word).unwrap()).unwrap();
    }
    game
}

fn checked(solution: Solution) -> Solution {
    if let Some(proof) = solution.proof() {
        let start = solution.position();
        assert_eq!(solution.keys()[0], proof.mv());
        assert_complete(start, proof, proof.gain().map(|gain| balance(start) + gain));
    }
    solution
}

fn problem(text: &str, moves: u32) -> Solution {
    checked(Solution::mate_in(&game(text), moves))
}

fn combination(text: &str) -> String {
    checked(Solution::combination(&game(text), &mut Searcher::new(1).unwrap())).to_string()
}

fn keys(text: &str, moves: u32) -> String {
    let solution = problem(text, moves);
    let mut keys: Vec<_> = solution.keys().iter().map(|&mv| san::write(solution.position(), mv).to_string()).collect();
    keys.sort();
    keys.join(" ")
}

fn balance(position: &Position) -> i32 {
    let us = position.side_to_move();
    position.material(position.by_color(us)) - position.material(position.by_color(!us))
}

/// Every legal defence is answered once, and every line ends in mate or with the balance that is `needed`.
fn assert_complete(position: &Position, proof: &Proof, needed: Option<i32>) {
    // Within a group, one move may capture after some defences and not after others.
    let own = |position: &Position, mv: Move| {
        position.parse_coordinates(&mv.coordinates(CastlingStyle::Chess960).to_string()).unwrap()
    };
    let (after, groups) = (position.after(own(position, proof.mv())), proof.groups());
    if groups.is_empty() {
        let has_gain = after.has_legal_move() && needed.is_some_and(|needed| -balance(&after) >= needed);
        return assert!(after.is_checkmate() || has_gain, "{after}");
    }
    let named: Vec<_> = groups.iter().flat_map(|(moves, _)| moves).map(|&mv| own(&after, mv)).collect();
    assert!(
        named.len() == after.legal_moves().len() && after.legal_moves().iter().all(|mv| named.contains(mv)),
        "{after}"
    );
    for (moves, answer) in groups {
        for mv in moves {
            assert_complete(&after.after(own(&after, mv)), answer, needed);
        }
    }
}

fn mates(position: &Position, mv: Move, moves: u32) -> bool {
    let after = position.after(mv);
    let loses = |defence| {
        let next = after.after(defence);
        next.legal_moves().into_iter().any(|answer| mates(&next, answer, moves - 1))
    };
    after.is_checkmate() || (moves > 1 && after.has_legal_move() && after.legal_moves().into_iter().all(loses))
}

#[test]
fn the_keys_are_those_that_brute_force_finds() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(19), 0);
    while solved < 40 {
        let mut squares = ['1'; 64];
        "QRNPPprbKk".chars().for_each(|man| squares[random.usize(..64)] = man);
        let ranks: Vec<String> = squares.chunks(8).map(String::from_iter).collect();
        let board = (2..=8).rev().fold(ranks.join("/"), |board, run| board.replace(&"1".repeat(run), &run.to_string()));
        let (fen, moves) = (format!("{board} w - -"), if solved % 8 == 7 { 3 } else { 2 });
        let Ok(position) = fen.parse::<Position>() else { continue };
        let expected: Vec<_> = position.legal_moves().into_iter().filter(|&mv| mates(&position, mv, moves)).collect();
        let solution = problem(&fen, moves);
        assert!(
            solution.keys().len() == expected.len() && expected.iter().all(|mv| solution.keys().contains(mv)),
            "{fen}"
        );
        assert_eq!(solution.proof().is_some(), !expected.is_empty(), "{fen}");
        solved += usize::from(!expected.is_empty());
    }
}

#[test]
fn keys_may_underpromote_castle_or_take_en_passant() {
    // A queen would stalemate.
    assert_eq!(keys("8/k1P5/2K5/8/8/8/8/8 w - -", 2), "c8=R");
    assert_eq!(keys("6bn/5Ppk/6pp/8/8/8/8/K7 w - -", 1), "f8=N#");
    assert_eq!(keys("4rkr1/4p1p1/8/8/8/8/8/4K2R w K -", 1), "O-O# Rf1#");
    assert_eq!(keys("2rkr3/2p1p3/8/8/8/8/8/RK6 w A -", 1), "O-O-O#");
    assert_eq!(keys("8/8/p7/k1pP3R/p7/8/8/1R5K w - c6", 1), "dxc6#");
}

#[test]
fn defences_may_castle_or_take_en_passant() {
    assert_eq!(keys("r3k3/p1p5/Q3K3/8/8/8/8/8 w - -", 2), "Qa1");
    assert_eq!(keys("r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", 2), "");
    assert_eq!(keys("8/8/pp6/kp6/p7/P7/1P6/K7 w - -", 1), "");
    assert_eq!(keys("8/8/pp6/kp6/p7/PP6/8/K7 w - -", 1), "b4#");
}

#[test]
fn a_draw_that_can_be_claimed_is_a_defence() {
    let ladder = |clock| format!("7k/8/8/8/8/8/R7/1R2K3 w - - {clock} 80");
    assert_eq!(keys(&ladder(97), 2), "Ra7 Rb7");
    assert_eq!(keys(&ladder(98), 2), "");
    assert_eq!(keys("7k/R7/8/8/8/8/8/1R2K3 b - - moves Kg8 Ra2 Kh8 Ra7 Kg8 Ra2 Kh8", 2), "Rb7");
}

#[test]
fn a_cook_shows_and_the_quickest_key_is_proved() {
    let text = problem("7k/8/6K1/8/8/8/8/R7 w - -", 2).to_string();
    assert!(text.starts_with("White mates in 1 with 1. Ra8#.\nThere are "), "{text}");
    assert!(text.contains("1. Rb1") && text.contains("also mate within 2."), "{text}");
}

#[test]
fn a_man_that_is_taken_in_vain_is_no_sacrifice() {
    let text = problem("7k/8/4K3/1p6/N7/8/8/6R1 w - -", 2).to_string();
    assert!(text.starts_with("White mates in 2 with 1. Kf7, the only key. The threat is 2. Rh1#.\n\n"), "{text}");
}

#[test]
fn no_proof_is_an_answer() {
    assert_eq!(problem("7k/8/8/8/8/8/8/R3K3 w - -", 2).to_string(), "White has no mate in 2.\n");
    assert_eq!(problem("R6k/8/6K1/8/8/8/8/8 b - -", 1).to_string(), "The game is over. White mates.\n");
    assert_eq!(combination("7k/5Q2/6K1/8/8/8/8/8 b - -"), "The game is over. Draw by stalemate.\n");
}

#[test]
fn a_search_that_stops_does_not_say_that_there_is_no_mate() {
    let solution = problem("k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - -", 31);
    assert_eq!(solution.limit(), Some(Limit::Moves(30)));
    assert_eq!(solution.to_string(), "No mate in 31 was found.\nThe search stopped at its limit of 30 moves.\n");
}

#[test]
fn the_idea_comes_first_and_defences_that_fail_alike_are_grouped() {
    assert_eq!(
        combination("2r3k1/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 20"),
        "White wins a rook with 20. Ne7+.\n\
         The idea shows in 20. Ne7+ Kf8 21. Nxc8.\n\
         20. Ne7+ forks the king on g8 and the rook on c8.\n\n\
         20. Ne7+\n    any king move: 21. Nxc8 wins a rook\n"
    );
}

#[test]
fn the_squares_where_a_trapped_man_is_taken_share_a_line() {
    let text = combination("4k3/1p3p1p/p1p5/7n/3B4/4P3/PP4PP/6K1 w - -");
    assert!(text.starts_with("White wins a knight with 1. g4. The threat is 2. gxh5.\n"), "{text}");
    assert!(text.contains(" knight move: White takes the knight, and wins a knight\n"), "{text}");
}

#[test]
fn what_is_taken_back_is_not_won() {
    assert!(
        combination("1rr3k1/pp3ppp/8/3N4/8/8/PP3PPP/4R1K1 w - -").starts_with("White wins the exchange with 1. Ne7+.")
    );
    let recapture = combination("3rk3/pp6/8/8/8/8/PP6/3RK3 b - - moves Rxd1+");
    assert!(recapture.starts_with("White wins back a rook with 2. Kxd1."), "{recapture}");
}

#[test]
fn a_poisoned_gain_is_no_proof() {
    let mated_on_the_back_rank = "4r1k1/5ppp/8/p7/8/8/5PPP/R5K1 w - -";
    let stalemate = "k7/P7/1r6/2K5/8/8/8/8 w - -";
    for fen in [mated_on_the_back_rank, stalemate] {
        assert!(combination(fen).starts_with("No proof was found that White mates or wins material.\n"), "{fen}");
    }
}
