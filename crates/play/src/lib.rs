//! A game being played, and a match of them.
//!
//! A [`Referee`] asks for one [`Turn`] after another, keeps each side's [`Clock`], and stops at an [`Ending`], by the
//! rules or by [`Adjudication`]. A match starts each [`Round`] from its [`Openings`] and keeps a [`Tally`], which
//! gives the Elo difference and feeds an [`Sprt`].
//!
//! ```
//! use lossage_core::{Color, Limits, ResourceError, Searcher};
//! use lossage_play::{Referee, Turn};
//!
//! let mut searcher = Searcher::new(1)?;
//! let mut referee = Referee::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
//! let ending = referee.play(|game, _clocks| {
//!     let report = searcher.search(game, &Limits::to_nodes(1_000).into(), |_| {});
//!     Ok::<_, ResourceError>(Turn::of(&report))
//! })?;
//! assert_eq!(ending.winner(), Some(Color::White));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
pub mod elo;
mod ending;
mod openings;
mod referee;
mod sprt;

pub use clock::{Clock, TimeControl, parse_seconds};
pub use elo::Tally;
pub use ending::Ending;
pub use openings::{Openings, Round, random_opening};
pub use referee::{Adjudication, Referee, Streak, Turn};
pub use sprt::{Hypotheses, Hypothesis, Sprt};
