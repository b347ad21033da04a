//! Positions and lines in plain sentences.

mod analyst;
mod explanation;
mod material;
mod oversight;
mod variation;
mod weakness;
mod why;

pub use analyst::Analyst;
pub use explanation::Explanation;
pub use oversight::{Lesson, Oversight, Theme};
pub use variation::Variation;
pub use weakness::{Weakness, WeaknessKind, weaknesses};
