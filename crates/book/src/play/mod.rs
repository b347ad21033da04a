//! A book in play: choosing a move, keeping a record of the game, and learning from how it ends.

pub(crate) mod choice;
pub(crate) mod learning;
mod player;
pub(crate) mod record;

pub use choice::Choice;
pub(crate) use choice::Origin;
pub use learning::Correction;
pub use player::Player;
