//! Marks, praise and reasons. Lines and scores are given, unless any search must find the point.

#[path = "reasons/errors.rs"]
mod errors;

use lossage_core::{Game, Position, Score, Searcher};
use lossage_notation::san;
use lossage_tactics::{Analyst, Finding, Mark, Oversight, Patterns, Praise, Verdict};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

/// A FEN as far as the castling rights, or nothing for the start, and moves.
fn game(fen: &str, moves: &str) -> Game {
    let fen = if fen.is_empty() { START } else { fen };
    extended(Game::new(format!("{fen} -").parse::<Position>().expect(fen)), moves)
}

fn extended(mut game: Game, moves: &str) -> Game {
    moves.split_whitespace().for_each(|text| game.play(san::parse(game.position(), text).expect(text)).unwrap());
    game
}

/// `case` is a FEN, the moves so far, the played line and the other line, parted by `|`.
fn judged_with(patterns: &Patterns, case: &str, centipawns: [i32; 2]) -> Verdict {
    let [fen, history, played, other] = case.split('|').collect::<Vec<_>>()[..] else { panic!("{case}") };
    let before = game(fen, history);
    let finding = |moves, centipawns| Finding {
        score: Score::from_centipawns(centipawns),
        moves: extended(before.clone(), moves).moves()[before.ply()..].to_vec(),
    };
    let (played, other) = (finding(played, centipawns[0]), finding(other, centipawns[1]));
    let mut searcher = Searcher::new(1).unwrap();
    Analyst::new(&mut searcher, 40_000).with_patterns(patterns).judge(&before, &played, Some(&other)).unwrap()
}

fn judged(case: &str, centipawns: [i32; 2]) -> Verdict {
    judged_with(&Patterns::default(), case, centipawns)
}

fn searched(fen: &str, moves: &str) -> Verdict {
    Analyst::new(&mut Searcher::new(1).unwrap(), 30_000).verdict(&game(fen, moves)).unwrap().unwrap()
}

fn says(verdict: &Verdict, name: &str, words: &str) -> bool {
    verdict.reasons.iter().any(|reason| reason.name == name && reason.text.contains(words))
}

#[track_caller]
fn check(verdict: &Verdict, mark: Option<Mark>, name: &str, words: &str) {
    assert!(verdict.mark == mark && says(verdict, name, words), "{name}, {words}: {verdict}");
}

#[test]
fn a_merit_is_given_only_if_the_other_line_lacks_it() {
    for (name, words, case) in [
        ("centre", "puts a pawn in the centre", "||e4 a6 a3 h6 h3|a3 a6 h3 h6 b3"),
        ("development", "develops a knight", "||Nf3 a6 a3 h6 h3|a3 a6 h3 h6 b3"),
        ("kingSafety", "out of the centre", "|e4 e6 Nf3 a6 Be2 h6|O-O b6 a3 Bb7 d3|a3 b6 d3 Bb7 h3"),
        ("pawnBreak", "challenges the pawn on d4", "|e4 e6 d4 d5 e5|c5 c3 a6 a3 h6|a6 a3 h6 h3 b6"),
        ("space", "on the a-file", "6k1/1pp2ppp/8/8/P7/8/1PP2PPP/6K1 w -||a5 h6 h3 g6 g3|h3 h6 g3 g6 f3"),
        ("openFile", "open d-file", "1n4k1/ppp2ppp/8/8/8/8/PPP2PPP/R5K1 w -||Rd1 Kf8 h3 h6 a3|h3 Kf8 a3 h6 g3"),
        (
            "openFile",
            "goes on with 2. Qb6",
            "3r2k1/pp3pp1/7p/8/8/3P3P/P4PP1/3Q2K1 w -||Qb1 a6 Qb6 a5 g3|g3 a6 a3 a5 h4",
        ),
        ("seventhRank", "seventh", "5nk1/pp3ppp/8/8/8/8/PP3PPP/2R3K1 w -||Rc7 b6 h3 a5 a3|h3 b6 a3 a5 g3"),
        ("outpost", "outpost", "6k1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/6K1 w -||Nd5 h6 h3 a6 a3|h3 h6 a3 a6 g3"),
        ("kingActivity", "the centre", "6k1/pp3ppp/8/8/8/8/PP3PPP/6K1 w -||Kf1 h6 Ke2 a6 a3|h3 h6 a3 a6 g3"),
        ("passedPawn", "outside the square", "8/8/5k2/8/P7/8/7P/K7 w -||a5 Ke6 a6 Kd6 a7|h3 Ke6 Kb2 Kd6 h4"),
        ("simplification", "ahead", "3r2k1/4bppp/8/8/8/7P/PP3PP1/3RN1K1 w -||Rxd8+ Bxd8 a3 h6 b3|Rc1 h6 a3 g6 b3"),
    ] {
        check(&judged(case, [120, 110]), None, name, words);
        let (start, _) = case.rsplit_once('|').unwrap();
        let verdict = judged(&format!("{start}|{}", start.rsplit_once('|').unwrap().1), [120, 110]);
        assert!(!says(&verdict, name, words), "{verdict}");
    }
}

