//! Scores as the search counts them: in the network's own units, which are neither centipawns nor material.

use std::ops::{Add, Neg, Sub};

use crate::Bound;
use crate::board::see::Material;

/// The worth of a position to the side to move: an estimate in the network's units, or the distance to a mate or to a
/// win in the endgame tables. It leaves the core as a [`Score`](crate::Score).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Value(pub(crate) i32);

impl Value {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(32_001);
    const MATE: i32 = 32_000;
    /// A position that the endgame tables give as won. Every value beyond this is a mate.
    const TABLE_WIN: i32 = 31_000;
    /// Every value beyond this is proven, and counts plies.
    const LARGEST_ESTIMATE: i32 = 30_000;

    /// Limited so that it never passes for a proven result.
    #[inline(always)]
    pub(crate) fn estimate(units: i32) -> Self {
        Self(units.clamp(-Self::LARGEST_ESTIMATE, Self::LARGEST_ESTIMATE))
    }

    #[inline(always)]
    pub(crate) const fn mate_in(plies: i32) -> Self {
        Self(Self::MATE - plies)
    }

    pub(crate) const fn table_win_in(plies: i32) -> Self {
        Self(Self::TABLE_WIN - plies)
    }

    /// The plies to the mate, or to the position in the endgame tables, that a decisive value rests on.
    pub(crate) const fn decisive_plies(self) -> i32 {
        (if self.is_mate() { Self::MATE } else { Self::TABLE_WIN }) - self.0.abs()
    }

    /// As [`Score::mate_moves`](crate::Score::mate_moves).
    pub(crate) const fn mate_moves(self) -> Option<i32> {
        if self.is_mate() { Some(self.0.signum() * ((self.decisive_plies() + 1) / 2)) } else { None }
    }

    pub(crate) const fn is_mate(self) -> bool {
        self.0.abs() > Self::TABLE_WIN
    }

    #[inline(always)]
    pub(crate) const fn is_win(self) -> bool {
        self.0 > Self::LARGEST_ESTIMATE
    }

    #[inline(always)]
    pub(crate) const fn is_loss(self) -> bool {
        self.0 < -Self::LARGEST_ESTIMATE
    }

    #[inline(always)]
    pub(crate) const fn is_decisive(self) -> bool {
        self.0.abs() > Self::LARGEST_ESTIMATE
    }

    /// The same value as seen from `plies` earlier in the line: a mate is that much further away.
    #[inline(always)]
    pub(crate) const fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    /// Halfway to `other`, unless either is proven. Tempers a fail-high that rests on a guess.
    #[inline(always)]
    pub(crate) const fn tempered(self, other: Self) -> Self {
        if self.is_decisive() || other.is_decisive() { self } else { Self(self.0.midpoint(other.0)) }
    }
}

/// The same position from the other side.
impl Neg for Value {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// A difference between two values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Margin(pub(crate) i32);

impl Margin {
    /// The units that the network gives for a hundred of material: a knight is about 700, not 300.
    const PER_HUNDRED_OF_MATERIAL: i32 = 222;

    /// The one bridge between the two scales.
    #[inline(always)]
    pub(crate) fn of_material(material: Material) -> Self {
        Self(material.0 * Self::PER_HUNDRED_OF_MATERIAL / 100)
    }
}

impl Add<Margin> for Value {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: Margin) -> Self {
        Self(self.0 + margin.0)
    }
}

impl Sub<Margin> for Value {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: Margin) -> Self {
        Self(self.0 - margin.0)
    }
}

impl Sub for Value {
    type Output = Margin;

    #[inline(always)]
    fn sub(self, other: Self) -> Margin {
        Margin(self.0 - other.0)
    }
}

/// The values that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
}

impl Window {
    /// The null window, which only asks whether a value reaches `beta`.
    #[inline(always)]
    pub(crate) fn reaching(beta: Value) -> Self {
        Self { alpha: beta - Margin(1), beta }
    }

    /// The same window for the opponent.
    #[inline(always)]
    pub(crate) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether the exact value and the line are wanted, rather than a yes or no.
    #[inline(always)]
    pub(crate) fn is_open(self) -> bool {
        self.alpha + Margin(1) < self.beta
    }

    pub(crate) fn is_in_order(self) -> bool {
        -Value::INFINITE <= self.alpha && self.alpha < self.beta && self.beta <= Value::INFINITE
    }
}

impl Bound {
    /// Whether a value with this bound tells which side of `threshold` the true one is on: below it, or not.
    #[inline(always)]
    pub(crate) fn decides(self, value: Value, threshold: Value) -> bool {
        self != if value >= threshold { Self::Upper } else { Self::Lower }
    }
}
