//! Which of the mates, the material and the forced draws that a move allows and misses account for its loss.

use lossage_core::PieceKind;

use super::endings::{forced_draw, lone_pawn};
use super::mate::mates;
use super::{Case, Oversight, PAWN, PLAIN_PLIES, ROUT, Reason, Role, SHOWN_PLIES_OF_AN_ERROR};
use crate::{Analyst, SourceError};

const PIECE: i32 = PieceKind::Knight.value();
/// In a decided game, a hanging piece is remarked on if the score bears it out by so many centipawns.
const TELLING_GAP: i32 = 150;
/// Material that falls late in a line accounts for so many times its worth at most, and a pawn for so many points.
const MOST_GAP_PER_MATERIAL: i32 = 5;
const LOSS_OF_A_PAWN: f64 = 30.0;

impl Analyst<'_> {
    /// The mates, the material and the forced draws that an error allows and misses, the weightiest first. The played
    /// line may give way to a plainer one.
    pub(crate) fn tactical_reasons(&mut self, case: &mut Case) -> Result<Vec<Reason>, SourceError> {
        let oversight = case.oversight(self.patterns);
        let mut reasons = self.tactical_errors(case, &oversight)?;
        let is_far_off = |chief: &Reason| chief.role == Role::Allowed && chief.material.is_some() && chief.plies > 6;
        if reasons.first().is_none_or(is_far_off)
            && let Some(plainer) = self.plainer_refutation(case)?
        {
            let least = reasons.first().map_or(PAWN, |chief| chief.weight() - PAWN);
            let others = self.tactical_errors(case, &Oversight { played: &plainer, ..oversight })?;
            let is_plainer =
                |reason: &Reason| reason.role == Role::Allowed && reason.material >= Some(least) && reason.plies <= 6;
            if let Some(reason) = others.into_iter().find(is_plainer) {
                (reasons, case.played) = (vec![reason], plainer);
            }
        }
        let is_enough = |reason: &Reason| match reason.material {
            Some(material)
                if reason.plies > SHOWN_PLIES_OF_AN_ERROR && case.gap() > MOST_GAP_PER_MATERIAL * material =>
            {
                false
            }
            Some(PAWN) => reason.plies <= PLAIN_PLIES || case.loss < LOSS_OF_A_PAWN,
            _ => true,
        };
        reasons.retain(is_enough);
        if reasons.is_empty() {
            reasons.extend(case.shortfall().filter(is_enough));
        }
        Ok(reasons)
    }

    /// The forced draws, the mates and the material that a move allows and misses. Of a move that hardly changes the
    /// chances, only the plainest is told.
    pub(super) fn tactical_errors(&mut self, case: &Case, oversight: &Oversight) -> Result<Vec<Reason>, SourceError> {
        if case.other.moves().is_empty() {
            return Ok(Vec::new());
        }
        let [played, better] = case.centipawns();
        let (gap, is_rout) = (better - played, played >= ROUT || better <= -ROUT);
        let is_worth_saying = |reason: &Reason| {
            let is_at_once = reason.plies <= 1 + usize::from(reason.role == Role::Allowed);
            let is_hanging =
                matches!(reason.name.as_str(), "hangingPiece" | "recapture") && reason.material >= Some(PIECE);
            match (case.is_error, reason.material) {
                (true, None) => true,
                (true, Some(_)) if is_rout => reason.is_plain(),
                // Material that the scores do not reflect is paid for somehow: a gambit is no oversight.
                (true, Some(material)) if reason.plies <= 6 => 3 * gap >= material,
                (true, Some(material)) => 3 * gap >= 2 * material,
                (false, None) => is_at_once || reason.plies <= 3 && !mates(&case.played),
                (false, Some(_)) => {
                    is_hanging
                        && reason.is_plain()
                        && case.played_score < case.other_score
                        && (gap >= TELLING_GAP || is_rout)
                }
            }
        };
        if let Some(reason) = lone_pawn(case, true).filter(|_| case.is_error && case.played.moves().len() > 1) {
            return Ok(vec![reason]);
        }
        let draw = forced_draw(&case.played, case.played_score, Role::Allowed).filter(|_| case.is_error);
        let escape = forced_draw(&case.other, case.other_score, Role::Missed).filter(|_| case.is_error);
        let mut allowed = oversight.find_allowed()?.filter(is_worth_saying).filter(|_| draw.is_none());
        let missed = oversight.find_missed()?.filter(is_worth_saying).or(escape);
        if let Some(reason) = &mut allowed {
            self.add_cause(case, oversight.played, reason)?;
        }
        let mut reasons: Vec<_> = draw.or(allowed).into_iter().chain(missed).collect();
        reasons.sort_by_key(|reason| std::cmp::Reverse(reason.weight()));
        if reasons.get(1).is_some_and(|lesser| !lesser.is_plain()) {
            reasons.truncate(1);
        }
        Ok(reasons)
    }
}
