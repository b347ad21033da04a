//! A blunder is a grave charge, so its better line is put on trial.
//!
//! The played move is judged with hindsight, and the alternative without. Where both lose to something deep, only the
//! played one is seen to. Playing the alternative out gives it some hindsight too.

use lossage_core::{Game, Request, Score, Searcher};

use super::{Finding, Minimax};
use crate::judgement::{Judgement, points_lost};

/// Even, so that the last search is by the side that had the choice.
const PLIES: usize = 8;
/// The cost of each of them, as a multiple of the average effort.
pub(super) const SHARE: f64 = 1.0;
/// The trials may add about this much to the searches of a game. It allows two, however short the game.
const POSITIONS_PER_TRIAL: usize = 25;
/// A gap of so many centipawns needs no trial.
const BEYOND_DOUBT: i32 = 600;
/// The points by which a trial may fall short of a blunder, since it is noisy itself.
const TOLERANCE: f64 = 5.0;

/// The positions in which a doubtful blunder was played, the most doubtful first.
pub(super) fn suspects(minimax: &Minimax) -> Vec<usize> {
    let gap = |index: usize| {
        let (better, played) = (minimax.alternative(index)?.score, minimax.played_score(index)?);
        let gap = better.centipawns() - played.centipawns();
        (minimax.judgement(index)? == Judgement::Blunder && gap < BEYOND_DOUBT).then_some((gap, index))
    };
    let mut suspects: Vec<_> = (0..minimax.game().ply()).filter_map(gap).collect();
    suspects.sort_unstable();
    let most = (minimax.game().ply() / POSITIONS_PER_TRIAL).max(2);
    suspects.into_iter().take(most).map(|(_, index)| index).collect()
}

/// Plays on from a position in which the alternative has just been played. The score is for the side that played it.
pub(super) fn play_out(searcher: &mut Searcher, mut game: Game, request: &Request) -> Finding {
    let (theirs, mut finding) = (game.position().side_to_move(), Finding { score: Score::DRAW, moves: Vec::new() });
    for _ in 0..PLIES {
        if game.outcome().is_some_and(|outcome| outcome.winner().is_none()) {
            finding.score = Score::DRAW;
            break;
        }
        let report = searcher.search(&game, request, |_| {});
        finding.score = if game.position().side_to_move() == theirs { -report.score() } else { report.score() };
        let Some(mv) = report.best_move().filter(|&mv| game.play(mv).is_ok()) else { break };
        finding.moves.push(mv);
    }
    finding
}

/// Whether the played move still loses enough, now that the alternative has come to `score`.
pub(super) fn upholds(minimax: &Minimax, index: usize, score: Score) -> bool {
    let lost = minimax.played_score(index).map(|played| points_lost(score, played, minimax.game().position_at(index)));
    lost.is_some_and(|lost| lost >= Judgement::Blunder.least_loss() - TOLERANCE)
}

#[cfg(test)]
mod tests {
    use lossage_core::Limits;

    use super::*;

    #[test]
    fn a_line_is_scored_for_the_side_that_chose_it() {
        let mut searcher = Searcher::new(1).unwrap();
        let mut score = |fen: &str| {
            play_out(&mut searcher, Game::new(fen.parse().unwrap()), &Limits::to_nodes(2_000).into()).score.centipawns()
        };
        assert!(score("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - -") > 300);
        assert!(score("r3k3/8/8/8/8/8/5PPP/6K1 b - -") < -10_000);
        assert_eq!(score("7k/8/8/8/8/8/6q1/6K1 w - -"), 0);
    }
}
