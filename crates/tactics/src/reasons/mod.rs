//! The reasons for a move, from the difference between its line and another.
//!
//! Mates, material and forced draws come first. What is left is asked of the productions in `reasons.lisp`.

mod endings;
mod oversight;
mod themes;
mod threats;
mod win;

use lossage_core::{Game, Move, PieceKind, Position, Score, Square};

use crate::finding::{part, written};
use crate::geometry::balance;
use crate::pattern::{Line, Purpose};
use crate::verdict::{NEGLIGIBLE_LOSS, centipawns};
use crate::{Analyst, Motif, SourceError};
use endings::{forced_draw, lone_pawn};
pub use oversight::Oversight;
use oversight::{is_mated, mates};
pub(crate) use win::{PAWN, balance_by, settled};

/// A line is shown for at least so many plies, and further only to make its point or to finish an exchange.
const SHOWN_PLIES: usize = 4;
const SHOWN_PLIES_OF_AN_ERROR: usize = 6;
const MOST_SHOWN_PLIES: usize = 16;
/// A tactic is plain if it is over within so many plies of the position.
const PLAIN_PLIES: usize = 4;
const PIECE: i32 = PieceKind::Knight.value();
/// Beyond this score the search gives men away to simplify, so its lines prove only the plainest win of material.
const ROUT: i32 = 1_200;
/// In a decided game, a hanging piece is remarked on if the score bears it out by so many centipawns.
const TELLING_GAP: i32 = 150;
const MOST_REASONS: usize = 3;
/// The reasons that can account for more than a pawn.
const GRAVE: [&str; 5] = ["kingAttack", "kingSafety", "mateThreat", "passedPawn", "zugzwang"];

/// How a reason bears on its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The move does it.
    Achieved,
    /// The move concedes it, or lets the opponent do it.
    Allowed,
    /// The better move does it.
    Missed,
}

impl Role {
    /// `achieved`, `allowed` or `missed`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Achieved => "achieved",
            Self::Allowed => "allowed",
            Self::Missed => "missed",
        }
    }

    /// The start of a sentence on what the last of some moves does.
    fn subject(self, moves: &str) -> String {
        match self {
            Self::Achieved => "This".to_owned(),
            Self::Allowed => format!("This allows {moves}, which"),
            Self::Missed => format!("This misses {moves}, which"),
        }
    }
}

/// A claim about a move, which has been checked on the board. [`Verdict`](crate::Verdict) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Its kind, such as `fork` or `openFile`.
    pub name: String,
    /// How it bears on the move.
    pub role: Role,
    /// A sentence that calls the move "this".
    pub text: String,
    /// The squares that it is about.
    pub squares: Vec<Square>,
    /// The plies from the position before the move that make its point.
    pub plies: usize,
    /// The material at stake, if that is what it is about.
    pub material: Option<i32>,
}

impl Reason {
    /// A reason whose point is made by one move.
    pub fn new(name: impl Into<String>, role: Role, text: String, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut distinct = Vec::new();
        for square in squares {
            if !distinct.contains(&square) {
                distinct.push(square);
            }
        }
        Self { name: name.into(), role, text, squares: distinct, plies: 1, material: None }
    }

    fn of_material(self, plies: usize, material: i32) -> Self {
        Self { plies, material: Some(material), ..self }
    }

    /// Turns a production's sentence, which should start with the move at which it matched.
    fn of_match(line: &Game, motif: Motif, role: Role, purpose: Purpose) -> Self {
        let first = usize::from(role == Role::Allowed).min(motif.ply);
        let (mv, moves) =
            (written(&part(line, motif.ply, motif.ply + 1), 1), written(&part(line, first, motif.ply + 1), usize::MAX));
        let subject = if purpose == Purpose::Fault { Role::Achieved } else { role }.subject(&moves);
        let text = match motif.text.strip_prefix(&format!("{mv} ")) {
            Some(rest) => format!("{subject} {rest}"),
            None if subject == "This" => motif.text,
            None => format!("{}: {}", subject.trim_end_matches(", which"), motif.text),
        };
        Self { plies: motif.ply + 1, ..Self::new(motif.name, role, text, motif.squares) }
    }