#[test]
fn a_positional_error_is_told_by_what_the_lines_differ_in() {
    for (name, words, case) in [
        ("kingSafety", "opens the diagonal", "|e4 e5|f3 a6 a3 h6 h3 b6 b3|a3 a6 h3 h6 b3 b6 c3"),
        ("kingSafety", "gives up castling", "|e4 e5|Ke2 a6 a3 h6 h3 b6 b3|a3 a6 h3 h6 b3 b6 c3"),
        ("development", "brings the queen out early", "|e4 e6|Qg4 Nf6 Qe2 a6 a3 h6 h3|Nc3 a6 a3 h6 h3 b6 b3"),
        ("bishopPair", "bishop pair", "|d4 d5 Bg5 Nf6|Bxf6 exf6 a3 a6 h3 h6 b3|a3 a6 h3 b6 b3 c6 c3"),
        (
            "pawnWeakness",
            "doubles the pawns on the f-file",
            "|d4 e6 Bg5 Nf6 Bxf6|gxf6 a3 a6 h3 b6 b3 c6|Qxf6 a3 a6 h3 b6 b3 c6",
        ),
        (
            "pawnWeakness",
            "leaves the pawn on d6 backward",
            "3q2k1/pp2pppp/3p4/8/4P3/8/PPP2PPP/3Q2K1 b -||e5 c4 a6 a3 h6 h3 b6|a6 c4 h6 a3 b6 h3 g6",
        ),
        ("pieceActivity", "shuts in the bishop on f1", "|e4 e5|d3 a6 a3 h6 h3 b6 b3|a3 a6 h3 h6 b3 b6 c3"),
    ] {
        check(&judged(case, [-40, 30]), Some(Mark::Inaccuracy), name, words);
    }
}

#[test]
fn with_nothing_true_to_say_the_line_stands_alone() {
    let verdict = judged("||a3 a6 h3 h6 b3 b6 c3|h3 a6 a3 h6 b3 b6 c3", [-40, 30]);
    assert_eq!(verdict.sentences(), ["Better was 1. h3."]);
}

#[test]
fn marks_follow_the_chances_and_not_the_pawns() {
    let mark = |centipawns| judged("|e4|g6 a3 a6 h3 h6|h6 a3 a6 h3 g6", centipawns).mark;
    assert_eq!(mark([-45, -15]), None);
    assert_eq!(mark([150, 950]), Some(Mark::Blunder));
    assert_eq!(mark([1_100, 1_900]), None);
}

#[test]
fn an_even_trade_is_no_loss_and_a_recapture_is_no_win() {
    let verdict = judged("|d4 d5 c4 e6 a3|c5 dxc5 Bxc5 h3 a6 b3 h6|a6 h3 h6 b3 b6 g3 g6", [-60, 10]);
    assert!(verdict.mark.is_some() && verdict.reasons.iter().all(|reason| reason.material.is_none()), "{verdict}");
    let verdict = searched("", "d4 Nf6 c4 e6 Nc3 Bb4 a3 Bxc3+ bxc3");
    check(&verdict, None, "recapture", "This recaptures the bishop on c3.");
    assert!(!verdict.to_string().contains("wins") && !says(&verdict, "simplification", ""), "{verdict}");
}

