//! Small searches that test whether a move is the cause of an error's loss, or only occurs in its line.

use lossage_core::{Game, Score};

use super::Case;
use crate::Analyst;
use crate::finding::{continued, other_moves, part};
use crate::geometry::{destination, reach};
use crate::verdict::{NEGLIGIBLE_LOSS, chances};

/// The parts of the loss from which a move is its chief cause, and the whole of it.
const CHIEF_SHARE: f64 = 0.4;
const WHOLE_SHARE: f64 = 0.8;

/// What the reply to an error, or the better move, has to do with the loss.
pub(super) struct Cause {
    /// The part of the loss that the next best move does not account for.
    share: f64,
    /// The line of that move, from the position before the error.
    pub(super) runner_up: Option<Game>,
}

impl Cause {
    const FORCED: Self = Self { share: 1.0, runner_up: None };

    pub(super) fn is_chief(&self) -> bool {
        self.share >= CHIEF_SHARE
    }

    pub(super) fn is_whole(&self) -> bool {
        self.share >= WHOLE_SHARE
    }
}

impl Case<'_> {
    /// The part of the loss that the mover is spared with this score.
    fn spared(&self, score: Score) -> f64 {
        (chances(score, self.before()) - chances(self.played_score, self.before())) / self.loss
    }
}

impl Analyst<'_> {
    /// The part that the opponent's reply has in the loss. It has none if it is as good after the better move.
    pub(super) fn cause_in_reply(&mut self, case: &Case) -> Option<Cause> {
        let (&[played, reply, ..], &[better, ..]) = (case.played.moves(), case.other.moves()) else { return None };
        let instead = continued(case.history.clone(), &[better]);
        let hits_the_mover = reach(&case.played.positions()[2], destination(reply)).contains(destination(played));
        let is_same_blow = instead.position().is_legal(reply) && reply.to() != played.to() && !hits_the_mover;
        let otherwise = is_same_blow.then(|| self.side_finding(&instead, vec![reply]));
        if otherwise.as_ref().is_some_and(|line| (case.spared(-line.score) - 1.0) * case.loss < NEGLIGIBLE_LOSS) {
            return None;
        }
        let after = continued(case.history.clone(), &[played]);
        let Some(others) = other_moves(&after, &[reply]) else { return Some(Cause::FORCED) };
        let next = self.side_finding(&after, others);
        let runner_up = Some(continued(part(&case.played, 0, 1), &next.moves));
        Some(Cause { share: case.spared(-next.score), runner_up })
    }

    /// The part that missing the better move has in it. A move that is played next turn anyway has not been missed.
    pub(super) fn cause_in_better_move(&mut self, case: &Case) -> Option<Cause> {
        let (&[played, ..], &[better, ..]) = (case.played.moves(), case.other.moves()) else { return None };
        if case.played.moves().get(2) == Some(&better) {
            return None;
        }
        let Some(others) = other_moves(case.history, &[played, better]) else { return Some(Cause::FORCED) };
        let next = self.side_finding(case.history, others);
        let runner_up = Some(continued(Game::new(*case.before()), &next.moves));
        Some(Cause { share: 1.0 - case.spared(next.score), runner_up })
    }
}
