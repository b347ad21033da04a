//! Tactical sight: what hangs, what is pinned, what is trapped, and why a line works.
//!
//! - [`Sight`] has the primitives: lossage, pins and mobility.
//! - [`weaknesses`] and [`motifs`] put a position or a line into sentences, with no search.
//! - [`Analyst`] explains a position and gives the [`Verdict`] on a move, and checks what it says with a search.
//! - [`Oversight`] is the part of that which needs no search: the mate or the material that a move allows or misses.
//! - [`Solution`] proves a mate or a win of material, as a tree of defences and answers.
//! - [`Patterns`] compiles the pattern language, in which the motifs are written, and [`Lisp`] runs ChessLisp.

mod destinations;
mod diagram;
mod explain;
mod finding;
mod geometry;
mod lisp;
mod pattern;
mod proof;
mod reasons;
mod sight;
mod source_error;
mod spoils;
mod structure;
mod syntax;
mod trap_attack;
mod verdict;
mod wording;

pub use explain::{Analyst, Explanation, Variation, Weakness, WeaknessKind, weaknesses};
pub use finding::{Finding, other_moves};
pub use lisp::Lisp;
pub use pattern::{Motif, Pattern, Patterns, motifs};
pub use proof::{Limit, Proof, Solution};
pub use reasons::{Oversight, Reason, Role};
pub use sight::{PinStatus, Sight};
pub use source_error::SourceError;
pub use syntax::read_source;
pub use trap_attack::{TrapAttack, trap_attacks};
pub use verdict::{Difficulty, Mark, Praise, Scale, Verdict, chances, puzzle_rating};
