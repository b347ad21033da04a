//! The true values of a position. To compress well, a table stores anything where a capture is best, knows no en
//! passant, and has distances for one side to move only. A few moves of search make up for that.

use std::ops::Neg;

use super::fault::Cause;
use super::table::Distance;
use super::{Metric, Tablebases};
use crate::PieceKind::Pawn;
use crate::{Move, Position};

/// The plies without a capture or a pawn move after which a game is drawn.
pub(super) const CLOCK_LIMIT: i32 = 100;

/// The result of perfect play for the side to move, if the halfmove clock is at zero. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// It loses.
    Loss = -2,
    /// It would lose, but for the fifty-move rule.
    BlessedLoss = -1,
    /// Neither side can force mate.
    Draw = 0,
    /// It would win, but for the fifty-move rule.
    CursedWin = 1,
    /// It wins.
    Win = 2,
}

impl Wdl {
    pub(super) const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// The signed distance, for a zeroing move that is so many plies away.
    pub(super) fn dtz(self, plies: i32) -> i32 {
        let overdue = if matches!(self, Self::CursedWin | Self::BlessedLoss) { CLOCK_LIMIT } else { 0 };
        (self as i32).signum() * (plies + overdue)
    }
}

/// The same result for the other side.
impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[(2 - self as i32) as usize]
    }
}

struct Resolved {
    wdl: Wdl,
    /// The distance is that of a capture: one wins as well as any move, or is the only way to this result.
    by_capture: bool,
}

impl Tablebases {
    /// The result of a position. There is none with castling rights, or if a table that is needed is missing or damaged.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.resolve(position).map(|resolved| resolved.wdl)
    }

    /// The plies to the next capture, pawn move or mate, if the winner hurries and the loser delays.
    ///
    /// It is positive for a win, negative for a loss, 0 for a draw, and beyond 100 if the fifty-move rule saves the
    /// loser. Some tables count whole moves, so the true distance may be one ply longer. A mated side has -1.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        self.distance(position, true)
    }

    fn resolve(&self, position: &Position) -> Option<Resolved> {
        if position.occupied().len() == 2 {
            return Some(Resolved { wdl: Wdl::Draw, by_capture: false });
        }
        let file = self.file(Metric::Wdl, position).filter(|_| !position.has_castling_rights())?;
        let (mut best_capture, mut best_plain_capture, mut only_captures) = (None, None, true);
        for &mv in position.legal_moves().iter() {
            if !mv.is_capture() {
                only_captures = false;
            } else if best_capture < Some(Wdl::Win) {
                let wdl = Some(-self.wdl(&position.after(mv))?);
                best_capture = best_capture.max(wdl);
                best_plain_capture = best_plain_capture.max(wdl.filter(|_| !mv.is_en_passant()));
            }
        }
        if let Some(wdl) = best_capture.filter(|&wdl| wdl == Wdl::Win || only_captures) {
            return Some(Resolved { wdl, by_capture: true });
        }
        let stored = file.consult(|table, bytes| table.wdl(bytes, position))?;
        let wdl = best_capture.map_or(stored, |capture| capture.max(stored));
        // The stored distance is then that of a worse result, even where this one is only a blessed loss.
        let needs_en_passant = wdl > stored && Some(wdl) > best_plain_capture;
        Some(Resolved { wdl, by_capture: needs_en_passant || (best_capture == Some(wdl) && wdl > Wdl::Draw) })
    }

    fn distance(&self, position: &Position, may_look_ahead: bool) -> Option<i32> {
        let Resolved { wdl, by_capture } = self.resolve(position)?;
        if wdl == Wdl::Draw || by_capture || !position.has_legal_move() || self.pawn_move_wins(position, wdl)? {
            return Some(wdl.dtz(1));
        }
        let file = self.file(Metric::Dtz, position)?;
        match file.consult(|table, bytes| table.distance(bytes, position, wdl))? {
            Distance::Plies(plies) => Some(wdl.dtz(plies)),
            Distance::OtherSide if may_look_ahead => self.distance_by_moves(position, wdl),
            Distance::OtherSide => {
                file.condemn(Cause::Contents);
                None
            }
        }
    }

    fn pawn_move_wins(&self, position: &Position, wdl: Wdl) -> Option<bool> {
        if wdl > Wdl::Draw {
            for &mv in position.legal_moves().iter().filter(|&&mv| position.mover(mv).kind() == Pawn) {
                if -self.wdl(&position.after(mv))? == wdl {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// The least distance with the sign of the result: the winner's shortest, or the loser's longest.
    fn distance_by_moves(&self, position: &Position, wdl: Wdl) -> Option<i32> {
        let moves = position.legal_moves();
        let distances =
            moves.iter().map(|&mv| self.distance_through(position, mv, false)).collect::<Option<Vec<_>>>()?;
        distances.into_iter().filter(|dtz| dtz.signum() == (wdl as i32).signum()).min()
    }

    /// The distance of `position` if `mv` were its only move.
    pub(super) fn distance_through(&self, position: &Position, mv: Move, may_look_ahead: bool) -> Option<i32> {
        let child = position.after(mv);
        if child.is_checkmate() {
            Some(1)
        } else if child.halfmove_clock() == 0 {
            Some((-self.wdl(&child)?).dtz(1))
        } else {
            self.distance(&child, may_look_ahead).map(|dtz| -dtz - dtz.signum())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::pawn_tables;
    use super::*;

    #[test]
    fn a_loss_that_only_en_passant_blesses_is_zeroed_by_that_capture() {
        let [with, without] = ["e3", "-"].map(|square| format!("4k3/8/8/8/3pP3/8/8/4K3 b - {square}").parse().unwrap());
        for (stored, values) in [(Wdl::Loss, [(-1, -101), (-2, -11)]), (Wdl::BlessedLoss, [(-1, -121), (-1, -121)])] {
            let folder = pawn_tables(stored);
            let tables = Tablebases::open([&folder]).0;
            let probe = |position| (tables.wdl(position).unwrap() as i32, tables.dtz(position).unwrap());
            assert_eq!([&with, &without].map(probe), values, "{stored:?}");
        }
    }
}
