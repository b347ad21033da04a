//! The kinds of tactic that a lesson is about.

use std::fmt;

/// A kind of tactic. It is displayed in a word or two, such as `trapped piece`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Theme {
    Mate,
    BackRankMate,
    SmotheredMate,
    HangingPiece,
    HangingPawn,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    TrappedPiece,
    CapturingDefender,
    Deflection,
    Attraction,
    Promotion,
    /// A win of material in several moves that has no other name.
    Combination,
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Mate => "mate",
            Self::BackRankMate => "back-rank mate",
            Self::SmotheredMate => "smothered mate",
            Self::HangingPiece => "hanging piece",
            Self::HangingPawn => "hanging pawn",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discovered attack",
            Self::DoubleCheck => "double check",
            Self::TrappedPiece => "trapped piece",
            Self::CapturingDefender => "removal of a defender",
            Self::Deflection => "deflection",
            Self::Attraction => "attraction",
            Self::Promotion => "promotion",
            Self::Combination => "win of material",
        })
    }
}
