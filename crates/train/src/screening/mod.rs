//! Testing many parameters of the search in the same games.
//!
//! For each pair of games a coin gives one player each factor's first value, and the other its second. The coins are
//! independent, so every factor is measured by all the games, nearly as well as if it had them to itself.

mod effects;
mod factor;

pub(crate) use effects::{Trial, estimate};
pub(crate) use factor::Factor;
