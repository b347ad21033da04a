//! The worth of a position, as users see it.

use std::fmt;
use std::ops::Neg;

use crate::value::Value;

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
pub struct Score(i32);

impl Score {
    /// An even position.
    pub const DRAW: Self = Self(0);
    /// The figure that interfaces know a win in the endgame tables by.
    const TABLE_WIN_CENTIPAWNS: i32 = 20_000;

    /// An estimate, limited to 300 pawns either way.
    #[inline(always)]
    pub fn from_centipawns(centipawns: i32) -> Self {
        Self::unscaled(Value::estimate(centipawns))
    }

    /// The inverse of [`Self::mate_moves`], limited to 499 moves.
    pub fn from_mate_moves(moves: i32) -> Self {
        let moves = moves.clamp(-499, 499);
        Self::unscaled(if moves > 0 { Value::mate_in(2 * moves - 1) } else { -Value::mate_in(-2 * moves) })
    }

    /// The score in hundredths of a pawn. A mate counts for more than 300 pawns, and a win in the endgame tables for
    /// 200 pawns, less a hundredth for each ply that it takes to reach them.
    #[inline(always)]
    pub const fn centipawns(self) -> i32 {
        let proven = Value(self.0);
        let is_table_win = proven.is_decisive() && !proven.is_mate();
        if is_table_win { self.0.signum() * (Self::TABLE_WIN_CENTIPAWNS - proven.decisive_plies()) } else { self.0 }
    }

    /// The moves to a mate: positive if the side to move gives it, negative if it suffers it, and 0 if it is mated now.
    pub const fn mate_moves(self) -> Option<i32> {
        Value(self.0).mate_moves()
    }

    /// A value of the search with its number unchanged. Proven results are written alike on both scales.
    #[inline(always)]
    pub(crate) const fn unscaled(value: Value) -> Self {
        Self(value.0)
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

/// Pawns with a sign, as `+0.35`, or the moves to a mate, as `#3` and `#-3`.
impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self.mate_moves() {
            Some(moves) => format!("#{moves}"),
            None => format!("{:+.2}", f64::from(self.centipawns()) / 100.0),
        })
    }
}
