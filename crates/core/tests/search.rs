//! What a search promises, whatever the network.

use std::num::NonZeroU64;
use std::time::Duration;

use lossage_core::{
    CastlingStyle, Clock, Depth, Game, InstructionSet, Limits, Position, Progress, Report, Request, Score, Searcher,
};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_coordinates(text).unwrap()).unwrap();
    }
    game
}

fn search(game: &Game, request: impl Into<Request>) -> Report {
    Searcher::new(1).unwrap().search(game, &request.into(), |_| {})
}

fn depth(plies: u32) -> Limits {
    Limits::to_depth(Depth::new(plies))
}

fn best(report: &Report) -> String {
    report.best_move().unwrap().coordinates(CastlingStyle::Standard).to_string()
}

fn node_clock(seconds: u64) -> Limits {
    let mut limits = Limits::default();
    limits.clock =
        Some(Clock { remaining: Duration::from_secs(seconds), increment: Duration::ZERO, moves_to_go: None });
    limits.nodes_per_second = NonZeroU64::new(10_000);
    limits
}

fn assert_sound(game: &Game, report: &Report) {
    assert!(report.lines.is_sorted_by_key(|line| -line.score));
    for line in &report.lines {
        let mut game = game.clone();
        for &mv in &line.moves {
            assert_eq!(game.outcome(), None, "{line:?} runs past the end of the game");
            game.play(mv).unwrap();
        }
        if let Some(moves) = line.score.mate_moves() {
            assert!(game.position().is_checkmate(), "{line:?} from {}", game.position());
            assert_eq!(line.moves.len() as i32, if moves > 0 { 2 * moves - 1 } else { -2 * moves });
        }
    }
}

#[test]
fn every_reported_line_is_sound_wherever_the_search_is_cut() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut searcher = Searcher::new(1).unwrap();
    let mut mates = 0;
    for round in 0..16 {
        let mut game = Game::new(Position::chess960(random.u16(..960)).unwrap());
        searcher.set_threads(if round % 8 == 7 { 3 } else { 1 }).unwrap();
        while game.outcome().is_none() {
            let mut request = Request::from(Limits::to_nodes(random.u64(1..6_000)));
            request.lines = random.usize(..3);
            let mut last = None;
            let report = searcher.search(&game, &request, |progress| {
                if let Progress::Lines(report) = progress {
                    assert_sound(&game, &report);
                    last = Some(report);
                }
            });
            assert_eq!(last.as_ref(), Some(&report));
            mates += usize::from(report.score().mate_moves().is_some());
            let mv =
                if random.u8(..6) == 0 { random.choice(game.position().legal_moves()) } else { report.best_move() };
            game.play(mv.unwrap()).unwrap();
        }
    }
    assert!(mates > 50, "{mates}");
}

#[test]
fn every_instruction_set_and_a_cleared_searcher_search_the_same_tree() {
    let mut searcher = Searcher::new(1).unwrap();
    let expected = search(&Game::default(), depth(10));
    for set in InstructionSet::available() {
        searcher.set_instruction_set(set);
        let report = searcher.search(&Game::default(), &depth(10).into(), |_| {});
        assert_eq!((report.nodes, &report.lines), (expected.nodes, &expected.lines), "{set}");
        searcher.clear();
    }
}

#[test]
fn one_repetition_before_the_root_is_no_draw_and_two_are() {
    let fen = "1n4k1/8/8/8/8/8/Q4PPP/6K1 b - -";
    let shuffle = "g8h8 a2a1 h8g8 a1a2";
    assert!(search(&game(fen, shuffle), depth(1)).score().centipawns() < -300);
    let saved = search(&game(fen, &format!("{shuffle} {shuffle}")), depth(6));
    assert_eq!((best(&saved).as_str(), saved.score()), ("g8h8", Score::DRAW));
}

#[test]
fn the_fiftieth_move_draws_without_giving_anything_away() {
    for clock in [99, 100, 120] {
        let game = game(&format!("r5k1/5p2/4pPp1/3pP1Pp/2pP3P/2P5/8/1R4K1 w - - {clock} 90"), "");
        let report = search(&game, depth(6));
        assert_eq!(report.score(), Score::DRAW);
        assert!(!["b1a1", "b1b3", "b1b8"].contains(&best(&report).as_str()), "{report:?}");
    }
    assert_eq!(best(&search(&game("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", ""), depth(4))), "a1a8");
    assert_eq!(best(&search(&game("r3k3/8/8/8/8/8/8/R3K3 w - - 99 90", ""), depth(4))), "a1a8");
}

