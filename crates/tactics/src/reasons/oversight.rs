//! The mates and the material that a move wins, allows or misses, told by comparing its line with another.

use lossage_core::{Game, Move, PieceKind, Position};

use super::hanging::{given_away, outcome};
use super::mate::{SHORT_MATE_PLIES, is_mated, mate_or, mates};
use super::win::{PAWN, Win, balance_by, throws_in_a_piece};
use super::{Reason, Role};
use crate::finding::{part, written};
use crate::geometry::{balance, destination, is_loose, victim_square};
use crate::spoils::Spoils;
use crate::wording::man_on;
use crate::{Patterns, SourceError};

/// Two lines are compared for material no sooner than this.
const COMPARED_PLIES: usize = 6;

type Found = Result<Option<Reason>, SourceError>;

/// A move and a better one, each with the best play that follows. Only what those lines bear out is said.
///
/// ```
/// use lossage_core::Game;
/// use lossage_tactics::Oversight;
///
/// let line = |moves: &[&str]| -> Result<Game, Box<dyn std::error::Error>> {
///     let mut line = Game::new("r3k3/7p/8/3N4/8/8/7P/4K3 b - -".parse()?);
///     for text in moves {
///         line.play(line.position().parse_coordinates(text)?)?;
///     }
///     Ok(line)
/// };
/// let (played, better) = (line(&["h7h6", "d5c7", "e8d7", "c7a8"])?, line(&["e8d7"])?);
/// let reason = Oversight::new(None, &played, &better).allowed().expect("a fork");
/// assert_eq!(reason.text, "This loses a rook: 2. Nc7+ forks the king on e8 and the rook on a8.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Oversight<'a> {
    pub(super) previous: Option<Move>,
    /// The position before the captures that have just been made, if the mover stood better there. To get back to its
    /// material is no win.
    pub(super) par: Position,
    pub(super) played: &'a Game,
    pub(super) better: &'a Game,
    pub(super) patterns: &'a Patterns,
}

impl<'a> Oversight<'a> {
    /// Both lines start in one position, which the opponent's `previous` move led to.
    pub fn new(previous: Option<Move>, played: &'a Game, better: &'a Game) -> Self {
        Self { previous, par: *played.start(), played, better, patterns: Patterns::built_in() }
    }

    /// The mate or the win of material that the move allows, and the better one does not.
    pub fn allowed(&self) -> Option<Reason> {
        // The only error is the limit on steps, which the built-in patterns stay far below.
        self.find_allowed().ok()?
    }

    /// The mate or the win of material that the better move has, and the played one lacks or only gets to later.
    pub fn missed(&self) -> Option<Reason> {
        self.find_missed().ok()?
    }

    pub(super) fn find_allowed(&self) -> Found {
        if self.played.moves().is_empty() || mates(self.played) {
            return Ok(None);
        }
        let refutation = part(self.played, 1, usize::MAX);
        let material = self.material_lost(&refutation)?;
        let reason = if is_mated(self.better) { material } else { mate_or(&refutation, Role::Allowed, material) };
        Ok(reason.map(|reason| Reason { plies: reason.plies + 1, ..reason }))
    }

    pub(super) fn find_missed(&self) -> Found {
        let is_as_quick = mates(self.played) && self.played.moves().len() <= self.better.moves().len();
        if self.better.moves().is_empty() || is_mated(self.better) || is_as_quick {
            return Ok(None);
        }
        Ok(mate_or(self.better, Role::Missed, self.material_missed()?))
    }

    /// The mate or the material that the move wins or takes back.
    pub(super) fn find_achieved(&self) -> Found {
        let (mv, us) = (self.played.moves()[0], self.start().side_to_move());
        let won = Win::find(self.played, &self.par);
        // What is there for the taking is not won by a move that does something else first.
        let is_its_doing = |win: &Win| {
            let rival = balance_by(self.better, win.plies().max(COMPARED_PLIES), us) - balance(&self.par, us);
            mv.is_capture() && win.plies() <= 4 || self.better.moves().is_empty() || 2 * rival < win.material()
        };
        let material = match won.filter(is_its_doing) {
            Some(win) => Some(self.told(&win, Role::Achieved)?),
            None if self.is_recapture(mv) && mv.is_capture() => {
                let text = format!("This recaptures {}.", man_on(self.start(), mv.to()));
                Some(Reason::new("recapture", Role::Achieved, text, [mv.to()]))
            }
            None => None,
        };
        Ok(mate_or(self.played, Role::Achieved, material))
    }

