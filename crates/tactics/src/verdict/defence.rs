//! Puts a claimed win of material, or a perpetual check, to the test. A searched line has only one of the defences that
//! are equally good, and often one that gives material for play. Its end may also hide a win.

use lossage_core::{Game, Position, Score};

use super::{LEAST_PLIES, LEAST_PLIES_OF_AN_ERROR, centipawns, chances};
use crate::finding::{continued, other_moves};
use crate::proof::keeping_moves;
use crate::reasons::{Case, PAWN, balance_by, worth_saving};
use crate::{Analyst, Finding, Reason, Role, SourceError};

/// So many claims are tested, one after the other, before none is made.
const MOST_CLAIMS: usize = 3;
/// The plies from which the lines of an error are searched anew, if they show no tactic. The opponent moves at each.
const FRESH_STARTS: [usize; 2] = [3, 7];
/// The moves that are tried at each turn. The best may be a gambit.
const ATTEMPTS: usize = 2;

impl Analyst<'_> {
    /// The reasons for a move, good or bad, the weightiest first. The lines of the case are cut to what they need.
    pub(super) fn tested_reasons(&mut self, case: &mut Case) -> Result<Vec<Reason>, SourceError> {
        if !case.is_error {
            return self.tested(case, Self::sound_reasons);
        }
        let mut reasons = self.tested(case, Self::tactical_reasons)?;
        if reasons.is_empty() {
            let played = self.deepened(case, &case.played, case.played_score);
            let other = self.deepened(case, &case.other, case.other_score);
            let mut deeper = Case { played, other, ..case.clone() };
            reasons = self.tested(&mut deeper, Self::tactical_reasons)?;
            if !reasons.is_empty() {
                *case = deeper;
            }
        }
        self.add_concession(case, &mut reasons)?;
        Ok(reasons)
    }

    /// The reasons that `find` gives, after any defence against what they claim has been put into its line.
    fn tested(
        &mut self,
        case: &mut Case,
        find: fn(&mut Self, &mut Case) -> Result<Vec<Reason>, SourceError>,
    ) -> Result<Vec<Reason>, SourceError> {
        for _ in 0..MOST_CLAIMS {
            let mut told = case.clone();
            let reasons = find(self, &mut told)?;
            match reasons.iter().find_map(|reason| Some((reason.role, self.defence(&told, reason)?))) {
                Some((Role::Missed, line)) => case.other = line,
                Some((_, line)) => case.played = line,
                None => {
                    *case = told;
                    return Ok(reasons);
                }
            }
        }
        Ok(find(self, case)?.into_iter().filter(|reason| !is_claim(reason)).collect())
    }

    /// A line with its later moves searched anew. The search that found it saw each of them less deeply than the last.
    fn deepened(&mut self, case: &Case, line: &Game, score: Score) -> Game {
        let (mut moves, before) = (line.moves().to_vec(), case.history.position());
        for start in FRESH_STARTS {
            let Some(kept) = moves.get(..start).filter(|_| moves.len() > start) else { break };
            let found = self.side_finding(&continued(case.history.clone(), kept), Vec::new());
            // A search that disagrees with the score has lost the thread, or has found an error in the line.
            if 2.0 * (chances(-found.score, before) - chances(score, before)).abs() > case.loss {
                break;
            }
            moves = [kept, &found.moves].concat();
        }
        self.lengthened(case.history, &Finding { score, moves }, LEAST_PLIES_OF_AN_ERROR)
    }

    /// A line in which the loser keeps most of what a reason says is lost, or gets out of the checks, and stands about as well.
    pub(crate) fn defence(&mut self, case: &Case, reason: &Reason) -> Option<Game> {
        let material = is_claim(reason).then(|| reason.material.unwrap_or(PAWN))?;
        let (line, first_turn, score) = match reason.role {
            Role::Allowed => (&case.played, 2, case.played_score),
            Role::Achieved => (&case.played, 1, -case.played_score),
            Role::Missed => (&case.other, 1, -case.other_score),
        };
        let before = case.history.position();
        let loser = line.positions().get(first_turn)?.side_to_move();
        let least_score = centipawns(score, before) - (material / 2).min(PAWN);
        let least_balance = balance_by(line, reason.plies, loser) + worth_saving(material);
        // A loss that is only put off has not been avoided.
        let keeps = |other: &Game| {
            [0, 2, 4].into_iter().all(|later| balance_by(other, reason.plies + later, loser) >= least_balance)
        };
        (first_turn..line.moves().len().min(reason.plies + 1)).step_by(2).find_map(|turn| {
            let game = continued(case.history.clone(), &line.moves()[..turn]);
            // The best other move may give the material up too, and would hide one that keeps it.
            let is_new = |&mv: &_| mv != line.moves()[turn];
            let keeping: Vec<_> = match reason.material {
                Some(material) if material > PAWN => {
                    keeping_moves(game.position(), least_balance).filter(is_new).collect()
                }
                _ => Vec::new(),
            };
            let mut tries = if keeping.is_empty() { other_moves(&game, &line.moves()[turn..=turn])? } else { keeping };
            for _ in 0..ATTEMPTS.min(tries.len()) {
                let found = self.side_finding(&game, tries.clone());
                if found.score.mate_moves().is_some() || centipawns(found.score, before) < least_score {
                    return None;
                }
                let other = Finding { score: found.score, moves: [&line.moves()[..turn], &found.moves].concat() };
                let other = self.lengthened(case.history, &other, reason.plies + LEAST_PLIES);
                let defends = if reason.material.is_some() { keeps(&other) } else { escapes_checks(&other, turn) };
                if defends {
                    return Some(other);
                }
                tries.retain(|mv| Some(mv) != found.moves.first());
            }
            None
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
