//! Positions and lines in plain sentences.

mod analyst;
mod explanation;
mod material;
mod variation;
mod weakness;

pub use analyst::Analyst;
pub use explanation::Explanation;
pub use variation::Variation;
pub use weakness::{Weakness, WeaknessKind, weaknesses};
