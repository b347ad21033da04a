//! The pattern language, the motifs that are written in it, and what is said about lines.

use lossage_core::{Game, Searcher};
use lossage_notation::san;
use lossage_tactics::{Analyst, Patterns, Variation, motifs, trap_attacks};

/// `FEN: MOVES`.
fn line(text: &str) -> Game {
    let (fen, moves) = text.split_once(':').unwrap_or((text, ""));
    let mut game = Game::new(fen.parse().unwrap());
    moves.split_whitespace().for_each(|text| game.play(san::parse(game.position(), text).unwrap()).unwrap());
    game
}

/// The sentence of the first match, or the error.
fn said(pattern: &str, text: &str) -> String {
    let found = Patterns::default().pattern(pattern).and_then(|pattern| pattern.in_line(&line(text)));
    found.map_or_else(|error| error.to_string(), |motif| motif.map(|motif| motif.text).unwrap_or_default())
}

#[test]
fn each_motif_is_told_from_its_near_miss() {
    #[rustfmt::skip]
    let cases = [
        ("fork", "r3k3/8/8/3N4/8/8/8/4K3 w - -: Nc7", "rb2k3/8/8/3N4/8/8/8/4K3 w - -: Nc7",
         "1. Nc7+ forks the king on e8 and the rook on a8."),
        ("pin", "4k3/8/8/4q3/8/8/5K2/3R1R2 w - -: Rde1", "3k4/8/8/4q3/8/8/5K2/2R2R2 w - -: Rce1",
         "After 1. Rde1, the queen on e5 is pinned to the king by the rook on e1 and cannot get away."),
        ("skewer", "8/r3k3/8/8/8/8/8/4K2R w - -: Rh7 Ke6 Rxa7", "r7/4k3/8/8/8/8/8/4K2R w - -: Rh7 Ke6 Ra7",
         "After 1. Rh7+, the king on e7 is skewered to the rook on a7, which falls to 2. Rxa7."),
        ("trappedPiece", "2k5/8/8/8/8/1P6/b1P5/2K5 w - -: Kb2 Kd7 Kxa2", "2k5/8/8/8/8/8/b1P5/2K5 w - -: Kb2",
         "After 1. Kb2, the bishop on a2 is attacked and has no safe square."),
        ("hangingPiece", "4k3/8/8/3n4/8/8/8/3RK3 w - -: Rxd5", "4k3/8/2p5/3n4/8/8/8/3RK3 w - -: Rxd5",
         "The knight on d5 is undefended, and 1. Rxd5 takes it."),
        ("discoveredAttack", "3q2k1/7p/8/8/8/3B4/8/3R2K1 w - -: Bxh7 Kxh7 Rxd8", "3q2k1/7p/8/8/8/8/2B5/3R2K1 w - -: Bxh7 Kxh7 Rxd8",
         "1. Bxh7+ uncovers an attack by the rook on d1 on the queen on d8."),
        ("doubleCheck", "4k3/8/8/8/4N3/8/8/4R1K1 w - -: Nf6", "4k3/8/8/8/4N3/8/8/4R1K1 w - -: Nc3",
         "1. Nf6+ is a double check, from the rook on e1 and the knight on f6."),
        ("backRankMate", "6k1/5ppp/8/8/8/8/8/R3K3 w - -: Ra8", "6k1/8/6K1/8/8/8/8/R7 w - -: Ra8",
         "1. Ra8# mates on the back rank: the king on g8 is shut in by its own men."),
        ("smotheredMate", "6rk/6pp/7N/8/8/8/8/6K1 w - -: Nf7", "6rk/6p1/7N/8/8/8/8/1B4K1 w - -: Nf7",
         "1. Nf7# is a smothered mate: the king on h8 is surrounded by its own men."),
        ("capturingDefender", "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w - -: Bxf6 gxf6 Rxd5", "6k1/6p1/5r2/3b2B1/8/8/8/3R2K1 w - -: Bxf6 gxf6 Rxd5",
         "1. Bxf6 removes the knight on f6, which guarded d5, and 2. Rxd5 follows."),
        ("deflection", "3qk3/5p2/8/8/2B5/8/8/3QK3 w - -: Bxf7 Kxf7 Qxd8", "4k3/5p2/8/q7/2B5/8/8/Q4K2 w - -: Bxf7 Kxf7 Qxa5",
         "1. Bxf7+ draws the king on e8 away from d8, and 2. Qxd8 follows."),
        ("attraction", "6k1/8/3q4/6N1/8/8/8/5K1R w - -: Rh8 Kxh8 Nf7", "6k1/8/3q4/6N1/8/8/8/5K1R w - -: Rh8 Kg7 Nf7",
         "1. Rh8+ lures the king on g8 to h8, where 2. Nf7+ attacks it."),
        ("sacrifice", "6k1/8/3q4/6N1/8/8/8/5K1R w - -: Rh8 Kxh8 Nf7", "3rk3/8/8/8/8/8/8/3RK3 w - -: Rxd8 Kxd8 Ke2",
         "With 1. Rh8+, White gives up the rook on h8."),
    ];
    for (name, hit, miss, sentence) in cases {
        assert_eq!((said(name, hit), said(name, miss)), (sentence.into(), String::new()), "{name}");
    }
    assert!(
        Patterns::default().names().take(cases.len() + 1).eq(cases.iter().map(|case| case.0).chain(["trapAttack"]))
    );
}

