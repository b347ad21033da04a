//! The rules of chess, against known values and against cozy-chess.

use lossage_core::{CastlingStyle, Color, FenError, Game, Outcome, PlayError, Position, Setup, SetupError, perft};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_coordinates(text).unwrap()).unwrap();
    }
    game
}

#[test]
fn random_games_agree_with_cozy_chess() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..300 {
        let number = if round % 2 == 0 { 518 } else { random.u16(..960) };
        let mut game = Game::new(Position::chess960(number).unwrap());
        let mut oracle = cozy_chess::Board::chess960_startpos(number.into());
        for _ in 0..200 {
            let ours = *game.position();
            let mut expected = Vec::new();
            oracle.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            let name = |mv: lossage_core::Move| mv.coordinates(CastlingStyle::Chess960).to_string();
            let mut found: Vec<String> = ours.legal_moves().into_iter().map(name).collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{ours}");
            assert_eq!(ours.checkers().bits(), oracle.checkers().0);
            // Equality covers the incremental keys, since a parsed position computes them afresh.
            assert_eq!(position(&ours.to_string()), ours);
            assert_eq!(position(&ours.shredder_fen()), ours);
            assert_eq!(Position::try_from(Setup::from(ours)), Ok(ours));

            let Some(mv) = random.choice(ours.legal_moves()) else { break };
            assert_eq!(ours.parse_coordinates(&mv.coordinates(CastlingStyle::Standard).to_string()), Ok(mv));
            game.play(mv).unwrap();
            assert_eq!((game.undo(), game.position()), (Some(mv), &ours));
            game.play(mv).unwrap();
            oracle.play(name(mv).parse().unwrap());
        }
    }
}

#[test]
fn perft_matches_the_known_counts() {
    assert_eq!(perft(&Position::default(), 5), 4_865_609);
    assert_eq!(perft(&position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"), 4), 4_085_603);
    assert_eq!(perft(&position("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - - 0 1"), 1), 218);
}

#[test]
fn impossible_positions_are_refused_with_their_reason() {
    for (fen, reason) in [
        ("8/8/8/4k3/8/8/4P3/8 w - - 0 1", SetupError::NoKing(Color::White)),
        ("k6k/8/8/8/8/8/8/K7 w - -", SetupError::SeveralKings(Color::Black)),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", SetupError::WaitingSideInCheck(Color::Black)),
        ("8/8/8/8/8/8/4k3/4K3 w - -", SetupError::WaitingSideInCheck(Color::Black)),
        ("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", SetupError::TooManyMen(Color::White)),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", SetupError::TooManyPawns(Color::White)),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", SetupError::PawnOnBackRank(lossage_core::Square::A8)),
        ("4k3/8/8/8/8/8/8/r3K2r w - -", SetupError::ImpossibleCheck(Color::White)),
        ("4k3/8/8/8/8/3n1n2/8/4K3 w - -", SetupError::ImpossibleCheck(Color::White)),
    ] {
        assert_eq!(fen.parse::<Position>(), Err(FenError::Impossible(reason)), "{fen}");
    }
}

#[test]
fn malformed_fens_name_the_field() {
    for (fen, message) in [
        ("", "a FEN has 4 to 6 fields, not 0"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 x y", "a FEN has 4 to 6 fields, not 8"),
        ("4k3/8/8/8/8/8/4K3 w - -", "a board has 8 ranks, not 7"),
        ("4k4/8/8/8/8/8/8/4K3 w - -", "rank 8 does not have 8 squares"),
        ("4k3/8/8/8/8/8/8/4Ké3 w - -", "'é' is not a man or a count of vacant squares"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "the side to move must be w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w X -", "'X' is not a castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "the en passant field must be a square or -"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", "the halfmove clock must be a number from 0 to 65535"),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap_err().to_string(), message);
    }
}

#[test]
fn rights_that_the_men_contradict_are_dropped() {
    for (written, meant, moves) in [
        ("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", 15),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1", "4k3/8/8/4P3/8/8/8/4K3 w - - 0 1", 6),
        ("8/8/8/K1pP3r/8/8/8/7k w - c6 0 1", "8/8/8/K1pP3r/8/8/8/7k w - - 0 1", 5),
        ("4k3/8/8/8/8/8/8/5K1R w H - 0 1", "4k3/8/8/8/8/8/8/5K1R w K - 0 1", 14),
    ] {
        assert_eq!(position(written).to_string(), meant);
        assert_eq!(position(written).key(), position(meant).key());
        assert_eq!(position(written).legal_moves().len(), moves);
    }
    let displaced = position("r3k3/8/8/8/8/8/8/5K1R w Kq -");
    assert_eq!(displaced.without_chess960_castling(), position("r3k3/8/8/8/8/8/8/5K1R w q -"));
}

#[test]
fn each_rule_ends_a_game() {
    let start = Position::default().to_string();
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    assert_eq!(game(&start, shuffle).outcome(), None);
    assert_eq!(game(&start, &shuffle.repeat(2)).outcome(), Some(Outcome::Repetition));
    assert_eq!(game(&start, &shuffle.repeat(3)).automatic_outcome(), None);
    assert_eq!(game(&start, &shuffle.repeat(4)).automatic_outcome(), Some(Outcome::Repetition));
    let last_chance = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80";
    assert_eq!(game(last_chance, "a1a7").outcome(), Some(Outcome::FiftyMoves));
    assert_eq!(game(last_chance, "a1a8").outcome(), Some(Outcome::Checkmate { winner: Color::White }));
    assert_eq!(game("7k/5Q2/8/8/8/8/8/K7 b - -", "").outcome(), Some(Outcome::Stalemate));
    assert_eq!(game("1b5k/8/8/8/8/8/8/K1B5 w - -", "").outcome(), Some(Outcome::InsufficientMaterial));
    assert_eq!(game("b6k/8/8/8/8/8/8/K1B5 w - -", "").outcome(), None);
    assert_eq!(game("n6k/8/8/8/8/8/8/K1N5 w - -", "").outcome(), None);
}

#[test]
fn a_game_refuses_a_foreign_move_and_the_ply_past_its_limit() {
    let start = Position::default();
    let mv = start.parse_coordinates("e2e4").unwrap();
    assert_eq!(game(&start.to_string(), "e2e4").play(mv), Err(PlayError::Illegal));
    let mut longest = game(&start.to_string(), &"g1f3 g8f6 f3g1 f6g8 ".repeat(Game::MAX_PLIES / 4));
    assert_eq!(longest.play(mv), Err(PlayError::TooLong));
}
