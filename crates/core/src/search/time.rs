//! Time management. A soft limit decides whether another depth is begun; a hard limit ends the search at once.

use std::time::{Duration, Instant};

use super::parameters::time as tuning;
use super::{Clock, Limits, Signals};
use crate::Position;
use crate::search::report::Pv;

/// What the depths so far say about how hard the move is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Difficulty {
    /// Those of this thread.
    pub(crate) nodes: u64,
    /// The depths in a row that kept the best move.
    pub(crate) stable_depths: u32,
    /// How often the best move has changed; each depth halves the count.
    pub(crate) best_move_changes: f64,
    /// The part of all nodes that the best move took: near 1 when every other move is easily refuted.
    pub(crate) best_move_share: f64,
    /// How far the score has fallen, in the units of the search.
    pub(crate) score_drop: i32,
    /// The same since the last search.
    pub(crate) drop_since_last_move: i32,
}

impl Difficulty {
    fn time_factor(self) -> f64 {
        let instability = tuning::STABLE
            + tuning::UNSTABLE_EXTRA / f64::from(1 + self.stable_depths)
            + tuning::PER_CHANGE * self.best_move_changes.min(tuning::MOST_CHANGES);
        let rivalry = tuning::SHARE_BASE - tuning::SHARE_SLOPE * self.best_move_share;
        let worry = tuning::PER_UNIT_LOST * f64::from(self.score_drop)
            + tuning::PER_UNIT_LOST_SINCE_LAST_MOVE * f64::from(self.drop_since_last_move);
        let size = (self.nodes as f64 / tuning::TUNED_NODES).powf(tuning::SIZE_EXPONENT);
        instability
            * rivalry
            * (1.0 + worry).clamp(tuning::CALM, tuning::PANIC)
            * size.clamp(1.0, tuning::MOST_FOR_SIZE)
    }
}

/// The soft and the hard limit for one move.
fn allot(clock: Clock, overhead: Duration, men: usize) -> (Duration, Duration) {
    let [remaining, increment, overhead] = [clock.remaining, clock.increment, overhead].map(|time| time.as_secs_f64());
    let left = (remaining - overhead).max(0.0);
    let usable = left - tuning::RESERVE_SECONDS.min(left / 2.0);
    let horizon = tuning::HORIZON_BASE + tuning::HORIZON_PER_MAN * men as f64;
    let moves = clock.moves_to_go.map_or(horizon, |moves| (f64::from(moves.get()) + 0.5).min(horizon));
    let income = (moves - 1.0) * (increment * tuning::INCREMENT_PART - overhead);
    let share = (usable + income).max(usable / 4.0) / moves;
    let hard = (share * tuning::HARD_SHARES).min(usable * tuning::LARGEST_PART);
    (Duration::from_secs_f64(share.min(hard)), Duration::from_secs_f64(hard))
}

/// Decides when a search has done what its limits ask.
pub(crate) struct Timer {
    limits: Limits,
    signals: Signals,
    started: Instant,
    soft: Option<Duration>,
    hard: Option<Duration>,
    /// The time that was spent on the opponent's clock.
    pondered: Duration,
    /// The soft limit passed while pondering, so the move is due as soon as the pondering ends.
    overdue: bool,
}

impl Timer {
    /// Looking at the clock costs about as much as a node.
    pub(crate) const NODES_BETWEEN_CHECKS: u64 = 1024;

