//! What every level of limited strength must do, on positions from its own games with some random moves mixed in.

use std::collections::HashSet;
use std::sync::LazyLock;

use lossage_core::{
    Color, Depth, Elo, Game, Limits, Move, Outcome, Piece, PieceKind, Position, Report, Request, Setup, SparringPartner,
};

/// The levels that miss nothing obvious. The weakest of them is the hardest case, so it comes most often.
const CAREFUL: [u16; 6] = [1200, 1201, 1250, 1400, 1600, 1900];

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let (mut random, mut partner, mut games) = (fastrand::Rng::with_seed(1), SparringPartner::new(1), Vec::new());
    for number in 0..150 {
        let mut game = if number % 4 == 0 { Game::new(Position::chess960(number).unwrap()) } else { Game::default() };
        while game.outcome().is_none() && game.moves().len() < 90 {
            let slip = random.choice(game.position().legal_moves()).filter(|_| random.u8(..8) == 0);
            game.play(slip.unwrap_or_else(|| choose(&mut partner, 700, &game))).unwrap();
            games.extend(game.outcome().is_none().then(|| game.clone()));
        }
    }
    games
});

fn search(partner: &mut SparringPartner, elo: u16, game: &Game, request: &Request) -> Report {
    partner.search(Elo::new(elo), game, request, |_| {})
}

fn choose(partner: &mut SparringPartner, elo: u16, game: &Game) -> Move {
    search(partner, elo, game, &Request::default()).best_move().unwrap()
}

fn moves_where(position: &Position, is_wanted: impl Fn(Move) -> bool) -> Vec<Move> {
    position.legal_moves().into_iter().filter(|&mv| is_wanted(mv)).collect()
}

fn mates(position: &Position) -> Vec<Move> {
    moves_where(position, |mv| position.after(mv).is_checkmate())
}

/// Whether the top level finds one of `moves` better by `margin` than all others, in a game that is not yet decided.
fn are_clearly_best(game: &Game, moves: &[Move], margin: i32) -> bool {
    let others = moves_where(game.position(), |mv| !moves.contains(&mv));
    let score = |moves: &[Move]| {
        let mut request = Request::from(Limits::to_depth(Depth::new(4)));
        request.root_moves = moves.to_vec();
        lossage_core::unstable::leave_scores_unscaled(&mut request);
        search(&mut SparringPartner::new(0), 2800, game, &request).score().centipawns()
    };
    !moves.is_empty() && !others.is_empty() && {
        let best = score(moves);
        best.abs() < 1_500 && best - score(&others) >= margin
    }
}

/// Checks that the careful levels play one of the `right` moves wherever there are any, in at least `least` positions.
fn assert_always(least: usize, right: impl Fn(&Game) -> Vec<Move>) {
    assert_eq!(faults(least, right), [""; 0]);
}

fn faults(least: usize, right: impl Fn(&Game) -> Vec<Move>) -> Vec<String> {
    let (mut partner, mut positions, mut faults) = (SparringPartner::new(2), 0, Vec::new());
    let cases = GAMES.iter().map(|game| (game, right(game))).filter(|(_, right)| !right.is_empty());
    for (game, right) in cases.take(400) {
        positions += 1;
        for elo in CAREFUL {
            let mv = choose(&mut partner, elo, game);
            faults.extend((!right.contains(&mv)).then(|| format!("{elo} plays {mv:?} in {}", game.position())));
        }
    }
    assert!(positions >= least, "only {positions} positions");
    faults
}

#[test]
fn a_careful_level_takes_a_free_queen() {
    assert_always(100, |game| {
        let position = game.position();
        let captures =
            moves_where(position, |mv| position.piece_at(mv.to()).is_some_and(|man| man.kind() == PieceKind::Queen));
        let is_free = captures.iter().any(|&mv| position.exchange_value(mv) >= PieceKind::Queen.value());
        if is_free && are_clearly_best(game, &captures, 300) { captures } else { Vec::new() }
    });
}

#[test]
fn a_careful_level_recaptures() {
    let faults = faults(250, |game| {
        let (position, last) = (game.position(), game.moves()[game.moves().len() - 1]);
        let captures = moves_where(position, |mv| last.is_capture() && mv.is_capture() && mv.to() == last.to());
        let wins_piece = captures.iter().any(|&mv| position.exchange_value(mv) >= PieceKind::Knight.value());
        if wins_piece && are_clearly_best(game, &captures, 250) { captures } else { Vec::new() }
    });
    // One time in 200 it may see a real threat behind the recapture, and not the defence to it.
    assert!(faults.len() <= 250 * CAREFUL.len() / 200, "{faults:#?}");
}

#[test]
fn a_careful_level_gives_mate_in_one() {
    assert_always(60, |game| mates(game.position()));
}

#[test]
fn a_careful_level_allows_no_mate_in_one() {
    assert_always(300, |game| {
        let position = game.position();
        let safe = moves_where(position, |mv| mates(&position.after(mv)).is_empty());
        if safe.len() < position.legal_moves().len() { safe } else { Vec::new() }
    });
}