    fn start(&self) -> &Position {
        self.played.start()
    }

    fn material_lost(&self, refutation: &Game) -> Found {
        let (mv, us, after) = (self.played.moves()[0], self.start().side_to_move(), refutation.start());
        // What the move takes makes up for nothing if it was ours for the taking anyway.
        let takes_it_too = self.better.moves().iter().step_by(2).take(2).any(|&own| take_on_one_square(own, mv));
        let is_due = self.is_recapture(mv) || takes_it_too;
        let is_kept = balance_by(self.better, COMPARED_PLIES, us) >= balance(after, us);
        let Some(win) = Win::find(refutation, if is_due && is_kept { after } else { self.start() }) else {
            return Ok(None);
        };
        // An even trade is no loss, even where the man could have been had for nothing.
        if win.immediate().is_some_and(|reply| take_on_one_square(mv, reply)) && self.start().exchange_value(mv) >= 0 {
            return Ok(None);
        }
        let plies = COMPARED_PLIES.max(win.plies() + 1);
        let worst = balance_by(self.played, win.plies() + 1, us).min(balance_by(self.played, plies, us));
        // A man that falls at once, and that the better line keeps, is lost whatever that line gives up later.
        let falls_there = |theirs: &Move| take_on_one_square(*theirs, win.line.moves()[0]);
        let is_saved = win.plies() == 1
            && balance_by(self.better, 2, us) - worst >= PAWN
            && !self.better.moves().iter().skip(1).step_by(2).take(4).any(falls_there);
        if balance_by(self.better, plies, us) - worst < PAWN && !is_mated(self.better) && !is_saved {
            return Ok(None);
        }
        // A man that falls in both lines is not what the move loses.
        let blow = win.line.moves().iter().step_by(2).rfind(|mv| !mv.is_quiet());
        let is_partly_lost_anyway = balance_by(self.better, plies, us) - worst < win.material();
        if win.immediate().is_none()
            && blow.is_some_and(|blow| self.better.moves().iter().take(plies).any(|mv| mv == blow))
            && (win.material() == PAWN || is_partly_lost_anyway && !is_mated(self.better))
        {
            return Ok(None);
        }
        let wins_it_too = |capture: Move| {
            let reply = self.better.moves().get(1).filter(|&&reply| take_on_one_square(reply, capture));
            let has_stayed = |line: &Game| destination(line.moves()[0]) != capture.to();
            reply.is_some_and(|&reply| {
                [self.played, self.better].into_iter().all(has_stayed)
                    && self.better.positions()[1].exchange_value(reply) >= after.exchange_value(capture)
            })
        };
        if win.immediate().is_some_and(wins_it_too) {
            return Ok(None);
        }
        let mut reason = self.told(&win, Role::Allowed)?;
        let is_trade = win.material() == PAWN && win.plies() > 1 && win.line.moves()[0].to() == mv.to();
        let is_told = reason.name == "pin" || is_trade && !self.start().by_kind(PieceKind::Pawn).contains(mv.from());
        if let (Some(capture), Some(spoils), false) = (win.immediate(), win.spoils(), is_told) {
            let is_repaid = mv.is_capture() && !(is_due && is_kept);
            if let Some(text) = given_away(self.start(), mv, capture, is_repaid, |kind| outcome(&win, spoils, kind)) {
                // The sentence no longer speaks of a motif.
                reason = Reason::new(plain_name(&win), Role::Allowed, text, win.squares())
                    .of_material(win.plies(), win.material());
            }
        }
        Ok(Some(reason))
    }

