//! What an error concedes and misses short of material. Each reason must be a [`Cause`] of the loss, and weigh enough
//! for it.

use lossage_core::{Game, PieceKind};

use super::cause::Cause;
use super::initiative::{forcing_blow, king_hunt, tempo};
use super::{Case, Found, PAWN, Reason, Role, SHOWN_PLIES_OF_AN_ERROR, balance_by};
use crate::finding::{part, written};
use crate::geometry::destination;
use crate::pattern::Purpose;
use crate::{Analyst, SourceError};

/// The reasons that add something to the loss of a pawn.
const GRAVE: [&str; 4] = ["kingAttack", "mateThreat", "simplification", "zugzwang"];
/// The reasons that make a point against a move even where another would do as well.
const TACTICS: [&str; 4] = ["discoveredAttack", "fork", "material", "pin"];
/// A slight reason accounts for no more than so many points of chances, and so many centipawns.
const SLIGHT_LOSS: f64 = 18.0;
const SLIGHT_GAP: i32 = 220;

/// How well a reason explains a loss, the best first. So a feature of the position cannot hide a tactical point.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    /// Zugzwang, a sacrifice or an attack on the king.
    Decisive,
    ThreatIgnored,
    Threat,
    Feature,
    /// What comes of a check, an attack or a trade, and what the better move prevents.
    Sequel,
    LastResort,
    /// The threat of a tactic, by a move that the loss does not turn on.
    SideThreat,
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
            (Some(gift), _) => reasons.insert(0, gift.reason),
            (None, Some(chief)) if chief.weight() > PAWN || case.gap() <= 3 * PAWN => {}
            (None, Some(chief)) => {
                let adds_to_it = |(force, reason): &(Force, Reason)| {
                    *force <= Force::Feature && reason.role == chief.role && GRAVE.contains(&reason.name.as_str())
                };
                let graver = self.concessions(case, &shown)?.into_iter().find(adds_to_it);
                reasons.extend(graver.map(|(_, reason)| reason));
            }
            (None, None) => {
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
        let mut decisive = Vec::from_iter(self.zugzwang(&case.played, 1, case.played_score, Role::Allowed));
        decisive.extend(self.zugzwang(&case.other, 0, case.other_score, Role::Missed));
        let (mut points, mut features) = (Points::new(), self.faults(shown, missed.as_ref())?);
        for (role, blame) in [(Role::Allowed, &reply), (Role::Missed, &missed)] {
            decisive.extend(king_hunt(case, role).filter(|_| case.standing(role) > PAWN));
            if let Some(blame) = blame {
                points.extend(self.tactical_points(case, shown, role, blame)?);
                features.extend(self.merits(shown, role, blame)?);
            }
        }
        points.extend(decisive.into_iter().map(|reason| (Force::Decisive, reason)));
        if let Some(reply) = reply {
            points.extend(self.threat_ignored(case)?.map(|reason| (Force::ThreatIgnored, reason)));
            points.extend(prevented(case).filter(|_| reply.is_chief()).map(|reason| (Force::Sequel, reason)));
        }
        features.retain(|found| weighs_enough(case, found));
        features.sort_by_key(|found| found.rank);
        let force = |found: &Found| if found.is_last_resort { Force::LastResort } else { Force::Feature };
        points.extend(features.into_iter().map(|found| (force(&found), found.reason)));
        points.extend(case.oversight(self.patterns).wrong_recapture().map(|reason| (Force::Feature, reason)));
        points.sort_by_key(|&(force, _)| force);
        Ok(points)
    }

    /// What the reply or the better move offers, threatens and forces.
    fn tactical_points(&mut self, case: &Case, shown: &Case, role: Role, blame: &Cause) -> Result<Points, SourceError> {
        let ((line, ply), score) = (case.line(role), case.standing(role));
        let mut points = Points::from_iter(self.sacrifice(line, ply, score, role).map(|it| (Force::Decisive, it)));
        let threat = self.threat_made(line, ply, score, role)?.filter(|threat| is_lasting(case, threat));
        if !blame.is_chief() {
            // A plain attack or threat of mate is then just parried.
            let is_tactic = |threat: &Reason| !matches!(threat.name.as_str(), "material" | "mateThreat");
            points.extend(threat.filter(is_tactic).map(|it| (Force::SideThreat, it)));
            return Ok(points);
        }
        points.extend(threat.map(|threat| (Force::Threat, threat)));
        let is_blow = forcing_blow(line, ply).is_some();
        if is_blow || line.moves().get(ply + 1).is_some_and(|reply| reply.to() == line.moves()[ply].to()) {
            let is_apt = |found: &Found| {
                !found.is_last_resort && found.reason.name != "kingActivity" && weighs_enough(case, found)
            };
            let merits = self.matches(shown, Purpose::Merit, role, ply + 2)?.into_iter().filter(is_apt);
            points.extend(merits.map(|found| (Force::Sequel, found.reason)));
            points.extend(match self.threat_made(line, ply + 2, score, role)? {
                Some(threat) if threat.name == "mateThreat" => Some((Force::Threat, threat)),
                threat => {
                    tempo(case, role, blame.is_whole()).or(threat.filter(|_| is_blow)).map(|it| (Force::Sequel, it))
                }
            });
        }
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
        if role == Role::Missed && taken(&case.played) >= taken(&case.other) {
            merits.retain(|merit| merit.reason.name != "material");
        }
        if let Some(line) = blame.runner_up.as_ref().filter(|_| !blame.is_chief()) {
            let mut next = case.clone();
            *if role == Role::Missed { &mut next.other } else { &mut next.played } =
                part(line, 0, SHOWN_PLIES_OF_AN_ERROR);
            let others = self.matches(&next, Purpose::Merit, role, ply)?;
            let is_common = |merit: &Reason| others.iter().any(|other| other.reason.name == merit.name);
            let is_point = |merit: &Reason| is_common(merit) || TACTICS.contains(&merit.name.as_str());
            merits.retain(|merit| is_point(&merit.reason) || case.loss < SLIGHT_LOSS && !merit.is_last_resort);
            for merit in &mut merits {
                merit.is_last_resort |= !is_point(&merit.reason);
            }
        }
        Ok(merits)
    }
}

