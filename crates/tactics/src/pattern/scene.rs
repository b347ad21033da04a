//! The position that a clause looks at, the way that led to it, and the instances bound on that way.

use std::cell::Cell;

use lossage_core::{Color, Move, Piece, Position, Square};

use super::matcher::Line;
use super::program::{Moment, Part, Slot};
use crate::Sight;
use crate::geometry::{destination, journeys, step_back, victim_square};

/// Where a line is taken to end, after the first clause, if it is not being compared with another.
const HORIZON: usize = 6;

/// One attempt to match a production at one ply of a line.
pub(super) struct Attempt<'a> {
    pub(super) line: &'a Line<'a>,
    /// The side that is to move at the first clause.
    pub(super) us: Color,
    /// The ply from which gains are counted.
    pub(super) start: usize,
    /// The ply of the first clause.
    pub(super) anchor: usize,
    pub(super) steps: &'a Cell<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) attempt: &'a Attempt<'a>,
    pub(super) sight: &'a Sight<'a>,
    path: Path<'a>,
}

#[derive(Clone, Copy)]
enum Path<'a> {
    /// On the line, at this ply.
    Line(usize),
    /// Off the line, by a move or a pass.
    Branch(&'a Scene<'a>, Option<Move>),
}

impl<'a> Scene<'a> {
    pub(super) fn on_line(attempt: &'a Attempt<'a>, ply: usize) -> Self {
        Self { attempt, sight: &attempt.line.sights[ply], path: Path::Line(ply) }
    }

    pub(super) fn position(&self) -> &'a Position {
        self.sight.position()
    }

    /// The side that was to move at the first clause.
    pub(super) fn us(&self) -> Color {
        self.attempt.us
    }

    pub(super) fn ply(&self) -> Option<usize> {
        if let Path::Line(ply) = self.path { Some(ply) } else { None }
    }

    /// The move that the line goes on with.
    pub(super) fn played(&self) -> Option<Move> {
        self.attempt.line.moves.get(self.ply()?).copied()
    }

    /// The move that led here, if it is known.
    pub(super) fn previous(&self) -> Option<Move> {
        match self.path {
            Path::Line(0) => self.attempt.line.previous,
            Path::Line(ply) => Some(self.attempt.line.moves[ply - 1]),
            Path::Branch(_, mv) => mv,
        }
    }

    /// Calls `look` with the scene after a legal move.
    pub(super) fn after<T>(&self, mv: Move, look: impl FnOnce(&Scene) -> T) -> T {
        match self.ply().filter(|_| self.played() == Some(mv)) {
            Some(ply) => look(&Self::on_line(self.attempt, ply + 1)),
            None => self.branch(&self.position().after(mv), Some(mv), look),
        }
    }

    /// Calls `look` with the scene at another moment. With no other line, its end is the start of this one.
    pub(super) fn at<T>(&self, moment: Moment, look: impl FnOnce(&Scene) -> T) -> T {
        let Attempt { line, anchor, .. } = *self.attempt;
        match (moment, line.other.as_deref()) {
            (Moment::End, Some(_)) => look(&Self::on_line(self.attempt, line.moves.len())),
            (Moment::End, None) => look(&Self::on_line(self.attempt, line.moves.len().min(anchor + HORIZON))),
            (Moment::OtherEnd, Some(line)) => {
                look(&Scene::on_line(&Attempt { line, ..*self.attempt }, line.moves.len()))
            }
            (Moment::Start | Moment::OtherEnd, _) => look(&Self::on_line(self.attempt, anchor)),
        }
    }

    pub(super) fn branch<T>(&self, position: &Position, mv: Option<Move>, look: impl FnOnce(&Scene) -> T) -> T {
        look(&Scene { attempt: self.attempt, sight: &Sight::new(position), path: Path::Branch(self, mv) })
    }

    /// The man on a square, with what is needed to know it again in other scenes.
    pub(super) fn man(&self, square: Square) -> Option<Instance<'static>> {
        let piece = self.position().piece_at(square)?;
        Some(Instance::Man { piece, square, origin: self.origin(square) })
    }

    /// Where the man on `square` stood at the start of the line.
    fn origin(&self, square: Square) -> Square {
        match self.path {
            Path::Line(ply) => self.moves_to(ply).rev().fold(square, step_back),
            Path::Branch(parent, mv) => parent.origin(mv.into_iter().fold(square, step_back)),
        }
    }

    /// Where the man from `origin` stands now, unless it has been taken.
    pub(super) fn locate(&self, origin: Square) -> Option<Square> {
        let step = |square, mv| {
            let moved = journeys(mv).find(|&(from, _)| from == square).map(|(_, to)| to);
            moved.or((victim_square(mv) != Some(square)).then_some(square))
        };
        match self.path {
            Path::Line(ply) => self.moves_to(ply).try_fold(origin, step),
            Path::Branch(parent, mv) => mv.into_iter().try_fold(parent.locate(origin)?, step),
        }
    }

    fn moves_to(&self, ply: usize) -> impl DoubleEndedIterator<Item = Move> {
        self.attempt.line.moves[self.attempt.start..ply].iter().copied()
    }
}

impl Part {
    /// The square of this part, before the move is made.
    pub(super) fn of(self, mv: Move) -> Option<Square> {
        match self {
            Self::Mover | Self::From => Some(mv.from()),
            Self::To => Some(destination(mv)),
            Self::Victim => victim_square(mv),
        }
    }
}

/// What a variable stands for.
#[derive(Clone, Copy)]
pub(super) enum Instance<'a> {
    /// A man as it was when it was bound. Its `origin` follows it through later moves.
    Man {
        piece: Piece,
        square: Square,
        origin: Square,
    },
    Square(Square),
    Move(Move, &'a Scene<'a>),
}

/// The variables bound so far. They live on the stack of the search, so backtracking undoes nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Bindings<'a> {
    count: usize,
    latest: Option<(&'a Instance<'a>, &'a Bindings<'a>)>,
}

impl<'a> Bindings<'a> {
    pub(super) fn with(&'a self, instance: &'a Instance<'a>) -> Self {
        Self { count: self.count + 1, latest: Some((instance, self)) }
    }

    pub(super) fn get(&self, slot: Slot) -> Option<Instance<'a>> {
        let (instance, earlier) = self.latest?;
        if slot + 1 == self.count { Some(*instance) } else { earlier.get(slot) }
    }

    pub(super) fn get_move(&self, slot: Slot) -> Option<(Move, &'a Scene<'a>)> {
        if let Instance::Move(mv, scene) = self.get(slot)? { Some((mv, scene)) } else { None }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Instance<'a>> {
        (0..self.count).filter_map(|slot| self.get(slot))
    }
}
