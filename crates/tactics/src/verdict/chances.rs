//! A side's chances on Lichess's scale, by which moves are judged whatever the players' ratings.

use std::sync::LazyLock;

use lossage_core::{Position, Score};

/// The slope of Lichess's curve, and the centipawns at which it is cut off.
const SLOPE: f64 = 0.003_682_08;
const CAP: i32 = 1_000;
/// What a mate or a known win counts for.
const DECISIVE: f64 = 3_000.0;
const STARTING_MATERIAL: f64 = 7_800.0;

/// The map from our scores to Lichess's centipawns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// Its pawns for one of ours, with bare kings.
    pub ending: f64,
    /// The same with all the men on the board.
    pub opening: f64,
    /// The power to which our pawns are raised first.
    pub power: f64,
}

impl Scale {
    /// The map in use, which `cargo xtask fit` writes.
    pub fn fitted() -> Self {
        static FITTED: LazyLock<Scale> = LazyLock::new(|| {
            let mut numbers = include_str!("scale.txt").split_whitespace().flat_map(str::parse);
            let [ending, opening, power] =
                std::array::from_fn(|_| numbers.next().expect("the scale has three numbers"));
            Scale { ending, opening, power }
        });
        *FITTED
    }

    /// A score in a position, as Lichess would give it.
    pub fn centipawns(self, score: Score, position: &Position) -> i32 {
        let phase = (f64::from(position.material(position.occupied())) / STARTING_MATERIAL).min(1.0);
        let pawns = f64::from(score.centipawns()) / 100.0;
        let size = 100.0 * (self.ending + (self.opening - self.ending) * phase) * pawns.abs().powf(self.power);
        (if score.mate_moves().is_some() { DECISIVE } else { size.min(DECISIVE) }).copysign(pawns).round() as i32
    }

    /// From 0 to 100, for so many of Lichess's centipawns.
    pub fn chances(centipawns: i32) -> f64 {
        100.0 / (1.0 + (-SLOPE * f64::from(centipawns.clamp(-CAP, CAP))).exp())
    }
}

pub(crate) fn centipawns(score: Score, position: &Position) -> i32 {
    Scale::fitted().centipawns(score, position)
}

/// The chances that a score in a position gives, from 0 to 100.
///
/// ```
/// use lossage_core::{Position, Score};
/// use lossage_tactics::chances;
///
/// assert_eq!(chances(Score::DRAW, &Position::default()), 50.0);
/// assert_eq!(chances(Score::from_mate_moves(3), &Position::default()).round(), 98.0);
/// ```
pub fn chances(score: Score, position: &Position) -> f64 {
    Scale::chances(centipawns(score, position))
}
