//! What holds for every game of a match.

use std::fmt;
use std::num::NonZeroU64;
use std::time::Duration;

use lossage_core::{CastlingStyle, Position};

use super::adjudication::Adjudication;
use crate::time_control::{Clock, TimeControl};

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) limit: Limit,
    /// How far a move may overstep the clock.
    pub(super) margin: Duration,
    /// How long to wait for an answer where no clock runs.
    pub(super) patience: Duration,
    pub(super) adjudication: Adjudication,
    pub(super) is_chess960: bool,
    pub(super) ponder: bool,
}

impl Rules {
    pub(super) fn style(&self) -> CastlingStyle {
        if self.is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
    }

    pub(super) fn fen(&self, position: &Position) -> String {
        if self.is_chess960 { position.shredder_fen() } else { position.to_string() }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Clock(TimeControl),
    Nodes(NonZeroU64),
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock(control) => control.fmt(formatter),
            Self::Nodes(nodes) => write!(formatter, "{nodes} nodes a move"),
        }
    }
}

/// What White and Black have left to think with.
pub(super) enum Budget {
    Clocks([Clock; 2]),
    Nodes(NonZeroU64),
}

impl From<Limit> for Budget {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Clock(control) => Self::Clocks([Clock::new(control); 2]),
            Limit::Nodes(nodes) => Self::Nodes(nodes),
        }
    }
}
