//! What an error allows and misses where no material is lost by force. Each kind has a hit and a near miss.

use lossage_tactics::Verdict;

use super::{judged, says, searched};

#[track_caller]
fn told_only_in_first((name, words): (&str, &str), centipawns: [i32; 2], hit: &str, near_miss: &str) {
    let [hit, near_miss] = [hit, near_miss].map(|case| judged(case, centipawns));
    assert!(says(&hit, name, words), "{hit}");
    assert!(near_miss.mark.is_some() && !says(&near_miss, name, words), "{near_miss}");
}

#[test]
fn a_pawn_that_a_run_takes_is_told_unless_it_falls_anyway_or_is_won_back() {
    told_only_in_first(
        ("material", "5... Qb6, which attacks the pawn on b2; after 6. Be2, 6... Qxb2 takes it"),
        [-100, 30],
        "|d4 d5 Bf4 c6 e3 Nf6 Nd2 e6|h3 Qb6 Be2 Qxb2 Ngf3 Qb6 O-O Be7 a3 O-O\
         |Ngf3 Be7 Be2 O-O O-O b6 h3 Bb7 a3 h6",
        "|d4 d5 Bf4 c6 e3 Nf6 Nd2 e6|h3 Qb6 Be2 Qxb2 Ngf3 Qb6 O-O Be7 a3 O-O\
         |Ngf3 Qb6 Be2 Qxb2 O-O Qb6 h3 Be7 a3 O-O",
    );
    told_only_in_first(
        ("material", "4. Bxc6 dxc6 5. Nxe5, after which White has won a pawn"),
        [-130, 0],
        "|e4 e5 Nf3 Nc6 Bb5|a6 Bxc6 dxc6 Nxe5 Be6 O-O Bd6 Nf3 Ne7 d3 O-O|Nf6 d3 d6 O-O Be7 c3 O-O h3 h6",
        "|e4 e5 Nf3 Nc6 Bb5|a6 Bxc6 dxc6 Nxe5 Qd4 Nf3 Qxe4+ Qe2 Qxe2+ Kxe2 Nf6 d3\
         |Nf6 d3 d6 O-O Be7 c3 O-O h3 h6",
    );
}

#[test]
fn a_king_is_stripped_only_if_its_own_pawn_takes_back() {
    told_only_in_first(
        ("kingAttack", "breaks up the pawns in front of the king on g1"),
        [-230, -120],
        "r2q1rk1/ppp2ppp/2n5/8/2B3b1/1P3N2/P1P2PPP/R2Q1RK1 w -||Qc1 Bxf3 gxf3 h6 a3 a6 a4 b6 Kg2\
         |Be2 h6 a3 a6 a4 b6 h3 Bh5",
        "r2q1rk1/ppp2ppp/2n5/8/2B3b1/1P3N2/P1P2PPP/R2Q1RK1 w -||Qe2 Bxf3 Qxf3 h6 a3 a6 a4 b6\
         |Be2 h6 a3 a6 a4 b6 h3 Bh5",
    );
    told_only_in_first(
        ("kingSafety", "opens the g-file in front of the king on g8"),
        [-180, -20],
        "|d4 d5 Nc3 e6 Nf3 Nf6 Bg5 Be7 e3 O-O Bxf6|gxf6 Bd3 a6 a3 b6 h3 c6|Bxf6 Bd3 a6 a3 b6 h3 c6",
        "|d4 d5 Nc3 e6 Nf3 Nf6 Bg5 Be7 e3 c6 Bxf6|gxf6 Bd3 a6 a3 b6 h3 h6|Bxf6 Bd3 a6 a3 b6 h3 h6",
    );
}

#[test]
fn the_centre_is_opened_against_a_king_that_has_not_castled() {
    told_only_in_first(
        ("kingAttack", "opens the centre while Black's king is still there"),
        [-20, 130],
        "|e4 e5 Nf3 Nc6 Bc4 Bc5 O-O h6 c3 a6 a4 d6|h3 Nf6 d3 O-O b4 Ba7 Re1|d4 exd4 cxd4 Ba7 h3 Nge7 b3",
        "|e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 c3 O-O a4 d6|h3 a6 d3 h6 b4 Ba7 Re1|d4 exd4 cxd4 Bb6 h3 a6 b3",
    );
}

