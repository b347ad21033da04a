//! The search. [`Searcher`] starts it, `deepening` drives it, and `node` is its heart, which calls the other steps.

mod correction_history;
mod deepening;
mod draws;
mod eval;
mod extensions;
mod history;
mod lmr;
mod logarithm;
mod mating_attack;
mod move_picker;
mod move_pruning;
mod node;
pub(crate) mod parameters;
pub mod policy;
mod pruning;
mod qsearch;
pub(crate) mod quiet_order;
pub(crate) mod report;
mod request;
mod root;
mod scored_moves;
mod searcher;
mod tablebases;
mod threads;
pub(crate) mod time;
mod tt;
pub(crate) mod worker;

pub use report::{Bound, Line, Progress, Report};
pub use request::{Clock, Limits, Request, Signals};
pub use searcher::{ResourceError, Searcher};
