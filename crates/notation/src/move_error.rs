//! Why a text names no single move.

use std::fmt;

use lossage_core::{Move, Position};

use crate::move_text::Spelling;
use crate::{Illegal, MoveText};

/// Why a text names no single move. The message reads on from the text: `Nd2 is ambiguous: Nbd2 or Nfd2`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It does not have the shape of a move.
    #[error("not a move")]
    Malformed,
    /// No legal move fits it.
    #[error("illegal: {0}")]
    Illegal(Illegal),
    /// Several legal moves fit it.
    #[error("ambiguous: {0}")]
    Ambiguous(Candidates),
}

/// The moves that an ambiguous text may mean, shown as `Nbd2 or Nfd2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates(Vec<(MoveText, Move)>);

impl Candidates {
    pub(crate) fn new(position: &Position, moves: impl IntoIterator<Item = Move>, spelling: &impl Spelling) -> Self {
        let mut named: Vec<_> = moves.into_iter().map(|mv| (spelling.spell(position, mv), mv)).collect();
        named.sort_by_key(|&(text, _)| text);
        named.dedup();
        Self(named)
    }

    /// The moves, in the order in which they are shown.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.iter().map(|&(_, mv)| mv)
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, (text, _))| match index {
            0 => write!(formatter, "{text}"),
            _ if index + 1 == self.0.len() => write!(formatter, " or {text}"),
            _ => write!(formatter, ", {text}"),
        })
    }
}