#[test]
fn a_draw_is_claimed_only_if_it_is_forced() {
    let verdict = judged("|d4 d5|Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8|c4 e6 Nc3 Nf6 a3 a6 h3", [0, 80]);
    let text = verdict.sentences().concat();
    assert!(verdict.mark.is_some() && !["draw", "repetition", "perpetual"].iter().any(|word| text.contains(word)));
    let case = "6k1/rr4p1/8/7Q/8/8/q5PP/7K b -||Qb2 Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+ Kg8|Qf7 Qg4 Qf6 h3 Qe7 Kh2";
    check(&judged(case, [0, 900]), Some(Mark::Blunder), "perpetualCheck", "allows a perpetual check");
    check(&searched("k7/8/2K5/8/8/8/8/1Q6 w -", "Qb6"), Some(Mark::Blunder), "stalemate", "This is stalemate");
}

#[test]
fn a_hanging_piece_is_named_whatever_the_score() {
    check(&searched("", "d4 d5 Bh6"), Some(Mark::Blunder), "hangingPiece", "the bishop on h6");
    let verdict = judged("r1b1k3/pp2rppp/8/8/8/7Q/PP3PP1/6K1 w -||a3 Bxh3 gxh3 a6 b3|Qg3 a6 a3 h6 b3", [-1_500, -700]);
    assert!(verdict.mark.is_some() && says(&verdict, "hangingPiece", "the queen on h3"), "{verdict}");
}

#[test]
fn a_tactic_is_told_by_the_target_that_matters() {
    // A pawn on d2 could block both threats at once.
    let case = "3q2k1/5ppp/8/2b5/8/1P6/P1PNP1PP/RN1QKB2 w -||a3 Qf6 e3 Qxa1 h3 Qf6|e3 h6 c3 Bb6 g3 g6";
    check(&judged(case, [-100, 400]), Some(Mark::Blunder), "fork", "threatens mate on f2 and attacks the rook on a1");

    // The better line gives up a pawn too, but by choice.
    let case = "6k1/1pp2pb1/7p/8/2P5/6R1/PP1Q2PP/7K b -||b6 Qxh6 c6 Qh5 c5 Qh4|Kh7 h3 b5 cxb5 c6 a4";
    check(&judged(case, [-300, -50]), Some(Mark::Blunder), "pin", "since the bishop on g7 is pinned to the king");

    let case = "6k1/6pp/2q1p3/8/8/1B6/5PPP/4R1K1 b -||h6 Rxe6 Qc7 Re7+ Kf8 Rxc7 g6|Kf8 h3 h6 g3 g6";
    let words = "attacks the queen on c6 and sets up a discovered check";
    check(&judged(case, [-700, 50]), Some(Mark::Blunder), "discoveredAttack", words);
}

#[test]
fn a_promotion_that_forks_is_a_fork() {
    let verdict = searched("8/k1P1q3/8/8/8/8/6PP/7K w -", "c8=N+");
    check(&verdict, None, "fork", "forks the king on a7 and the queen on e7");
}

#[test]
fn a_threat_that_the_best_line_puts_off_is_still_named() {
    let case = "6k1/pp3ppp/8/4p3/3N4/8/PP3PPP/6K1 w -||a3 h6 b3 g6 h3 Kg7 g3|Nf3 f6 a3 h6 b3 g6";
    let verdict = judged(case, [100, 600]);
    check(&verdict, Some(Mark::Blunder), "hangingPiece", "1... exd4");
    assert_eq!(san::line(&verdict.before, &verdict.played.moves[..2]), "1. a3 exd4");
}

#[test]
fn a_piece_that_cannot_be_taken_is_explained() {
    let verdict = judged("|e4 e5 Nf3|f6 Nxe5 Qe7 Nf3 Qxe4+ Be2 a6 a3|Nc6 a3 a6 h3 h6 b3 b6", [-140, -20]);
    check(&verdict, Some(Mark::Mistake), "sacrifice", "3... fxe5 is answered by 4. Qh5+");
}

