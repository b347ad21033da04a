//! A claim about a move, and how it bears on that move.

use lossage_core::{Game, Square};

use super::{PAWN, PLAIN_PLIES};
use crate::Motif;
use crate::finding::{part, written};
use crate::pattern::Purpose;

/// The features of a position that are worth a fraction of a pawn.
const SLIGHT: [&str; 11] = [
    "badBishop",
    "bishopPair",
    "centre",
    "development",
    "openFile",
    "outpost",
    "pawnBreak",
    "pawnWeakness",
    "pieceActivity",
    "seventhRank",
    "space",
];

/// How a reason bears on its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The move does it.
    Achieved,
    /// The move concedes it, or lets the opponent do it.
    Allowed,
    /// The better move does it.
    Missed,
}

impl Role {
    /// `achieved`, `allowed` or `missed`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Achieved => "achieved",
            Self::Allowed => "allowed",
            Self::Missed => "missed",
        }
    }

    /// What a move does to a line that this role speaks of.
    pub(super) const fn verb(self) -> &'static str {
        match self {
            Self::Achieved => "forces",
            Self::Allowed => "allows",
            Self::Missed => "misses",
        }
    }

    /// The start of a sentence on what the move at one ply of a line does.
    pub(super) fn subject(self, line: &Game, ply: usize) -> String {
        let moves = written(&part(line, usize::from(self == Self::Allowed).min(ply), ply + 1), usize::MAX);
        match self {
            Self::Achieved => "This".to_owned(),
            Self::Allowed => format!("This allows {moves}, which"),
            Self::Missed => format!("This misses {moves}, which"),
        }
    }
}

/// A claim about a move, which has been checked on the board. [`Verdict`](crate::Verdict) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Its kind, such as `fork` or `openFile`.
    pub name: String,
    /// How it bears on the move.
    pub role: Role,
    /// A sentence that calls the move "this".
    pub text: String,
    /// The squares that it is about.
    pub squares: Vec<Square>,
    /// The plies from the position before the move that make its point.
    pub plies: usize,
    /// The material at stake, if that is what it is about.
    pub material: Option<i32>,
}

impl Reason {
    /// A reason whose point is made by one move.
    pub fn new(name: impl Into<String>, role: Role, text: String, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut distinct = Vec::new();
        for square in squares {
            if !distinct.contains(&square) {
                distinct.push(square);
            }
        }
        Self { name: name.into(), role, text, squares: distinct, plies: 1, material: None }
    }

    pub(super) fn of_material(self, plies: usize, material: i32) -> Self {
        Self { plies, material: Some(material), ..self }
    }

    /// Turns a production's sentence, which should start with the move at which it matched.
    pub(super) fn of_match(line: &Game, motif: Motif, role: Role, purpose: Purpose) -> Self {
        let mv = written(&part(line, motif.ply, motif.ply + 1), 1);
        let subject = if purpose == Purpose::Fault { Role::Achieved } else { role }.subject(line, motif.ply);
        let text = match motif.text.strip_prefix(&format!("{mv} ")) {
            Some(rest) => format!("{subject} {rest}"),
            None if subject == "This" => motif.text,
            None => format!("{}: {}", subject.trim_end_matches(", which"), motif.text),
        };
        Self { plies: motif.ply + 1, ..Self::new(motif.name, role, text, motif.squares) }
    }

    pub(crate) fn is_mate(&self) -> bool {
        matches!(self.name.as_str(), "mate" | "backRankMate" | "smotheredMate")
    }

    /// Whether it is a mate or a win of material.
    pub(crate) fn is_tactical(&self) -> bool {
        self.is_mate() || self.material.is_some()
    }

    pub(super) fn is_slight(&self) -> bool {
        SLIGHT.contains(&self.name.as_str())
    }

    pub(super) fn is_plain(&self) -> bool {
        self.plies <= PLAIN_PLIES && self.material.is_none_or(|material| material >= 2 * PAWN)
    }

    pub(crate) fn weight(&self) -> i32 {
        self.material.unwrap_or(i32::MAX)
    }
}