#[test]
fn a_beginner_sometimes_misses_a_mate_in_one() {
    let mut partner = SparringPartner::new(3);
    let chances: Vec<_> = GAMES.iter().filter(|game| !mates(game.position()).is_empty()).collect();
    let seen = chances.iter().filter(|game| mates(game.position()).contains(&choose(&mut partner, 600, game))).count();
    assert!(seen > chances.len() / 4 && seen < chances.len(), "{seen} of {}", chances.len());
}

#[test]
fn a_careful_level_mates_with_a_queen_or_a_rook() {
    let (mut random, mut partner) = (fastrand::Rng::with_seed(4), SparringPartner::new(4));
    for (number, elo) in CAREFUL.into_iter().cycle().take(90).enumerate() {
        let (winner, kind) = (Color::ALL[number / 6 % 2], if number < 66 { PieceKind::Queen } else { PieceKind::Rook });
        let start = std::iter::repeat_with(|| {
            let mut setup = Setup::default();
            setup.side_to_move = winner;
            for man in [Piece::new(winner, kind), Piece::WhiteKing, Piece::BlackKing] {
                setup.men[random.usize(..64)] = Some(man);
            }
            Position::try_from(setup).ok().filter(|position| position.occupied().len() == 3)
        });
        let mut game = Game::new(start.flatten().next().unwrap());
        while game.outcome().is_none() {
            let elo = if game.position().side_to_move() == winner { elo } else { 1200 };
            game.play(choose(&mut partner, elo, &game)).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner }), "{elo} in {}", game.positions()[0]);
        assert!(kind == PieceKind::Rook || game.moves().len() < 50, "{elo} in {}", game.positions()[0]);
    }
}

#[test]
fn lines_are_legal_and_in_order_and_more_of_them_do_not_change_the_first() {
    let mut several = Request::default();
    several.lines = 4;
    for (seed, (game, elo)) in GAMES.iter().step_by(37).zip((600..=2200).step_by(200).cycle()).enumerate() {
        let [one, four] = [&Request::default(), &several]
            .map(|request| search(&mut SparringPartner::new(seed as u64), elo, game, request).lines);
        assert_eq!(one[..], four[..1]);
        assert_eq!(four.len(), game.position().legal_moves().len().min(4), "{}", game.position());
        assert_eq!(four.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), four.len());
        assert!(four.is_sorted_by_key(|line| -line.score));
        for line in four {
            let mut game = game.clone();
            line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
            assert!(line.score.mate_moves().is_none() || game.position().is_checkmate(), "{line:?}");
        }
    }
}

/// A level must stay as strong as it was measured, on any machine and whatever becomes of the main search.
#[test]
fn the_levels_keep_their_moves() {
    let play = |elo| {
        let (mut partner, mut game) = (SparringPartner::new(8), Game::default());
        while game.outcome().is_none() && game.moves().len() < 120 {
            game.play(choose(&mut partner, elo, &game)).unwrap();
        }
        game.position().to_string()
    };
    let ends = [
        "3Q1k2/1b5R/2p5/4Np2/2B2P2/4P3/1K2R1P1/8 b - - 2 35",
        "1r6/p4k1p/4b3/1B6/PP6/Kq6/6P1/8 w - - 0 37",
        "5k2/5ppp/4p3/1p2N3/8/1Pn1P3/2b2PPP/3rK3 w - - 0 31",
        "8/8/5r2/8/8/2R5/1p6/1k2K3 w - - 2 61",
        "r7/7k/1n5B/3p1q2/pPpPp1bp/4Q2P/P3B1P1/7K w - - 0 61",
    ];
    assert_eq!([600, 1100, 1500, 1900, 2400].map(play), ends);
}

#[test]
fn games_vary_at_every_level() {
    for elo in [600, 1500, 2800] {
        let mut partner = SparringPartner::new(5);
        let openings = std::iter::repeat_with(|| {
            let mut game = Game::default();
            (0..8).for_each(|_| game.play(choose(&mut partner, elo, &game)).unwrap());
            game.position().key()
        });
        assert!(openings.take(10).collect::<HashSet<_>>().len() >= 8, "{elo}");
    }
}

#[test]
fn a_request_can_only_shorten_the_thought() {
    let think = |request: &Request| search(&mut SparringPartner::new(6), 2800, &Game::default(), request);
    let (free, stopped) = (think(&Request::default()), Request::default());
    assert_eq!(think(&Limits::to_nodes(1 << 40).into()).lines, free.lines);
    assert_eq!(think(&Limits::to_nodes(1_000).into()).nodes, 1_000);
    assert_eq!(think(&Limits::to_depth(Depth::new(3)).into()).lines[0].depth, Depth::new(3));
    stopped.signals.stop();
    assert!(think(&stopped).nodes < free.nodes / 4 && think(&stopped).best_move().is_some());
}

#[test]
fn a_board_full_of_queens_gets_an_answer() {
    let game = Game::new("kqqqqqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQQQQK w - -".parse().unwrap());
    for elo in [600, 2800] {
        assert!(game.position().is_legal(choose(&mut SparringPartner::new(7), elo, &game)));
    }
}
