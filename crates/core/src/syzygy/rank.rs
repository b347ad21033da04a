//! What the tables say about a move in a game, whose halfmove clock and repetitions they know nothing of.

use std::cmp::Reverse;

use super::probe::CLOCK_LIMIT;
use super::{Tablebases, Wdl};
use crate::{Game, Move, Position};

/// How good a move is. Greater is better, and the search chooses among equals. The numbers are plies to zeroing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TbRank {
    Loss,
    /// So long that a few slips of the opponent would make it a draw.
    SlowLoss(i32),
    /// Drawn by the fifty-move rule.
    SavedLoss(i32),
    Draw,
    /// Drawn by the fifty-move rule.
    SpoiltWin(Reverse<i32>),
    /// A win with no time to spare, or in a game that has begun to go round in circles.
    UrgentWin(Reverse<i32>),
    Win,
}

impl TbRank {
    fn new(dtz: i32, clock: i32, has_repeated: bool) -> Self {
        let plies = dtz.abs();
        // A move that zeroes the clock or mates is never too late.
        let end = if plies == 1 { 1 } else { clock + plies };
        match dtz {
            0 => Self::Draw,
            1.. if end > CLOCK_LIMIT => Self::SpoiltWin(Reverse(plies)),
            // A rounded distance may be one ply short.
            2.. if end == CLOCK_LIMIT || has_repeated => Self::UrgentWin(Reverse(plies)),
            1.. => Self::Win,
            _ if end > CLOCK_LIMIT => Self::SavedLoss(plies),
            _ if end + plies >= CLOCK_LIMIT => Self::SlowLoss(plies),
            _ => Self::Loss,
        }
    }

    pub(crate) fn result(self) -> Wdl {
        match self {
            Self::Loss | Self::SlowLoss(_) => Wdl::Loss,
            Self::SavedLoss(_) => Wdl::BlessedLoss,
            Self::Draw => Wdl::Draw,
            Self::SpoiltWin(_) => Wdl::CursedWin,
            Self::UrgentWin(_) | Self::Win => Wdl::Win,
        }
    }
}

impl Tablebases {
    /// The rank of each move. Whoever always plays one of the best wins every won game in time.
    pub(crate) fn ranks(&self, game: &Game, moves: &[Move]) -> Option<Vec<TbRank>> {
        self.ranks_by(game, moves, |mv| self.distance_through(game.position(), mv, true))
    }

    /// The ranks as if the halfmove clock were at zero, which needs no table of distances.
    pub(crate) fn rough_ranks(&self, game: &Game, moves: &[Move]) -> Option<Vec<TbRank>> {
        self.ranks_by(game, moves, |mv| Some((-self.wdl(&game.position().after(mv))?).dtz(1)))
    }

    fn ranks_by(&self, game: &Game, moves: &[Move], dtz: impl Fn(Move) -> Option<i32>) -> Option<Vec<TbRank>> {
        let root = game.position();
        if root.occupied().len() > self.max_men() {
            return None;
        }
        let clock = root.halfmove_clock();
        let recent = || game.positions().iter().rev().take(usize::from(clock).min(CLOCK_LIMIT as usize) + 1);
        let seen_twice = |position: &Position| recent().filter(|earlier| earlier.key() == position.key()).count() >= 2;
        let has_repeated = recent().any(seen_twice);
        let rank = |&mv: &Move| {
            let (rank, child) = (TbRank::new(dtz(mv)?, clock.into(), has_repeated), root.after(mv));
            let is_drawn = |position: &Position| has_repeated && seen_twice(position);
            Some(if is_drawn(&child) {
                TbRank::Draw
            } else if child.legal_moves().iter().any(|&reply| is_drawn(&child.after(reply))) {
                rank.min(TbRank::Draw)
            } else {
                rank
            })
        };
        moves.iter().map(rank).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_decides_what_a_distance_is_worth() {
        let best_first =
            [(1, 99), (19, 81), (21, 79), (21, 80), (101, 0), (0, 0), (-101, 0), (-22, 79), (-22, 78), (-1, 99)];
        let ranks = best_first.map(|(dtz, clock)| TbRank::new(dtz, clock, false));
        assert!(ranks.is_sorted_by(|better, worse| better > worse), "{ranks:?}");
        assert_eq!(ranks.map(|rank| rank.result() as i32), [2, 2, 2, 1, 1, 0, -1, -1, -2, -2]);
        assert_eq!(TbRank::new(3, 0, false), TbRank::new(31, 0, false));
        assert!(TbRank::new(3, 8, true) > TbRank::new(5, 8, true));
    }
}
