//! Tactical sight: what hangs, what is pinned, what is trapped, and why a line works.
//!
//! - [`Sight`] has the primitives: lossage, pins and mobility.
//! - [`weaknesses`] and [`motifs`] put a position or a line into sentences, with no search.
//! - [`Analyst`] explains a position, and checks what it says with a search.
//! - [`Oversight`] says what a move allows or misses, given its line and a better one.
//! - [`Patterns`] compiles the pattern language, in which the motifs are written, and [`Lisp`] runs ChessLisp.

mod destinations;
mod diagram;
mod explain;
mod geometry;
mod lisp;
mod pattern;
mod sight;
mod source_error;
mod syntax;
mod trap_attack;
mod wording;

pub use explain::{Analyst, Explanation, Lesson, Oversight, Theme, Variation, Weakness, WeaknessKind, weaknesses};
pub use lisp::Lisp;
pub use pattern::{Motif, Pattern, Patterns, motifs};
pub use sight::{PinStatus, Sight};
pub use source_error::SourceError;
pub use syntax::read_source;
pub use trap_attack::{TrapAttack, trap_attacks};
