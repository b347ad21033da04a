//! Self-play, and a match against the engine without a book.

use std::collections::HashSet;
use std::num::NonZeroU32;

use lossage_book::{BookMatch, Player, SelfPlay};
use lossage_core::{Color, Outcome, Signals};

use crate::Shelf;

const NODES: NonZeroU32 = NonZeroU32::new(200).unwrap();

#[test]
fn a_run_that_is_cut_short_is_resumed_and_a_finished_one_is_not() {
    let (shelf, signals) = (Shelf::new(), Signals::default());
    let mut self_play = SelfPlay::new(NODES, signals.clone()).unwrap();
    let begin = |games, seed| shelf.book.begin_run(games, seed).map(|run| (run.first, run.games)).unwrap();
    let mut play =
        |number| self_play.play(&shelf.book, 7, number).unwrap().map(|found| shelf.book.absorb(&found).unwrap());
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
fn a_match_repeats_exactly_and_loses_no_game_twice() {
    let series = || {
        let shelf = Shelf::new();
        let mut book_match = BookMatch::new(Player::open(&shelf.path, true).unwrap(), NODES).unwrap();
        [(); 6].map(|()| book_match.play(Color::Black).unwrap())
    };
    let (games, mut lost) = (series(), HashSet::new());
    assert!(games == series());
    for game in games.iter().filter(|game| game.outcome().and_then(Outcome::winner) == Some(Color::White)) {
        assert!(lost.insert(game.moves()));
    }
}
