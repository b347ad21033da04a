//! The board, evaluation and search of the Lossage chess engine. This crate knows no protocol, and reads no file but
//! endgame tables.
//!
//! # The rules
//!
//! A [`Position`] is always legal, and gives its [`Move`]s. A [`Game`] keeps every position since its start, so it can
//! take moves back and knows its [`Outcome`].
//!
//! ```
//! use lossage_core::{Color, Game, Outcome};
//!
//! let mut game = Game::default();
//! for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
//!     game.play(game.position().parse_coordinates(text)?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The search
//!
//! A [`Searcher`] takes a game and a [`Request`], tells of its [`Progress`], and returns a [`Report`]. It stops at its
//! [`Limits`], or when its [`Signals`] say so. A [`SparringPartner`] does the same at a limited strength,
//! and [`likely_moves`] says what people would play.
//!
//! ```
//! use lossage_core::{CastlingStyle, Game, Progress, Request, Searcher};
//!
//! let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
//! let request = Request::default();
//! let report = Searcher::new(16)?.search(&game, &request, |progress| {
//!     if matches!(progress, Progress::Lines(so_far) if so_far.score().mate_moves().is_some()) {
//!         request.signals.stop();
//!     }
//! });
//! let best = report.best_move().ok_or("no legal move")?;
//! assert_eq!(best.coordinates(CastlingStyle::Standard).to_string(), "a1a8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What stays the same between releases
//!
//! Everything that these pages show keeps its name and its meaning, and old network files stay readable. The moves,
//! scores and node counts of a search change as the engine improves, and so may the order of a [`MoveList`] and the
//! value of a [`Key`]. The hidden module `unstable` and the feature `tune` serve Lossage's own tools, and promise
//! nothing.

mod board;
mod depth;
mod evaluation;
mod huge_pages;
mod score;
mod search;
mod simd;
mod sparring;
mod syzygy;
mod tuning;
#[doc(hidden)]
pub mod unstable;
mod value;
mod wdl;

pub use board::{
    Bitboard, CastlingSide, CastlingStyle, Color, CoordinatesError, DescribedMove, FenError, File, Game, Key, Move,
    MoveKind, MoveList, Moves, Outcome, Piece, PieceKind, Pins, PlayError, Position, Rank, Setup, SetupError, Square,
    Squares, attacks, perft,
};
pub use depth::Depth;
pub use evaluation::{Network, NetworkError};
pub use score::Score;
pub use search::{Bound, Clock, Limits, Line, Progress, Report, Request, ResourceError, Searcher, Signals};
pub use simd::InstructionSet;
pub use sparring::{Elo, LikelyMove, SparringPartner, likely_moves};
pub use syzygy::{TableFault, Tablebases, Wdl};
pub use wdl::Outlook;