#[test]
fn motifs_are_those_of_the_side_that_starts() {
    assert_eq!(motifs(&line("r3k3/7p/8/3N4/8/8/8/4K3 b - -: h6 Nc7 Kd7 Nxa8")), []);
}

#[test]
fn a_man_is_followed_through_castling_promotion_and_en_passant() {
    let follow = |man: &str, text| {
        said(&format!("(InstVar $M IkMan ({man})) (Play $A ()) (InstVar $N IkMan ($M)) (Say \"$N\")"), text)
    };
    assert_eq!(follow("h1", "4k3/8/8/8/8/8/8/4K2R w K -: O-O"), "The rook on f1");
    assert_eq!(follow("f1", "4k3/8/8/8/8/8/8/5KR1 w G -: O-O"), "The king on g1");
    assert_eq!(follow("a7", "4k3/P7/8/8/8/8/8/4K3 w - -: a8=N"), "The knight on a8");
    assert_eq!(follow("d5", "4k3/8/8/3pP3/8/8/8/4K3 w - d6: exd6"), "");
}

#[test]
fn relations_and_numbers() {
    let position = "4k3/4r3/2n5/1B6/8/4P3/4Q3/4K3 w - -";
    for (pattern, expected) in [
        ("(InstVar $X IkMan ((Pins IsKnight)))", "The bishop on b5."),
        ("(InstVar $X IkMan ((PinnedBy b5)))", "The knight on c6."),
        ("(InstVar $X IkMan ((StandsBehind e3 IsRook)))", "The queen on e2."),
        ("(InstVar $X IkMan ((Defends IsBishop)))", "The queen on e2."),
        ("(InstVar $X IkMan ((Attacks IsWhite) (WorthMoreThan 300)))", "The rook on e7."),
        ("(InstVar $X IkSquare ((Between b5 IsKing IsBlack)))", "pattern:1:23: this relation takes two men or squares"),
        ("(InstVar $X IkSquare ((SafeFor IsRook) Rank3))", ""),
        ("(InstVar $X IkSquare ((DestinationOf IsRook) Rank3))", "e3."),
        ("(InstVar $X IkMan ()) (Test (= (Lossage $X) (- 0 $X)))", "The knight on c6."),
        ("(Pass) (InstVar $M IkMove (IsCapture)) (Test (= (Swapper $M) -400)) (Say \"$Them: $M\")", "Black: 1... Rxe3"),
        ("(InstVar $M IkMove (IsCheck)) (After $M) (Test (= Gain 300))", "1. Bxc6+."),
    ] {
        assert_eq!(said(pattern, position), expected, "{pattern}");
    }
}

