//! Games away from any interface: self-play, to grow a book, and sparring, to measure it.

mod node_clock;
mod run;
mod sparring;
mod student;

pub use run::Run;
pub use sparring::Sparring;
pub use student::{Findings, Growth, Student};
