//! The values of ChessLisp, and how they are printed.

use std::fmt::{self, Write};
use std::rc::Rc;

use lossage_core::{Bitboard, CastlingStyle, Color, Move, Position, Square};

use super::builtins::Builtin;
use super::expression::Lambda;
use super::list::List;
use super::scope::Scope;
use crate::diagram::diagram;
use crate::pattern::Bound;
use crate::syntax::{Datum, Form};

/// A name, in lower case.
pub(super) type Name = Rc<str>;

/// Why a built-in function failed. The machine adds the place.
pub(super) type Outcome<T = Value> = Result<T, String>;

#[derive(Clone)]
pub(super) enum Value {
    /// What a definition gives: it is not printed.
    Nothing,
    Boolean(bool),
    Integer(i64),
    Text(Rc<str>),
    Symbol(Name),
    List(List),
    Square(Square),
    Bitboard(Bitboard),
    Move(Move),
    Position(Rc<Position>),
    Closure(Rc<Lambda>, Scope),
    Builtin(&'static Builtin),
}

impl Value {
    /// What a name means when it is quoted, or when nothing has defined it.
    pub(super) fn from_name(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "#t" => Self::Boolean(true),
            "#f" => Self::Boolean(false),
            name => Square::from_name(name).map_or_else(|| Self::Symbol(name.into()), Self::Square),
        }
    }

    pub(super) fn quoted(datum: &Datum) -> Outcome {
        match &datum.form {
            Form::Integer(integer) => Ok(Self::Integer(*integer)),
            Form::Text(text) => Ok(text.as_str().into()),
            Form::Name(name) => Ok(Self::from_name(name)),
            Form::List(items) => Self::list(items.iter().map(Self::quoted).collect::<Outcome<Vec<_>>>()?),
        }
    }

    pub(super) fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Outcome {
        List::default().after(items.into_iter().map(Into::into).collect()).map(Self::List)
    }

    pub(super) fn is_true(&self) -> bool {
        match self {
            Self::Boolean(truth) => *truth,
            Self::List(list) => !list.is_empty(),
            _ => true,
        }
    }

    /// About how much work it is to go through the whole value.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::List(list) => list.weight(),
            Self::Text(text) | Self::Symbol(text) => text.len() / 16,
            _ => 0,
        }
    }

    /// The value as a result is shown: a bitboard as a board, and the rest as it would be written.
    pub(super) fn shown(&self) -> String {
        match self {
            Self::Bitboard(set) => diagram(|square| if set.contains(square) { " X" } else { " ." }.into()),
            other => other.to_string(),
        }
    }

    /// Like [`Self::shown`], with a string as its bare text.
    pub(super) fn displayed(&self) -> String {
        if let Self::Text(text) = self { text.to_string() } else { self.shown() }
    }

    pub(super) fn mismatch(&self, wanted: &str) -> String {
        format!("expected {wanted}, got {}", self.excerpt())
    }

    pub(super) fn excerpt(&self) -> String {
        const SHOWN_CHARACTERS: usize = 100;
        let text = self.to_string();
        let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
        if shown.len() < text.len() { shown + "..." } else { shown }
    }
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),+) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

conversions!(bool => Boolean, i32 => Integer, i64 => Integer, &str => Text, String => Text, List => List);
conversions!(Square => Square, Bitboard => Bitboard, Move => Move, Position => Position);

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Integer(count as i64)
    }
}

impl From<Color> for Value {
    fn from(color: Color) -> Self {
        Self::from_name(&color.to_string())
    }
}

impl From<Bound> for Value {
    fn from(bound: Bound) -> Self {
        match bound {
            Bound::Square(square) => square.into(),
            Bound::Move(mv) => mv.into(),
        }
    }
}

/// Nothing is false.
impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Boolean(false), Into::into)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nothing, Self::Nothing) => true,
            (Self::Boolean(one), Self::Boolean(other)) => one == other,
            (Self::Integer(one), Self::Integer(other)) => one == other,
            (Self::Text(one), Self::Text(other)) | (Self::Symbol(one), Self::Symbol(other)) => one == other,
            (Self::List(one), Self::List(other)) => one.iter().eq(other.iter()),
            (Self::Square(one), Self::Square(other)) => one == other,
            (Self::Bitboard(one), Self::Bitboard(other)) => one == other,
            (Self::Move(one), Self::Move(other)) => one == other,
            (Self::Position(one), Self::Position(other)) => one == other,
            (Self::Closure(one, its), Self::Closure(other, others)) => Rc::ptr_eq(one, other) && its.is(others),
            (Self::Builtin(one), Self::Builtin(other)) => one.name == other.name,
            _ => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => formatter.write_str("#<nothing>"),
            Self::Boolean(truth) => formatter.write_str(if *truth { "#t" } else { "#f" }),
            Self::Integer(integer) => integer.fmt(formatter),
            Self::Text(text) => {
                write!(formatter, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
            }
            Self::Symbol(name) => name.fmt(formatter),
            Self::List(list) => enclose(formatter, "(", list.iter(), ')'),
            Self::Square(square) => square.fmt(formatter),
            Self::Bitboard(set) => enclose(formatter, "{", set.into_iter(), '}'),
            Self::Move(mv) => mv.coordinates(CastlingStyle::Standard).fmt(formatter),
            Self::Position(position) => write!(formatter, "#<position {position}>"),
            Self::Closure(lambda, _) => write!(formatter, "#<function {}>", lambda.name),
            Self::Builtin(builtin) => write!(formatter, "#<function {}>", builtin.name),
        }
    }
}

fn enclose(
    formatter: &mut fmt::Formatter<'_>,
    opening: &str,
    items: impl Iterator<Item = impl fmt::Display>,
    closing: char,
) -> fmt::Result {
    formatter.write_str(opening)?;
    for (index, item) in items.enumerate() {
        write!(formatter, "{}{item}", if index == 0 { "" } else { " " })?;
    }
    formatter.write_char(closing)
}
