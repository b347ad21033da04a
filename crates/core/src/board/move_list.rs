//! A list of moves that lives on the stack.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::Move;
use super::movegen::{MAX_MOVES, MoveSink};

/// The legal moves of a position, in no promised order. It is used as a slice, and allocates nothing.
///
/// ```
/// let moves = lossage_core::Position::default().legal_moves();
/// assert_eq!((moves.len(), moves.into_iter().filter(|mv| mv.is_capture()).count()), (20, 0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct MoveList(ArrayVec<Move, MAX_MOVES>);

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        Moves(self.0.into_iter())
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves(arrayvec::IntoIter<Move, MAX_MOVES>);

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Moves {}