    pub(crate) fn start(limits: Limits, signals: Signals, position: &Position, only_one_move: bool) -> Self {
        let allotted = limits.clock.map(|clock| allot(clock, limits.move_overhead, position.occupied().len()));
        let soft = allotted.map(|(soft, _)| if only_one_move { Duration::ZERO } else { soft });
        let hard = allotted.map(|(_, hard)| hard).into_iter().chain(limits.move_time).min();
        Self { limits, signals, started: Instant::now(), soft, hard, pondered: Duration::ZERO, overdue: false }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn spent(&self, nodes: u64) -> Duration {
        let counted = |rate: std::num::NonZeroU64| Duration::from_secs_f64(nodes as f64 / rate.get() as f64);
        self.limits.nodes_per_second.map_or_else(|| self.elapsed(), counted)
    }

    /// How many more nodes may be searched before the next check; none if the search must end now.
    pub(crate) fn allowance(&mut self, nodes: u64) -> Option<u64> {
        let mut allowance = self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        if self.signals.is_pondering() {
            self.pondered = self.spent(nodes);
        } else if let Some(hard) = self.hard {
            let left = hard.saturating_sub(self.spent(nodes).saturating_sub(self.pondered));
            if left.is_zero() || self.overdue {
                return None;
            }
            if let Some(rate) = self.limits.nodes_per_second {
                allowance = allowance.min((left.as_secs_f64() * rate.get() as f64).round() as u64);
            }
        }
        (allowance > 0 && !self.signals.is_stopped()).then_some(allowance.min(Self::NODES_BETWEEN_CHECKS))
    }

    /// Whether to stop now that a depth has ended with `best`.
    pub(crate) fn is_satisfied(&mut self, best: &Pv, nodes: u64, difficulty: Difficulty) -> bool {
        let mate = best.score.mate_moves().map(i32::unsigned_abs).filter(|_| best.score.is_win());
        if self.limits.depth.is_some_and(|limit| best.depth >= limit)
            || self.limits.soft_nodes.is_some_and(|limit| nodes >= limit)
            || self.limits.mate.zip(mate).is_some_and(|(limit, found)| found <= limit)
        {
            return true;
        }
        let Some(soft) = self.soft else { return false };
        let mate_is_settled =
            best.score.is_decisive() && best.depth.0 >= best.score.decisive_plies() + tuning::DEPTHS_PAST_MATE;
        self.overdue =
            mate_is_settled || self.spent(nodes).as_secs_f64() >= soft.as_secs_f64() * difficulty.time_factor();
        self.overdue && !self.signals.is_pondering()
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use super::*;

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let overhead = Duration::from_millis(10);
        for remaining in [0, 1, 15, 200, 8_000, 7_200_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 10, 5_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [0, 1, 2, 40, u32::MAX].map(NonZeroU32::new) {
                    let (soft, hard) = allot(Clock { remaining, increment, moves_to_go }, overhead, 20);
                    assert!(soft <= hard && hard <= remaining.saturating_sub(overhead) / 4 * 3);
                    assert!(remaining <= overhead || !soft.is_zero());
                }
            }
        }
    }

    #[test]
    fn the_last_move_before_a_time_control_keeps_a_reserve() {
        for increment in [0, 1].map(Duration::from_millis) {
            let clock = Clock { remaining: Duration::from_millis(250), increment, moves_to_go: NonZeroU32::new(1) };
            let (_, hard) = allot(clock, Duration::from_millis(10), 20);
            assert!(clock.remaining.saturating_sub(hard) > Duration::from_millis(150), "{hard:?}");
        }
    }

    #[test]
    fn a_move_in_trouble_may_take_a_large_part_of_the_clock() {
        let clock =
            Clock { remaining: Duration::from_secs(8), increment: Duration::from_millis(80), moves_to_go: None };
        let (soft, hard) = allot(clock, Duration::from_millis(10), 20);
        let trouble =
            Difficulty { best_move_changes: 3.0, best_move_share: 0.3, score_drop: 200, ..Difficulty::default() };
        let wanted = soft.mul_f64(trouble.time_factor());
        assert!(clock.remaining / 5 < wanted && 2 * wanted < hard + soft, "{wanted:?} of {hard:?}");
    }

    #[test]
    fn a_large_search_gets_more_of_its_share_up_to_a_limit() {
        let factor = |nodes| Difficulty { nodes, ..Difficulty::default() }.time_factor();
        let percents =
            [30_000, 350_000, 1 << 30, u64::MAX].map(|nodes| (100.0 * factor(nodes) / factor(0)).round() as u32);
        assert_eq!(percents, [100, 141, 170, 170]);
    }

    /// The clock after so many moves that each take `factor` times their share, while a man is taken on every other one.
    fn clock_after(moves: usize, increment: Duration, factor: f64) -> Duration {
        (0..moves).fold(100 * increment, |remaining, played| {
            let (clock, men) = (Clock { remaining, increment, moves_to_go: None }, 32 - (played / 2).min(26));
            let (soft, hard) = allot(clock, Duration::from_millis(10), men);
            remaining.saturating_sub(soft.mul_f64(factor).min(hard)) + increment
        })
    }

    #[test]
    fn a_game_of_usual_length_spends_its_clock_and_a_long_one_keeps_a_reserve() {
        for increment in [10, 80, 2_000].map(Duration::from_millis) {
            let reserve = Duration::from_secs_f64(tuning::RESERVE_SECONDS);
            assert!(clock_after(60, increment, 1.0) < 2 * reserve + 12 * increment, "{increment:?}");
            assert!(clock_after(300, increment, 1.25) > reserve + increment, "{increment:?}");
        }
    }
}
