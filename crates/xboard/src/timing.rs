//! Time controls and the engine's clock, turned into the limits of a search.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use lossage_core::{Depth, Limits};
use lossage_play::{Clock, TimeControl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    /// `level`.
    Clock(TimeControl),
    /// `st`.
    PerMove(Duration),
}

impl Control {
    /// What xboard itself uses unless it is told otherwise.
    const USUAL: Self = Self::Clock(TimeControl {
        moves: NonZeroU32::new(40),
        base: Duration::from_mins(5),
        increment: Duration::ZERO,
    });
}

/// What one command says about the time to think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Control(Control),
    Depth(Depth),
    NodeRate(Option<NonZeroU64>),
    Remaining(Duration),
}

/// A time, unless the number is negative or absurd.
pub(crate) fn seconds(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok()
}

#[derive(Debug, Default)]
pub(crate) struct Timing {
    control: Option<Control>,
    /// The ply from which the moves of the control are counted.
    first_ply: usize,
    /// The engine's clock, once it has left its starting time.
    remaining: Option<Duration>,
    depth: Option<Depth>,
    node_rate: Option<NonZeroU64>,
}

impl Timing {
    pub(crate) fn new_game(&mut self) {
        *self = Self { control: self.control, ..Self::default() };
    }

    /// A position has been set up, and plies are counted from it.
    pub(crate) fn new_position(&mut self) {
        self.first_ply = 0;
    }

    pub(crate) fn set(&mut self, setting: Setting, ply: usize) {
        match setting {
            Setting::Control(control) => (self.control, self.first_ply, self.remaining) = (Some(control), ply, None),
            Setting::Depth(depth) => self.depth = Some(depth),
            Setting::NodeRate(rate) => self.node_rate = rate,
            Setting::Remaining(time) => self.remaining = Some(time),
        }
    }

    /// The control in force. A depth stands alone if no time was ever mentioned.
    fn control(&self) -> Option<Control> {
        self.control.or((self.depth.is_none() || self.remaining.is_some()).then_some(Control::USUAL))
    }

    /// The limits for the move at `ply`.
    pub(crate) fn limits(&self, ply: usize, overhead: Duration) -> Limits {
        let mut limits = self.clock(ply).as_ref().map(Clock::limits).unwrap_or_default();
        (limits.depth, limits.nodes_per_second) = (self.depth, self.node_rate);
        if let Some(Control::PerMove(time)) = self.control {
            // The flag falls at exactly this time, but a clock that counts nodes loses nothing on the way.
            let reserve = if self.node_rate.is_some() { Duration::ZERO } else { overhead.max(time / 50) };
            limits.move_time = Some(time.saturating_sub(reserve));
        }
        limits
    }

    /// The engine's clock for the move at `ply`. Moves can be taken back, so they are counted anew each time.
    fn clock(&self, ply: usize) -> Option<Clock> {
        let Control::Clock(control) = self.control()? else { return None };
        let (remaining, moves_made) = (self.remaining.unwrap_or(control.base), ply.saturating_sub(self.first_ply) / 2);
        Some(Clock { control, remaining, moves_made: moves_made as u32, nodes_per_second: self.node_rate })
    }

    /// Runs the clock for the engine's move at `ply`. Pondering needs that before the interface tells the time, and
    /// some interfaces never do.
    pub(crate) fn charge(&mut self, ply: usize, elapsed: Duration, nodes: u64) {
        let Some(mut clock) = self.clock(ply) else { return };
        clock.press(elapsed, nodes);
        self.remaining = Some(clock.remaining);
    }
}

/// Whether a search that was begun with `assumed` limits may go on, now that the `actual` ones are known.
pub(crate) fn still_holds(mut assumed: Limits, actual: Limits) -> bool {
    if let (Some(assumed), Some(actual)) = (&mut assumed.clock, actual.clock)
        && assumed.remaining.abs_diff(actual.remaining) <= actual.remaining / 8
    {
        assumed.remaining = actual.remaining;
    }
    assumed == actual
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_mins(1);

    fn level(moves: u32) -> Setting {
        Setting::Control(Control::Clock(TimeControl {
            moves: NonZeroU32::new(moves),
            base: MINUTE,
            increment: Duration::ZERO,
        }))
    }

    fn limits(timing: &Timing, ply: usize) -> Limits {
        timing.limits(ply, Duration::from_millis(10))
    }

    #[test]
    fn sessions_are_counted_from_the_level_command() {
        let mut timing = Timing::default();
        let to_go = |timing: &Timing, ply| limits(timing, ply).clock.unwrap().moves_to_go.unwrap().get();
        timing.set(level(40), 0);
        assert_eq!([0, 1, 2, 78, 79, 80].map(|ply| to_go(&timing, ply)), [40, 40, 39, 1, 1, 40]);
        timing.set(level(20), 81);
        assert_eq!([81, 83].map(|ply| to_go(&timing, ply)), [20, 19]);
    }

    #[test]
    fn the_clock_runs_without_being_told() {
        let mut timing = Timing::default();
        timing.set(level(2), 0);
        timing.charge(0, MINUTE / 2, 0);
        assert_eq!(limits(&timing, 2).clock.unwrap().remaining, MINUTE / 2);
        timing.set(Setting::NodeRate(NonZeroU64::new(100)), 2);
        timing.charge(2, MINUTE, 1000);
        assert_eq!(limits(&timing, 4).clock.unwrap().remaining, Duration::from_secs(80));
    }

    #[test]
    fn a_new_game_keeps_only_the_control() {
        let mut timing = Timing::default();
        timing.set(Setting::Depth(Depth::new(3)), 0);
        assert_eq!(limits(&timing, 0), Limits::to_depth(Depth::new(3)));
        timing.set(Setting::Control(Control::PerMove(Duration::from_millis(100))), 0);
        timing.set(Setting::NodeRate(NonZeroU64::new(1)), 0);
        timing.new_game();
        assert_eq!(limits(&timing, 0), Limits::to_time(Duration::from_millis(90)));
    }

    #[test]
    fn pondering_survives_only_a_small_correction_of_the_clock() {
        let mut timing = Timing::default();
        timing.set(level(0), 0);
        let assumed = limits(&timing, 2);
        for (setting, holds) in [
            (Setting::Remaining(Duration::from_secs(1)), false),
            (Setting::Remaining(Duration::from_secs(59)), true),
            (Setting::Depth(Depth::new(1)), false),
        ] {
            timing.set(setting, 1);
            assert_eq!(still_holds(assumed, limits(&timing, 2)), holds, "{setting:?}");
        }
    }
}
