//! Self-play, the study of games, and sparring.

use std::collections::HashSet;
use std::num::NonZeroU32;

use lossage_book::{Ending, Player, Sparring, Student};
use lossage_core::{Color, Outcome, Signals};

use crate::{Shelf, game, last_move};

const NODES: NonZeroU32 = NonZeroU32::new(200).unwrap();

#[test]
fn a_run_that_is_cut_short_is_resumed_and_a_finished_one_is_not() {
    let (shelf, signals) = (Shelf::new(), Signals::default());
    let mut student = Student::new(NODES, signals.clone()).unwrap();
    let begin = |games, seed| shelf.book.begin_run(games, seed).map(|run| (run.first, run.games)).unwrap();
    let mut play =
        |number| student.play(&shelf.book, 7, number).unwrap().map(|found| shelf.book.absorb(&found).unwrap());
    assert_eq!(begin(2, 7), (0, 2));
    assert!(play(0).unwrap().stored > 0);
    assert_eq!(begin(2, 7), (1, 1));
    play(1);
    assert_eq!(begin(2, 7), (2, 2));
    signals.stop();
    assert_eq!(play(2), None);
    assert_eq!(begin(5, 7), (2, 5));
}

#[test]
fn a_studied_loss_is_avoided_and_a_second_reading_changes_nothing() {
    let (shelf, mut student) = (Shelf::new(), Student::new(NODES, Signals::default()).unwrap());
    let lost = game("e2e4 e7e5 d1h5 b8c6 h5e5 c6e5 d2d4 e5c6");
    let mut study = || {
        let findings = student.study(&shelf.book, &lost, Ending::Won(Color::Black)).unwrap().unwrap();
        shelf.book.absorb(&findings).map(|growth| (growth.stored, growth.stepped)).unwrap()
    };
    assert_eq!([study(), study()], [(5, 1), (0, 0)]);
    assert_eq!(shelf.move_in(&game("e2e4")), last_move("e2e4 e7e5"));
}

#[test]
fn sparring_repeats_exactly_and_loses_no_game_twice() {
    let series = || {
        let shelf = Shelf::new();
        let mut sparring = Sparring::new(Player::open(&shelf.path, true).unwrap(), NODES).unwrap();
        [(); 6].map(|()| sparring.play(Color::Black).unwrap())
    };
    let (games, mut lost) = (series(), HashSet::new());
    assert!(games == series());
    for game in games.iter().filter(|game| game.outcome().and_then(Outcome::winner) == Some(Color::White)) {
        assert!(lost.insert(game.moves()));
    }
}
