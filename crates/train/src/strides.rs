//! Self-play that follows each search's line for some plies before it searches again.
//!
//! The next searches would mostly repeat that line and its score, so their labels would share their errors. Skipping
//! them buys more games for the same time.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::num::NonZeroUsize;

use lossage_core::{Line, Move, Position, Score};
use lossage_play::{Referee, Turn};

use crate::record::{GameId, Record};
use crate::self_play::{Player, adjudication};

/// The end of a line is left out, since too little was searched behind it.
const UNTRUSTED_PLIES: u32 = 2;

/// The first moves of a line, each with its worth to the side that makes it.
fn stride(line: &Line, plies: usize) -> impl Iterator<Item = (Move, Score)> {
    let trusted = line.depth.plies().saturating_sub(UNTRUSTED_PLIES) as usize;
    // A mate comes nearer with each ply, and one side may leave a drawn line, so neither score can be copied.
    let is_ending = line.score.mate_moves().is_some() || line.score == Score::DRAW;
    let plies = if is_ending { 1 } else { plies.min(trusted).max(1) };
    line.moves.iter().copied().zip([line.score, -line.score].into_iter().cycle()).take(plies)
}

/// Plays a game from `start`, with up to so many plies from each search.
pub(crate) fn play(id: GameId, start: Position, player: &mut Player, plies: NonZeroUsize) -> Record {
    let (mut referee, mut moves, mut ahead) = (Referee::new(start), Vec::new(), VecDeque::new());
    referee.adjudication = adjudication(id);
    let Ok(ending) = referee.play(|game, _| {
        if ahead.is_empty() {
            ahead.extend(player.choose(game, None).lines.iter().flat_map(|line| stride(line, plies.get())));
        }
        let next = ahead.pop_front();
        moves.extend(next);
        Ok::<_, Infallible>(next.map(|(mv, score)| Turn { score: Some(score), ..mv.into() }))
    });
    Record { id, start, moves, winner: ending.winner() }
}

#[cfg(test)]
mod tests {
    use lossage_core::{Depth, Game, Limits, Network, Searcher};

    use super::*;
    use crate::self_play::Budget;

    #[test]
    fn a_stride_ends_before_the_end_of_its_line_and_alternates_its_score() {
        let request = Limits::to_depth(Depth::new(6)).into();
        let mut line = Searcher::new(1).unwrap().search(&Game::default(), &request, |_| {}).lines.remove(0);
        let mut scores = |score, plies| {
            line.score = score;
            assert!(stride(&line, plies).zip(&line.moves).all(|((played, _), &mv)| played == mv));
            stride(&line, plies).map(|(_, score)| score).collect::<Vec<_>>()
        };
        let (lead, mate) = (Score::from_centipawns(40), Score::from_mate_moves(9));
        assert_eq!(scores(lead, 3), [lead, -lead, lead]);
        assert_eq!(scores(lead, 9), [lead, -lead, lead, -lead]);
        assert_eq!(scores(mate, 9), [mate]);
        assert_eq!(scores(Score::DRAW, 9), [Score::DRAW]);
    }

    #[test]
    fn a_stride_of_one_searches_every_ply_and_a_longer_one_copies_most_scores() {
        let player = || Player::new(&Network::default(), Budget::PerMove(700)).unwrap();
        let (id, start) = (GameId { seed: 1, number: 1 }, Position::default());
        let moves = |plies| play(id, start, &mut player(), NonZeroUsize::new(plies).unwrap()).moves;
        let (mut game, mut searcher) = (Game::default(), player());
        for (mv, score) in moves(1) {
            let report = searcher.choose(&game, None);
            assert_eq!((report.best_move(), report.score()), (Some(mv), score));
            game.play(mv).unwrap();
        }
        let copies = |plies| moves(plies)[..21].windows(2).filter(|pair| pair[0].1 == -pair[1].1).count();
        assert!(copies(1) < 10 && copies(5) > 10, "{} {}", copies(1), copies(5));
    }
}
