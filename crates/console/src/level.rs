//! How long the engine thinks: to a depth, for a time, or on a game clock.

use std::fmt;
use std::time::{Duration, Instant};

use lossage_core::{Color, Depth, Limits};
use lossage_play::{Clock, TimeControl};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub(crate) enum Level {
    Depth(Depth),
    Time(Duration),
    Clock(Clocks),
}

/// A chess clock. It starts with the first move.
pub(crate) struct Clocks {
    sides: [Clock; 2],
    running_since: Option<Instant>,
}

impl Clocks {
    pub(crate) fn new(control: TimeControl) -> Self {
        Self { sides: [Clock::new(control); 2], running_since: None }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::Time(DEFAULT_TIME)
    }
}

impl Level {
    pub(crate) fn limits_for_move(&self, side: Color) -> Limits {
        match self {
            Self::Depth(depth) => Limits::to_depth(*depth),
            Self::Time(time) => Limits::to_time(*time),
            Self::Clock(clocks) => clocks.sides[side.index()].limits(),
        }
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
            *clocks = Clocks::new(clocks.sides[0].control);
        }
    }

    /// Stops the clock until the next move. A side whose flag has fallen gets its time again.
    pub(crate) fn stop_clock(&mut self) {
        if let Self::Clock(clocks) = self {
            clocks.running_since = None;
            clocks.sides =
                clocks.sides.map(|clock| if clock.remaining.is_zero() { Clock::new(clock.control) } else { clock });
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
        let clock = &mut clocks.sides[side.index()];
        let is_in_time = spent <= clock.remaining;
        if is_in_time {
            clock.press(spent, 0);
        } else {
            clock.remaining = Duration::ZERO;
        }
        is_in_time
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Depth(depth) => write!(formatter, "Lossage searches to depth {}.", depth.plies()),
            Self::Time(time) => write!(formatter, "Lossage thinks for {} s a move.", time.as_secs_f64()),
            Self::Clock(clocks) => {
                write!(formatter, "{clocks}, and {} s more a move.", clocks.sides[0].control.increment.as_secs_f64())
            }
        }
    }
}

impl fmt::Display for Clocks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] =
            self.sides.map(|clock| clock.remaining.as_secs()).map(|left| format!("{}:{:02}", left / 60, left % 60));
        write!(formatter, "White {white}  Black {black}")
    }
}