#[test]
fn a_rook_gets_in_only_where_it_has_a_target() {
    told_only_in_first(
        ("seventhRank", "1. Rxd8 Rxd8 2. Re7+, which takes the rook to the seventh rank with check"),
        [0, 120],
        "r2r4/5kpp/1p6/p4b2/8/BP4P1/5PK1/3RR3 w -||f3 h6 Kf2 h5 Bb2 g6 Kg2|Rxd8 Rxd8 Re7+ Kg8 f3 h6 Kf2 h5",
        "r2r4/5kpp/1p6/p4b2/8/BP4P1/5PK1/3RR3 w -||f3 h6 Kf2 h5 Bb2 g6 Kg2|Rxd8 Rxd8 Re5 Kg6 f3 h6 Kf2 h5",
    );
    told_only_in_first(
        ("seventhRank", "where it bears on the pawn"),
        [0, 100],
        "5nk1/pp3ppp/8/8/8/8/PP3PPP/2R3K1 w -||h3 b6 a3 a5 g3 h6 Kg2|Rc7 a5 h3 b6 a3 h6 g3",
        "5nk1/8/pp3ppp/8/8/8/PP3PPP/2R3K1 w -||h3 b5 a3 a5 g3 h5 Kg2|Rc7 a5 h3 b5 a3 h5 g3",
    );
    told_only_in_first(
        ("pieceActivity", "brings the rook into Black's position"),
        [-20, 80],
        "1r4k1/p4ppp/1p1p4/4p3/4P3/1P6/P4PPP/2R3K1 w -||h3 h6 g3 g6 Kg2 Kg7 h4|Rc6 Rd8 h3 h6 g3 g6 Kg2",
        "1r4k1/2p2ppp/3p4/p3p3/4P3/1P6/P4PPP/2R3K1 w -||h3 h6 g3 g6 Kg2 Kg7|Rc6 Rc8 h3 h6 g3 g6",
    );
}

#[test]
fn the_queens_are_traded_for_a_lead_only_if_there_is_one() {
    told_only_in_first(
        ("simplification", "offers to trade queens, with White ahead"),
        [120, 260],
        "5rk1/p4pp1/4q2p/8/8/7P/PPQ2PP1/3R2K1 w -||a3 g6 b4 Kg7 g3 h5 h4|Qb3 Qxb3 axb3 g6 g3 Kg7 Kg2",
        "5rk1/p4pp1/1p2q2p/8/8/7P/PPQ2PP1/3R2K1 w -||a3 g6 b4 Kg7 g3 h5 h4|Qb3 Qxb3 axb3 g6 g3 Kg7 Kg2",
    );
}

#[test]
fn an_offer_is_told_though_a_quiet_move_prepares_it() {
    told_only_in_first(
        ("sacrifice", "5. Nxe5, which offers the knight"),
        [20, 150],
        "|e4 e5 Nf3 d6 Bc4 g6|d3 Nf6 O-O Be7 a3 O-O b3|Nc3 Bg4 Nxe5 dxe5 Qxg4 Nf6 Qe2 Bg7",
        "|e4 e5 Nf3 d6 Bc4 g6|d3 Nf6 O-O Be7 a3 O-O b3|Nc3 Bg4 h3 Bd7 a3 Bg7 b3",
    );
}

#[test]
fn a_piece_is_shut_in_only_if_it_has_no_safe_square() {
    told_only_in_first(
        ("trappedPiece", "takes c6 away from the knight on b4"),
        [-230, -160],
        "|e4 e5 Nf3 Nc6 Bb5 a6 Ba4 b5 Bb3 d6 d3 h6 h3 Nf6 O-O Nb4 Re1|c6 a3 Qa5 Bd2 Be7 Kh1 O-O\
         |Be7 a3 Nc6 Kh1 O-O c3 Re8",
        "|e4 e5 Nf3 Nc6 Bc4 d6 d4 Nf6 O-O Nb4 Re1|c6 a3 Na6 Bd2 Be7 h3 O-O|Be7 a3 Nc6 h3 O-O c3 h6",
    );
    told_only_in_first(
        ("trappedPiece", "leaves the bishop on a7 with no safe square"),
        [-24, 24],
        "2k5/ppp2ppp/4b3/8/8/4B3/PPP2PPP/2K5 w -||Bxa7 b6 b3 Kb7 h3 Kxa7 g3 h6|b3 b6 h3 h6 g3 g6 Kd2",
        "2k5/ppp2ppp/4b3/8/8/4B3/PPP2PPP/2K5 w -||Bxa7 h6 b3 g6 Bd4 b6 h3|b3 b6 h3 h6 g3 g6 Kd2",
    );
}

