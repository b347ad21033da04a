//! Puts a claimed win of material, or a perpetual check, to the test. A searched line has only one of the defences that
//! are equally good, and often one that gives material for play.

use lossage_core::{Game, Position};

use super::{LEAST_PLIES, centipawns, other_moves};
use crate::finding::continued;
use crate::reasons::{Case, PAWN, balance_by};
use crate::{Analyst, Finding, Reason, Role, SourceError};

/// So many claims are tested, one after the other, before none is made.
const MOST_CLAIMS: usize = 3;

impl Analyst<'_> {
    /// The reasons for a move, after any defence against what they claim has been put into its line.
    pub(super) fn tested_reasons(&mut self, case: &mut Case) -> Result<Vec<Reason>, SourceError> {
        for _ in 0..MOST_CLAIMS {
            let mut told = case.clone();
            let reasons = self.reasons(&mut told)?;
            match reasons.iter().find_map(|reason| Some((reason.role, self.defence(&told, reason)?))) {
                Some((Role::Missed, line)) => case.other = line,
                Some((_, line)) => case.played = line,
                None => {
                    *case = told;
                    return Ok(reasons);
                }
            }
        }
        Ok(self.reasons(case)?.into_iter().filter(|reason| !is_claim(reason)).collect())
    }

    /// A line in which the loser keeps most of what a reason says is lost, or gets out of the checks, and stands about as well.
    fn defence(&mut self, case: &Case, reason: &Reason) -> Option<Game> {
        let material = is_claim(reason).then(|| reason.material.unwrap_or(PAWN))?;
        let (line, first_turn, score) = match reason.role {
            Role::Allowed => (&case.played, 2, case.played_score),
            Role::Achieved => (&case.played, 1, -case.played_score),
            Role::Missed => (&case.other, 1, -case.other_score),
        };
        let before = case.history.position();
        let loser = line.positions().get(first_turn)?.side_to_move();
        let least_score = centipawns(score, before) - (material / 2).min(PAWN);
        let least_balance = balance_by(line, reason.plies, loser) + (material * 2 / 3).max(PAWN);
        // A loss that is only put off has not been avoided.
        let keeps = |other: &Game| {
            [0, 2, 4].into_iter().all(|later| balance_by(other, reason.plies + later, loser) >= least_balance)
        };
        (first_turn..line.moves().len().min(reason.plies + 1)).step_by(2).find_map(|turn| {
            let game = continued(case.history.clone(), &line.moves()[..turn]);
            let found = self.side_finding(&game, other_moves(&game, line.moves().get(turn))?);
            if found.score.mate_moves().is_some() || centipawns(found.score, before) < least_score {
                return None;
            }
            let other = Finding { score: found.score, moves: [&line.moves()[..turn], &found.moves].concat() };
            let other = self.lengthened(case.history, &other, reason.plies + LEAST_PLIES);
            if reason.material.is_some() { keeps(&other) } else { escapes_checks(&other, turn) }.then_some(other)
        })
    }
}

fn is_claim(reason: &Reason) -> bool {
    reason.material.is_some() || reason.name == "perpetualCheck"
}

/// Whether the checks stop soon after the answer to one at this ply.
fn escapes_checks(line: &Game, ply: usize) -> bool {
    let mut turns = line.positions().iter().skip(ply).step_by(2).take(4).map(Position::in_check);
    turns.next() == Some(true) && turns.any(|is_check| !is_check)
}
