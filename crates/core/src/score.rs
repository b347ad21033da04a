//! The worth of a position.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// The worth of a position to the side to move: centipawns, or the distance to a mate or to a win in the endgame
/// tables. Greater is better.
///
/// ```
/// use lossage_core::Score;
///
/// assert_eq!(Score::from_centipawns(-35).to_string(), "-0.35");
/// assert_eq!(Score::from_mate_moves(3).mate_moves(), Some(3));
/// assert_eq!((-Score::from_mate_moves(3)).mate_moves(), Some(-3));
/// assert!(Score::from_mate_moves(3) > Score::from_mate_moves(4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// An even position.
    pub const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(32_001);
    const MATE: i32 = 32_000;
    /// Every score beyond this is proven, and counts plies.
    const LARGEST_ESTIMATE: i32 = 30_000;
    /// A position that the endgame tables give as won. Every score beyond this is a mate.
    const TABLE_WIN: i32 = 31_000;
    /// The figure that interfaces know such a win by.
    const TABLE_WIN_CENTIPAWNS: i32 = 20_000;

    /// An estimate, limited to 300 pawns either way.
    #[inline(always)]
    pub fn from_centipawns(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::LARGEST_ESTIMATE, Self::LARGEST_ESTIMATE))
    }

    /// The inverse of [`Self::mate_moves`], limited to 499 moves.
    pub fn from_mate_moves(moves: i32) -> Self {
        let moves = moves.clamp(-499, 499);
        if moves > 0 { Self::mate_in(2 * moves - 1) } else { -Self::mate_in(-2 * moves) }
    }

    /// The score in hundredths of a pawn. A mate counts for more than 300 pawns, and a win in the endgame tables for
    /// 200 pawns, less a hundredth for each ply that it takes to reach them.
    #[inline(always)]
    pub const fn centipawns(self) -> i32 {
        let is_table_win = self.is_decisive() && !self.is_mate();
        if is_table_win { self.0.signum() * (Self::TABLE_WIN_CENTIPAWNS - self.decisive_plies()) } else { self.0 }
    }

    /// The moves to a mate: positive if the side to move gives it, negative if it suffers it, and 0 if it is mated now.
    pub const fn mate_moves(self) -> Option<i32> {
        if self.is_mate() { Some(self.0.signum() * ((self.decisive_plies() + 1) / 2)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn mate_in(plies: i32) -> Self {
        Self(Self::MATE - plies)
    }

    pub(crate) const fn table_win_in(plies: i32) -> Self {
        Self(Self::TABLE_WIN - plies)
    }

    /// The plies to the mate, or to the position in the endgame tables, that a decisive score rests on.
    pub(crate) const fn decisive_plies(self) -> i32 {
        (if self.is_mate() { Self::MATE } else { Self::TABLE_WIN }) - self.0.abs()
    }

    const fn is_mate(self) -> bool {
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

    /// The same score as seen from `plies` earlier in the line: a mate is that much further away.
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
impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// An amount that the search adds to or takes from a score, in centipawns.
#[derive(Clone, Copy)]
pub(crate) struct Margin(pub(crate) i32);

impl Add<Margin> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: Margin) -> Self {
        Self(self.0 + margin.0)
    }
}

impl Sub<Margin> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: Margin) -> Self {
        Self(self.0 - margin.0)
    }
}

/// Pawns with a sign, as `+0.35`, or the moves to a mate, as `#3` and `#-3`.
impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self.mate_moves() {
            Some(moves) => format!("#{moves}"),
            None => format!("{:+.2}", f64::from(self.centipawns()) / 100.0),
        })
    }
}