#[test]
fn contempt_fades_with_the_material() {
    let draw_score = |fen: &str| {
        let mut request = Request::from(depth(3));
        request.contempt = 50;
        let game = game(fen, "");
        request.root_moves = vec![game.position().parse_coordinates("g1f3").unwrap()];
        search(&game, request).score().centipawns()
    };
    assert_eq!(draw_score("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 99 80"), -50);
    assert_eq!(draw_score("r1b1kbnr/pppppppp/8/8/8/8/PPPPPPPP/R1B1KBNR w - - 99 80"), -20);
    assert_eq!(draw_score("4k1nr/pppppppp/8/8/8/8/PPPPPPPP/4K1NR w - - 99 80"), 0);
}

#[test]
fn a_clock_is_shared_out_and_a_forced_move_is_made_at_once() {
    let spent = search(&Game::default(), node_clock(60)).nodes;
    assert!((6_000..150_000).contains(&spent), "{spent}");
    let forced = game("7k/6p1/8/8/8/8/r5PP/1r4RK w - -", "g1b1 a2a1 h2h3 a1b1");
    assert_eq!(search(&forced, node_clock(60)).lines[0].depth, Depth::new(1));
    assert_eq!(search(&forced, depth(5)).lines[0].depth, Depth::new(5));
}

#[test]
fn node_limits_are_exact_and_a_stopped_search_still_moves() {
    assert_eq!(search(&Game::default(), Limits::to_nodes(12_345)).nodes, 12_345);
    let request = Request::default();
    request.signals.stop();
    let crowded = game("rqqqkqqr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RQQQKQQR w - -", "");
    assert!(search(&crowded, request).best_move().is_some());
}

#[test]
fn a_bare_king_is_mated() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -", "8/8/8/4k3/8/8/8/KBB5 w - -"] {
        let (mut game, mut searcher) = (game(fen, ""), Searcher::new(1).unwrap());
        while game.outcome().is_none() {
            let report = searcher.search(&game, &Limits::to_nodes(20_000).into(), |_| {});
            game.play(report.best_move().unwrap()).unwrap();
        }
        assert!(game.position().is_checkmate(), "{fen}: {}", game.position());
    }
}

#[test]
fn a_board_full_of_queens_still_gets_searched() {
    let report = search(&game("qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - -", ""), Limits::to_nodes(300_000));
    assert!(report.lines[0].depth >= Depth::new(1), "{report:?}");
}

#[test]
fn bishops_of_one_colour_do_not_win() {
    // A queen or a rook would stalemate, and the new bishop is as light as the old one.
    assert_eq!(search(&game("8/8/4k3/8/8/K7/Pp6/3b4 b - -", ""), depth(14)).score(), Score::DRAW);
    assert_eq!(best(&search(&game("3R4/8/4k3/8/1K6/8/Pp2b3/8 w - -", ""), depth(20))), "d8d1");
}

#[test]
fn the_wrong_bishop_does_not_win_with_a_rook_pawn() {
    let score = |fen| search(&game(fen, ""), depth(8)).score().centipawns();
    assert!(score("1k6/8/8/8/8/8/P7/K1B5 w - -") < 80);
    assert!(score("1k6/8/8/8/8/8/P7/KB6 w - -") > 150);
}

#[test]
fn a_hasty_search_needs_fewer_nodes_and_still_sees_a_capture_a_threat_and_a_forced_loss() {
    let hasty = |game: &Game| {
        let mut request = Request::from(depth(3));
        lossage_core::unstable::make_hasty(&mut request);
        search(game, request)
    };
    let opening = |moves| game(&Position::default().to_string(), moves);
    let quiet = ["", "d2d4 g8f6 c2c4 e7e6", "e2e4 c7c5 g1f3 d7d6", "g1f3 d7d5 g2g3 c7c6"].map(opening);
    let [few, usual]: [u64; 2] =
        [quiet.iter().map(|game| hasty(game).nodes).sum(), quiet.iter().map(|game| search(game, depth(3)).nodes).sum()];
    assert!(few < usual, "{few} {usual}");
    assert_eq!(best(&hasty(&opening("e2e4 e7e5 g1f3 d8h4"))), "f3h4");
    assert!(best(&hasty(&opening("e2e4 d7d5 e4d5 d8d5 b1c3"))).starts_with("d5"));
    assert_eq!(hasty(&game("7k/8/6K1/8/8/8/8/R7 b - -", "")).score().mate_moves(), Some(-1));
}
