//! The record of a game: each own move with its score, and what the book holds for it.

use lossage_core::{Color, Game, Move, Position, Score};

use super::Origin;
use crate::book::{Edit, Probe};
use crate::{Book, BookError, MoveRank};

/// A lead of so many centipawns is a foregone conclusion.
const DECIDED: i32 = 400;
/// So is a score this near zero, with so few men left or after so many plies without progress.
const LEVEL: i32 = 10;
const FEW_MEN: usize = 6;
const SHUFFLED_PLIES: u16 = 40;

/// What the next game that comes this way will find in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trace {
    /// The move that was played, stored in this game.
    Stored(MoveRank),
    /// The move that was played, stored before.
    Known(MoveRank),
    /// Another move, which failed its check.
    Refused(MoveRank),
    /// Another move.
    Differs,
    /// No move, so that it leaves the book here.
    Gap,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnMove {
    pub(crate) ply: usize,
    pub(crate) side: Color,
    pub(crate) mv: Move,
    pub(crate) score: Score,
    pub(crate) origin: Origin,
    pub(crate) trace: Trace,
}

/// The turns that were played for one side or both.
#[derive(Default)]
pub(crate) struct Record {
    /// As it stood at the last turn, before its move.
    game: Game,
    turns: Vec<OwnMove>,
}

impl Record {
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn turns_of(&self, side: Color) -> Vec<OwnMove> {
        self.turns.iter().copied().filter(|turn| turn.side == side).collect()
    }

    /// How many of the turns led to the current position of `game`. The others have been taken back.
    fn turns_leading_to(&self, game: &Game) -> usize {
        let shared = self.game.positions().iter().zip(game.positions()).take_while(|(old, new)| old == new).count();
        self.turns.iter().take_while(|turn| turn.ply < shared && game.moves().get(turn.ply) == Some(&turn.mv)).count()
    }

    pub(crate) fn rewind_to(&mut self, game: &Game) {
        self.turns.truncate(self.turns_leading_to(game));
    }

    /// Probing stops at a side's first miss. A repetition is a miss: its byte would only go round again.
    pub(crate) fn is_in_book(&self, game: &Game) -> bool {
        let (side, earlier) = (game.position().side_to_move(), &self.turns[..self.turns_leading_to(game)]);
        game.occurrences() == 1 && earlier.iter().all(|turn| turn.side != side || turn.origin == Origin::Book)
    }

    /// Notes a move in the current position of `game`. On a first visit, it gives the edit that stores the move.
    pub(crate) fn add(
        &mut self,
        book: Option<&Book>,
        game: &Game,
        (mv, score): (Move, Score),
        origin: Origin,
    ) -> Result<Option<Edit>, BookError> {
        self.rewind_to(game);
        self.game.clone_from(game);
        let (ply, side) = (game.moves().len(), game.position().side_to_move());
        let index = self.turns.len();
        self.turns.push(OwnMove { ply, side, mv, score, origin, trace: Trace::Gap });
        let turn = &mut self.turns[index];
        let Some(book) = book.filter(|_| game.occurrences() == 1) else { return Ok(None) };
        match book.probe(game.into())? {
            Probe::Hit(known, rank) if known == mv => turn.trace = Trace::Known(rank),
            Probe::Hit(_, rank) if origin == Origin::Refusal => turn.trace = Trace::Refused(rank),
            Probe::Hit(..) => turn.trace = Trace::Differs,
            Probe::Empty if origin != Origin::Haste && !is_foregone(game.position(), score) => {
                if let Some((edit, rank)) = book.first_visit(game.into(), mv) {
                    turn.trace = Trace::Stored(rank);
                    return Ok(Some(edit));
                }
            }
            Probe::Empty | Probe::Alias => {}
        }
        Ok(None)
    }

    /// Notes that `mv` was played in the place of the last turn's move, which the book keeps.
    pub(crate) fn deviate(&mut self, mv: Move) {
        if let Some(turn) = self.turns.last_mut() {
            (turn.mv, turn.trace) = (mv, Trace::Differs);
        }
    }
}

pub(crate) fn is_foregone(position: &Position, score: Score) -> bool {
    let is_lifeless = position.occupied().len() <= FEW_MEN || position.halfmove_clock() >= SHUFFLED_PLIES;
    let lead = score.centipawns().abs();
    lead >= DECIDED || (lead <= LEVEL && is_lifeless) || position.has_insufficient_material()
}
