//! Any engine as a child process, in either protocol. Every wait for it has a deadline.

mod answer;
mod link;
pub(crate) mod uci;
pub(crate) mod xboard;

pub(crate) use answer::{Answer, NoAnswer};
pub(crate) use link::Cancellation;
