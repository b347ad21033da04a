//! What a move allows or misses, told by comparing its line with a better one.

mod capture;
mod tactic;
mod theme;
mod win;

use lossage_core::{Game, Move, Position};
use lossage_notation::san;

use super::material::PAWN;
use super::variation::play;
use crate::geometry::balance;
use crate::motifs;
use tactic::Tactic;
pub use theme::Theme;
use win::{Win, lasting_balance};

/// A longer mate is not spelt out, and gives way to any material that is won on the road to it.
const SHORT_MATE_PLIES: usize = 7;

/// One thing that a move allows or misses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// The kind of tactic.
    pub theme: Theme,
    /// A sentence that calls the move "this".
    pub text: String,
    /// The length of the tactic.
    pub plies: usize,
    /// The material that it wins; none if it mates.
    pub material: Option<i32>,
}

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
/// let lesson = Oversight::new(None, &played, &better).allowed().expect("a fork");
/// assert_eq!(lesson.text, "This loses a rook: 2. Nc7+ forks the king on e8 and the rook on a8.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Oversight<'a> {
    previous: Option<Move>,
    played: &'a Game,
    better: &'a Game,
}

impl<'a> Oversight<'a> {
    /// Both lines start in one position, which the opponent's `previous` move led to.
    pub const fn new(previous: Option<Move>, played: &'a Game, better: &'a Game) -> Self {
        Self { previous, played, better }
    }

    /// The mate or the win of material that the move allows, and the better one does not.
    pub fn allowed(&self) -> Option<Lesson> {
        let (&mv, reply) = self.played.moves().split_first()?;
        if is_mated(self.better) || mates(self.played) {
            return None;
        }
        let refutation = play(&self.played.positions()[1], reply);
        mate_or(&refutation, "allows", || self.material_lost(mv, &refutation))
    }

    /// The mate or the win of material that the better move has, and the played one lacks or only gets to later.
    pub fn missed(&self) -> Option<Lesson> {
        let is_as_quick = mates(self.played) && self.played.moves().len() <= self.better.moves().len();
        if is_mated(self.better) || is_as_quick {
            return None;
        }
        mate_or(self.better, "misses", || self.material_missed().filter(|_| !mates(self.played)))
    }

    fn start(&self) -> &Position {
        &self.played.positions()[0]
    }

    fn material_lost(&self, mv: Move, refutation: &Game) -> Option<Lesson> {
        let (us, after) = (self.start().side_to_move(), &refutation.positions()[0]);
        let kept = lasting_balance(self.better, us);
        // What the move takes makes up for nothing if it was ours for the taking anyway.
        let is_due = self.is_recapture(mv) || self.both_take_the_same();
        let reference = if is_due && kept >= balance(after, us) { after } else { self.start() };
        let win = Win::find(refutation, reference).filter(|_| kept - lasting_balance(self.played, us) >= PAWN)?;
        let (theme, text) = match (win.spoils(), Tactic::find(win.line())) {
            (None, _) => (Theme::Promotion, format!("This lets {} promote: {}.", !us, win.notation())),
            (Some(spoils), Some(tactic)) => (tactic.theme, tactic.as_allowed(&spoils)),
            (Some(_), None) if win.is_immediate() => capture::allowed(self.start(), mv, &win)?,
            (Some(spoils), None) => (Theme::Combination, format!("This loses {spoils} to {}.", win.notation())),
        };
        Some(win.into_lesson(theme, text))
    }

    fn material_missed(&self) -> Option<Lesson> {
        let us = self.start().side_to_move();
        let win = Win::find(self.better, self.start())?;
        let gained_anyway = lasting_balance(self.played, us) - balance(self.start(), us);
        let played_and_winning = self.played.moves().first().zip(win.line().moves().last());
        let takes_it_at_once =
            played_and_winning.is_some_and(|(&played, &winning)| take_on_one_square(played, winning));
        if self.both_take_the_same() || takes_it_at_once || 2 * gained_anyway >= win.material() {
            return None;
        }
        let is_recapture = self.is_recapture(*self.better.moves().first()?);
        let (theme, text) = match (win.spoils(), Tactic::find(win.line())) {
            (None, _) => (Theme::Promotion, format!("This misses a promotion: {}.", win.notation())),
            (Some(spoils), Some(tactic)) => (tactic.theme, tactic.as_missed(&spoils)),
            (Some(_), None) if win.is_immediate() => capture::missed(&win, is_recapture)?,
            (Some(spoils), None) => {
                (Theme::Combination, format!("This misses the win of {spoils} by {}.", win.notation()))
            }
        };
        Some(win.into_lesson(theme, text))
    }

    fn is_recapture(&self, mv: Move) -> bool {
        self.previous.is_some_and(|previous| take_on_one_square(previous, mv))
    }

    fn both_take_the_same(&self) -> bool {
        let first_moves = self.played.moves().first().zip(self.better.moves().first());
        first_moves.is_some_and(|(&played, &better)| take_on_one_square(played, better))
    }
}

fn take_on_one_square(one: Move, other: Move) -> bool {
    one.is_capture() && other.is_capture() && one.to() == other.to()
}

fn mates(line: &Game) -> bool {
    line.position().is_checkmate() && line.moves().len() % 2 == 1
}

fn is_mated(line: &Game) -> bool {
    line.position().is_checkmate() && !mates(line)
}

fn mate_or(line: &Game, verb: &str, material: impl FnOnce() -> Option<Lesson>) -> Option<Lesson> {
    let plies = line.moves().len();
    if !mates(line) {
        return material();
    }
    let (start, moves) = (&line.positions()[0], plies / 2 + 1);
    if plies > SHORT_MATE_PLIES {
        let text = format!("This {verb} mate in {moves}, starting with {}.", san::line(start, &line.moves()[..1]));
        let long_mate = Lesson { theme: Theme::Mate, text, plies, material: None };
        return material().filter(|lesson| lesson.material > Some(2 * PAWN)).or(Some(long_mate));
    }
    let named = motifs(line).into_iter().find_map(|motif| match motif.name.as_str() {
        "backRankMate" => Some((Theme::BackRankMate, "a back-rank mate")),
        "smotheredMate" => Some((Theme::SmotheredMate, "a smothered mate")),
        _ => None,
    });
    let (theme, mate) = named.unwrap_or((Theme::Mate, "mate"));
    let text = format!("This {verb} {mate} in {moves}: {}.", san::line(start, line.moves()));
    Some(Lesson { theme, text, plies, material: None })
}
