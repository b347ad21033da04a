//! How bad a move is, by its loss in expected score.

use std::fmt;

use lossage_core::{Outlook, Position, Score};
use lossage_notation::pgn::Nag;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    /// The worst comes first.
    pub(crate) const ALL: [Self; 3] = [Self::Blunder, Self::Mistake, Self::Inaccuracy];

    pub(crate) fn of(points_lost: f64) -> Option<Self> {
        Self::ALL.into_iter().find(|judgement| points_lost >= judgement.least_loss())
    }

    pub(crate) const fn least_loss(self) -> f64 {
        match self {
            Self::Inaccuracy => 6.0,
            Self::Mistake => 15.0,
            Self::Blunder => 30.0,
        }
    }

    pub(crate) const fn nag(self) -> Nag {
        match self {
            Self::Inaccuracy => Nag::DUBIOUS,
            Self::Mistake => Nag::MISTAKE,
            Self::Blunder => Nag::BLUNDER,
        }
    }

    pub(crate) fn sign(self) -> &'static str {
        self.nag().sign().unwrap_or_default()
    }

    /// What so many of them are called.
    pub(crate) const fn noun(self, count: usize) -> &'static str {
        let [one, several] = match self {
            Self::Inaccuracy => ["inaccuracy", "inaccuracies"],
            Self::Mistake => ["mistake", "mistakes"],
            Self::Blunder => ["blunder", "blunders"],
        };
        if count == 1 { one } else { several }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// The expected score, from 0 to 100.
pub(crate) fn points(score: Score, position: &Position) -> f64 {
    100.0 * Outlook::of(score, position).expected_score()
}

/// What the side to move gives up by settling for `played`.
pub(crate) fn points_lost(alternative: Score, played: Score, position: &Position) -> f64 {
    (points(alternative, position) - points(played, position)).max(0.0)
}
