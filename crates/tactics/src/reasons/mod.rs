//! The reasons for a move, from the difference between its line and another.
//!
//! Mates, material and forced draws come first. What is left is asked of the productions in `reasons.lisp`.

mod case;
mod cause;
mod concessions;
mod endings;
mod hanging;
mod haul;
mod initiative;
mod losses;
mod mate;
mod oversight;
mod purposes;
mod reason;
mod run;
mod shortfall;
mod themes;
mod threats;
mod win;

use crate::finding::part;
use crate::pattern::{Line, Purpose};
use crate::{Analyst, SourceError};
pub(crate) use case::Case;
pub use oversight::Oversight;
pub use reason::{Reason, Role};
pub(crate) use win::{PAWN, balance_by, settled, worth_saving};

/// A line is shown for at least so many plies, and further only to make its point or to finish an exchange.
const SHOWN_PLIES: usize = 4;
const SHOWN_PLIES_OF_AN_ERROR: usize = 6;
/// A tactic is plain if it is over within so many plies of the position.
const PLAIN_PLIES: usize = 4;
/// Beyond this score the search gives men away to simplify, so its lines prove only the plainest win of material.
const ROUT: i32 = 1_200;

/// The reason that a production gives, with its place in the order of weight.
struct Found {
    rank: usize,
    is_last_resort: bool,
    is_weighty: bool,
    reason: Reason,
}

impl Analyst<'_> {
    /// The productions that match at one ply of the line that a role speaks of.
    fn matches(&mut self, case: &Case, purpose: Purpose, role: Role, ply: usize) -> Result<Vec<Found>, SourceError> {
        let [played, other] = case.centipawns();
        let ((game, _), rival) = (case.line(role), case.rival(role));
        let score = if role == Role::Missed { other } else { played };
        let line = Line::compared(game, Some(rival).filter(|rival| !rival.moves().is_empty()), score, case.loss as i32);
        let mut found = Vec::new();
        if purpose == Purpose::Merit && win::is_let_stand(game, ply) {
            return Ok(found);
        }
        for matched in self.patterns.reasons_at(purpose, &line.after(case.previous()), ply)? {
            // A move that the other line has too tells nothing about the difference.
            let is_shared = || rival.moves().iter().skip(ply % 2).step_by(2).any(|&mv| mv == game.moves()[ply]);
            if ply > 0 && (!matched.any_turn || is_shared()) {
                continue;
            }
            let mut reason = Reason::of_match(game, matched.motif, role, purpose);
            if reason.name == "greekGift" {
                self.add_defences(&part(game, ply, ply + 1), &mut reason);
            }
            found.push(Found {
                rank: matched.rank,
                is_last_resort: matched.is_last_resort,
                is_weighty: matched.is_weighty,
                reason,
            });
        }
        Ok(found)
    }
}
