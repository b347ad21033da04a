//! What a production is compiled to: clauses over operations on bitboards, with every name resolved.

use std::cmp::Ordering;

use lossage_core::{Bitboard, Move, Rank, Square};

use super::scene::Scene;
use super::sentence::Sentence;
use crate::Sight;
use crate::source_error::Place;

/// The number of a variable, counted in the order of binding.
pub(super) type Slot = usize;

#[derive(Clone, Debug)]
pub(super) struct Production {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) purpose: Purpose,
    /// Whether it is tried at each of our turns in a line, and not only at the first.
    pub(super) any_turn: bool,
    pub(super) weight: Weight,
    /// Whether it asks what was played.
    pub(super) needs_line: bool,
    pub(super) clauses: Vec<Clause>,
    pub(super) sentence: Sentence,
}

/// How much of a loss a reason may explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    /// It is given only where there is no other.
    LastResort,
    /// As much as its name suggests.
    Ordinary,
    /// A large one, whatever its name.
    Weighty,
}

/// What a production is for, by the word that its definition starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It is reported among the motifs of a line.
    Motif,
    /// It suggests moves.
    Plan,
    /// It says how a line that wins material does so.
    Tactic,
    /// It says what is good about a move.
    Merit,
    /// It says what is bad about a move.
    Fault,
}

#[derive(Clone, Debug)]
pub(super) enum Clause {
    BindMan(Set),
    BindSquare(Set),
    BindMove(MoveTest),
    WhereSquare(Slot, Set),
    WhereMove(Slot, MoveTest),
    After(Slot),
    Before(Slot),
    Pass,
    Within(usize),
    /// Holds if the first number compares with the second in one of these ways.
    Test(&'static [Ordering], Number, Number),
    Unless(Vec<Clause>),
    /// Holds if one of the groups of clauses does. What they bind, and where they move to, is forgotten.
    Either(Vec<Vec<Clause>>),
    /// Holds if the clauses do at the end of the line, and not at the end of the other one.
    Lasting(Vec<Clause>),
}

/// Attributes joined by logic.
#[derive(Clone, Debug)]
pub(super) enum Formula<Atom> {
    Atom(Atom),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
}

pub(super) type Set = Formula<SetAtom>;
pub(super) type MoveTest = Formula<MoveAtom>;

/// A bitboard that the position holds ready, or nearly so.
pub(super) type Mask = fn(&Scene) -> Bitboard;
/// Keeps those of the given squares that pass a test, which costs something for each.
pub(super) type Sieve = fn(&Sight, Bitboard) -> Bitboard;
/// All that stands in some relation to one square.
pub(super) type Relation = fn(&Sight, Square) -> Bitboard;
/// All that stands in some relation to two squares.
pub(super) type Alignment = fn(&Sight, Square, Square) -> Bitboard;
pub(super) type MoveProperty = fn(&Scene, Move) -> bool;
/// A number that belongs to one man.
pub(super) type ManMeasure = fn(&Sight, Square) -> i32;

#[derive(Clone, Debug)]
pub(super) enum SetAtom {
    Fixed(Bitboard),
    OurRank(Rank),
    Mask(Mask),
    Instance(Reference),
    Worth(Ordering, Box<Number>),
    Related(Relation, Box<Set>),
    Aligned(Alignment, Box<[Set; 2]>),
    Sieve(Sieve),
}

#[derive(Clone, Debug)]
pub(super) enum MoveAtom {
    Played,
    Instance(Slot),
    Property(MoveProperty),
    Thread(Part, Set),
    /// The man that has moved, in the position after the move.
    Then(Set),
}

/// What a move is threaded to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Mover,
    Victim,
    From,
    To,
}

/// A man or a square that an earlier clause has fixed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reference {
    Variable(Slot),
    PartOf(Part, Slot),
}

#[derive(Clone, Debug)]
pub(super) enum Number {
    Constant(i64),
    Measure(fn(&Scene) -> i32),
    Worth(Reference),
    Lossage(Reference),
    OfMan(ManMeasure, Reference),
    Distance(Reference, Reference),
    Swapper(Slot),
    At(Moment, Box<Number>),
    Count(Set),
    Sum(Vec<Number>),
    Negated(Box<Number>),
}

/// A position of the line, other than the current one.
#[derive(Clone, Copy, Debug)]
pub(super) enum Moment {
    Start,
    End,
    OtherEnd,
}

/// A rough rank of the work that an attribute takes, so that cheap ones thin out the candidates for the dear ones.
pub(super) trait Cost {
    fn cost(&self) -> u8;
}

impl<Atom: Cost> Cost for Formula<Atom> {
    fn cost(&self) -> u8 {
        match self {
            Self::Atom(atom) => atom.cost(),
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Cost::cost).max().unwrap_or(0),
            Self::Not(part) => part.cost(),
        }
    }
}

impl Cost for SetAtom {
    fn cost(&self) -> u8 {
        match self {
            Self::Fixed(_) | Self::OurRank(_) | Self::Mask(_) => 0,
            Self::Instance(_) | Self::Worth(..) => 1,
            Self::Related(..) | Self::Aligned(..) => 2,
            Self::Sieve(_) => 3,
        }
    }
}

impl Cost for MoveAtom {
    fn cost(&self) -> u8 {
        match self {
            Self::Played | Self::Instance(_) => 0,
            Self::Thread(_, set) => 1 + set.cost(),
            Self::Property(_) => 3,
            Self::Then(_) => 5,
        }
    }
}
