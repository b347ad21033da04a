//! Where the effort goes: first a little everywhere, then more wherever a verdict is in doubt.

use lossage_core::Score;
use lossage_tactics::{Mark, chances};

use super::Minimax;

/// The cost of the first, the second and the last look at a position, as multiples of the average effort. They are
/// binary fractions, so their sum does not depend on the order in which searches finish.
const SHARES: [f64; 3] = [0.3125, 1.25, 4.0];
/// A deep look may move the blame to an earlier move, so this part of the budget is kept for second looks.
const RESERVE: f64 = 0.15;
/// A round has at least so many searches. It must not depend on the number of threads, or the review would.
const SMALLEST_ROUND: usize = 6;
const POSITIONS_PER_SEARCH_IN_A_ROUND: usize = 10;
/// How far a score may be off, in centipawns.
const UNCERTAINTY: i32 = 30;
/// Less doubt than this, for each unit of effort, is left alone.
const NEGLIGIBLE_DOUBT: f64 = 3.0;

/// One search.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) index: usize,
    pub(super) share: f64,
}

pub(super) struct Schedule {
    /// For each position, the shares of the looks that it has yet to get.
    ahead: Vec<&'static [f64]>,
    spent: f64,
}

impl Schedule {
    pub(super) fn new(plies: usize, open_positions: &[usize]) -> Self {
        let mut ahead = vec![&SHARES[..0]; plies + 1];
        for &index in open_positions {
            ahead[index] = &SHARES;
        }
        Self { ahead, spent: 0.0 }
    }

    pub(super) fn first_round(&self) -> Vec<Look> {
        self.next_looks().collect()
    }

    /// Counts a look as taken, and gives the part of the budget that is gone.
    pub(super) fn spend(&mut self, look: Look) -> f64 {
        self.ahead[look.index].split_off_first();
        self.spent += look.share;
        self.spent / self.budget()
    }

    /// The looks that settle the most doubt for their cost. There are none once the budget is spent.
    pub(super) fn next_round(&self, minimax: &Minimax) -> Vec<Look> {
        let doubts = doubts(minimax);
        let urgency = |look: &Look| doubts[look.index] / look.share;
        let mut looks: Vec<_> = self.next_looks().filter(|look| urgency(look) >= NEGLIGIBLE_DOUBT).collect();
        looks.sort_by(|one, other| urgency(other).total_cmp(&urgency(one)));

        let mut left = self.budget() - self.spent;
        let is_affordable = |look: &Look| {
            let reserve = if self.ahead[look.index].len() == 1 { RESERVE * self.budget() } else { 0.0 };
            let is_affordable = left - look.share >= reserve;
            left -= if is_affordable { look.share } else { 0.0 };
            is_affordable
        };
        let size = SMALLEST_ROUND.max(self.ahead.len() / POSITIONS_PER_SEARCH_IN_A_ROUND);
        let mut round: Vec<_> = looks.into_iter().filter(is_affordable).take(size).collect();
        // With the longest first, the threads finish together.
        round.sort_by(|one, other| other.share.total_cmp(&one.share));
        round
    }

    fn next_looks(&self) -> impl Iterator<Item = Look> {
        self.ahead.iter().enumerate().filter_map(|(index, shares)| Some(Look { index, share: *shares.first()? }))
    }

    fn budget(&self) -> f64 {
        self.ahead.len() as f64
    }
}

/// For each position, how much a verdict hangs on its search.
fn doubts(minimax: &Minimax) -> Vec<f64> {
    let mut doubts = vec![0.0; minimax.game().ply() + 1];
    for index in 0..minimax.game().ply() {
        let doubt = doubt(minimax, index).unwrap_or(0.0);
        for witness in [index, minimax.branch(index + 1)] {
            doubts[witness] = doubt.max(doubts[witness]);
        }
    }
    doubts
}

/// It grows with the change in the move's loss if the scores are a little off, and with the loss itself.
fn doubt(minimax: &Minimax, index: usize) -> Option<f64> {
    let (alternative, played) = (minimax.alternative(index)?.score, minimax.played_score(index)?);
    let blunder = Mark::Blunder.least_loss();
    let loss = |error: i32| {
        let of = |score| chances(score, minimax.game().position_at(index));
        (of(shifted(alternative, error)) - of(shifted(played, -error))).clamp(0.0, 1.5 * blunder)
    };
    let (spread, gravity) = (loss(UNCERTAINTY) - loss(-UNCERTAINTY), loss(0).min(blunder));
    Some(spread * (1.0 + 3.0 * gravity / blunder) + gravity)
}

fn shifted(score: Score, centipawns: i32) -> Score {
    Score::from_centipawns(score.centipawns() + centipawns)
}
