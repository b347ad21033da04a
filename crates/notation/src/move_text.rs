//! The text of one move, and of a numbered line of moves.

use std::fmt::{self, Write as _};

use arrayvec::ArrayString;
use lossage_core::{Color, Move, Position};

/// A written move, held without allocation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoveText(ArrayString<31>);

impl MoveText {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn push(&mut self, letter: char) {
        self.0.push(letter);
    }

    pub(crate) fn push_str(&mut self, text: &str) {
        self.0.push_str(text);
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// The number that stands before the next move: `12.` for White and `12...` for Black.
pub fn move_number(position: &Position) -> impl fmt::Display + use<> {
    let number = position.fullmove_number();
    let dots = if position.side_to_move() == Color::White { "." } else { "..." };
    fmt::from_fn(move |formatter| write!(formatter, "{number}{dots}"))
}

/// A notation, with whatever it must remember of the moves so far.
pub(crate) trait Spelling: Copy {
    const NULL_MOVE: &str;

    fn spell(&self, position: &Position, mv: Move) -> MoveText;

    fn after(self, _mv: Move) -> Self {
        self
    }
}

/// Numbers the moves, as far as they are legal.
pub(crate) fn numbered_line(start: &Position, moves: &[Move], mut spelling: impl Spelling) -> String {
    let (mut position, mut line) = (*start, String::new());
    for &mv in moves {
        if !position.is_legal(mv) {
            break;
        }
        if line.is_empty() || position.side_to_move() == Color::White {
            let _ = write!(line, "{} ", move_number(&position));
        }
        let _ = write!(line, "{} ", spelling.spell(&position, mv));
        (position, spelling) = (position.after(mv), spelling.after(mv));
    }
    line.pop();
    line
}
