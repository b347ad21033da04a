//! Self-play in which a move that turns out badly is taken back.
//!
//! The searches that follow a move check it at no cost, since each gives a position to learn from anyway. Only the moves
//! that fail the check get a second search, so a game is played far better for little more time.

use lossage_core::{Move, Position, Score};
use lossage_play::{Ending, Referee};

use crate::record::{GameId, Record};
use crate::self_play::{Player, adjudication};
use crate::trainer::expected_score;

/// A move is checked by the searches of so many later plies.
const WATCHED_PLIES: usize = 3;
/// One takeback can lead to another, but none goes further back than this from the longest that the game has been.
const OPEN_PLIES: usize = 7;
/// A move is in doubt once its expected score has fallen by this much, and by a little more for each later ply.
const DOUBT: f32 = 0.02;
const DOUBT_PER_PLY: f32 = 0.01;
/// Another move must look better by this much.
const LEAST_GAIN: f32 = 0.01;
const MOST_RIVALS: usize = 2;
const MOST_TAKEBACKS: usize = 3;

/// A move, and its worth to the side that makes it.
type Scored = (Move, Score);

/// What is known of the moves at one ply.
struct Choice {
    played: Scored,
    /// The worth of that move when it was last weighed against its rivals.
    trusted: Score,
    rivals: Vec<Scored>,
    /// No move that is yet to be tried looks better than this.
    ceiling: Score,
    takebacks: usize,
}

fn is_better(score: Score, other: Score, margin: f32) -> bool {
    expected_score(score) > expected_score(other) + margin
}

impl Choice {
    fn new(played: Scored) -> Self {
        Self { played, trusted: played.1, rivals: Vec::new(), ceiling: played.1, takebacks: 0 }
    }

    /// Learns that the move is worth `outcome`, `plies` later. Says whether another has taken its place. `best_except`
    /// searches all moves but some.
    fn reconsider(
        &mut self,
        outcome: Score,
        plies: usize,
        best_except: impl FnOnce(&[Move]) -> Option<Scored>,
    ) -> bool {
        if self.takebacks == MOST_TAKEBACKS || !is_better(self.trusted, outcome, DOUBT + DOUBT_PER_PLY * plies as f32) {
            return false;
        }
        self.trusted = outcome;
        if self.rivals.len() < MOST_RIVALS && is_better(self.ceiling, outcome, LEAST_GAIN) {
            let tried: Vec<Move> = self.rivals.iter().chain([&self.played]).map(|&(mv, _)| mv).collect();
            let rival = best_except(&tried);
            self.ceiling = rival.map_or(outcome, |(_, score)| score);
            self.rivals.extend(rival);
        }
        let best = self.rivals.iter_mut().max_by_key(|(_, score)| *score);
        let Some(best) = best.filter(|(_, score)| is_better(*score, outcome, LEAST_GAIN)) else { return false };
        self.played = std::mem::replace(best, (self.played.0, outcome));
        (self.trusted, self.takebacks) = (self.played.1, self.takebacks + 1);
        true
    }
}

/// Plays a game from `start`. The record has only the moves that stood.
pub(crate) fn play(id: GameId, start: Position, player: &mut Player) -> Record {
    let (mut referee, mut choices, mut longest) = (Referee::new(start), Vec::<Choice>::new(), 0);
    referee.adjudication = adjudication(id);
    let ending = loop {
        if let Some(ending) = referee.ending() {
            break ending;
        }
        let Some(next @ (_, score)) = player.best_except(&referee.game, &[]) else { break Ending::Abandoned };
        let now = choices.len();
        longest = now.max(longest);
        let mut watched = now.saturating_sub(WATCHED_PLIES).max(longest.saturating_sub(OPEN_PLIES))..now;
        let changed = watched.rfind(|&ply| {
            let outcome = if (now - ply).is_multiple_of(2) { score } else { -score };
            choices[ply].reconsider(outcome, now - ply, |tried| {
                let mut earlier = referee.game.clone();
                earlier.truncate(ply);
                player.best_except(&earlier, tried)
            })
        });
        let ply = changed.unwrap_or(now);
        choices.push(Choice::new(next));
        choices.truncate(ply + 1);
        referee.truncate(ply);
        let (mv, score) = choices[ply].played;
        if referee.record(mv, Some(score)).is_err() {
            choices.pop();
            break Ending::Abandoned;
        }
    };
    Record { id, start, moves: choices.iter().map(|choice| choice.played).collect(), winner: ending.winner() }
}

#[cfg(test)]
mod tests {
    use lossage_core::Network;

    use super::*;
    use crate::self_play::Budget;
    use crate::{openings, strides};

    #[test]
    fn a_move_gives_way_to_a_better_rival_and_returns_if_that_does_worse() {
        let moves = Position::default().legal_moves();
        let scored = |number: usize, centipawns| (moves[number], Score::from_centipawns(centipawns));
        let mut choice = Choice::new(scored(0, 100));
        let mut learn = |outcome, tried: &[Move], rival: Option<Scored>| {
            let changed = choice.reconsider(Score::from_centipawns(outcome), 1, |found| {
                assert_eq!(found, tried);
                rival
            });
            changed.then_some(choice.played)
        };
        assert_eq!(learn(80, &[], None), None);
        assert_eq!(learn(20, &moves[..1], Some(scored(1, 0))), None);
        assert_eq!(learn(-100, &[moves[1], moves[0]], Some(scored(2, -400))), Some(scored(1, 0)));
        assert_eq!(learn(-300, &[], None), Some(scored(0, -100)));
    }

    #[test]
    fn the_games_are_legal_and_hold_far_fewer_blunders() {
        let mut player = Player::new(&Network::default(), Budget::PerMove(20)).unwrap();
        let mut share_of_blunders = |play: fn(GameId, Position, &mut Player) -> Record| {
            let (mut blunders, mut plies) = (0, 0);
            for id in (1..8).map(|number| GameId { seed: 3, number }) {
                let record = play(id, openings::plausible(id, &mut player), &mut player);
                assert_eq!(Record::from_bytes(&record.to_bytes()).unwrap().moves.len(), record.moves.len());
                blunders += record.moves.windows(2).filter(|pair| is_better(pair[0].1, -pair[1].1, 0.06)).count();
                plies += record.moves.len();
            }
            blunders as f32 / plies as f32
        };
        let plain =
            share_of_blunders(|id, start, player| strides::play(id, start, player, std::num::NonZeroUsize::MIN));
        assert!(share_of_blunders(play) < plain / 2.0);
    }
}