    pub(crate) fn is_mate(&self) -> bool {
        matches!(self.name.as_str(), "mate" | "backRankMate" | "smotheredMate")
    }

    /// Whether it is a mate or a win of material.
    pub(crate) fn is_tactical(&self) -> bool {
        self.is_mate() || self.material.is_some()
    }

    fn is_plain(&self) -> bool {
        self.plies <= PLAIN_PLIES && self.material.is_none_or(|material| material >= 2 * PAWN)
    }

    pub(crate) fn weight(&self) -> i32 {
        self.material.unwrap_or(i32::MAX)
    }
}

/// A move with its line, and the best of the other moves with its line. Both start at the end of `history`.
#[derive(Clone)]
pub(crate) struct Case<'a> {
    pub(crate) history: &'a Game,
    pub(crate) played: Game,
    pub(crate) played_score: Score,
    /// It has no moves if there was no choice.
    pub(crate) other: Game,
    pub(crate) other_score: Score,
    /// In points of chances.
    pub(crate) loss: f64,
    pub(crate) is_error: bool,
}

impl Case<'_> {
    fn before(&self) -> &Position {
        self.history.position()
    }

    /// The opponent's last move.
    pub(crate) fn previous(&self) -> Option<Move> {
        self.history.move_at(self.history.ply().checked_sub(1)?)
    }

    fn centipawns(&self) -> [i32; 2] {
        [self.played_score, self.other_score].map(|score| centipawns(score, self.before()))
    }

    /// The mover's best position of those since the game was last calm.
    fn par(&self) -> Position {
        let (history, us) = (self.history, self.before().side_to_move());
        let is_stormy = |&ply: &usize| {
            history.move_at(ply).is_some_and(|mv| !mv.is_quiet())
                || [ply, ply + 1].iter().any(|&ply| history.position_at(ply).in_check())
        };
        let storm = (0..history.ply()).rev().take(4).take_while(is_stormy).map(|ply| history.position_at(ply));
        *storm.chain([self.before()]).max_by_key(|position| balance(position, us)).unwrap_or(self.before())
    }

    /// The material by which the played line ends up behind the other, where no single win accounts for it, and the
    /// plies of both that show it.
    fn shortfall(&self, gap: i32) -> Option<(Reason, [usize; 2])> {
        let found = [4, 6, 8].into_iter().filter_map(|plies| win::shortfall(&self.played, &self.other, plies));
        let (spoils, worth, points) = found.into_iter().find(|&(_, worth, _)| 2 * gap >= worth)?;
        let lines = [part(&self.played, 0, points[0]), part(&self.other, 0, points[1])];
        let [played, other] = lines.each_ref().map(|line| written(line, last_capture(line).max(1)));
        let us = self.before().side_to_move();
        let [start, played_end, other_end] =
            [self.before(), lines[0].position(), lines[1].position()].map(|position| balance(position, us));
        let role = if played_end < balance(&self.par(), us) { Role::Allowed } else { Role::Missed };
        let text = if other_end == start && role == Role::Allowed {
            format!(
                "This loses {spoils} to {}.",
                written(&part(&lines[0], 1, last_capture(&lines[0]).max(2)), points[0])
            )
        } else if played_end == start && role == Role::Missed && last_capture(&lines[0]) == 0 {
            format!("This misses the win of {spoils} by {other}.")
        } else {
            format!("This comes out worse by {spoils}: compare {played} with {other}.")
        };
        let captures = lines.iter().flat_map(Game::moves).filter(|mv| mv.is_capture()).map(|mv| mv.to());
        Some((Reason::new("material", role, text, captures).of_material(points[0], worth), points))
    }

    /// Cuts both lines where they have made the points of these reasons, and are calm.
    fn cut(&mut self, reasons: &[Reason], least: usize) {
        for (line, is_other) in [(&mut self.played, false), (&mut self.other, true)] {
            let points = reasons.iter().filter(|reason| (reason.role == Role::Missed) == is_other);
            let point = points.map(|reason| reason.plies).fold(least, usize::max);
            let end = (point..MOST_SHOWN_PLIES).find(|&plies| win::is_calm(line, plies));
            let is_short_mate = line.position().is_checkmate() && line.moves().len() <= MOST_SHOWN_PLIES;
            *line = part(
                line,
                0,
                if is_short_mate { MOST_SHOWN_PLIES } else { end.unwrap_or(point.max(MOST_SHOWN_PLIES)) },
            );
        }
    }
}

