//! A book in play: choosing a move, keeping a record of the game, and learning from how it ends.

pub(crate) mod checking;
mod choice;
mod ending;
pub(crate) mod learning;
mod player;
pub(crate) mod record;

pub use choice::Choice;
pub(crate) use choice::Origin;
pub use ending::{Ending, Forfeit};
pub use learning::Lesson;
pub use player::Player;
