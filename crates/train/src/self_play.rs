//! Playing games, and ending them early.

use lossage_core::{Color, Game, Position, Score};

use crate::opening::Style;
use crate::player::Player;
use crate::record::{GameId, Record};

/// One game in so many is played to its end, so that endings are learnt too.
const PLAYED_OUT: u64 = 8;
const WON: i32 = 1_100;
const WON_PLIES: usize = 4;
const DEAD: i32 = 12;
const DEAD_PLIES: usize = 12;
const EARLIEST_DRAW: usize = 50;
const LONGEST_GAME: usize = 500;

/// One opening twice: `first` has White, and then Black. Both games end by the same rule, so equal players tie.
pub(crate) fn play_pair(pair: GameId, first: &mut Player, second: &mut Player) -> [Record; 2] {
    let start = second.opening(pair, Style::Plausible);
    Color::ALL.map(|color| {
        first.forget();
        second.forget();
        let mut players = [&mut *first, &mut *second];
        players.rotate_left(color.index());
        Record { id: pair.game_as(color), ..play(pair, start, &mut players) }
    })
}

/// Plays a game from `start`. The first player is White; if it is the only one, it plays both sides.
pub(crate) fn play(id: GameId, start: Position, players: &mut [&mut Player]) -> Record {
    let mut game = Game::new(start);
    let mut moves = Vec::new();
    let winner = loop {
        let side = game.position().side_to_move();
        if let Some(outcome) = game.outcome() {
            break outcome.winner();
        }
        if let Some(verdict) = adjudicate(&moves, !side).filter(|_| !id.number.is_multiple_of(PLAYED_OUT)) {
            break verdict.winner;
        }
        let report = players[side.index() % players.len()].search(&game);
        match report.best_move() {
            Some(mv) if moves.len() < LONGEST_GAME && game.play(mv).is_ok() => moves.push((mv, report.score())),
            _ => break None,
        }
    };
    Record { id, start, moves, winner }
}

struct Verdict {
    winner: Option<Color>,
}

/// Ends a game whose last scores agree that it is won, or dead.
fn adjudicate<M>(moves: &[(M, Score)], last_mover: Color) -> Option<Verdict> {
    let for_last_mover =
        || moves.iter().rev().zip([1, -1].into_iter().cycle()).map(|(ply, sign)| sign * ply.1.centipawns());
    let holds = |plies: usize, test: fn(i32) -> bool| {
        for_last_mover().take(plies).filter(|&score| test(score)).count() == plies
    };
    if holds(WON_PLIES, |score| score >= WON) {
        Some(Verdict { winner: Some(last_mover) })
    } else if holds(WON_PLIES, |score| score <= -WON) {
        Some(Verdict { winner: Some(!last_mover) })
    } else {
        (moves.len() >= EARLIEST_DRAW && holds(DEAD_PLIES, |score| score.abs() <= DEAD))
            .then_some(Verdict { winner: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[allow(clippy::option_option)]
    fn verdict(scores: &[i32]) -> Option<Option<Color>> {
        let moves: Vec<_> = scores.iter().map(|&score| ((), Score::from_centipawns(score))).collect();
        adjudicate(&moves, Color::Black).map(|verdict| verdict.winner)
    }

    #[test]
    fn both_sides_must_agree_on_a_verdict() {
        assert_eq!(verdict(&[WON, -WON, WON, -WON]), Some(Some(Color::White)));
        assert_eq!(verdict(&[-WON, WON, -WON, WON]), Some(Some(Color::Black)));
        assert_eq!(verdict(&[WON, WON, WON, WON]), None);
        assert_eq!(verdict(&[0; DEAD_PLIES]), None);
        assert_eq!(verdict(&[0; EARLIEST_DRAW]), Some(None));
    }
}
