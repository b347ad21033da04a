//! `level auto`: the level follows the user's results.

use lossage_core::{Color, Elo};

/// The first step is long, to find the user's level soon. Each is then three quarters of the last.
const FIRST_STEP: u16 = 200;
const LEAST_STEP: u16 = 50;

pub(crate) struct Ladder {
    step: u16,
}

impl Ladder {
    pub(crate) const fn new() -> Self {
        Self { step: FIRST_STEP }
    }

    /// The level after a game at `level`, in which the engine had `side`.
    pub(crate) fn after(&mut self, level: Elo, side: Color, winner: Option<Color>) -> Elo {
        let Some(winner) = winner else { return level };
        let step = self.step;
        self.step = (step * 3 / 40 * 10).max(LEAST_STEP);
        Elo::new(if winner == side { level.points() - step } else { level.points() + step })
    }
}
