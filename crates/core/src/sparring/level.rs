//! Ratings, and how each level departs from the model's plain chances.

use std::fmt;

use crate::Depth;

/// A rating on the scale of Lichess's rapid games, from [`Self::MIN`] to [`Self::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elo(u16);

impl Elo {
    /// The weakest level.
    pub const MIN: Self = Self(600);
    /// The strongest level, which is well below full strength.
    pub const MAX: Self = Self(2800);

    /// The level that is nearest to so many points.
    pub fn new(points: u16) -> Self {
        Self(points).clamp(Self::MIN, Self::MAX)
    }

    /// The rating as a number.
    pub const fn points(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The model sees less than strong players do, and does not know the ratings beyond its games. A level makes up for that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    /// The power to which the chances are raised.
    pub(super) sharpness: f32,
    /// The odds that it notices when a move is worse than the best by 100 units. They grow in step with the loss.
    pub(super) care: f32,
    /// Of the search that shows the loss.
    pub(super) depth: Depth,
    /// The chance, at each move, that it knows how to mate a bare king with a queen or a rook.
    pub(super) mating: f32,
    /// The same for the other endings that are scored by rule.
    pub(super) technique: f32,
}

const POINTS_PER_ROW: u16 = 200;

/// The fields of [`Level`] from [`Elo::MIN`] up. `docs/sparring.md` says how they are measured.
#[rustfmt::skip]
const ROWS: [[f32; 5]; 12] = [
    // sharpness  care  depth  mating  technique
    [      0.90, 0.001,   2.0,    0.2,       0.0], //  600
    [      0.95, 0.001,   2.0,    0.4,       0.0], //  800
    [      1.01, 0.003,   3.0,    0.7,       0.0], // 1000
    [      1.07, 0.010,   3.0,    1.0,       0.0], // 1200
    [      1.13, 0.026,   4.0,    1.0,       0.1], // 1400
    [      1.21, 0.060,   4.0,    1.0,       0.3], // 1600
    [      1.31, 0.120,   5.0,    1.0,       0.6], // 1800
    [      1.42, 0.250,   5.0,    1.0,       0.9], // 2000
    [      1.50, 0.650,   5.0,    1.0,       1.0], // 2200
    [      1.53, 1.400,   6.0,    1.0,       1.0], // 2400
    [      1.56, 3.200,   7.0,    1.0,       1.0], // 2600
    [      1.59, 8.000,   8.0,    1.0,       1.0], // 2800
];

impl Level {
    /// Between two rows, every field is interpolated.
    pub(super) fn at(elo: Elo) -> Self {
        let above = elo.0 - Elo::MIN.0;
        let (row, part) = (usize::from(above / POINTS_PER_ROW), f32::from(above % POINTS_PER_ROW));
        let (lower, upper) = (ROWS[row], ROWS[(row + 1).min(ROWS.len() - 1)]);
        let [sharpness, care, depth, mating, technique] = std::array::from_fn(|field| {
            lower[field] + (upper[field] - lower[field]) * part / f32::from(POINTS_PER_ROW)
        });
        Self { sharpness, care, depth: Depth(depth as i32), mating, technique }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rating_is_worse_in_any_way_than_a_lower_one() {
        let merits = |points| {
            let Level { sharpness, care, depth, mating, technique } = Level::at(Elo(points));
            [sharpness, care, depth.0 as f32, mating, technique]
        };
        for points in Elo::MIN.0..Elo::MAX.0 {
            let pairs = merits(points).into_iter().zip(merits(points + 1));
            assert!(pairs.clone().all(|(lower, upper)| lower <= upper), "{points}");
            assert!(pairs.clone().any(|(lower, upper)| lower < upper), "{points}");
        }
    }
}