#[test]
fn the_greek_gift_is_praised_with_the_answer_to_each_king_move() {
    let fen = "rnbq1rk1/pp1nbppp/4p3/2ppP3/3P3P/2NB1N2/PPP2PP1/R1BQK2R w KQ";
    let verdict = judged(&format!("{fen}||Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Bxg5 hxg5|a3 Nc6 b3 a6 g3"), [300, 40]);
    assert_eq!(verdict.praise, Some(Praise::Sacrifice));
    for defence in ["Kg8", "Kg6", "Kh6"] {
        check(&verdict, None, "greekGift", defence);
    }
}

#[test]
fn a_pawn_ending_is_told_by_the_opposition_and_the_key_squares() {
    let fen = "8/8/2k5/8/8/2K5/2P5/8 w -";
    check(&searched(fen, "Kc4"), None, "opposition", "takes the opposition on the key square c4, and wins");
    check(&searched(fen, "Kd3"), Some(Mark::Blunder), "opposition", "from the key squares b4, c4 and d4");
    let verdict = searched("8/2p5/8/3k4/1K6/8/8/8 b -", "Kc6");
    check(&verdict, Some(Mark::Blunder), "opposition", "keeps Black's king from the key squares");
}

#[test]
fn a_user_adds_reasons_and_a_last_resort_gives_way() {
    let names = |flag: &str| {
        let mut patterns = Patterns::default();
        let text = format!(r#"(Merit jump {flag} (Play $Move ((Mover IsKnight))) (Say "$Move jumps."))"#);
        patterns.load("mine", &text).unwrap();
        let verdict = judged_with(&patterns, "||Nf3 a6 a3 h6 h3|a3 a6 h3 h6 b3", [20, 10]);
        verdict.reasons.into_iter().map(|reason| reason.text).collect::<Vec<_>>()
    };
    assert_eq!(names(""), ["This jumps.", "This develops a knight."]);
    assert_eq!(names("(LastResort)"), ["This develops a knight."]);
}

#[test]
fn a_move_that_takes_a_pawn_is_compared_with_the_line_that_keeps_it() {
    // The pawn on h3 is blocked, and nothing can get to its defence.
    let case = "6k1/p7/8/8/3B3p/6rP/1K6/8 b -||Rxh3 Bxa7 Rg3 Bd4 Kf7|a6 Kc2 Rxh3 Kb2 Kf7 Kc2 Ke6";
    check(&judged(case, [0, 150]), Some(Mark::Blunder), "material", "the pawn on a7 hanging");
}

#[test]
fn lines_that_differ_by_a_pawn_given_by_choice_show_no_loss() {
    let played = "Rxh3 Ka2 Rg3 Kb2 Rg4 Nb5 Rg6 Nxa7 Kf8 Kb3 Ke8 Kb2 Kf8 Kb3";
    let better = "a6 Ka2 Rxh3 Kb2 Rg3 Ka2 Rg4 Kb2 Kf8 Ka2 Ke8 Kb2 Kd8 Ka2";
    let late = format!("6k1/p7/8/8/7p/N5rP/1K6/8 b -||{played}|{better}");
    let gambit = "|e4 e5 d4|d6 Nf3 Nd7 Nc3 Ngf6 Bc4 Be7 O-O O-O a4|exd4 Nf3 Bc5 Bc4 d6 O-O Nc6 a3 a6 h3";
    for case in [&late, gambit] {
        let verdict = judged(case, [-100, 50]);
        assert!(verdict.mark.is_some() && verdict.reasons.iter().all(|reason| reason.material.is_none()), "{verdict}");
        assert!(!says(&verdict, "passedPawn", "d4"), "{verdict}");
    }
}

#[test]
fn a_man_is_driven_away_only_if_it_has_no_choice() {
    let is_driven = |case: String, centipawns| judged(&case, centipawns).to_string().contains("drives");
    // The bishop on d3 can block the check, and that on g3 cannot.
    let king = |rank| format!("rnq3k1/5ppp/8/8/8/{rank}/5PP1/6K1 b -||Ra1+ Kh2 h6 f3 g6|h6 f3 g6 f4 Kg7");
    assert_eq!(["3B4", "6B1"].map(|rank| is_driven(king(rank), [0, 0])), [false, true]);
    // The knight can go forward, unless the bishop guards a2, c2 and d3.
    let knight = |rank| format!("6k1/5ppp/8/8/1n6/8/P4PPP/{rank} w -||h3 h6 g3 g6 Kg2 Kh7|a3 Nd5 h3 h6 g3 g6");
    assert_eq!(["B5K1", "1B4K1"].map(|rank| is_driven(knight(rank), [-20, 40])), [false, true]);
}

#[test]
fn a_pawn_that_is_still_en_prise_has_not_been_saved() {
    let verdict = judged("|c4 e6 g3 Nf6 Bg2 d5 Nf3 c6 O-O Be7|d4 O-O b3 b6 Bb2 Bb7|b3 b6 Bb2 Bb7 d3 O-O", [60, 60]);
    assert!(says(&verdict, "centre", "") && !says(&verdict, "material", "meets the threat"), "{verdict}");
}

#[test]
fn an_error_is_not_blamed_on_what_is_beside_the_point() {
    let said = [
        // The bishop is outside the pawn chain.
        ("shuts in", "|d4 d5 f3 Bf5 c3 Nc6 Na3|e6 Nc2 Bd6 g3 Nf6 Bg2 a6|a6 h3 h6 b3 b6 Bb2 Nf6"),
        // The better move comes a turn later.
        ("misses 1. f4", "8/pp3ppk/7p/4r3/8/7P/PP3PP1/2R3K1 w -||a3 a6 f4 Re7 b3 b6|f4 Re7 a3 a6 b3 b6"),
        // The move takes what the better one threatens to.
        ("threatens", "6k1/6pp/4p3/3n4/8/4N3/2P3PP/6K1 w -||Nxd5 exd5 h3 h6 g3 g6|c4 h6 h3 g6 g3 h5"),
        // The pawn is far from promotion.
        ("passed pawn on", "r5k1/6pp/8/8/8/8/2P3PP/1R4K1 w -||h3 h6 g3 g6 Kg2 Kg7|c3 h6 g3 g6 Kg2 Kg7"),
        // The queen gets there in passing.
        ("seventh", "3q2k1/pp3ppp/8/8/8/8/PP3PPP/1Q4K1 w -||h3 h6 a3 Qd2 b3 a6 g3|Qc2 h6 a3 a6 b3 g6 g3"),
    ]
    .map(|(words, case)| (words, judged(case, [-40, 30])))
    .map(|(words, verdict)| (verdict.mark.is_none() || verdict.to_string().contains(words)).then_some(words));
    assert_eq!(said, [None; 5]);
}

#[test]
fn a_king_that_flees_a_check_is_not_after_a_pawn() {
    let verdict = judged("k3r3/8/8/7p/8/8/4K3/1R6 w -||Kf3 Ka7 Kg3 Ka6 Kh4 Ka7|Kd2 Ka7 Kc2 Ka6 Kc1 Ka7", [0, 0]);
    assert!(!says(&verdict, "kingActivity", "the pawn"), "{verdict}");
}

#[test]
fn a_man_that_could_have_been_saved_is_not_called_lost() {
    let fork =
        "r3k3/pp5p/2n5/8/8/2N5/PP5P/R3K3 b -||h6 Nd5 h5 Nc7+ Kd7 Nxa8 Kd6 Rd1+ Kc5 Nc7 a6 a3 b6 b3|Rd8 Rd1 Rxd1+ Kxd1";
    let verdict = judged(fork, [-150, 50]);
    assert!(verdict.mark.is_some() && verdict.reasons.iter().all(|reason| reason.material.is_none()), "{verdict}");
    assert!(!verdict.to_string().contains("2. Nd5 h5"), "{verdict}");
}

#[test]
fn checks_that_the_king_can_walk_out_of_are_not_perpetual() {
    let better = "gxh4 Rxh4 Rf7+ Kc8 Rf8+ Kd7 Rf7+ Kc8 Rf8+ Kd7 Rf7+";
    let verdict = judged(&format!("8/3k4/6p1/pp1PK3/6rp/5RP1/P7/8 w -||a3 hxg3 Rf1 g2 Rg1 b4|{better}"), [-300, 0]);
    assert!(verdict.mark.is_some() && !says(&verdict, "perpetualCheck", ""), "{verdict}");
}

#[test]
fn what_was_given_earlier_is_no_part_of_the_price() {
    let fen = "r1bq1rk1/ppp2ppp/4p3/2npP3/5P2/2PB1NP1/PP3P1P/R2QK2R w KQ";
    let case = format!("{fen}|Bxh7+ Kxh7 Ng5+ Kg8|Qh5 Qxg5 Qxg5 b6 h4 Bb7 h5 a5|a3 g6 b3 b6 h3 Bb7");
    check(&judged(&case, [700, 0]), None, "mateThreat", "wins the queen for a knight:");
}

#[test]
fn a_long_run_of_a_pawn_is_no_threat() {
    let verdict = searched("1R6/3rkp2/4pp2/3p3P/3P2p1/2P1R1P1/1P3P1K/1r6 b -", "Ra7");
    assert!(!says(&verdict, "passedPawn", "threat"), "{verdict}");
    let verdict = judged("8/4k2P/8/r7/8/8/2B3P1/6K1 b -||Ra8 Kf2 Kf6 Kf3 Kg7|Rh5 Kf2 Kf6 Kf3 Kg7", [0, 0]);
    check(&verdict, None, "passedPawn", "meets the threat of 2. h8=Q");
}

#[test]
fn a_feature_of_the_position_does_not_hide_a_concrete_point() {
    for (name, words, case, centipawns) in [
        (
            "simplification",
            "lets the last pieces be traded, and the pawn ending is lost",
            "6k1/7p/4p1p1/5p2/3QpP1P/4P1P1/q2K4/8 w -||Kc3 Qa1+ Kc4 Qxd4+ Kxd4 Kf7 Kc5 Ke7 Kc4 Kd6 Kd4 h6\
             |Ke1 Qb1+ Kf2 Qc2+ Ke1 Qc7 Qf6 Qf7 Qd8+ Kg7 Kf1 Qf6",
            [-1_500, -40],
        ),
        (
            "passedPawn",
            "leaves the king out of the path of the pawn on e5",
            "8/8/8/2R1pk2/8/1r4K1/8/8 w -||Kh4 Kf4 Rc8 e4 Rf8+ Ke3 Kg4 Rb7 Re8 Rf7 Rh8 Re7\
             |Kf2 Kf4 Rc8 Rb2+ Kf1 Rh2 Rc3 e4 Ra3 Rh1+ Kf2 Rh7",
            [-190, -10],
        ),
        (
            "kingAttack",
            "misses an attack on the king: 1. Qe5+",
            "4n2k/p6p/4N1p1/1p1Q4/b7/8/5PPP/3q1BK1 w -||Qxd1 Bxd1 Bxb5 Nd6 Bc6 Bb3 Nd4 Bf7 Kf1 a5 Ke1 Kg7\
             |Qe5+ Kg8 Nc5 Kf8 Qh8+ Kf7 Qxh7+ Ng7 Ne6 Qh5 Qxg7+ Kxe6",
            [-45, 400],
        ),
        (
            "material",
            "loses a pawn to 1... Nxd4, since 2. Qxd4 is answered by 2... Re1#",
            "1q2r1k1/5ppp/2n5/8/3P4/8/P4PPP/3Q2K1 w -||a3 Nxd4 h3 Ne6 a4 h6 a5 g6|h3 h6 a3 Ne7 a4 g6 a5 Kg7",
            [-600, -400],
        ),
        (
            "pin",
            "1... Nxd4 takes the pawn on d4, since the knight on f3 is pinned to the queen on d1",
            "r2qkb1r/pp1n2pp/2p1p3/5n1b/3P1P2/P1N2N2/1P1B2PP/R2QK2R w KQkq||O-O Nxd4 Kh1 Nxf3 gxf3 Be7 Qe2 O-O Rae1 Nc5 Be3 b6 Bg1 a5\
             |Be3 Be7 O-O O-O Bf2 a6 Qd3 b6 Kh1 a5 Rae1 Rc8 Bg1 Kh8",
            [-600, -400],
        ),
    ] {
        let verdict = judged(case, centipawns);
        assert!(says(&verdict, name, words), "{words}: {verdict}");
    }
}

#[test]
fn a_reply_is_blamed_only_if_the_better_move_deals_with_it() {
    let blames_e4 = |better| {
        let verdict = judged(&format!("|d4|a6 e4 h6 a3 b6 h3 c6|{better} a3 h6 h3 b6 b3 c6"), [-110, -10]);
        verdict.reasons.iter().any(|reason| reason.text.contains("allows 2. e4"))
    };
    assert_eq!(["d5", "a5"].map(blames_e4), [true, false]);
}

#[test]
fn a_man_that_falls_in_both_lines_is_not_called_lost() {
    // The lines stand as they are given, since a search may find one in which the rook is spared.
    let start = "r1b1k1nr/pppp1ppp/2n2q2/3Np3/1bB1P1Q1/8/PPPP1PPP/R1B1K1NR b KQkq";
    let played = game(start, "Qg6 Nxc7+ Kd8 Qxg6 hxg6 Nxa8 f5 c3 Be7 d3 f4 d4");
    let loses_a_rook = |better| {
        let reason = Oversight::new(None, &played, &game(start, better)).allowed();
        reason.is_some_and(|reason| reason.text.contains("loses a rook"))
    };
    assert!(!loses_a_rook("Qh6 Nxc7+ Kd8 Nxa8 d5 Qg3 dxc4 c3 Bd6 d4 Qg6 Qxg6"));
    assert!(loses_a_rook("Qh6 Nxc7+ Kd8 Nd5 d6 Qf3 Nf6 c3 Bc5"));

    let pawn = "8/8/6pp/8/1N4P1/Pk3K2/7P/1b6 w -||Ke2 Kxa3 Nd3 Ka4 Ne5 Kb5 Ke3 Kc5 Kf4 Kd5 Nf7 h5\
                |Nd5 Kxa3 Kf4 Kb3 Ke5 Kc4 Ne7 Kd3 Nxg6 Ke3 Nh4 Kf2";
    let verdict = judged(pawn, [0, 60]);
    assert!(verdict.mark.is_some() && !verdict.to_string().contains("loses a pawn"), "{verdict}");
}

#[test]
fn an_attack_is_told_only_if_it_achieves_something() {
    let said =
        |better| judged(&format!("|d4 d5 Nf3 Nf6 a3 Bf5|b3 a6 c3 b6 Ra2 c6 Ra1|{better}"), [-100, 300]).to_string();
    let (once, twice) = (said("Nh4 Be4 c3 a6 b3 b6 Ra2"), said("Nh4 Be4 f3 Bg6 b3 b6 Ra2"));
    assert!(!once.contains("attacks"), "{once}");
    assert!(twice.contains("after 4... Be4, 5. f3 attacks the bishop on e4, again with gain of time"), "{twice}");
}

#[test]
fn a_slight_reason_does_not_explain_a_large_loss() {
    let case = "||a3 a6 h3 h6 b3 b6 c3|e4 a6 a3 h6 h3 b6 b3";
    check(&judged(case, [-40, 30]), Some(Mark::Inaccuracy), "centre", "misses 1. e4");
    assert_eq!(judged(case, [-220, 30]).sentences(), ["Better was 1. e4."]);
}

#[test]
fn an_isolated_pawn_is_a_weakness_only_on_an_open_file() {
    let is_named =
        |fen| says(&judged(&format!("{fen} w -||Bxc6 bxc6 h3 h6 g3|h3 h6 g3 g6 f3"), [0, 0]), "pawnWeakness", "a7");
    assert_eq!(
        ["6k1/pp3ppp/2n5/1B6/8/8/1PP2PPP/6K1", "6k1/pp3ppp/2n5/1B6/8/8/PPP2PPP/6K1"].map(is_named),
        [true, false]
    );
}

#[test]
fn a_piece_that_flees_is_not_praised_for_its_square_if_another_does_as_well() {
    let case =
        "r1b1kb1r/pp1q1ppp/2n1pn2/1B2N3/3P4/2N5/PP3PPP/R1BQK2R b KQkq||Qc7 O-O Bd6 Qf3 O-O|Qd6 Bf4 Nd5 Nxf7 Qxf4";
    let verdict = judged(case, [-60, -60]);
    // The queen can be won in two ways, so the threat's name is left open.
    assert!(verdict.reasons[0].text.contains("meets the threat") && !says(&verdict, "openFile", ""), "{verdict}");
}