/// The reply, if the better move blocks it or guards its square.
fn prevented(case: &Case) -> Option<Reason> {
    let (&[played, reply, ..], &[better, ..]) = (case.played.moves(), case.other.moves()) else { return None };
    let (after, instead) = (&case.played.positions()[1], case.before().after(better));
    let is_ruled_out = !instead.is_legal(reply) || instead.exchange_value(reply) < after.exchange_value(reply).min(0);
    let is_answer = after.in_check() || instead.in_check() || reply.to() == destination(played);
    if !is_ruled_out || is_answer || better.to() == reply.from() {
        return None;
    }
    let name = match after.piece_at(reply.from())?.kind() {
        _ if reply.is_capture() && after.exchange_value(reply) > 0 => "material",
        _ if reply.is_capture() => "simplification",
        PieceKind::King => "kingActivity",
        PieceKind::Pawn => "pawnBreak",
        _ => "pieceActivity",
    };
    let [blow, defence] = [part(&case.played, 1, 2), part(&case.other, 0, 1)].map(|line| written(&line, 1));
    let text = format!("This allows {blow}, which {defence} would have prevented.");
    Some(Reason { plies: 2, ..Reason::new(name, Role::Allowed, text, [reply.to()]) })
}

/// A slight reason does not explain a large loss, nor lines that soon differ in material.
fn weighs_enough(case: &Case, found: &Found) -> bool {
    let us = case.before().side_to_move();
    let is_behind = |plies| balance_by(&case.played, plies, us) < balance_by(&case.other, plies, us);
    !found.reason.is_slight()
        || case.loss < SLIGHT_LOSS && case.gap() <= SLIGHT_GAP && ![2, 4].into_iter().all(is_behind)
}

/// To threaten a man is no gain if it just moves away, or if the played move takes it.
fn is_lasting(case: &Case, threat: &Reason) -> bool {
    let (line, ply) = case.line(threat.role);
    let flees = line.moves().get(ply + 1).is_some_and(|reply| threat.squares.contains(&reply.from()));
    let is_taken = threat.role == Role::Missed && threat.squares.contains(&case.played.moves()[0].to());
    threat.name != "material" || !flees && !is_taken
}
