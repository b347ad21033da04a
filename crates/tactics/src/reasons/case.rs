//! The two lines that a move is judged by.

use lossage_core::{Game, Move, Position, Score};

use super::{Oversight, ROUT, Reason, Role, win};
use crate::Patterns;
use crate::finding::part;
use crate::geometry::balance;
use crate::verdict::centipawns;

const MOST_SHOWN_PLIES: usize = 16;

/// A move with its line, and the best of the other moves with its line. Both start at the end of `history`.
#[derive(Clone)]
pub(crate) struct Case<'a> {
    pub(crate) history: &'a Game,
    pub(crate) played: Game,
    pub(crate) played_score: Score,
    /// It has no moves if there was no choice.
    pub(crate) other: Game,
    pub(crate) other_score: Score,
    /// In points of chances.
    pub(crate) loss: f64,
    pub(crate) is_error: bool,
}

impl Case<'_> {
    pub(super) fn before(&self) -> &Position {
        self.history.position()
    }

    /// The opponent's last move.
    pub(crate) fn previous(&self) -> Option<Move> {
        self.history.move_at(self.history.ply().checked_sub(1)?)
    }

    pub(super) fn centipawns(&self) -> [i32; 2] {
        [self.played_score, self.other_score].map(|score| centipawns(score, self.before()))
    }

    /// The mover's best position of those since the game was last calm.
    pub(super) fn par(&self) -> Position {
        let (history, us) = (self.history, self.before().side_to_move());
        let is_stormy = |&ply: &usize| {
            history.move_at(ply).is_some_and(|mv| !mv.is_quiet())
                || [ply, ply + 1].iter().any(|&ply| history.position_at(ply).in_check())
        };
        let storm = (0..history.ply()).rev().take(4).take_while(is_stormy).map(|ply| history.position_at(ply));
        *storm.chain([self.before()]).max_by_key(|position| balance(position, us)).unwrap_or(self.before())
    }

    /// The centipawns that the move loses, short of a rout.
    pub(super) fn gap(&self) -> i32 {
        let [played, better] = self.centipawns();
        better.min(ROUT) - played.max(-ROUT)
    }

    /// The line that a role speaks of, and the ply in it of the move that does what is said.
    pub(super) fn line(&self, role: Role) -> (&Game, usize) {
        (if role == Role::Missed { &self.other } else { &self.played }, usize::from(role == Role::Allowed))
    }

    /// The line with which a role's line is compared.
    pub(super) fn rival(&self, role: Role) -> &Game {
        if role == Role::Missed { &self.played } else { &self.other }
    }

    /// The centipawns of a role's line, for the side that does what is said.
    pub(super) fn standing(&self, role: Role) -> i32 {
        let [played, other] = self.centipawns();
        match role {
            Role::Achieved => played,
            Role::Allowed => -played,
            Role::Missed => other,
        }
    }

    pub(super) fn oversight<'a>(&'a self, patterns: &'a Patterns) -> Oversight<'a> {
        Oversight { previous: self.previous(), par: self.par(), played: &self.played, better: &self.other, patterns }
    }

    /// Cuts both lines where they have made the points of these reasons, and are calm.
    pub(super) fn cut(&mut self, reasons: &[Reason], least: usize) {
        for (line, is_other) in [(&mut self.played, false), (&mut self.other, true)] {
            let points =
                reasons.iter().filter(|reason| (reason.role == Role::Missed) == is_other || reason.material.is_some());
            let point = points.map(|reason| reason.plies).fold(least, usize::max);
            let end = (point..MOST_SHOWN_PLIES).find(|&plies| win::is_calm(line, plies));
            let is_short_mate = line.position().is_checkmate() && line.moves().len() <= MOST_SHOWN_PLIES;
            *line = part(
                line,
                0,
                if is_short_mate { MOST_SHOWN_PLIES } else { end.unwrap_or(point.max(MOST_SHOWN_PLIES)) },
            );
        }
    }
}
