//! The marks of bad moves, the praise of good ones, and how hard either was to see.

use std::fmt;

use lossage_core::{Game, Move, Position};
use lossage_notation::pgn::Nag;

use super::chances;
use crate::geometry::{balance, destination};
use crate::reasons::{Case, PAWN};
use crate::{Analyst, Reason, Sight};

/// How bad a move is. It is displayed as `Blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// It hardly changes the chances, since the game is decided, but it allows or misses a mate or a hanging piece.
    Oversight,
    /// It loses 5 points of chances.
    Inaccuracy,
    /// It loses 10.
    Mistake,
    /// It loses 15.
    Blunder,
}

impl Mark {
    /// The worst comes first.
    pub const ALL: [Self; 4] = [Self::Blunder, Self::Mistake, Self::Inaccuracy, Self::Oversight];

    /// The mark for losing so many points of chances.
    pub fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| loss >= mark.least_loss()).filter(|&mark| mark != Self::Oversight)
    }

    /// In points of chances.
    pub const fn least_loss(self) -> f64 {
        match self {
            Self::Oversight => 0.0,
            Self::Inaccuracy => 5.0,
            Self::Mistake => 10.0,
            Self::Blunder => 15.0,
        }
    }

    /// Its glyph. An oversight has none.
    pub const fn nag(self) -> Option<Nag> {
        match self {
            Self::Oversight => None,
            Self::Inaccuracy => Some(Nag::DUBIOUS),
            Self::Mistake => Some(Nag::MISTAKE),
            Self::Blunder => Some(Nag::BLUNDER),
        }
    }

    /// `blunder`.
    pub const fn name(self) -> &'static str {
        self.noun(1)
    }

    /// What so many of them are called.
    pub const fn noun(self, count: usize) -> &'static str {
        let [one, several] = match self {
            Self::Oversight => ["oversight", "oversights"],
            Self::Inaccuracy => ["inaccuracy", "inaccuracies"],
            Self::Mistake => ["mistake", "mistakes"],
            Self::Blunder => ["blunder", "blunders"],
        };
        if count == 1 { one } else { several }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// What is fine about a move. It is displayed as `Only move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Praise {
    /// Every other move is far worse, and this one is not obvious.
    Only,
    /// It gives up material, and is the best move.
    Sacrifice,
    /// It makes the opponent pay for a blunder, which no other move does.
    Punishes,
}

impl Praise {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Only, Self::Sacrifice, Self::Punishes];

    /// `only`, `sacrifice` or `punishes`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Only => "only",
            Self::Sacrifice => "sacrifice",
            Self::Punishes => "punishes",
        }
    }

    /// Its glyph.
    pub const fn nag(self) -> Nag {
        Nag::GOOD
    }
}

impl fmt::Display for Praise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Only => "Only move",
            Self::Sacrifice => "Sound sacrifice",
            Self::Punishes => "Error punished",
        })
    }
}

/// The points of chances by which the only move is ahead of the next.
const ONLY_MOVE_LEAD: f64 = 20.0;
/// A side with these chances holds the game, and one with the second is winning anyhow.
const HOLDING: f64 = 40.0;
const WINNING: f64 = 85.0;

impl Analyst<'_> {
    pub(super) fn praise(&mut self, case: &Case, reasons: &[Reason]) -> Option<Praise> {
        let (before, &mv) = (case.history.position(), case.played.moves().first()?);
        let [played, other] = [case.played_score, case.other_score].map(|score| chances(score, before));
        let previous = case.previous();
        let is_recapture = previous.is_some_and(|last| last.is_capture() && last.to() == mv.to());
        if case.other.moves().is_empty()
            || case.played_score <= case.other_score
            || played < HOLDING
            || is_recapture
            || before.after(mv).is_checkmate()
        {
            return None;
        }
        let is_mating = reasons.iter().any(Reason::is_mate) && case.other_score.mate_moves().is_none();
        if gives_up_material(&case.played) && (other < WINNING && played - other >= 3.0 || is_mating) {
            return Some(Praise::Sacrifice);
        }
        let grave = Mark::Blunder.least_loss();
        if played - other >= grave
            && reasons.iter().any(|reason| reason.is_tactical() && reason.weight() > PAWN)
            && previous.is_some()
        {
            let mut earlier = case.history.clone();
            earlier.undo();
            let hoped_for = 100.0 - chances(self.side_finding(&earlier, Vec::new()).score, before);
            if played - hoped_for >= grave {
                return Some(Praise::Punishes);
            }
        }
        (played - other >= ONLY_MOVE_LEAD && other < 60.0 && !is_obvious(before, mv)).then_some(Praise::Only)
    }
}

/// The move leaves two pawns' worth to be taken, it is taken, and the next move does not get it back.
fn gives_up_material(line: &Game) -> bool {
    let ([start, after, ..], [mv, reply, ..]) = (line.positions(), line.moves()) else { return false };
    let us = start.side_to_move();
    let is_offered = if reply.to() == destination(*mv) {
        start.exchange_value(*mv) <= -2 * PAWN
    } else {
        Sight::new(start).en_prise(start.by_color(us)).len() < 2 && after.exchange_value(*reply) >= 2 * PAWN
    };
    is_offered && line.positions().get(3).is_some_and(|later| balance(later, us) <= balance(start, us) - PAWN)
}

/// Anyone answers a check, takes what hangs, promotes, and moves a piece that is attacked.
fn is_obvious(before: &Position, mv: Move) -> bool {
    before.in_check() || !mv.is_quiet() && before.exchange_value(mv) >= 0 || Sight::new(before).lossage(mv.from()) < 0
}
