//! What an error concedes and misses short of a forced win of material, and which of that explains its loss best.

use lossage_core::{Game, PieceKind, Square};

use super::cause::Cause;
use super::endings::repetition;
use super::initiative::{blow, delay, initiative, king_hunt, prevented};
use super::run::Pressure;
use super::{Case, Found, PAWN, Reason, Role, SHOWN_PLIES_OF_AN_ERROR, balance_by};
use crate::finding::part;
use crate::geometry::pieces;
use crate::pattern::Purpose;
use crate::{Analyst, Mark, SourceError};

/// The reasons that add something to the loss of a pawn.
const GRAVE: [&str; 5] = ["kingAttack", "mateThreat", "sacrifice", "simplification", "zugzwang"];
/// The reasons that make a point against a move even where another would do as well.
const TACTICS: [&str; 4] = ["discoveredAttack", "fork", "material", "pin"];
/// The merits that some move of a piece nearly always has. They say nothing unless that move is the cause.
const PLACEMENTS: [&str; 3] = ["development", "openFile", "outpost"];
/// A slight reason accounts for no more than so many points of chances, and so many centipawns.
const SLIGHT_LOSS: f64 = 18.0;
const SLIGHT_GAP: i32 = 220;
/// A haul within so many plies is told even if another defence is as good.
const QUICK_PLIES: usize = 4;
/// In an ending plans take longer, so the lines are compared after so many plies too.
const PLIES_OF_AN_ENDING: usize = 12;
const MOST_PIECES_IN_AN_ENDING: usize = 4;

/// How well a reason explains a loss, the best first. So a feature of the position cannot hide a tactical point.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    /// The third repetition.
    Draw,
    /// A run of forcing moves takes more than a pawn.
    GreatHaul,
    /// Zugzwang, a sacrifice, or one check after another.
    Decisive,
    ThreatIgnored,
    /// A run takes a pawn, and that is most of the loss.
    Haul,
    /// The threat of a tactic or of mate, or checks with quiet moves between them.
    Threat,
    Feature,
    /// Any other point that a run makes.
    Run,
    /// Two forcing moves, or the plain attack on a piece that cannot just move away.
    Initiative,
    SlightFeature,
    /// What comes of a check, an attack or a trade, what the better move prevents, and the plans of an ending.
    Sequel,
    LastResort,
    /// Two forcing moves or the threat of a tactic, by a move that the loss does not turn on. An inaccuracy gets none.
    Aside,
}

type Points = Vec<(Force, Reason)>;

