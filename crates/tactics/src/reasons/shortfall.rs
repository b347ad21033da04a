//! The material by which one line ends up behind the other, where no single win accounts for it.

use lossage_core::{Game, Move};

use super::win::{PAWN, balance_by, calm_points, is_forced, throws_in_a_piece};
use super::{Case, Reason, Role};
use crate::finding::{part, written};
use crate::geometry::balance;
use crate::spoils::Spoils;

/// The plies after which the lines are compared, each at its next calm point.
const HORIZONS: [usize; 4] = [4, 6, 8, 10];
/// A piece that falls later than this is given as the course of a line, and a pawn is not told.
const FORCED_PLIES: usize = 7;
const MOST_PLIES: usize = 13;

impl Case<'_> {
    /// The first difference in material that lasts, and that the scores bear out.
    pub(super) fn shortfall(&self) -> Option<Reason> {
        HORIZONS.into_iter().find_map(|plies| self.shortfall_by(plies))
    }

    fn shortfall_by(&self, horizon: usize) -> Option<Reason> {
        let us = self.before().side_to_move();
        let [played, other] = [self.up_to_result(&self.played, horizon)?, self.up_to_result(&self.other, horizon)?];
        let [start, played_end, other_end, par] =
            [self.before(), played.position(), other.position(), &self.par()].map(|position| balance(position, us));
        let (worth, plies) = (other_end - played_end, played.moves().len().max(other.moves().len()));
        let lasts = |more| balance_by(&self.other, horizon + more, us) - balance_by(&self.played, horizon + more, us);
        let borne_out = if plies > FORCED_PLIES { 4 * self.gap() / 3 } else { 2 * self.gap() };
        if worth < PAWN || worth > borne_out || [2, 4].into_iter().any(|more| 2 * lasts(more) < worth.max(2 * PAWN)) {
            return None;
        }
        // What the loser of a line throws in shows that the position is bad, and not why.
        let is_desperate = |line: &Game, first_turn| {
            (first_turn..line.moves().len()).step_by(2).any(|ply| throws_in_a_piece(line, ply))
        };
        if is_desperate(&played, 2) || is_desperate(&other, 1) {
            return None;
        }
        let spoils = Spoils::difference(played.position(), other.position(), us);
        let [refutation, better] = [&part(&played, 1, plies), &other].map(|line| written(line, plies));
        let role = if played_end < start { Role::Allowed } else { Role::Missed };
        // A man that falls in both lines is neither lost nor missed.
        let shares_a_blow = |line: &Game, rival: &Game, first_turn: usize| {
            let is_in_rival = |mv: &Move| rival.moves().iter().take(plies + 2).any(|other| other == mv);
            let is_trade =
                |mv: &Move| line.moves().iter().filter(|it| it.is_capture() && it.to() == mv.to()).count() > 1;
            line.moves()
                .iter()
                .skip(first_turn)
                .step_by(2)
                .filter(|mv| mv.is_capture() && !is_trade(mv))
                .any(is_in_rival)
        };
        // Nor is what the move takes as much of, whatever it gives back later.
        let is_missed =
            played_end == start && balance_by(&self.played, 1, us) <= start && !shares_a_blow(&other, &self.played, 0);
        let is_lost = other_end == start && !shares_a_blow(&played, &self.other, 1);
        // A line that is said to cost a piece need only end quietly, since the engine tests its moves afterwards.
        let holds = |whole: &Game, told: &Game, first_turn: usize| {
            let plies = told.moves().len();
            if spoils.are_pawns() || !is_lost && !is_missed {
                plies <= FORCED_PLIES && is_forced(whole, first_turn, plies, worth)
            } else {
                is_forced(whole, plies + (plies + first_turn) % 2, plies, worth)
            }
        };
        if !is_missed && !holds(&self.played, &played, 2) || !is_lost && !holds(&self.other, &other, 1) {
            return None;
        }
        let text = match (is_missed, is_lost, if is_lost { &played } else { &other }.moves().len() <= FORCED_PLIES) {
            (_, true, true) => format!("This loses {spoils} to {refutation}."),
            (_, true, false) => format!("This costs {spoils} in the line {refutation}."),
            (true, _, true) if start == par => format!("This misses the win of {spoils} by {better}."),
            (true, _, _) => format!("This misses the line {better}, which gains {spoils}."),
            _ => return None,
        };
        let captures = [&played, &other].into_iter().flat_map(Game::moves).filter(|mv| mv.is_capture());
        Some(Reason::new("material", role, text, captures.map(|mv| mv.to())).of_material(plies, worth))
    }

    /// A line as far as the material is what it will be at the horizon. Even trades after that are left out.
    fn up_to_result(&self, line: &Game, horizon: usize) -> Option<Game> {
        let end = calm_points(line, horizon).next().filter(|&end| end <= MOST_PLIES && end < line.moves().len())?;
        let at = |plies: usize| balance(&line.positions()[plies], self.before().side_to_move());
        let last_change = calm_points(line, 1).take_while(|&plies| plies < end).filter(|&plies| at(plies) != at(end));
        let calm = calm_points(line, last_change.last().map_or(1, |plies| plies + 1)).next()?;
        let plies = (1..=calm).rfind(|&plies| line.moves()[plies - 1].is_capture()).unwrap_or(1);
        line.moves()[..end].iter().all(|mv| mv.promotion().is_none()).then(|| part(line, 0, plies))
    }
}