#[test]
fn faults_and_limits_are_named() {
    let squares =
        |count| (0..count).map(|index| format!("(InstVar $S{index} IkSquare ())")).collect::<Vec<_>>().concat();
    let doubling = (0..30)
        .map(|level| format!("(Attribute Twice{} (Twice{level} Twice{level}))", level + 1))
        .collect::<Vec<_>>()
        .concat();
    for (pattern, message) in [
        ("(InstVar $X IkMan (IsBlue))", "pattern:1:20: IsBlue is not an attribute of a man or a square"),
        ("(InstVar $X IkMan ((Attacks $Y)))", "pattern:1:29: no earlier clause binds $Y"),
        ("(Exists (InstVar $X IkMan ())) (Say \"$X\")", "pattern:1:37: no clause binds $X"),
        ("(InstVar $X IkMan ()) (After $X)", "pattern:1:30: expected a variable of the kind IkMove"),
        ("(Attribute A (A)) (Production p (InstVar $X IkMan (A)))", "limit of 256; is one circular?"),
        (
            &format!("(Attribute Twice0 (e4)) {doubling} (Production p (InstVar $X IkMan (Twice30)))"),
            "limit of 10000 attributes",
        ),
        (&squares(101), "limit of 100 clauses"),
        (&(squares(99) + "(Test (= 0 1))"), "limit of 5000000 steps on one position"),
    ] {
        let error = said(pattern, "4k3/8/8/8/8/8/8/4K3 w - -");
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn a_file_replaces_a_motif_or_changes_nothing() {
    let (mut patterns, fork) = (Patterns::default(), line("r3k3/8/8/3N4/8/8/8/4K3 w - -: Nc7"));
    let replacement = "(Production FORK (Play $M ()) (Say \"Mine.\"))";
    assert!(patterns.load("bad", &format!("{replacement} (oops)")).is_err());
    assert_eq!(patterns.motifs(&fork).unwrap(), motifs(&fork));
    patterns.load("good", replacement).unwrap();
    assert_eq!(patterns.motifs(&fork).unwrap().iter().map(|motif| &motif.text).collect::<Vec<_>>(), ["Mine."]);
}

#[test]
fn a_line_is_described_only_by_what_it_keeps() {
    let described = |text| Variation::given(line(text), &Patterns::default()).unwrap().to_string();
    assert!(!described("3rk3/8/8/8/8/8/8/3RK3 w - -: Rxd8").contains("wins"));
    assert_eq!(described("4k3/8/2p5/3r4/8/4N3/8/4K3 w - -: Nxd5"), "Line: 1. Nxd5\n  White wins the exchange.");
    assert!(!described("r3k3/8/8/3n4/8/8/5PPP/3R2K1 w - -: Rxd5 Ra1 Rd1 Rxd1").contains("wins"));
}

#[test]
fn the_search_rejects_a_trap_attack_that_loses() {
    // Ra1 attacks the bishop, but Black mates on the back rank.
    let game = line("3r2k1/3r1ppp/8/8/8/1P6/b1P2PPP/2R3K1 w - -");
    assert!(!trap_attacks(game.position()).is_empty());
    assert_eq!(Analyst::new(&mut Searcher::new(1).unwrap(), 20_000).confirmed_trap_attacks(&game), []);
}

#[test]
fn why_tells_what_a_move_allows_or_parries() {
    let game = line("r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3");
    let why = |text| {
        let mv = san::parse(game.position(), text).unwrap();
        Analyst::new(&mut Searcher::new(1).unwrap(), 20_000).why(&game, mv).unwrap()
    };
    let blunder = why("Nf6");
    let (refutation, better) = blunder.split_once("\n  Better: 3... ").unwrap();
    assert!(refutation.starts_with("3... Nf6?? Blunder. This allows mate in 1: 4. Qxf7#."), "{blunder}");
    let defence = why(better.split(' ').next().unwrap());
    assert!(defence.contains("This meets the threat of 4. Qxf7#") && !defence.contains("Blunder"), "{defence}");
}

#[test]
fn a_mate_by_black_is_counted_in_its_own_moves() {
    let game = line("6k1/8/8/8/3q4/7n/6PP/5R1K b - -");
    let best = Analyst::new(&mut Searcher::new(1).unwrap(), 20_000).best_line(&game).unwrap().to_string();
    assert!(
        best.starts_with("Best line: 1... Qg1+ 2. Rxg1 Nf2# (#-2)\n") && best.ends_with("Black mates in 2."),
        "{best}"
    );
}

#[test]
fn a_curly_quotation_mark_is_named() {
    let error = Patterns::default().load("mine", "(Production p (Pass)\n(Say “Passed.”))").unwrap_err();
    assert_eq!(error.to_string(), "mine:2:6: this quotation mark is a curly one; type \" or ' in its place");
}
