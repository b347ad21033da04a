//! The time and the memory that an engine uses.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;
use std::time::Duration;

/// Stacks and buffers reach their full size only when a rare position calls for it.
const TOLERATED_GROWTH_MEBIBYTES: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeUse {
    pub(super) moves: u32,
    pub(super) ponder_hits: u32,
    pub(super) used: Duration,
    /// What the clock showed when the game ended.
    pub(super) unused: Duration,
    /// The least that was left after a move, before any increment.
    pub(super) lowest_clock: Option<Duration>,
}

impl AddAssign for TimeUse {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.ponder_hits += other.ponder_hits;
        self.used += other.used;
        self.unused += other.unused;
        self.lowest_clock = self.lowest_clock.into_iter().chain(other.lowest_clock).min();
    }
}

impl fmt::Display for TimeUse {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.1?} a move in {} moves", self.used / self.moves.max(1), self.moves)?;
        if let Some(lowest) = self.lowest_clock {
            let share = 100.0 * self.used.div_duration_f64(self.used + self.unused);
            write!(formatter, ", {share:.0}% of its time, lowest clock {} ms", lowest.as_millis())?;
        }
        if self.ponder_hits > 0 {
            write!(formatter, ", {} ponder hits", self.ponder_hits)?;
        }
        Ok(())
    }
}

/// The resident memory of a process at the end of a game.
#[derive(Clone, Copy)]
pub(super) struct MemorySample {
    pub(super) process_id: u32,
    pub(super) mebibytes: f64,
}

/// The samples of each of an engine's processes, in order.
#[derive(Default)]
pub(super) struct MemoryUse(BTreeMap<u32, Vec<f64>>);

impl MemoryUse {
    pub(super) fn add(&mut self, sample: MemorySample) {
        self.0.entry(sample.process_id).or_default().push(sample.mebibytes);
    }

    /// That of the process that grew most. The first quarter of its games is its warm-up.
    pub(super) fn growth(&self) -> Option<Growth> {
        let growths = self.0.values().map(|samples| {
            let [early, late] = [samples.len().div_ceil(4), samples.len()].map(|games| (games, samples[games - 1]));
            Growth { early, late }
        });
        growths.max_by(|one, other| one.mebibytes().total_cmp(&other.mebibytes()))
    }
}

/// The games played and the MiB in use, at two times.
pub(super) struct Growth {
    early: (usize, f64),
    late: (usize, f64),
}

impl Growth {
    fn mebibytes(&self) -> f64 {
        self.late.1 - self.early.1
    }

    pub(super) fn is_tolerable(&self) -> bool {
        self.mebibytes() <= TOLERATED_GROWTH_MEBIBYTES
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { early: (early_games, early), late: (late_games, late) } = self;
        write!(formatter, "{early:.2} MiB after game {early_games} of a process, {late:.2} MiB after game {late_games}")
    }
}