    fn material_missed(&self) -> Found {
        let (us, first) = (self.start().side_to_move(), self.better.moves()[0]);
        let Some(regained) = Win::find(self.better, self.start()) else { return Ok(None) };
        let plies = COMPARED_PLIES.max(regained.plies());
        // What the opponent throws in by choice has not been won.
        let gift =
            (1..self.played.moves().len().min(plies)).step_by(2).find(|&ply| throws_in_a_piece(self.played, ply));
        let gained_anyway =
            balance_by(&part(self.played, 0, gift.unwrap_or(usize::MAX)), plies, us) - balance(self.start(), us);
        // A move that takes as much has missed nothing, whatever its line gives back later.
        let taken = balance_by(self.played, 1, us) - balance(self.start(), us);
        if mates(self.played) && self.played.moves().len() <= SHORT_MATE_PLIES
            || regained.material() - gained_anyway.max(taken) < PAWN
        {
            return Ok(None);
        }
        let takes_there = |&played: &Move| {
            regained.line.moves().iter().step_by(2).any(|&winning| take_on_one_square(played, winning))
        };
        let takes_it_at_once = self.played.moves().first().is_some_and(takes_there);
        let forgone = regained.material() - gained_anyway.max(0);
        let has_its_share = self.both_take_the_same() || takes_it_at_once || 2 * gained_anyway >= regained.material();
        let Some(win) = Win::find(self.better, &self.par) else {
            if !has_its_share && !first.is_capture() && regained.tactic(self.patterns)?.is_some() {
                return self.told(&regained, Role::Missed).map(Some);
            }
            let is_put_off = self.played.moves().get(2).is_some_and(|&next| take_on_one_square(next, first));
            let (name, text) = if self.is_recapture(first) {
                ("recapture", format!("This misses the recapture {}.", written(self.better, 1)))
            } else {
                let Some(spoils) = regained.spoils() else { return Ok(None) };
                let (name, wins) =
                    if balance(self.start(), us) < 0 { ("recapture", "wins back") } else { ("material", "wins") };
                (name, format!("This misses {}, which {wins} {spoils}.", regained.notation()))
            };
            let reason = Reason::new(name, Role::Missed, text, regained.squares());
            return Ok((!has_its_share && !is_put_off).then(|| reason.of_material(regained.plies(), forgone)));
        };
        let lesser = Win::find(self.played, &self.par).filter(|lesser| lesser.material() < win.material());
        let mut reason = self.told(&win, Role::Missed)?;
        reason.material = Some(win.material().max(forgone));
        if has_its_share {
            let is_all =
                |lesser: &Win| balance(&self.par, us) + lesser.material() >= balance_by(self.played, plies, us);
            let spoils = lesser
                .filter(is_all)
                .and_then(|lesser| self.spoils(&lesser, Role::Missed))
                .filter(|it| it.is_outright());
            match spoils.zip(self.spoils(&win, Role::Missed)) {
                Some((less, more)) => {
                    reason.text = format!("This wins only {less}, where {} wins {more}.", win.notation());
                }
                None if balance(self.start(), us) + gained_anyway <= balance(&self.par, us) && !takes_it_at_once => {}
                None => return Ok(None),
            }
            reason.material = Some(regained.material() - gained_anyway);
        } else if self.is_recapture(first) && win.immediate().is_some() {
            (reason.name, reason.text) =
                ("recapture".into(), format!("This misses the recapture {}.", written(self.better, 1)));
        }
        Ok(Some(reason))
    }

