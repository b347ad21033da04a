//! Which byte a result steps on. The tests dictate the moves and scores of a game.

use lossage_book::{Correction, Merit, Player};
use lossage_core::{Color, Score, Searcher};
use lossage_play::Ending;

use crate::{Shelf, game, on_clock};

const LOST: Option<Ending> = Some(Ending::Resignation(Color::White));
const DRAWN: Option<Ending> = Some(Ending::Agreement);
/// These games are so quiet that any network finds a sound move to step to.
const OPENING: &str = "g1f3 g8f6 b1c3 b8c6 g2g3 g7g6 f1g2 f8g7 e1g1";
const REPETITION: &str = "g1f3 g8f6 b1c3 b8c6 c3b1 c6b8 b1c3";

/// A player that has made White's moves of a game, with these scores.
fn after_playing(shelf: &Shelf, moves: &str, scores: &[i32]) -> Player {
    let (mut player, mut searcher) = (Player::open(&shelf.path, true).unwrap(), Searcher::new(1).unwrap());
    let whole = game(moves);
    let mut game = lossage_core::Game::new(whole.positions()[0]);
    for (pair, &score) in whole.moves().chunks(2).zip(scores) {
        let mut choice = player.choose(&mut searcher, &game, &on_clock(), |_| {});
        let line = &mut choice.report.lines[0];
        (line.moves, line.score) = (vec![pair[0]], Score::from_centipawns(score));
        player.record(&game, &choice);
        pair.iter().try_for_each(|&mv| game.play(mv)).unwrap();
    }
    player
}

fn finish(mut player: Player, ending: Option<Ending>) -> Option<Correction> {
    player.finish(&mut Searcher::new(1).unwrap(), ending).pop()
}

fn move_stepped(moves: &str, scores: &[i32], ending: Option<Ending>) -> Option<u32> {
    let shelf = Shelf::new();
    finish(after_playing(&shelf, moves, scores), ending).map(|correction| correction.position.fullmove_number())
}

#[test]
fn a_loss_steps_the_last_move_before_the_score_fell_for_good() {
    assert_eq!(move_stepped(OPENING, &[20, -200, -210, -300, -900], LOST), Some(1));
    assert_eq!(move_stepped(OPENING, &[20, -200, 10, -150, -900], LOST), Some(3));
}

#[test]
fn other_endings_teach_nothing() {
    for ending in
        [Ending::Resignation(Color::Black), Ending::Agreement, Ending::Abandoned, Ending::Forfeit(Color::White)]
    {
        assert_eq!(move_stepped(OPENING, &[20, 20, 10, -150, -900], Some(ending)), None);
    }
}

#[test]
fn an_untold_loss_takes_two_bad_scores() {
    assert_eq!(move_stepped(OPENING, &[20, 20, 10, -500, -900], None), Some(3));
    assert_eq!(move_stepped(OPENING, &[20, 20, 10, 10, -900], None), None);
    assert_eq!(move_stepped(OPENING, &[20, 20, -500, -500, 0], None), None);
}

#[test]
fn with_no_candidate_left_it_goes_back_a_move() {
    // Only the recapture keeps the material level.
    assert_eq!(move_stepped("e2e4 e7e5 g1f3 b8c6 b1c3 g8f6 d2d3 f8b4 a2a3 b4c3 b2c3", &[20; 6], LOST), Some(5));
}

#[test]
fn it_steps_no_byte_beyond_a_position_that_the_book_lacks() {
    assert_eq!(move_stepped(OPENING, &[20, 20, 900, 20, 20], LOST), Some(2));
}

#[test]
fn each_loss_moves_on_down_the_list() {
    let shelf = Shelf::new();
    shelf.store("e2e4");
    let mut last_rank = 0;
    for _ in 0..3 {
        let played = shelf.move_in(&game("")).unwrap();
        let correction = finish(after_playing(&shelf, &format!("{played:?}"), &[0]), LOST).unwrap();
        let entry = shelf.book.entry(&game("")).unwrap().unwrap();
        let Merit::Rank(rank) = entry.merit else { panic!("{entry:?}") };
        assert!((correction.played, correction.next) == (played, entry.mv) && rank.index() > last_rank);
        last_rank = rank.index();
    }
}

#[test]
fn two_engines_that_lose_the_same_game_step_once() {
    let shelf = Shelf::new();
    let [one, other] = [(); 2].map(|()| after_playing(&shelf, OPENING, &[20, 20, 10, -150, -900]));
    assert!(finish(one, LOST).is_some());
    let stepped = shelf.bytes();
    assert!(finish(other, LOST).is_none() && shelf.bytes() == stepped);
}

#[test]
fn a_draw_is_varied_at_its_best_moment_only_when_it_comes_again() {
    let shelf = Shelf::new();
    let draw = || finish(after_playing(&shelf, REPETITION, &[20, 30, 0, 0]), DRAWN);
    assert!(draw().is_none());
    assert_eq!(draw().unwrap().position.fullmove_number(), 2);
}

#[test]
fn a_draw_comes_again_even_if_the_book_differs_where_it_is_not_asked() {
    let shelf = Shelf::new();
    shelf.store("g1f3 g8f6 b1c3 b8c6 e2e4");
    let draw = || finish(after_playing(&shelf, REPETITION, &[20, 900, 0, 0]), DRAWN);
    assert_eq!(draw().map(|correction| correction.position.fullmove_number()), None);
    assert_eq!(draw().map(|correction| correction.position.fullmove_number()), Some(1));
}

#[test]
fn moves_that_were_taken_back_are_not_blamed() {
    let shelf = Shelf::new();
    let mut player = after_playing(&shelf, OPENING, &[20; 5]);
    player.rewind_to(&game("g1f3 g8f6"));
    assert_eq!(finish(player, LOST).unwrap().position.fullmove_number(), 1);
}