#[test]
fn two_pieces_for_a_rook_are_told_only_if_both_go() {
    told_only_in_first(
        ("material", "two pieces for a rook"),
        [-120, 20],
        "|e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 Ng5 O-O|Nxf7 Rxf7 Bxf7+ Kxf7 d3 d6 h3 Kg8|d3 d6 h3 h6 Nf3 a6 a3",
        "|e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 Ng5 O-O|Nxf7 Rxf7 d3 d6 h3 h6 a3 a6|d3 d6 h3 h6 Nf3 a6 a3",
    );
}

#[test]
fn a_pawn_costs_time_only_if_its_taker_is_attacked() {
    told_only_in_first(
        ("pieceActivity", "goes after the pawn on b2, and 9. Rb1 gains time"),
        [-200, 0],
        "|e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 e6 f4 Qb6 Qd2|Qxb2 Rb1 Qa3 Be2 Be7 O-O O-O\
         |Be7 Nb3 O-O Be2 Nc6 a3 h6",
        "|e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 e6 f4 Qb6 Qd2|Qxb2 Nb3 Qa3 Be2 Be7 O-O O-O\
         |Be7 Nb3 O-O Be2 Nc6 a3 h6",
    );
}

#[test]
fn a_passed_pawn_is_told_by_what_it_then_does() {
    told_only_in_first(
        ("passedPawn", "stops blocking the passed pawn on the d-file"),
        [-150, 0],
        "3r2k1/5ppp/4b3/8/3p4/3N4/5PPP/3R2K1 w -||Nc5 Bf5 f3 d3 Kf2 h6 g3 g6|h3 h6 g3 g6 Kg2 Kg7 Kh2",
        "3r2k1/5ppp/4b3/8/3p4/3N4/5PPP/3R2K1 w -||Nc5 Bf5 f3 h6 Kf2 g6 g3|h3 h6 g3 g6 Kg2 Kg7 Kh2",
    );
    told_only_in_first(
        ("passedPawn", "for which Black gives the rook"),
        [0, 150],
        "8/6k1/6p1/1PK4p/8/8/7r/R7 w -||Ra3 Rc2+ Kb4 Rb2+ Kc5 Kf6 Rc3|b6 Rb2 Kc6 Kf6 b7 Rxb7 Kxb7 g5 Kc6 h4",
        "8/6k1/6p1/1PK4p/8/8/7r/R7 w -||Ra3 Rc2+ Kb4 Rb2+ Kc5 Kf6 Rc3|b6 Rb2 Kc6 Kf6 Ra3 g5 Ra5 h4",
    );
}

#[test]
fn a_quiet_move_is_missed_for_the_man_that_it_saves() {
    told_only_in_first(
        ("pin", "frees the knight on f3 from the pin by the bishop on g4"),
        [-120, 10],
        "|e4 e5 Nf3 Nc6 d3 d6 c4 Bg4 Nc3 Nd4|a3 a6 b3 h6 Bb2 Nf6 Rb1|Be2 a6 a3 h6 b3 Nf6 Bb2",
        "|e4 e5 Nf3 Nc6 d3 d6 c4 Bg4 Nc3 Be7|a3 a6 b3 h6 Bb2 Nf6 Rb1|Be2 a6 a3 h6 b3 Nf6 Bb2",
    );
    told_only_in_first(
        ("material", "defends the pawn on e4"),
        [-100, 30],
        "|e4 e5 Nf3 Nc6 Bc4 Nf6|a3 a6 h3 h6 b3 Nxe4 Bb2 Nd6 Be2 f6|d3 a6 a3 h6 h3 b6 b3 Bb7 Bb2 d6",
        "|e4 e5 Nf3 Nc6 Bc4 Nf6|a3 a6 h3 h6 b3 b6 Bb2 Bb7 Be2 d6|d3 a6 a3 h6 h3 b6 b3 Bb7 Bb2 d6",
    );
}

