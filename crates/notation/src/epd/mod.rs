//! Extended Position Description: a position and named operations on one line.

mod reader;
mod record;

pub use reader::EpdReader;
pub use record::{Epd, EpdError};
