//! The pattern language: productions, the library that names them, and matching them against lines of play.

mod attributes;
mod compile;
mod library;
mod matcher;
mod program;
mod scene;
mod select;
mod sentence;
mod vocabulary;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use lossage_core::{Game, Move, Square};

pub use library::Patterns;
pub(crate) use matcher::Line;
use program::Production;
pub(crate) use program::Purpose;
use scene::Instance;
use select::View;
pub(crate) use vocabulary::words_by_kind;

use crate::SourceError;

/// A match of a pattern in a line of play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motif {
    /// The name of the production, such as `fork`.
    pub name: String,
    /// Its sentence.
    pub text: String,
    /// How many moves of the line come before the position where the match begins.
    pub ply: usize,
    /// The squares of the men and the moves that the sentence names.
    pub squares: Vec<Square>,
}

/// The built-in motifs of a line, for the side that is to move at its start, in the order in which they occur.
///
/// ```
/// use lossage_core::Game;
///
/// let mut line = Game::new("r3k3/8/8/3N4/8/8/8/4K3 w - -".parse()?);
/// for text in ["d5c7", "e8d7", "c7a8"] {
///     line.play(line.position().parse_coordinates(text)?)?;
/// }
/// assert_eq!(lossage_tactics::motifs(&line)[0].text, "1. Nc7+ forks the king on e8 and the rook on a8.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn motifs(line: &Game) -> Vec<Motif> {
    // The only error is the limit on steps, which the built-in motifs stay far below.
    Patterns::built_in().motifs(line).unwrap_or_default()
}

/// The productions of one name, any of which may match. It comes from [`Patterns::pattern`].
///
/// ```
/// let pattern = lossage_tactics::Patterns::default().pattern("(InstVar $Man IkMan (IsFrozen))")?;
/// let game = lossage_core::Game::new("4k3/8/8/8/1b6/2N5/8/4K3 w - -".parse()?);
/// assert_eq!(pattern.scan(&game)?[0].text, "The knight on c3.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern(Vec<Arc<Production>>);

/// An instance outside the match that bound it. A man is known by its square.
#[derive(Clone, Copy)]
pub(crate) enum Bound {
    Square(Square),
    Move(Move),
}

impl Pattern {
    /// Whether the pattern asks what was played, so that a position alone cannot match it.
    pub fn needs_line(&self) -> bool {
        self.0.iter().any(|production| production.needs_line)
    }

    /// One match for each position of a game that has any. Each is taken as the start of the line that follows it.
    ///
    /// # Errors
    /// A production takes more than the limit of steps on one position.
    pub fn scan(&self, game: &Game) -> Result<Vec<Motif>, SourceError> {
        let line = Line::new(game);
        (0..game.positions().len()).filter_map(|ply| self.first_match(&line, ply, ply).transpose()).collect()
    }

    /// The earliest match in a line, for the side that is to move at its start.
    ///
    /// # Errors
    /// As for [`Self::scan`].
    pub fn in_line(&self, line: &Game) -> Result<Option<Motif>, SourceError> {
        self.earliest_match(&Line::new(line))
    }

    fn earliest_match(&self, line: &Line) -> Result<Option<Motif>, SourceError> {
        line.our_turns().find_map(|anchor| self.first_match(line, 0, anchor).transpose()).transpose()
    }

    fn first_match(&self, line: &Line, start: usize, anchor: usize) -> Result<Option<Motif>, SourceError> {
        self.tried_at(start, anchor)
            .find_map(|production| production.first_match(line, start, anchor).transpose())
            .transpose()
    }

    fn tried_at(&self, start: usize, anchor: usize) -> impl Iterator<Item = &Arc<Production>> {
        self.0.iter().filter(move |production| production.any_turn || anchor == start)
    }

    /// The variables of every match in a line.
    pub(crate) fn bindings(&self, line: &Line) -> Result<Vec<Vec<Bound>>, SourceError> {
        let mut matches = Vec::new();
        let mut record = |view: View| {
            let bound = view.bindings.all().map(|instance| match instance {
                Instance::Man { square, .. } | Instance::Square(square) => Bound::Square(square),
                Instance::Move(mv, _) => Bound::Move(mv),
            });
            matches.push(bound.collect());
            Continue(())
        };
        for anchor in line.our_turns() {
            self.tried_at(0, anchor).try_for_each(|production| line.each_match(production, 0, anchor, &mut record))?;
        }
        Ok(matches)
    }
}

impl Production {
    fn first_match(&self, line: &Line, start: usize, anchor: usize) -> Result<Option<Motif>, SourceError> {
        let mut found = None;
        line.each_match(self, start, anchor, &mut |view| {
            let (text, squares) = (self.sentence.say(view), self.sentence.squares(view));
            found = Some(Motif { name: self.name.clone(), text, ply: anchor, squares });
            Break(())
        })?;
        Ok(found)
    }
}
