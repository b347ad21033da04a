//! Time controls, and a chess clock that keeps one.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

/// `[MOVES/]SECONDS[+INCREMENT]`, as in the `TimeControl` tag of PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// The moves after which the base time is given again.
    pub(crate) moves: Option<NonZeroU32>,
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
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
            let base = seconds(base).ok().filter(|base| !base.is_zero())?;
            Some(Self { moves, base, increment: seconds(increment).ok()? })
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
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    let seconds = seconds.ok_or("expected 0 to 1000000 seconds")?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// One player's side of the clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    control: TimeControl,
    remaining: Duration,
    moves_made: u32,
}

impl Clock {
    pub(crate) fn new(control: TimeControl) -> Self {
        Self { control, remaining: control.base, moves_made: 0 }
    }

    pub(crate) fn remaining(&self) -> Duration {
        self.remaining
    }

    pub(crate) fn increment(&self) -> Duration {
        self.control.increment
    }

    pub(crate) fn moves_to_go(&self) -> Option<u32> {
        self.control.moves.map(|moves| moves.get() - self.moves_made % moves)
    }

    /// Ends a move that took `elapsed`.
    pub(crate) fn press(&mut self, elapsed: Duration) {
        self.remaining = self.remaining.saturating_sub(elapsed) + self.control.increment;
        if self.moves_to_go() == Some(1) {
            self.remaining += self.control.base;
        }
        self.moves_made += 1;
    }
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
        let mut readings = Vec::new();
        for _ in 0..4 {
            readings.push((clock.remaining().as_secs(), clock.moves_to_go().unwrap()));
            clock.press(Duration::from_secs(3));
        }
        assert_eq!(readings, [(10, 2), (8, 1), (16, 2), (14, 1)]);
    }
}
