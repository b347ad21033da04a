//! What every level of limited strength must do, on positions from its own games with some random moves mixed in.

use std::collections::HashSet;
use std::sync::LazyLock;

use lossage_core::{
    Color, Depth, Elo, Game, Limits, Move, Outcome, Piece, PieceKind, Position, Report, Request, Setup,
    SparringPartner, likely_moves,
};

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let (mut random, mut partner, mut games) = (fastrand::Rng::with_seed(1), SparringPartner::new(1), Vec::new());
    for number in 0..60 {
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

/// How often a beginner, a club player and a master play one of the `right` moves, wherever there are any.
fn shares(right: impl Fn(&Position) -> Vec<Move>) -> [f64; 3] {
    let cases = GAMES.iter().map(|game| (game, right(game.position()))).filter(|(_, right)| !right.is_empty());
    let (cases, mut partner): (Vec<_>, _) = (cases.take(200).collect(), SparringPartner::new(2));
    assert!(cases.len() >= 50, "only {} positions", cases.len());
    [600, 1500, 2400].map(|elo| {
        let found = cases.iter().filter(|(game, right)| right.contains(&choose(&mut partner, elo, game)));
        found.count() as f64 / cases.len() as f64
    })
}

/// Some of the positions are decided whatever is played, so even a master does not always bother.
#[track_caller]
fn assert_is_learnt([beginner, club, master]: [f64; 3]) {
    assert!(0.3 < beginner && beginner < club && club <= master && master > 0.75, "{beginner} {club} {master}");
}

#[test]
fn a_higher_level_takes_a_free_queen_more_often() {
    assert_is_learnt(shares(|position| {
        let captures =
            moves_where(position, |mv| position.piece_at(mv.to()).is_some_and(|man| man.kind() == PieceKind::Queen));
        let is_free = captures.iter().any(|&mv| position.exchange_value(mv) >= PieceKind::Queen.value());
        if is_free && mates(position).is_empty() { captures } else { Vec::new() }
    }));
}

#[test]
fn a_higher_level_gives_mate_in_one_more_often() {
    assert_is_learnt(shares(mates));
}

#[test]
fn a_higher_level_parries_a_threat_of_mate_more_often() {
    assert_is_learnt(shares(|position| {
        let safe = moves_where(position, |mv| mates(&position.after(mv)).is_empty());
        if 2 * safe.len() < position.legal_moves().len() { safe } else { Vec::new() }
    }));
}

#[test]
fn every_legal_move_has_a_chance_and_the_likeliest_comes_first() {
    for game in GAMES.iter().step_by(11) {
        let (likely, legal) = (likely_moves(game, Elo::new(1500)), game.position().legal_moves());
        assert_eq!(likely.iter().map(|it| it.mv).collect::<HashSet<_>>(), legal.into_iter().collect());
        assert!(likely.is_sorted_by(|one, next| one.chance >= next.chance), "{}", game.position());
        assert!((likely.iter().map(|it| it.chance).sum::<f32>() - 1.0).abs() < 1e-4, "{}", game.position());
    }
    let mated = Game::new("R5k1/5ppp/8/8/8/8/8/4K3 b - -".parse().unwrap());
    assert_eq!(likely_moves(&mated, Elo::MIN), []);
}

#[test]
fn from_1200_up_a_level_mates_with_a_queen_or_a_rook() {
    let (mut random, mut partner) = (fastrand::Rng::with_seed(4), SparringPartner::new(4));
    for (number, elo) in [1200, 1500, 1900].into_iter().cycle().take(24).enumerate() {
        let (winner, kind) = (Color::ALL[number % 2], if number < 12 { PieceKind::Queen } else { PieceKind::Rook });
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
            let elo = if game.position().side_to_move() == winner { elo } else { 2400 };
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
    for (seed, (game, elo)) in GAMES.iter().step_by(23).zip((600..=2200).step_by(200).cycle()).enumerate() {
        let [one, four] = [&Request::default(), &several]
            .map(|request| search(&mut SparringPartner::new(seed as u64), elo, game, request).lines);
        assert_eq!(one[..], four[..1]);
        assert_eq!(four.len(), game.position().legal_moves().len().min(4), "{}", game.position());
        assert_eq!(four.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), four.len());
        // A mate is never shown as less than it is, nor a line as mated that is not.
        assert!(four[usize::from(four[0].score.mate_moves().is_some())..].is_sorted_by_key(|line| -line.score));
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
        "r1r5/2pp2Q1/6P1/pp3R1k/7p/1P1P2PP/P1P5/R5K1 b - - 3 32",
        "3q1k1r/2Npb1Qp/p6n/p7/8/1P2P1N1/1BP2P1P/2K4R b - - 0 19",
        "8/p5pk/8/5r1K/n3r3/8/8/8 w - - 6 54",
        "8/R7/3Pkp2/p4N2/Pp2PK2/1P6/8/8 b - - 0 55",
        "8/8/3p4/1p1P3R/p3PPP1/1P3K1k/7P/8 b - - 0 41",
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
