//! The search. [`Searcher`] starts it, `deepening` drives it, and `node` is its heart, with its parts in `steps`.

mod corrections;
mod deepening;
mod depth;
mod draws;
mod eval_cache;
mod evaluating;
mod history;
mod huge_box;
mod job;
mod memory;
mod node;
mod parameters;
mod picker;
mod pool;
mod quiescence;
mod ranking;
mod report;
mod request;
mod root;
mod scoring;
mod searcher;
mod sparring;
mod steps;
mod table;
mod tablebases;
mod threats;
mod time;
mod trade_down;
mod tuning;
mod worker;

pub use depth::Depth;
pub use report::{Bound, Line, Progress, Report};
pub use request::{Clock, Limits, Request, Signals};
pub use searcher::{ResourceError, Searcher};
pub use sparring::{Elo, SparringPartner};
pub use tuning::Parameter;