/// The reason that a production gives, with its place in the order of weight.
struct Found {
    rank: usize,
    is_last_resort: bool,
    reason: Reason,
}

impl Analyst<'_> {
    /// The reasons for a move, good or bad, the weightiest first. The lines of the case are cut to what they need.
    pub(crate) fn reasons(&mut self, case: &mut Case) -> Result<Vec<Reason>, SourceError> {
        let (previous, played, other) = (case.previous(), case.played.clone(), case.other.clone());
        let oversight =
            Oversight { previous, par: case.par(), played: &played, better: &other, patterns: self.patterns };
        let mut reasons = self.tactical_errors(case, &oversight)?;
        if case.is_error {
            let is_far_off =
                |chief: &Reason| chief.role == Role::Allowed && chief.material.is_some() && chief.plies > 6;
            if reasons.first().is_none_or(is_far_off)
                && let Some(plainer) = self.plainer_refutation(case)?
            {
                let least = reasons.first().map_or(PAWN, |chief| chief.weight() - PAWN);
                let others = self.tactical_errors(case, &Oversight { played: &plainer, ..oversight })?;
                let is_plainer = |reason: &Reason| {
                    reason.role == Role::Allowed && reason.material >= Some(least) && reason.plies <= 6
                };
                if let Some(reason) = others.into_iter().find(is_plainer) {
                    (reasons, case.played) = (vec![reason], plainer);
                }
            }
            self.add_lesser_errors(case, &mut reasons, oversight.wrong_recapture())?;
        } else if reasons.is_empty() {
            reasons = self.purposes(case, &oversight)?;
        } else {
            case.cut(&reasons, SHOWN_PLIES_OF_AN_ERROR);
        }
        Ok(reasons)
    }

    /// The forced draws, the mates and the material that a move allows and misses. Of a move that hardly changes the
    /// chances, only the plainest is told.
    fn tactical_errors(&mut self, case: &Case, oversight: &Oversight) -> Result<Vec<Reason>, SourceError> {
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

    /// Adds what an error concedes and misses short of material, unless that explains its loss already.
    fn add_lesser_errors(
        &mut self,
        case: &mut Case,
        reasons: &mut Vec<Reason>,
        recapture: Option<Reason>,
    ) -> Result<(), SourceError> {
        let [played, better] = case.centipawns();
        let gap = better.min(ROUT) - played.max(-ROUT);
        let is_explained = reasons.first().is_some_and(|chief| chief.weight() > PAWN || gap <= 3 * PAWN);
        let is_put_off = case.played.moves().get(2) == case.other.moves().first();
        let mut found = Vec::new();
        if !is_explained {
            found.extend(self.zugzwang(&case.played, 1, case.played_score, Role::Allowed));
            found.extend(self.zugzwang(&case.other, 0, case.other_score, Role::Missed));
            found.extend(self.sacrifice(&case.played, 1, -played, Role::Allowed));
            found.extend(self.sacrifice(&case.other, 0, better, Role::Missed));
            found.extend(self.threat_made(&case.played, 1, -played, Role::Allowed)?);
            // To threaten a man is no gain over taking it, or over attacking it a move later.
            let is_new = |threat: &Reason| {
                threat.name != "material" || !is_put_off && !threat.squares.contains(&case.played.moves()[0].to())
            };
            found.extend(self.threat_made(&case.other, 0, better, Role::Missed)?.filter(is_new));
        }
        // An attack on one man is parried by one move, so it explains little.
        let (attacks, mut found): (Vec<_>, Vec<_>) = found.into_iter().partition(|reason| reason.name == "material");
        let shortfall = case.shortfall(gap).filter(|_| reasons.is_empty());
        match shortfall.filter(|(reason, _)| reason.weight() > PAWN || found.is_empty()) {
            Some((reason, [played, other])) => {
                reasons.push(reason);
                (case.played, case.other) = (part(&case.played, 0, played), part(&case.other, 0, other));
            }
            // The rest of a drawn ending teaches nothing.
            None if reasons.iter().any(|reason| reason.name == "opposition") => case.cut(reasons, 2),
            None => case.cut(reasons, SHOWN_PLIES_OF_AN_ERROR),
        }
        let mut matches = self.matches(case, Purpose::Fault, Role::Allowed, &[0])?;
        matches.extend(self.matches(case, Purpose::Merit, Role::Allowed, &[1, 3])?);
        // The merits of a move that is played next turn anyway have not been missed.
        matches.extend(self.matches(case, Purpose::Merit, Role::Missed, if is_put_off { &[2] } else { &[0, 2] })?);
        matches.sort_by_key(|found| found.rank);
        let (last_resorts, matches): (Vec<_>, Vec<_>) = matches.into_iter().partition(|found| found.is_last_resort);
        found.extend(matches.into_iter().map(|found| found.reason));
        if let Some(index) = found.iter().position(|reason| reason.name == "greekGift") {
            reasons.insert(0, found.swap_remove(index));
            return Ok(());
        }
        for reason in found {
            let is_welcome = match &reasons[..] {
                [] => true,
                // Next to the loss of a pawn, only an attack or a passed pawn adds anything.
                [chief] if chief.is_tactical() || is_explained => {
                    chief.weight() == PAWN
                        && gap > 3 * PAWN
                        && GRAVE.contains(&reason.name.as_str())
                        && reason.plies <= 2
                        && (chief.role, reason.role) != (Role::Missed, Role::Missed)
                }
                // What is wrong with the move itself goes with what the better one does.
                [chief] => chief.name != reason.name && chief.role != reason.role && chief.plies + reason.plies == 2,
                _ => false,
            };
            reasons.extend(is_welcome.then_some(reason));
        }
        if reasons.is_empty() {
            let last_resorts = last_resorts.into_iter().map(|found| found.reason);
            reasons.extend(recapture.into_iter().chain(attacks).chain(last_resorts).next());
        }
        Ok(())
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
        // A line that only puts the move off is another line up to that point, and no further.
        if case.other.moves().get(2) == case.played.moves().first()
            && case.loss < NEGLIGIBLE_LOSS
            && !case.other.positions()[2].in_check()
        {
            case.other = part(&case.other, 0, 2);
        }
        let matches = self.matches(case, Purpose::Merit, Role::Achieved, &[0])?;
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
        let (last_resorts, matches): (Vec<_>, Vec<_>) = matches.into_iter().partition(|found| found.is_last_resort);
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

    /// The productions that match at some plies of the line that a role speaks of.
    fn matches(
        &mut self,
        case: &Case,
        purpose: Purpose,
        role: Role,
        plies: &[usize],
    ) -> Result<Vec<Found>, SourceError> {
        /// What is said of the second move of a line comes after so many productions more.
        const DELAY: usize = 25;
        let [played, other] = case.centipawns();
        let (game, rival, score) =
            if role == Role::Missed { (&case.other, &case.played, other) } else { (&case.played, &case.other, played) };
        let line = Line::compared(game, Some(rival).filter(|rival| !rival.moves().is_empty()), score, case.loss as i32);
        let line = line.after(case.previous());
        let mut found = Vec::new();
        for &ply in plies {
            for matched in self.patterns.reasons_at(purpose, &line, ply)? {
                // A move that the other line has too tells nothing about the difference.
                let is_shared = || rival.moves().iter().skip(ply % 2).step_by(2).any(|&mv| mv == game.moves()[ply]);
                if ply > 0 && (!matched.any_turn || is_shared()) {
                    continue;
                }
                let mut reason = Reason::of_match(game, matched.motif, role, purpose);
                if reason.name == "greekGift" {
                    self.add_defences(&part(game, ply, ply + 1), &mut reason);
                }
                let rank = matched.rank + if ply > 1 { DELAY } else { 0 };
                found.push(Found { rank, is_last_resort: matched.is_last_resort, reason });
            }
        }
        Ok(found)
    }
}

/// The plies of a line up to its last capture.
fn last_capture(line: &Game) -> usize {
    line.moves().iter().rposition(|mv| mv.is_capture()).map_or(0, |ply| ply + 1)
}
