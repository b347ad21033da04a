//! What a player of each rating can do.

use std::fmt;

/// A rating on the scale of the engine lists, from [`Self::MIN`] to [`Self::MAX`].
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// The positions that are looked at for one move.
    pub(super) nodes: f32,
    /// The plies that are looked ahead at most. A fraction is the chance of one more.
    pub(super) horizon: f32,
    /// The odds that a short, quiet, forward reply is overlooked.
    pub(super) blindness: f32,
    /// The part of that blindness that extends to obvious moves.
    pub(super) carelessness: f32,
    /// The most by which a man on a square is misjudged, in centipawns.
    pub(super) noise: f32,
    /// The network's part in the judgement. The rest is counting material.
    pub(super) insight: f32,
    /// How much habit counts beside calculation in the choice of a move.
    pub(super) habit: f32,
}

/// Enough for the openings to vary.
const LEAST_NOISE: f32 = 15.0;
const POINTS_PER_ROW: u16 = 200;

/// The fields of [`Skill`] from [`Elo::MIN`] up. `cargo xtask sparring` measures them, and must be run again after any
/// change in this folder.
#[rustfmt::skip]
const ROWS: [[f32; 7]; 12] = [
    //   nodes  horizon   blind  careless  noise  insight  habit
    [   300.0,    2.0,   1.500,     1.0,   50.0,   0.42,   1.00], //  600
    [   350.0,    2.4,   1.000,     0.6,   46.0,   0.46,   1.00], //  800
    [   450.0,    2.8,   0.600,     0.3,   41.0,   0.50,   1.00], // 1000
    [   600.0,    3.4,   0.330,     0.0,   35.0,   0.56,   1.00], // 1200
    [   900.0,    4.2,   0.160,     0.0,   28.0,   0.62,   0.90], // 1400
    [ 1_300.0,    5.4,   0.070,     0.0,   22.0,   0.69,   0.75], // 1600
    [ 2_000.0,    7.0,   0.030,     0.0,   17.0,   0.76,   0.55], // 1800
    [ 3_100.0,    9.0,   0.012,     0.0,   13.0,   0.82,   0.35], // 2000
    [ 5_200.0,   12.0,   0.005,     0.0,   10.0,   0.87,   0.20], // 2200
    [ 9_500.0,   16.0,   0.002,     0.0,    8.0,   0.91,   0.10], // 2400
    [18_000.0,   20.0,   0.001,     0.0,    6.0,   0.94,   0.05], // 2600
    [38_000.0,   26.0,   0.000,     0.0,    5.0,   0.95,   0.00], // 2800
];

impl Skill {
    /// Between two rows, every field is interpolated.
    pub(super) fn at(elo: Elo) -> Self {
        let above = elo.0 - Elo::MIN.0;
        let (row, part) = (usize::from(above / POINTS_PER_ROW), f32::from(above % POINTS_PER_ROW));
        let (lower, upper) = (ROWS[row], ROWS[(row + 1).min(ROWS.len() - 1)]);
        let [nodes, horizon, blindness, carelessness, noise, insight, habit] = std::array::from_fn(|field| {
            lower[field] + (upper[field] - lower[field]) * part / f32::from(POINTS_PER_ROW)
        });
        Self { nodes, horizon, blindness, carelessness, noise, insight, habit }
    }

    /// People have seen the first moves before, and play them better than they could work them out.
    pub(super) fn at_move(self, number: u32) -> Self {
        let novelty = (0.3 + 0.07 * number as f32).min(1.0);
        Self {
            blindness: self.blindness * novelty,
            noise: self.noise.min(LEAST_NOISE).max(self.noise * novelty),
            ..self
        }
    }

    /// The basic endings, such as mating a bare king, are learnt by heart, and only the careless get them wrong.
    pub(super) fn in_a_drill(self) -> Self {
        let care = 1.0 - self.carelessness;
        Self {
            nodes: self.nodes + 2_000.0 * care,
            horizon: self.horizon + 4.0 * care,
            blindness: self.blindness * self.carelessness,
            noise: self.noise * self.carelessness / 2.0,
            habit: 0.0,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rating_is_worse_in_any_way_than_a_lower_one() {
        let merits = |points| {
            let Skill { nodes, horizon, blindness, carelessness, noise, insight, habit } = Skill::at(Elo(points));
            [nodes, horizon, -blindness, -carelessness, -noise, insight, -habit]
        };
        for points in Elo::MIN.0..Elo::MAX.0 {
            let pairs = merits(points).into_iter().zip(merits(points + 1));
            assert!(pairs.clone().all(|(lower, upper)| lower <= upper), "{points}");
            assert!(pairs.clone().any(|(lower, upper)| lower < upper), "{points}");
        }
    }
}
