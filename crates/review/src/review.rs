//! The result of a review.

use std::collections::BTreeMap;
use std::fmt;

use lossage_core::{Color, Position, Score};
use lossage_notation::move_number;
use lossage_notation::pgn::PgnGame;
use lossage_tactics::{SourceError, Verdict};

use crate::summary::Summary;
use crate::{Question, annotation};

pub(crate) const HASTE: &str = "This review was interrupted, and finished in haste.";

/// A reviewed game. It is displayed as plain text: a paragraph on each marked or praised move, and then each side's
/// summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game as the user gave it, less any earlier review.
    pub game: PgnGame,
    /// The worth of the first position, for White.
    pub start_score: Score,
    /// One for each ply of the main line.
    pub turns: Vec<Turn>,
    /// It was interrupted, and is less sure than was asked for.
    pub is_hasty: bool,
    /// One of the user's patterns passed the limit of steps. Its move has only the built-in reasons.
    pub error: Option<SourceError>,
    /// By the place in `turns`, the errors that a page lets its reader try again.
    pub(crate) retries: BTreeMap<usize, Question>,
}

/// One ply of the main line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// The position before it.
    pub before: Position,
    /// The worth of the position after it, for White.
    pub score: Score,
    /// There is none for a null move.
    pub verdict: Option<Verdict>,
}

impl Review {
    /// The review that a game carries from [`Self::annotated`], with no search. There is none if any move lacks its
    /// note. Moves that are neither marked nor praised come back with their scores, but with no reasons and no lines.
    pub fn read(game: &PgnGame) -> Option<Self> {
        annotation::read(game)
    }

    /// Whether a game says that it carries a finished review. This is far cheaper than [`Self::read`], which is sure.
    pub fn is_in(game: &PgnGame) -> bool {
        annotation::is_in(game)
    }

    /// The game with all that it had, and with the review's glyphs, evaluations, comments and variations.
    pub fn annotated(&self) -> PgnGame {
        annotation::add(self)
    }

    /// White's and Black's.
    pub fn summaries(&self) -> [Summary; 2] {
        Color::ALL.map(|side| Summary::of(self, side))
    }
}

impl Turn {
    /// The move with its number and its glyph: `3... Nf6??`.
    pub fn name(&self) -> String {
        self.verdict.as_ref().map_or_else(|| format!("{} --", move_number(&self.before)), Verdict::name)
    }

    /// The verdict, if the move has a mark.
    pub fn error(&self) -> Option<&Verdict> {
        self.verdict.as_ref().filter(|verdict| verdict.mark.is_some())
    }

    /// The verdict, if the move has a mark or praise.
    pub fn remark(&self) -> Option<&Verdict> {
        self.verdict.as_ref().filter(|verdict| verdict.mark.is_some() || verdict.praise.is_some())
    }
}

/// A score of the side to move, as White sees it; and the other way round.
pub(crate) fn for_white(score: Score, position: &Position) -> Score {
    if position.side_to_move() == Color::White { score } else { -score }
}

/// The worth of a move, given that of the position after it to the opponent.
pub(crate) fn before_reply(reply: Score) -> Score {
    match reply.mate_moves() {
        Some(moves) if moves <= 0 => Score::from_mate_moves(1 - moves),
        _ => -reply,
    }
}

impl fmt::Display for Review {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for verdict in self.turns.iter().filter_map(Turn::remark) {
            writeln!(formatter, "{verdict}\n")?;
        }
        for summary in self.summaries() {
            writeln!(formatter, "{summary}")?;
            for habit in &summary.habits {
                let moves: Vec<_> = habit.turns.iter().map(|&index| self.turns[index].name()).collect();
                writeln!(formatter, "  {}: {}", habit.heading, moves.join(", "))?;
            }
        }
        if self.is_hasty { writeln!(formatter, "{HASTE}") } else { Ok(()) }
    }
}
