//! Choosing moves, and what a first visit stores.

use std::fs::{self, File};
use std::time::Duration;

use lossage_book::{Choice, Fault, Player};
use lossage_core::{Request, Searcher};

use crate::{Shelf, game, last_move, on_clock};

fn play(player: &mut Player, moves: &str, request: &Request) -> Choice {
    let choice = player.choose(&mut Searcher::new(1).unwrap(), &game(moves), request, |_| {});
    player.record(&game(moves), &choice);
    choice
}

#[test]
fn the_first_visit_stores_the_move_and_the_second_plays_it() {
    let shelf = Shelf::new();
    let [mut learner, mut reader] = [true, false].map(|learn| Player::open(&shelf.path, learn).unwrap());
    play(&mut reader, "", &on_clock());
    assert_eq!(shelf.positions(), 0);
    let first = play(&mut learner, "", &on_clock());
    let second = play(&mut reader, "", &on_clock());
    assert!(!first.is_from_book() && second.is_from_book());
    assert_eq!(first.report.best_move(), second.report.best_move());
}

#[test]
fn a_blunder_in_the_book_is_not_played() {
    for blunder in ["e2e4 e7e5 d1h5 b8c6 h5e5", "f2f3 e7e5 g2g4", "f2f3 e7e5 g2g4 b8c6"] {
        let shelf = Shelf::new();
        shelf.store(blunder);
        let before = blunder.rsplit_once(' ').unwrap().0;
        let choice = play(&mut Player::open(&shelf.path, true).unwrap(), before, &on_clock());
        assert!(!choice.is_from_book() && choice.report.best_move() != last_move(blunder), "{blunder}");
    }
}

#[test]
fn refusing_a_move_takes_no_more_than_the_time_for_the_move() {
    let (shelf, mut request) = (Shelf::new(), on_clock());
    shelf.store("e2e4 e7e5 d1h5 b8c6 h5e5");
    (request.limits.clock, request.limits.move_time) = (None, Some(Duration::from_secs(8)));
    let choice = play(&mut Player::open(&shelf.path, false).unwrap(), "e2e4 e7e5 d1h5 b8c6", &request);
    assert!(!choice.is_from_book() && (6000..=8000).contains(&choice.report.nodes), "{}", choice.report.nodes);
}

#[test]
fn probing_stops_at_the_first_miss_until_it_is_taken_back() {
    let shelf = Shelf::new();
    let mut player = Player::open(&shelf.path, false).unwrap();
    let first = play(&mut player, "", &on_clock()).report.best_move().unwrap();
    let later = format!("{first:?} g8f6");
    let reply = play(&mut Player::open(&shelf.path, true).unwrap(), &later, &on_clock());
    assert_eq!(shelf.move_in(&game(&later)), reply.report.best_move());
    assert!(!play(&mut player, &later, &on_clock()).is_from_book());
    shelf.store("e2e4");
    assert!(play(&mut player, "", &on_clock()).is_from_book());
}

#[test]
fn foregone_conclusions_and_stopped_searches_are_not_stored() {
    let shelf = Shelf::new();
    let mut player = Player::open(&shelf.path, true).unwrap();
    for foregone in ["f2f3 e7e5 g2g4", "4k3/pppp4/8/8/8/8/PPPP4/RQ2K2R w - -:", "4k3/8/8/8/8/8/8/2B1K3 w - -:"] {
        play(&mut player, foregone, &on_clock());
    }
    let stopped = on_clock();
    stopped.signals.stop();
    assert!(play(&mut player, "", &stopped).report.best_move().is_some());
    assert_eq!(shelf.positions(), 0);
}

#[test]
fn a_read_only_book_is_played_from_and_left_alone() {
    let shelf = Shelf::new();
    shelf.store("e2e4");
    let mut permissions = fs::metadata(&shelf.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&shelf.path, permissions).unwrap();
    let mut player = Player::open(&shelf.path, true).unwrap();
    assert!(matches!(player.take_fault().unwrap().fault(), Fault::ReadOnly));
    assert!(play(&mut player, "", &on_clock()).is_from_book());
    play(&mut player, "e2e4 e7e5", &on_clock());
    assert!(shelf.positions() == 1 && player.take_fault().is_none());
}

#[test]
#[cfg_attr(windows, ignore = "Windows refuses to cut a file that is mapped")]
fn a_book_that_is_cut_during_a_game_is_reported_once() {
    let shelf = Shelf::new();
    shelf.store("e2e4");
    let mut player = Player::open(&shelf.path, true).unwrap();
    File::options().write(true).open(&shelf.path).unwrap().set_len(10).unwrap();
    assert!(play(&mut player, "", &on_clock()).report.best_move().is_some());
    assert!(matches!(player.take_fault().unwrap().fault(), Fault::Truncated { found: 10, .. }));
    play(&mut player, "e2e4 e7e5", &on_clock());
    assert!(player.take_fault().is_none() && shelf.bytes().len() == 10);
}
