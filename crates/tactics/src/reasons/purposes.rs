//! What a sound move is played for.

use super::endings::{forced_draw, lone_pawn};
use super::mate::{is_mated, mates};
use super::{Case, Found, Oversight, PAWN, PLAIN_PLIES, ROUT, Reason, Role, SHOWN_PLIES, SHOWN_PLIES_OF_AN_ERROR};
use crate::finding::part;
use crate::pattern::Purpose;
use crate::verdict::NEGLIGIBLE_LOSS;
use crate::{Analyst, SourceError};

const MOST_REASONS: usize = 3;
/// Beyond this score slight features are not what a sound move is played for.
const DECIDED: i32 = 600;

impl Analyst<'_> {
    /// The reasons for a move that loses too little for a mark. The lines of the case are cut to what they need.
    pub(crate) fn sound_reasons(&mut self, case: &mut Case) -> Result<Vec<Reason>, SourceError> {
        let whole = case.clone();
        let oversight = whole.oversight(self.patterns);
        let reasons = self.tactical_errors(case, &oversight)?;
        if reasons.is_empty() {
            return self.purposes(case, &oversight);
        }
        case.cut(&reasons, SHOWN_PLIES_OF_AN_ERROR);
        Ok(reasons)
    }

    /// What a sound move wins, threatens, meets and improves.
    fn purposes(&mut self, case: &mut Case, oversight: &Oversight) -> Result<Vec<Reason>, SourceError> {
        let [played, other] = case.centipawns();
        let is_escape = case.played.moves().len() == 1 || other <= -PAWN;
        let draw = forced_draw(&case.played, case.played_score, Role::Achieved).filter(|_| is_escape);
        let is_capture = case.played.moves()[0].is_capture();
        let is_believable = |reason: &Reason| {
            let is_borne_out = |material| played > -ROUT && 2 * (played.min(ROUT) - other) >= material;
            reason.material.is_none_or(is_borne_out)
                || reason.plies <= PLAIN_PLIES && (is_capture || reason.weight() > PAWN)
        };
        let result = draw.or_else(|| lone_pawn(case, false));
        let is_settled = result.is_some() || mates(&case.played) || is_mated(&case.played);
        let mut reasons =
            Vec::from_iter(if result.is_some() { result } else { oversight.find_achieved()?.filter(is_believable) });
        case.cut(&reasons, SHOWN_PLIES);
        // A move that is forced serves no plan.
        if case.before().legal_moves().len() == 1 {
            return Ok(reasons);
        }
        // A line that only puts the move off is another line up to that point, and no further.
        if case.other.moves().get(2) == case.played.moves().first()
            && case.loss < NEGLIGIBLE_LOSS
            && !case.other.positions()[2].in_check()
        {
            case.other = part(&case.other, 0, 2);
        }
        let matches = self.matches(case, Purpose::Merit, Role::Achieved, 0)?;
        let (gifts, matches): (Vec<_>, Vec<_>) =
            matches.into_iter().partition(|found| found.reason.name == "greekGift");
        reasons.splice(0..0, gifts.into_iter().map(|found| found.reason));
        if is_settled || reasons.iter().any(|reason| reason.material > Some(PAWN) || reason.name == "greekGift") {
            return Ok(reasons);
        }
        let mut found = Vec::from_iter(self.zugzwang(&case.played, 0, case.played_score, Role::Achieved));
        if reasons.is_empty() {
            found.extend(self.sacrifice(&case.played, 0, played, Role::Achieved));
            found.extend(self.threat_met(case)?);
            // A pawn's run is better told by its own productions.
            let is_told =
                |threat: &Reason| threat.name == "passedPawn" && matches.iter().any(|it| it.reason.name == threat.name);
            found.extend(self.threat_made(&case.played, 0, played, Role::Achieved)?.filter(|threat| !is_told(threat)));
        }
        reasons.extend(found);
        // A capture is not played for the square that it lands on, nor is a flight if another does as well.
        let is_flight = case.before().exchange_threat(case.played.moves()[0].from()) > PAWN && played <= other;
        let has_other_ends = played.abs() > DECIDED || !reasons.is_empty() && (is_flight || is_capture);
        let matches = matches.into_iter().filter(|found| !has_other_ends || !found.reason.is_slight());
        let (last_resorts, matches): (Vec<_>, Vec<_>) = matches.partition(|found| found.is_last_resort);
        for Found { reason, .. } in matches {
            let repeats = |known: &Reason| {
                known.name == reason.name
                    || reason.name == "pieceActivity"
                        && known.squares.iter().any(|square| reason.squares.contains(square))
            };
            if !reasons.iter().any(repeats) {
                reasons.push(reason);
            }
        }
        if reasons.is_empty() {
            reasons.extend(last_resorts.into_iter().next().map(|found| found.reason));
        }
        reasons.truncate(MOST_REASONS);
        Ok(reasons)
    }
}