impl Analyst<'_> {
    /// Adds the best such reason to the mates and the material of an error, unless those explain its loss already. The
    /// lines of the case are then cut to what they need.
    pub(crate) fn add_concession(&mut self, case: &mut Case, reasons: &mut Vec<Reason>) -> Result<(), SourceError> {
        // The rest of a drawn ending teaches nothing.
        let least = if reasons.iter().any(|reason| reason.name == "opposition") { 2 } else { SHOWN_PLIES_OF_AN_ERROR };
        if let Some(chief) = reasons.first_mut() {
            self.add_answer(case, chief);
        }
        let mut shown = case.clone();
        shown.cut(reasons, least);
        let mut merits = self.matches(&shown, Purpose::Merit, Role::Allowed, 1)?;
        merits.extend(self.matches(&shown, Purpose::Merit, Role::Missed, 0)?);
        match (merits.into_iter().find(|found| found.reason.name == "greekGift"), reasons.first()) {
            (Some(gift), chief) if chief.is_none_or(|chief| chief.role == gift.reason.role) => {
                reasons.insert(0, gift.reason);
            }
            (_, Some(chief)) if chief.weight() > PAWN || case.gap() <= 3 * PAWN => {}
            (_, Some(chief)) => {
                let adds_to_it = |(force, reason): &(Force, Reason)| {
                    let is_grave = reason.role == chief.role && GRAVE.contains(&reason.name.as_str());
                    *force <= Force::Run && is_grave || *force == Force::GreatHaul
                };
                match self.concessions(case, &shown)?.into_iter().find(adds_to_it) {
                    // The pawn is only the start of it.
                    Some((Force::GreatHaul, haul)) if haul.role == chief.role => reasons[0] = haul,
                    graver => reasons.extend(graver.map(|(_, reason)| reason)),
                }
            }
            (_, None) => {
                if let Some((_, mut reason)) = self.concessions(case, &shown)?.into_iter().next() {
                    if reason.plies == 2 && reason.text.starts_with("This allows") {
                        self.add_cause(case, &case.played, &mut reason)?;
                    }
                    reasons.push(reason);
                }
            }
        }
        case.cut(reasons, least);
        Ok(())
    }

    /// The best comes first. Features are compared at the ends of the lines as they are `shown`.
    fn concessions(&mut self, case: &Case, shown: &Case) -> Result<Points, SourceError> {
        let (reply, missed) = (self.cause_in_reply(case), self.cause_in_better_move(case));
        let mut points = Points::from_iter(self.haul(case));
        let mut features = self.faults(shown, missed.as_ref())?;
        for (role, blame, score) in
            [(Role::Allowed, &reply, case.played_score), (Role::Missed, &missed, case.other_score)]
        {
            let (line, first) = case.line(role);
            points.extend(self.zugzwang(line, first, score, role).map(|reason| (Force::Decisive, reason)));
            points.extend(repetition(case, role).map(|reason| (Force::Draw, reason)));
            if let Some((hunt, is_unbroken)) = king_hunt(case, role).filter(|_| case.standing(role) > PAWN) {
                points.push((if is_unbroken { Force::Decisive } else { Force::Threat }, hunt));
            }
            if let Some(blame) = blame {
                points.extend(self.tactical_points(case, shown, role, blame)?);
                features.extend(self.merits(shown, role, blame)?);
            }
            // The first move of a run may be played after either move. Its later ones are not.
            points.extend(self.point_of_run(case, role)?.map(|reason| (Force::Run, reason)));
            let force = if blame.as_ref().is_some_and(Cause::is_chief) { Force::Initiative } else { Force::Aside };
            points.extend(initiative(case, role).map(|reason| (force, reason)));
        }
        if let Some(reply) = reply {
            points.extend(self.threat_ignored(case)?.map(|reason| (Force::ThreatIgnored, reason)));
            let lost_time = delay(case).or_else(|| prevented(case).filter(|_| reply.is_chief()));
            points.extend(lost_time.map(|reason| (Force::Sequel, reason)));
        }
        points.extend(self.plan(case, missed.as_ref())?.map(|reason| (Force::Sequel, reason)));
        features.retain(|found| weighs_enough(case, found));
        features.sort_by_key(|found| found.rank);
        let force = |found: &Found| match found.reason.name.as_str() {
            _ if found.is_last_resort => Force::LastResort,
            _ if found.reason.is_slight() => Force::SlightFeature,
            "simplification" if !found.is_weighty => Force::SlightFeature,
            _ => Force::Feature,
        };
        points.extend(features.into_iter().map(|found| (force(&found), found.reason)));
        points.extend(case.oversight(self.patterns).wrong_recapture().map(|reason| (Force::Sequel, reason)));
        points.retain(|&(force, _)| force < Force::Aside || case.loss >= Mark::Mistake.least_loss());
        points.sort_by_key(|&(force, _)| force);
        Ok(points)
    }

    /// The larger haul of the two lines. One that the loser could have avoided at no cost says little, unless it is quick.
    fn haul(&mut self, case: &Case) -> Option<(Force, Reason)> {
        let hauls = [Role::Allowed, Role::Missed].into_iter().filter_map(|role| case.haul(role));
        let mut haul = hauls.min_by_key(|haul| (haul.plies > QUICK_PLIES + 2, -haul.weight(), haul.plies))?;
        let plies = haul.plies - case.line(haul.role).1;
        let force = match self.defence(case, &haul) {
            Some(_) if plies > QUICK_PLIES => return None,
            None if haul.weight() > PAWN => Force::GreatHaul,
            None if case.gap() <= 2 * haul.weight() + SLIGHT_GAP => Force::Haul,
            _ => Force::Run,
        };
        self.add_answer(case, &mut haul);
        Some((force, Reason { material: None, ..haul }))
    }

    /// What the kings and the passed pawns of an ending come to in the long run.
    fn plan(&mut self, case: &Case, missed: Option<&Cause>) -> Result<Option<Reason>, SourceError> {
        if pieces(case.before()) > MOST_PIECES_IN_AN_ENDING {
            return Ok(None);
        }
        let mut longer = case.clone();
        longer.cut(&[], PLIES_OF_AN_ENDING);
        let mut plans = self.faults(&longer, missed)?;
        plans.extend(self.matches(&longer, Purpose::Merit, Role::Missed, 0)?);
        let is_plan = |plan: &Found| {
            matches!(plan.reason.name.as_str(), "kingActivity" | "passedPawn")
                && (!plan.is_last_resort || pieces(case.before()) == 0)
        };
        let plan = plans.into_iter().filter(is_plan).min_by_key(|plan| plan.rank);
        Ok(plan.map(|plan| Reason { plies: PLIES_OF_AN_ENDING, ..plan.reason }))
    }

    /// What the reply or the better move offers, threatens and forces.
    fn tactical_points(&mut self, case: &Case, shown: &Case, role: Role, blame: &Cause) -> Result<Points, SourceError> {
        let ((line, ply), score) = (case.line(role), case.standing(role));
        let mut points = Points::from_iter(self.sacrifice(line, ply, score, role).map(|it| (Force::Decisive, it)));
        let threat = self.threat_made(line, ply, score, role)?.filter(|threat| is_lasting(case, threat));
        let force = if blame.is_chief() { Force::Sequel } else { Force::Aside };
        points.extend(blow(case, role).map(|reason| (force, reason)));
        if !blame.is_chief() {
            // A plain attack or threat of mate is then just parried.
            let is_tactic = |threat: &Reason| !matches!(threat.name.as_str(), "material" | "mateThreat");
            points.extend(threat.filter(is_tactic).map(|it| (Force::Aside, it)));
            return Ok(points);
        }
        // The queen is attacked at little cost, and as easily shielded.
        let queens = line.positions().get(ply + 1).map(|after| after.by_kind(PieceKind::Queen)).unwrap_or_default();
        let force = |threat: &Reason| match threat.name.as_str() {
            "material" if threat.squares.iter().any(|&square| queens.contains(square)) => Force::Aside,
            "material" => Force::Initiative,
            _ => Force::Threat,
        };
        points.extend(threat.map(|threat| (force(&threat), threat)));
        let is_forcing = Pressure::of(line, ply).is_some_and(|pressure| !pressure.is_slight())
            || line.moves().get(ply + 1).is_some_and(|reply| reply.to() == line.moves()[ply].to());
        if is_forcing {
            let is_apt = |found: &Found| {
                !found.is_last_resort && found.reason.name != "kingActivity" && weighs_enough(case, found)
            };
            let merits = self.matches(shown, Purpose::Merit, role, ply + 2)?.into_iter().filter(is_apt);
            points.extend(merits.map(|found| (Force::Sequel, found.reason)));
        }
        points.extend(self.threat_made(line, ply + 2, score, role)?.and_then(|threat| match threat.name.as_str() {
            "material" => None,
            "mateThreat" if is_forcing => Some((Force::Threat, threat)),
            _ => Some((Force::Sequel, threat)),
        }));
        Ok(points)
    }

    /// Where every move but one is as bad, what this one does is beside the point, unless the two are of one kind.
    fn faults(&mut self, case: &Case, missed: Option<&Cause>) -> Result<Vec<Found>, SourceError> {
        let are_alike = case.played.moves().first().zip(case.other.moves().first()).is_some_and(|(played, better)| {
            played.to() == better.to() || played.from() == better.from() || case.before().in_check()
        });
        let is_to_blame = are_alike || missed.is_none_or(|missed| !missed.is_whole());
        let mut faults = self.matches(case, Purpose::Fault, Role::Allowed, 0)?;
        faults.retain(|fault| is_to_blame || fault.reason.name == "passedPawn");
        Ok(faults)
    }

    /// Where another move does as well, the point is a tactic, or what the two have in common. Any other merit
    /// is a last resort.
    fn merits(&mut self, case: &Case, role: Role, blame: &Cause) -> Result<Vec<Found>, SourceError> {
        let (_, ply) = case.line(role);
        let mut merits = self.matches(case, Purpose::Merit, role, ply)?;
        // A capture has not been missed by a move that takes as much.
        let taken = |line: &Game| line.moves().first().map(|&mv| case.before().exchange_value(mv));
        let is_capture = case.other.moves().first().is_some_and(|mv| mv.is_capture());
        if role == Role::Missed && is_capture && taken(&case.played) >= taken(&case.other) {
            merits.retain(|merit| merit.reason.name != "material");
        }
        if let Some(line) = blame.runner_up.as_ref().filter(|_| !blame.is_chief()) {
            let mut next = case.clone();
            *if role == Role::Missed { &mut next.other } else { &mut next.played } =
                part(line, 0, SHOWN_PLIES_OF_AN_ERROR);
            let others = self.matches(&next, Purpose::Merit, role, ply)?;
            let is_common = |merit: &Reason| others.iter().any(|other| other.reason.name == merit.name);
            let is_point = |merit: &Reason| is_common(merit) || TACTICS.contains(&merit.name.as_str());
            let is_telling = |merit: &Found| !merit.is_last_resort && !PLACEMENTS.contains(&merit.reason.name.as_str());
            merits.retain(|merit| is_point(&merit.reason) || case.loss < SLIGHT_LOSS && is_telling(merit));
            for merit in &mut merits {
                merit.is_last_resort |= !is_point(&merit.reason);
            }
        }
        Ok(merits)
    }
}

/// A slight reason does not explain a large loss, nor lines that soon differ in material.
fn weighs_enough(case: &Case, found: &Found) -> bool {
    let us = case.before().side_to_move();
    let is_behind = |plies| balance_by(&case.played, plies, us) < balance_by(&case.other, plies, us);
    !found.reason.is_slight()
        || found.is_weighty
        || case.loss < SLIGHT_LOSS && case.gap() <= SLIGHT_GAP && ![2, 4].into_iter().all(is_behind)
}

/// To threaten a man is no gain if it just moves away, or if the played move takes or threatens it too.
fn is_lasting(case: &Case, threat: &Reason) -> bool {
    let (line, ply) = case.line(threat.role);
    let flees = line.moves().get(ply + 1).is_some_and(|reply| threat.squares.contains(&reply.from()));
    let is_as_good = |&square: &Square| {
        square == case.played.moves()[0].to() || case.played.positions()[1].exchange_threat(square) > 0
    };
    let is_matched = threat.role == Role::Missed && threat.squares.iter().any(is_as_good);
    threat.name != "material" || !flees && !is_matched
}
