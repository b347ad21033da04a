//! The reasons for a move, from the difference between its line and another.
//!
//! Mates, material and forced draws come first. What is left is asked of the productions in `reasons.lisp`.

mod cause;
mod concessions;
mod endings;
mod initiative;
mod oversight;
mod shortfall;
mod themes;
mod threats;
mod win;

use lossage_core::{Game, Move, PieceKind, Position, Score, Square};

use crate::finding::{part, written};
use crate::geometry::balance;
use crate::pattern::{Line, Purpose};
use crate::verdict::{NEGLIGIBLE_LOSS, centipawns};
use crate::{Analyst, Motif, Patterns, SourceError};
use endings::{forced_draw, lone_pawn};
pub use oversight::Oversight;
use oversight::{is_mated, mates};
pub(crate) use win::{PAWN, balance_by, settled, worth_saving};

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
/// The features of a position that are worth a fraction of a pawn.
const SLIGHT: [&str; 11] = [
    "badBishop",
    "bishopPair",
    "centre",
    "development",
    "openFile",
    "outpost",
    "pawnBreak",
    "pawnWeakness",
    "pieceActivity",
    "seventhRank",
    "space",
];
/// Beyond this score they are not what a sound move is played for.
const DECIDED: i32 = 600;
/// Material that falls late in a line accounts for so many times its worth at most, and a pawn for so many points.
const MOST_GAP_PER_MATERIAL: i32 = 5;
const LOSS_OF_A_PAWN: f64 = 30.0;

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

    /// The start of a sentence on what the move at one ply of a line does.
    fn subject(self, line: &Game, ply: usize) -> String {
        let moves = written(&part(line, usize::from(self == Self::Allowed).min(ply), ply + 1), usize::MAX);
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
        let mv = written(&part(line, motif.ply, motif.ply + 1), 1);
        let subject = if purpose == Purpose::Fault { Role::Achieved } else { role }.subject(line, motif.ply);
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

    fn is_slight(&self) -> bool {
        SLIGHT.contains(&self.name.as_str())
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

    /// The centipawns that the move loses, short of a rout.
    fn gap(&self) -> i32 {
        let [played, better] = self.centipawns();
        better.min(ROUT) - played.max(-ROUT)
    }

    /// The line that a role speaks of, and the ply in it of the move that does what is said.
    fn line(&self, role: Role) -> (&Game, usize) {
        (if role == Role::Missed { &self.other } else { &self.played }, usize::from(role == Role::Allowed))
    }

    /// The line with which a role's line is compared.
    fn rival(&self, role: Role) -> &Game {
        if role == Role::Missed { &self.played } else { &self.other }
    }

    /// The centipawns of a role's line, for the side that does what is said.
    fn standing(&self, role: Role) -> i32 {
        let [played, other] = self.centipawns();
        match role {
            Role::Achieved => played,
            Role::Allowed => -played,
            Role::Missed => other,
        }
    }

    fn oversight<'a>(&'a self, patterns: &'a Patterns) -> Oversight<'a> {
        Oversight { previous: self.previous(), par: self.par(), played: &self.played, better: &self.other, patterns }
    }

    /// Cuts both lines where they have made the points of these reasons, and are calm.
    fn cut(&mut self, reasons: &[Reason], least: usize) {
        for (line, is_other) in [(&mut self.played, false), (&mut self.other, true)] {
            let points =
                reasons.iter().filter(|reason| (reason.role == Role::Missed) == is_other || reason.material.is_some());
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
            found.push(Found { rank: matched.rank, is_last_resort: matched.is_last_resort, reason });
        }
        Ok(found)
    }
}
