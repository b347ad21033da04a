//! Time controls, and the clock that keeps one, in time or in nodes.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use lossage_core::Limits;

/// It reads and displays as `[MOVES/]SECONDS[+INCREMENT]`, like the `TimeControl` tag of PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The moves after which the base time is given again.
    pub moves: Option<NonZeroU32>,
    /// The time at the start.
    pub base: Duration,
    /// The time that each move adds.
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.parse().ok()?), rest),
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let base = parse_seconds(base).ok().filter(|base| !base.is_zero())?;
            Some(Self { moves, base, increment: parse_seconds(increment).ok()? })
        };
        read().ok_or("expected [MOVES/]SECONDS[+INCREMENT], such as 8+0.08, 40/10 or 60")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(formatter, "{moves}/")?;
        }
        write!(formatter, "{}", self.base.as_millis() as f64 / 1000.0)?;
        if !self.increment.is_zero() {
            write!(formatter, "+{}", self.increment.as_millis() as f64 / 1000.0)?;
        }
        Ok(())
    }
}

/// Reads a time in seconds, to the millisecond as UCI has it.
///
/// # Errors
/// It is no number from 0 to a million.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    let seconds = seconds.ok_or("expected 0 to 1000000 seconds")?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The control that it keeps.
    pub control: TimeControl,
    /// The time that is left.
    pub remaining: Duration,
    /// The player's moves under this control.
    pub moves_made: u32,
    /// Time is counted in nodes at this rate, so that a timed game repeats exactly.
    pub nodes_per_second: Option<NonZeroU64>,
}

impl Clock {
    /// A full clock that counts time.
    pub fn new(control: TimeControl) -> Self {
        Self { control, remaining: control.base, moves_made: 0, nodes_per_second: None }
    }

    /// A full clock that counts nodes. The rate matters too, since the search keeps a reserve in seconds.
    pub fn in_nodes(base: u64, increment: u64, nodes_per_second: NonZeroU64) -> Self {
        let [base, increment] = [base, increment].map(|nodes| time_of(nodes, nodes_per_second));
        Self { nodes_per_second: Some(nodes_per_second), ..Self::new(TimeControl { moves: None, base, increment }) }
    }

    /// The moves to make before the base time is given again, if it ever is.
    pub fn moves_to_go(&self) -> Option<NonZeroU32> {
        self.control.moves.and_then(|moves| NonZeroU32::new(moves.get() - self.moves_made % moves))
    }

    /// The limits of a search for the next move.
    pub fn limits(&self) -> Limits {
        let (remaining, increment, moves_to_go) = (self.remaining, self.control.increment, self.moves_to_go());
        let mut limits = Limits::default();
        limits.clock = Some(lossage_core::Clock { remaining, increment, moves_to_go });
        limits.nodes_per_second = self.nodes_per_second;
        limits
    }

    /// Ends a move, and charges for whichever of the two the clock counts. It never runs below zero.
    pub fn press(&mut self, elapsed: Duration, nodes: u64) {
        let spent = self.nodes_per_second.map_or(elapsed, |rate| time_of(nodes, rate));
        self.remaining = self.remaining.saturating_sub(spent).saturating_add(self.control.increment);
        if self.moves_to_go() == Some(NonZeroU32::MIN) {
            self.remaining = self.remaining.saturating_add(self.control.base);
        }
        self.moves_made += 1;
    }
}

fn time_of(nodes: u64, nodes_per_second: NonZeroU64) -> Duration {
    Duration::from_nanos_u128(u128::from(nodes) * 1_000_000_000 / u128::from(nodes_per_second.get()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_written_as_they_are_read() {
        for text in ["8+0.08", "40/10", "60", "40/0.5+0.001", "1.118+1.14"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
        for text in ["", "0", "0+1", "0/10", "-1", "1+-1", "nan", "1e30", "1+", "40/", "1:30", "1+1+1"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_the_increment_on_every_move_and_the_base_after_each_period() {
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        for reading in [(10, 2), (8, 1), (16, 2), (14, 1)] {
            assert_eq!((clock.remaining.as_secs(), clock.moves_to_go().unwrap().get()), reading);
            clock.press(Duration::from_secs(3), 1);
        }
    }

    #[test]
    fn a_clock_in_nodes_ignores_the_time() {
        let mut clock = Clock::in_nodes(1_000, 10, NonZeroU64::new(1_000).unwrap());
        clock.press(Duration::MAX, 300);
        assert_eq!(clock.remaining, Duration::from_millis(710));
    }
}
