//! Which move a collection of games gives the book.

use lossage_book::{Collection, Learnt, Player, RankBits};
use lossage_core::{Color, Searcher, Signals};

use crate::{Shelf, game, last_move, on_clock};

/// Each line is played once for each sign: `+` if White won, `=` for a draw and `-` if Black won.
fn collection(lines: &[(&str, &str)]) -> Collection {
    let mut games = Collection::default();
    for (moves, signs) in lines {
        for sign in signs.chars() {
            let winner = (sign != '=').then_some(if sign == '+' { Color::White } else { Color::Black });
            games.add(&game(moves), winner).unwrap();
        }
    }
    games
}

fn learn(shelf: &Shelf, lines: &[(&str, &str)]) -> Learnt {
    shelf.book.learn(collection(lines), false, &Signals::default(), |_| {}).unwrap().unwrap()
}

/// The book has the last of these moves for the position before it.
fn has(shelf: &Shelf, moves: &str) -> bool {
    let mut game = game(moves);
    game.undo() == shelf.move_in(&game)
}

#[test]
fn the_most_played_move_that_did_well_is_chosen_for_either_colour() {
    for (common, rare, is_common_chosen) in [
        ("++==-", "++", true),
        ("====", "+++", true),
        ("+++=-----=", "=", true),
        ("+++-------+++-------", "+", true),
        ("++---", "+++", false),
        ("--------------------", "=", false),
        ("+=", "++", false),
    ] {
        let mirror = |signs: &str| signs.replace('+', "x").replace('-', "+").replace('x', "-");
        let [white, black] = [Shelf::new(), Shelf::new()];
        learn(&white, &[("h2h3", common), ("d2d4", rare)]);
        learn(&black, &[("e2e4 a7a6", &mirror(common)), ("e2e4 e7e5", &mirror(rare))]);
        let chosen = if is_common_chosen { ["h2h3", "e2e4 a7a6"] } else { ["d2d4", "e2e4 e7e5"] };
        assert!(has(&white, chosen[0]) && has(&black, chosen[1]), "{common} {rare}");
    }
}

#[test]
fn transpositions_count_together_and_a_repetition_once() {
    let shelf = Shelf::new();
    let shuffle = "d2d4 g8f6 g1f3 b8c6 b1c3 c6b8 c3b1 ".to_owned() + &"b8c6 b1c3 c6b8 c3b1 ".repeat(9) + "d7d5";
    let by_two_roads = [("d2d4 g8f6 g1f3 e7e6", "=="), ("g1f3 g8f6 d2d4 e7e6", "==")];
    learn(&shelf, &[by_two_roads[0], by_two_roads[1], ("d2d4 g8f6 g1f3 g7g6", "==="), (&shuffle, "=")]);
    assert!(has(&shelf, "d2d4 g8f6 g1f3 e7e6") && has(&shelf, "g1f3 g8f6 d2d4 e7e6"));
}

#[test]
fn a_game_from_a_position_is_learnt_and_its_loser_is_not_followed() {
    const START: &str = "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w GBgb -:";
    let shelf = Shelf::new();
    assert_eq!(learn(&shelf, &[(&format!("{START} h1g3 e7e5 f1g1 d7d5"), "+")]).stored, 2);
    assert!(has(&shelf, &format!("{START} h1g3 e7e5 f1g1")));
}

#[test]
fn a_move_beyond_the_rank_bits_gives_way_to_the_next() {
    for (bits, chosen) in [(RankBits::ALL[0], "c2c4"), (RankBits::ALL[2], "h2h3")] {
        let shelf = Shelf::with(|layout| layout.rank_bits = bits);
        learn(&shelf, &[("h2h3", "+++"), ("c2c4", "++"), ("e2e4", "+")]);
        assert!(has(&shelf, chosen));
    }
}

#[test]
fn the_books_own_move_goes_only_if_it_did_badly_and_another_did_well() {
    let shelf = Shelf::new();
    shelf.store("c2c4");
    assert_eq!(learn(&shelf, &[("e2e4", "+++"), ("c2c4", "=")]).kept, 1);
    assert_eq!(learn(&shelf, &[("c2c4", "-")]), Learnt::default());
    let lines = [("e2e4 e7e5", "+="), ("c2c4", "---")];
    let first = learn(&shelf, &lines);
    assert!((first.stored, first.replaced) == (1, 1) && has(&shelf, "e2e4"));
    assert_eq!(learn(&shelf, &lines), Learnt::default());
}

#[test]
fn learning_that_is_stopped_changes_nothing() {
    let (shelf, signals) = (Shelf::new(), Signals::default());
    let stop_late = |done| {
        if done > 0.9 {
            signals.stop();
        }
    };
    assert_eq!(shelf.book.learn(collection(&[("e2e4", "++++")]), false, &signals, stop_late).unwrap(), None);
    assert_eq!(shelf.positions(), 0);
}

#[test]
fn a_learnt_line_is_played_by_both_sides() {
    const LINE: &str = "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6 h2h3 e7e5 d4e2 h7h5";
    let shelf = Shelf::new();
    learn(&shelf, &[(LINE, "+-")]);
    let (mut player, mut searcher) = (Player::open(&shelf.path, false).unwrap(), Searcher::new(1).unwrap());
    let mut so_far = game("");
    for _ in LINE.split(' ') {
        let choice = player.choose(&mut searcher, &so_far, &on_clock(), |_| {});
        assert!(choice.is_from_book());
        player.record(&so_far, &choice);
        so_far.play(choice.report.best_move().unwrap()).unwrap();
    }
    assert_eq!(so_far.undo(), last_move(LINE));
}
