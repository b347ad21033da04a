//! What the frontends of Lossage share: the search thread, the table of options, and input and output by lines.
//!
//! A frontend gives orders to an [`Engine`], none of which waits for a search, and receives [`Event`]s.
//!
//! ```
//! use lossage_core::{Depth, Game, Limits};
//! use lossage_engine::{Engine, Event, OptionId, Search};
//!
//! let mut engine = Engine::start()?;
//! engine.set_option(OptionId::MultiPv, "2")?;
//! engine.search(Search::new(Game::default(), Limits::to_depth(Depth::new(3))));
//! while engine.is_searching() {
//!     if let Event::Finished(report) = engine.next_event() {
//!         assert_eq!(report.lines.len(), 2);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod engine;
mod input;
mod options;
mod output;
mod resources;
mod search;
mod tablebases;
mod worker;

pub use engine::{Engine, Wake};
pub use input::{Input, LineTooLong, listen, read_line, read_stdin};
pub use options::{Declaration, Kind, OptionError, OptionId, Options, Value};
pub use output::{Output, excerpt};
pub use search::{GameEnd, Mode, Search, accepts_draw};
pub use worker::Event;

/// The name and version that the engine gives to an interface.
pub const NAME: &str = concat!("Lossage ", env!("CARGO_PKG_VERSION"));
