//! Game review: a game goes in, and comes out with its errors marked and explained.
//!
//! A [`Reviewer`] makes a [`Review`], which is displayed as plain text, gives the [annotated](Review::annotated) game,
//! and can be added to an [`HtmlReport`]. It has a [`Verdict`] on each move, and can be [read](Review::read) back from
//! the annotated game.
//!
//! ```
//! use std::num::NonZeroUsize;
//!
//! use lossage_core::Signals;
//! use lossage_review::{Effort, Reviewer};
//!
//! let reviewer = Reviewer::new(Effort::Nodes(5_000), NonZeroUsize::MIN)?;
//! let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#".parse()?;
//! let review = reviewer.review(game, &Signals::default(), |_| {}).expect("nobody stopped it");
//! assert!(review.to_string().contains("This allows mate in 1: 4. Qxf7#."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod annotation;
mod effort;
mod html;
mod insights;
mod practice;
mod review;
mod reviewer;
mod summary;

pub use effort::Effort;
pub use html::{HtmlReport, PuzzlePage};
pub use insights::{Insights, OwnGame, Repertoire, Survey};
pub use lossage_tactics::{Difficulty, Finding, Mark, Praise, Reason, Role, Verdict};
pub use practice::{Answer, Grade, Puzzle, Question};
pub use review::{Review, Turn};
pub use reviewer::Reviewer;
pub use summary::{Habit, Summary};