#[test]
fn a_pawn_break_needs_a_pawn_to_break_against() {
    told_only_in_first(
        ("pawnBreak", "takes en passant and opens the d-file"),
        [0, 120],
        "|d4 Nf6 c4 c5 d5 e5|a3 d6 h3 Be7 b3 O-O|dxe6 fxe6 a3 Be7 h3 O-O",
        "|d4 Nf6 c4 c5 d5 e5|dxe6 fxe6 a3 Be7 h3 O-O|a3 d6 h3 Be7 b3 O-O",
    );
    told_only_in_first(
        ("pawnBreak", "is the pawn break against the pawn on b4"),
        [-20, 110],
        "|b4 e6 Bb2 Nf6 a3|h6 e3 b6 h3 Bb7 Nf3|a5 b5 b6 e3 Bb7 Nf3",
        "|b3 e6 Bb2 Nf6 a3|h6 e3 b6 h3 Bb7 Nf3|a5 h3 b6 e3 Bb7 Nf3",
    );
}

#[test]
fn a_move_that_is_put_off_costs_time_only_if_the_reply_is_new() {
    told_only_in_first(
        ("pieceActivity", "puts off 2. c4, and gives Black the time for 2... Bf5"),
        [-170, -70],
        "|d4 d5|Nf3 Bf5 c4 e6 Nc3 Nf6 e3 Be7|c4 e6 Nf3 Nf6 Nc3 Be7 e3 Bd7",
        "|d4 d5|Nf3 Bf5 c4 e6 Nc3 Nf6 e3 Be7|c4 Bf5 Nf3 e6 Nc3 Nf6 e3 Be7",
    );
}

#[test]
fn an_attack_is_told_with_a_second_one_or_with_a_pin() {
    told_only_in_first(
        ("pieceActivity", "uncovers an attack on the queen on b4; after 5. Qb3, 5... e4 attacks the knight on f3"),
        [-140, 20],
        "|d4 d5 Nf3 Nf6 Qd2 c6|Qb4 e5 Qb3 e4 Ne5 Bd6 h3 O-O|e3 e6 h3 Be7 a3 O-O",
        "|d4 d5 Nf3 Nf6 Qd2 c6|Qb4 e5 Qb3 Bd6 h3 O-O a3 h6|e3 e6 h3 Be7 a3 O-O",
    );
    told_only_in_first(
        ("pin", "attacks the pinned knight on f6"),
        [-150, 0],
        "|d4 Nf6 Bg5 e6 e4|a6 e5 h6 Bh4 g5 Bg3 Nd5 a3|h6 Bxf6 Qxf6 Nc3 d6 h3 a6",
        "|d4 Nf6 Bf4 e6 e4|a6 e5 Nd5 Bg3 h6 h3 b6|d5 Nc3 h6 h3 a6 a3",
    );
}

#[test]
fn a_trade_is_told_by_the_double_attack_that_it_prepares() {
    told_only_in_first(
        ("pieceActivity", "2. Nf7, which attacks the rook on d8 and the rook on h8"),
        [60, 110],
        "1nkr3r/ppp2ppp/6b1/4N3/8/3B4/PPP2PPP/R4RK1 w -\
         ||Be2 a6 Nf3 b6 a3 h6 h3|Bxg6 fxg6 Nf7 Rhe8 a3 a6 h3 h6",
        "1nkr3r/ppp2ppp/6b1/4N3/8/3B4/PPP2PPP/R4RK1 w -\
         ||Be2 a6 Nf3 b6 a3 h6 h3|Bxg6 hxg6 Nf3 Rhe8 a3 a6 h3 b6",
    );
}

#[test]
fn only_the_third_repetition_is_a_draw() {
    told_only_in_first(
        ("perpetualCheck", "This repeats the position for the third time"),
        [0, 500],
        "6k1/5ppp/8/8/8/8/5PPP/R5K1 b -|Kf8 Rb1 Kg8 Ra1 Kf8 Rb1 Kg8|Ra1|Kf1 h6 Ke2 g6 Ke3 Kg7",
        "6k1/5ppp/8/8/8/8/5PPP/R5K1 b -|Kf8 Rb1 Kg8|Ra1|Kf1 h6 Ke2 g6 Ke3 Kg7",
    );
}

