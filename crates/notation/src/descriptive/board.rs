//! A position, with what descriptive notation must remember of the moves before it.

use lossage_core::{Color, Move, Position};

use super::homes::Homes;
use crate::move_text::Spelling;

#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) position: Position,
    pub(super) homes: Homes,
}

impl Board {
    pub(super) fn new(start: &Position) -> Self {
        Self { position: *start, homes: Homes::at_start(start) }
    }

    /// After a legal move or null move.
    pub(super) fn after(&self, mv: Option<Move>) -> Self {
        match mv {
            Some(mv) => Self { position: self.position.after(mv), homes: self.homes.after(mv) },
            None => Self { position: self.position.after_pass().unwrap_or(self.position), ..*self },
        }
    }

    /// The ply to be played, counted from 0 for White's first move.
    pub(super) fn ply(&self) -> usize {
        2 * (self.position.fullmove_number() as usize - 1) + usize::from(self.position.side_to_move() == Color::Black)
    }
}
