//! The end of a training: the few weights that say what each man and each relation is worth learn from the results of
//! deeper games.
//!
//! Hasty games teach a network what wins hasty games, such as grabbing pawns. Results are free of that bias, but a game
//! has only one, which the other weights would memorise.

use std::num::NonZeroUsize;

use super::{Dataset, Schedule, Stage, Trainer};

/// About so many positions find the scale.
const SCALE_SAMPLES: usize = 200_000;
/// No result is an outlier.
const OUTLIER: f32 = 1.0;

impl Trainer<'_> {
    /// A trainer that goes on from this one with `results`. It starts before any rounding, which would undo most of its
    /// small steps.
    pub(crate) fn calibration(self, results: &Dataset) -> Trainer<'_> {
        // The search's margins are in the network's units, so those must not grow with the skill of the players.
        let samples = results.part(0, results.sizes()[0].div_ceil(SCALE_SAMPLES));
        let (_, scale) = self.model.predict(&samples).least_loss(OUTLIER);
        // A short step has kept much of an earlier calibration, which full steps would trade for the noise of these games.
        let step = self.schedule.step.powi(2);
        let schedule = Schedule {
            epochs: 1,
            batch: const { NonZeroUsize::new(8_192).unwrap() },
            rate: 0.000_2 * step,
            decay: 0.0,
            relation_rate: 0.000_5 * step,
            outlier: OUTLIER,
            unshared: false,
            stage: Stage::Results { scale },
            ..self.schedule
        };
        Trainer::new(self.model, schedule, results, self.seed)
    }
}