#[test]
fn the_plan_of_an_ending_is_judged_after_six_moves() {
    told_only_in_first(
        ("kingActivity", "brings the king nearer"),
        [-150, 0],
        "8/5k2/p5p1/P5P1/8/8/8/6K1 w -||Kh1 Kg7 Kg1 Kf7 Kh1 Ke6 Kg1 Kf5 Kh1 Ke5 Kg1 Kf5\
         |Kg2 Kg7 Kh3 Kf7 Kh2 Kg7 Kg3 Kf7 Kf4 Ke6 Ke4 Kd6",
        "8/5k2/p5p1/P5P1/8/8/8/6K1 w -||Kh1 Kg7 Kg1 Kf7 Kh1 Kg8 Kg1 Kh7 Kh1 Kh8 Kh2 Kg7 Kg1\
         |Kf1 Kg7 Kg1 Kf8 Kh1 Kg8 Kh2 Kf7 Kh1 Kg7 Kg1 Kh7 Kh1",
    );
}

#[test]
fn a_slow_win_is_told_only_if_no_defence_is_as_good() {
    let case = "|e4 e5 Nf3 Nc6 Bb5|h6 O-O a6 Bxc6 dxc6 Nxe5 Be6 d3 Bd6 Nf3 Ne7 h3|Nf6 d3 d6 O-O Be7 c3 O-O h3 h6 a3";
    let is_told = |centipawns| says(&judged(case, centipawns), "material", "White has won a pawn");
    assert_eq!([[150, 300], [-200, -50]].map(is_told), [true, false]);
}

#[test]
fn a_threat_that_the_better_move_allows_too_has_not_been_ignored() {
    let verdict = judged("|e4 e5 Nf3|a6 Nxe5 h6 d4 d6 Nf3 b6 Nc3 Bb7|h6 Nxe5 a6 d4 d6 Nf3 b6 Nc3 Bb7", [-200, -100]);
    assert!(verdict.mark.is_some() && !verdict.to_string().contains("ignores the threat"), "{verdict}");
}

