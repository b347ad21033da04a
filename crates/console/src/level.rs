//! How long the engine thinks: to a depth, for a time, or on a game clock.

use std::fmt;
use std::time::{Duration, Instant};

use lossage_core::{Clock, Color, Depth, Limits};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub(crate) enum Level {
    Depth(Depth),
    Time(Duration),
    Clock(Clocks),
}

/// A chess clock. It starts with the first move.
pub(crate) struct Clocks {
    base: Duration,
    increment: Duration,
    remaining: [Duration; 2],
    running_since: Option<Instant>,
}

impl Clocks {
    pub(crate) fn new(base: Duration, increment: Duration) -> Self {
        Self { base, increment, remaining: [base; 2], running_since: None }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::Time(DEFAULT_TIME)
    }
}

impl Level {
    pub(crate) fn limits_for_move(&self, side: Color) -> Limits {
        let mut limits = Limits::default();
        match self {
            Self::Depth(depth) => limits.depth = Some(*depth),
            Self::Time(time) => limits.move_time = Some(*time),
            Self::Clock(Clocks { remaining, increment, .. }) => {
                limits.clock =
                    Some(Clock { remaining: remaining[side.index()], increment: *increment, moves_to_go: None });
            }
        }
        limits
    }

    /// Advice is no move of the game, so it does not go by the clock.
    pub(crate) fn limits_for_advice(&self) -> Limits {
        if self.clocks().is_some() { Limits::to_time(DEFAULT_TIME) } else { self.limits_for_move(Color::White) }
    }

    pub(crate) fn clocks(&self) -> Option<&Clocks> {
        if let Self::Clock(clocks) = self { Some(clocks) } else { None }
    }

    pub(crate) fn reset_clocks(&mut self) {
        if let Self::Clock(clocks) = self {
            *clocks = Clocks::new(clocks.base, clocks.increment);
        }
    }

    /// Stops the clock until the next move. A side whose flag has fallen gets its time again.
    pub(crate) fn stop_clock(&mut self) {
        if let Self::Clock(clocks) = self {
            clocks.running_since = None;
            clocks.remaining = clocks.remaining.map(|left| if left.is_zero() { clocks.base } else { left });
        }
    }

    /// Charges the side to move from now on.
    pub(crate) fn restart_turn(&mut self) {
        if let Self::Clock(clocks) = self {
            clocks.running_since = Some(Instant::now());
        }
    }

    /// Ends a side's turn, and says whether it had time left.
    pub(crate) fn press_clock(&mut self, side: Color) -> bool {
        let Self::Clock(clocks) = self else { return true };
        let spent = clocks.running_since.replace(Instant::now()).map_or(Duration::ZERO, |since| since.elapsed());
        let left = clocks.remaining[side.index()].checked_sub(spent);
        clocks.remaining[side.index()] = left.map_or(Duration::ZERO, |left| left + clocks.increment);
        left.is_some()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Depth(depth) => write!(formatter, "Lossage searches to depth {}.", depth.plies()),
            Self::Time(time) => write!(formatter, "Lossage thinks for {} s a move.", time.as_secs_f64()),
            Self::Clock(clocks) => write!(formatter, "{clocks}, and {} s more a move.", clocks.increment.as_secs_f64()),
        }
    }
}

impl fmt::Display for Clocks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = self.remaining.map(|left| format!("{}:{:02}", left.as_secs() / 60, left.as_secs() % 60));
        write!(formatter, "White {white}  Black {black}")
    }
}
