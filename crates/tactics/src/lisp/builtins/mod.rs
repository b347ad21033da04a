//! The built-in functions, and the checks on their arguments.

mod bitboards;
mod chess;
mod control;
mod lists;
mod numbers;
mod tactics;
mod text;

use lossage_core::{Bitboard, Color, FenError, Game, Move, Position, Square};
use lossage_notation::san;

use super::list::List;
use super::machine::{Machine, Next};
use super::value::{Outcome, Value};
use crate::SourceError;

const ANY: usize = usize::MAX;

pub(super) fn all() -> impl Iterator<Item = &'static Builtin> {
    [bitboards::ALL, chess::ALL, control::ALL, lists::ALL, numbers::ALL, tactics::ALL, text::ALL].into_iter().flatten()
}

#[derive(Clone, Copy)]
pub(super) struct Builtin {
    pub(super) name: &'static str,
    /// How many arguments it takes.
    pub(super) least: usize,
    pub(super) most: usize,
    pub(super) body: Body,
}

#[derive(Clone, Copy)]
pub(super) enum Body {
    /// Takes one step.
    Quick(fn(Arguments) -> Outcome),
    /// Goes through its arguments and its result, and is charged for their length.
    Thorough(fn(Arguments) -> Outcome),
    Stateful(fn(&mut Machine, Arguments) -> Outcome),
    /// Says what the machine does next.
    Control(fn(&mut Machine, Arguments) -> Result<Next, SourceError>),
}

const fn quick(name: &'static str, least: usize, most: usize, function: fn(Arguments) -> Outcome) -> Builtin {
    Builtin { name, least, most, body: Body::Quick(function) }
}

const fn thorough(name: &'static str, least: usize, most: usize, function: fn(Arguments) -> Outcome) -> Builtin {
    Builtin { name, least, most, body: Body::Thorough(function) }
}

const fn stateful(
    name: &'static str,
    least: usize,
    most: usize,
    function: fn(&mut Machine, Arguments) -> Outcome,
) -> Builtin {
    Builtin { name, least, most, body: Body::Stateful(function) }
}

/// The arguments of a call, whose number has been checked.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a>(pub(super) &'a [Value]);

impl<'a> Arguments<'a> {
    /// Converts every argument.
    fn each<T>(self, convert: fn(Self, usize) -> Outcome<T>) -> Outcome<Vec<T>> {
        (0..self.0.len()).map(|index| convert(self, index)).collect()
    }

    fn optional<T>(self, index: usize, convert: fn(Self, usize) -> Outcome<T>) -> Outcome<Option<T>> {
        (index < self.0.len()).then(|| convert(self, index)).transpose()
    }

    fn convert<T>(self, index: usize, wanted: &str, convert: impl FnOnce(&'a Value) -> Option<T>) -> Outcome<T> {
        convert(&self.0[index]).ok_or_else(|| self.0[index].mismatch(wanted))
    }

    fn integer(self, index: usize) -> Outcome<i64> {
        self.convert(index, "a number", |value| if let Value::Integer(integer) = value { Some(*integer) } else { None })
    }

    fn count(self, index: usize) -> Outcome<usize> {
        self.convert(index, "a number that is not negative", |_| self.integer(index).ok()?.try_into().ok())
    }

    fn list(self, index: usize) -> Outcome<&'a List> {
        self.convert(index, "a list", |value| if let Value::List(list) = value { Some(list) } else { None })
    }

    fn items(self, index: usize) -> Outcome<Vec<Value>> {
        Ok(self.list(index)?.iter().cloned().collect())
    }

    fn text(self, index: usize) -> Outcome<&'a str> {
        self.convert(index, "a string", word)
    }

    fn square(self, index: usize) -> Outcome<Square> {
        self.convert(index, "a square", |value| match value {
            Value::Square(square) => Some(*square),
            other => Square::from_name(&word(other)?.to_lowercase()),
        })
    }

    fn bitboard(self, index: usize) -> Outcome<Bitboard> {
        self.convert(index, "a bitboard", |value| match value {
            Value::Bitboard(set) => Some(*set),
            Value::Square(square) => Some(square.bitboard()),
            _ => None,
        })
    }

    fn color(self, index: usize) -> Outcome<Color> {
        let is_called = |color: &Color, name: &str| color.to_string().eq_ignore_ascii_case(name);
        self.convert(index, "white or black", |value| {
            word(value).and_then(|name| Color::ALL.into_iter().find(|color| is_called(color, name)))
        })
    }

    /// A position, or its FEN.
    pub(super) fn position(self, index: usize) -> Outcome<Position> {
        match &self.0[index] {
            Value::Position(position) => Ok(**position),
            Value::Text(fen) => fen.parse().map_err(|error: FenError| format!("bad FEN: {error}")),
            other => Err(other.mismatch("a position")),
        }
    }

    /// A legal move, or its text in algebraic notation or in coordinates.
    fn legal_move(self, index: usize, position: &Position) -> Outcome<Move> {
        match &self.0[index] {
            Value::Move(mv) if position.is_legal(*mv) => Ok(*mv),
            mv @ Value::Move(_) => Err(format!("{mv} is not legal in {position}")),
            value @ (Value::Text(_) | Value::Symbol(_) | Value::Square(_)) => {
                san::parse(position, &value.displayed()).map_err(|error| format!("{} is {error}", value.excerpt()))
            }
            other => Err(other.mismatch("a move")),
        }
    }

    /// A position, and after it any list of moves to play from there.
    fn line(self, index: usize) -> Outcome<Game> {
        let mut line = Game::new(self.position(index)?);
        for mv in self.optional(index + 1, Self::items)?.unwrap_or_default() {
            line.play(Arguments(&[mv]).legal_move(0, line.position())?).map_err(|error| error.to_string())?;
        }
        Ok(line)
    }
}

fn word(value: &Value) -> Option<&str> {
    if let Value::Text(text) | Value::Symbol(text) = value { Some(text) } else { None }
}
