//! Static evaluation: the network, and what is known about endings that it sees too rarely.

mod dead_draws;
mod endings;
mod king_and_pawn;
mod nnue;

pub(crate) use endings::is_by_rule;
pub(crate) use nnue::{Accumulators, KingAttack, RawEval};
pub use nnue::{Network, NetworkError, layout};