#[test]
fn a_weighty_reason_explains_a_large_loss() {
    let is_told = |flag: &str| {
        let mut patterns = lossage_tactics::Patterns::default();
        let text = format!(r#"(Fault space {flag} (Play $Move ((Mover FileA))) (Say "$Move creeps."))"#);
        patterns.load("mine", &text).unwrap();
        says(&super::judged_with(&patterns, "||a3 a6 h3 h6 b3 b6|a4 a6 h3 h6 b3 b6", [-220, 30]), "space", "creeps")
    };
    assert_eq!(["(Weighty)", ""].map(is_told), [true, false]);
}

#[test]
fn a_threat_is_not_ignored_by_a_move_that_defends() {
    let case =
        "r2q1rk1/p1p2ppp/2pp4/8/1P1bP1b1/P7/1BQN1PPP/R4R1K b -||Qf6 Bxd4 Qxd4 Rac1 Bd7 f3|Bxb2 Qxb2 a5 h3 Bd7 Nc4";
    without("ignores", case, [0, 70]);
}

#[test]
fn a_piece_that_the_loser_takes_at_once_is_counted() {
    let case = "6k1/2p2pp1/p6p/8/4P3/P1Q1NPqb/r5P1/6RK b -||Be6 Nf1 Qd6 e5 Rxa3 exd6 Rxc3 dxc7 Rxc7\
                |Qh4 Qxg7+ Kxg7 gxh3+ Kf8 Rg2 Qxh3+ Kg1 Rxg2+ Nxg2 Qxf3";
    let verdict = judged(case, [200, 900]);
    assert!(!verdict.reasons.is_empty() && !verdict.to_string().contains("the queen for a pawn"), "{verdict}");
}

#[test]
fn nothing_is_won_back_by_a_side_that_is_not_behind() {
    let case = "r2q1rk1/ppp2pp1/2np1b1p/4p3/3PP1b1/2P2N2/PP2BPPP/RN1Q1RK1 w -|Nfd2 Bxe2 Qxe2\
                |a6 d5 Ne7 a4 Qd7 a5|exd4 h3 Re8 Qc4 Qd7 f4";
    let verdict = judged(case, [-30, 150]);
    assert!(says(&verdict, "material", "exd4") && !verdict.to_string().contains("back"), "{verdict}");
}

/// The verdict on an error, which must not have some words in it.
#[track_caller]
fn without(words: &str, case: &str, centipawns: [i32; 2]) -> Verdict {
    let verdict = judged(case, centipawns);
    assert!(verdict.mark.is_some() && !verdict.to_string().contains(words), "{verdict}");
    verdict
}

#[test]
fn a_threat_is_not_ignored_if_it_cannot_be_carried_out_as_it_stood() {
    let flight = "4B2k/pp4pp/8/7Q/8/P6P/2qr2P1/5R1K b -||h6 Rf8+ Kh7 Qf7 Qd1+ Kh2|Rf2 Rxf2 Qxf2 Qe5 Qf8 Bh5";
    without("Rf8#", flight, [-900, -400]);
    let victim_gone = "rn5r/ppNk1ppp/4pnb1/3p4/3N4/2PP1P2/Pq4PP/R2QKB1R w KQ||Nxa8 Qxc3+ Ke2 Qxd4 Rc1 Rc8\
                       |Ndb5 a6 Rb1 Qxa2 Ra1 Qb2";
    without("Qxc7", victim_gone, [-620, 0]);
}

#[test]
fn a_run_is_not_counted_before_the_loser_takes_a_piece_in_return() {
    let case = "r1bqkb1r/2p2ppp/P2p1n2/4p3/1nB1P3/2NPBN2/1PP2PPP/R2Q1RK1 b kq|\
                |Nc6 Ng5 Bg4 Bxf7+ Kd7 f3 h6 fxg4 hxg5 Bxg5|Bxa6 Bxa6 Rxa6 Rxa6 Nxa6 d4 exd4 Qxd4";
    assert!(says(&without("won a bishop", case, [-700, -350]), "material", "Bxf7+"));
}

#[test]
fn a_trade_that_cannot_be_declined_is_more_than_an_offer() {
    let case = "5rk1/p4pp1/4q2p/8/8/1Q5P/PP3PP1/3R2K1 w -||Qa3 a6 b3 g6 g3 h5 h4|Qxe6 fxe6 g3 g6 Kg2 Kg7 b3";
    let verdict = without("offers", case, [120, 260]);
    assert!(says(&verdict, "simplification", "gets the queens off the board"), "{verdict}");
}

#[test]
fn a_pawn_that_is_not_passed_yet_is_not_named_as_the_runner() {
    let case = "8/p1Pk1pp1/1p1P3p/4Pn2/P2K4/8/7P/8 w -||Kd5 g5 h3 h5 Kc4 g4 hxg4 hxg4 Kd3 g3 Ke2 Nd4+ Ke3\
                |Kc4 Ne3+ Kd4 Ng4 h4 h5";
    assert!(says(&without("h6", case, [-550, -380]), "passedPawn", "make a passed pawn"));
}

#[test]
fn a_pin_that_stood_already_is_no_news() {
    let case = "r3k2r/pp1np1b1/2n3pp/q1p5/2Pp1BPP/1P1P4/P2NQ3/R3KB1R b KQkq||e5 Kd1 O-O Bg3 Qc3 Rc1\
                |Qc3 Rb1 Be5 Bxe5 Ndxe5 Rh3";
    without("pins", case, [60, 250]);
}

#[test]
fn the_threat_of_a_fork_comes_before_an_attack_on_a_pawn() {
    let case = "r3kbnr/pp2p1pp/2n5/q1p5/2PpQB2/3P3P/PP1N2P1/R3KB1R w KQkq||b3 Nf6 Qe6 Nb4 Kf2 g6 Nf3 Bg7\
                |g4 Nf6 Qe2 e5 Bg2 O-O-O";
    let verdict = without("a2", case, [-105, 120]);
    assert!(says(&verdict, "pieceActivity", "Nb4 threatens a fork on c2"), "{verdict}");
}

#[test]
fn the_only_way_out_of_check_serves_no_plan() {
    let verdict = searched("2Q4k/pp4p1/2p4p/8/4N3/1P2K3/P2P3q/8 b -", "Kh7");
    assert!(verdict.mark.is_none() && verdict.reasons.is_empty(), "{verdict}");
}