    fn told(&self, win: &Win, role: Role) -> Result<Reason, SourceError> {
        let (line, first, winner) = (win.notation(), written(&win.line, 1), win.line.start().side_to_move());
        let tactic = win.tactic(self.patterns)?;
        let Some(spoils) = self.spoils(win, role) else {
            // A promotion that forks is told as the fork.
            let tactic = tactic.filter(|tactic| win.line.moves()[tactic.ply].promotion().is_some());
            let line = tactic.as_ref().map_or(line, |tactic| tactic.text.clone());
            let text = match role {
                Role::Achieved if tactic.is_some() => format!("This promotes the pawn: {line}."),
                Role::Allowed => format!("This lets {winner} promote: {line}."),
                Role::Missed => format!("This misses a promotion: {line}."),
                Role::Achieved if win.plies() == 1 => "This promotes the pawn.".to_owned(),
                Role::Achieved => format!("This leads to a promotion: {line}."),
            };
            let (name, squares) =
                tactic.map_or_else(|| ("passedPawn".into(), win.squares()), |it| (it.name, it.squares));
            return Ok(Reason::new(name, role, text, squares).of_material(win.plies(), win.material()));
        };
        let victim = win.immediate().and_then(victim_square);
        let kind = victim.and_then(|square| win.line.start().piece_at(square)).map(lossage_core::Piece::kind);
        let loose =
            victim.zip(kind).filter(|&(square, kind)| is_loose(win.line.start(), square) && spoils.or_it(kind) == "it");
        let text = match (role, &tactic, loose) {
            (Role::Allowed, Some(tactic), _) => format!("This loses {spoils}: {}.", tactic.text),
            (Role::Allowed, None, _) => format!("This loses {spoils} to {line}."),
            (Role::Missed, Some(tactic), _) => format!("This misses the win of {spoils}: {}.", tactic.text),
            (Role::Missed, None, Some((square, kind))) => {
                format!("This misses {first}, which takes the undefended {kind} on {square}.")
            }
            (Role::Missed, None, None) if victim.is_some() => format!("This misses {first}, which wins {spoils}."),
            (Role::Missed, None, None) => format!("This misses the win of {spoils} by {line}."),
            (Role::Achieved, Some(tactic), _) => format!("This wins {spoils}: {}.", tactic.text),
            (Role::Achieved, None, Some((square, kind))) => format!("This takes the undefended {kind} on {square}."),
            (Role::Achieved, None, None) if win.plies() == 1 => format!("This wins {spoils}."),
            (Role::Achieved, None, None) => format!("This wins {spoils}: {line}."),
        };
        let (name, squares) =
            tactic.map_or_else(|| (plain_name(win).to_owned(), win.squares()), |tactic| (tactic.name, tactic.squares));
        Ok(Reason::new(name, role, text, squares).of_material(win.plies(), win.material()))
    }

    /// What was given before a line is set against its win only if the line takes it back: the reader counts from there.
    fn spoils(&self, win: &Win, role: Role) -> Option<Spoils> {
        let takes_back = win.line.moves().iter().step_by(2).any(|&mv| self.is_recapture(mv));
        if role == Role::Allowed || takes_back { win.spoils() } else { win.spoils_of_line() }
    }

    /// The move takes back too soon, or with the wrong man.
    pub(super) fn wrong_recapture(&self) -> Option<Reason> {
        let mv = *self.played.moves().first().filter(|&&mv| self.is_recapture(mv))?;
        let text = match *self.better.moves() {
            [first, ..] if self.is_recapture(first) && first.from() != mv.from() => {
                let (man, better) = (man_on(self.start(), mv.from()), written(self.better, 1));
                format!("This takes back with {man}, where {better} is the better recapture.")
            }
            [first, _, second, ..] if !self.is_recapture(first) && self.is_recapture(second) => {
                format!("This takes back at once, and misses the move in between: {}.", written(self.better, 3))
            }
            _ => return None,
        };
        Some(Reason::new("recapture", Role::Missed, text, [mv.to()]))
    }

    fn is_recapture(&self, mv: Move) -> bool {
        self.previous.is_some_and(|previous| take_on_one_square(previous, mv))
    }

    fn both_take_the_same(&self) -> bool {
        let first_moves = self.played.moves().first().zip(self.better.moves().first());
        first_moves.is_some_and(|(&played, &better)| take_on_one_square(played, better))
    }
}

/// The name of a win with no motif.
fn plain_name(win: &Win) -> &'static str {
    let victim = win.immediate().and_then(victim_square);
    let is_piece = victim.is_some_and(|square| !win.line.start().by_kind(PieceKind::Pawn).contains(square));
    if is_piece && (win.material() > PAWN || win.plies() <= 2) { "hangingPiece" } else { "material" }
}

fn take_on_one_square(one: Move, other: Move) -> bool {
    one.is_capture() && other.is_capture() && one.to() == other.to()
}
