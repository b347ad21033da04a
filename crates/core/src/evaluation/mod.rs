//! Static evaluation: the network, and what is known about endings that it sees too rarely.

mod accumulators;
mod dead_draws;
mod endings;
mod file;
mod king_and_pawn;
pub mod layout;
mod network;
mod relation_layer;
mod relations;
mod siege;

pub(crate) use accumulators::{Accumulators, Opinion};
pub(crate) use endings::is_by_rule;
pub use file::NetworkError;
pub use network::Network;
pub(crate) use siege::Siege;
