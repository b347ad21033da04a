//! The efficiently updatable neural network (NNUE). `layout` describes its shape.

mod accumulators;
mod bridge;
mod contact_layer;
mod contacts;
mod file;
mod king_attack;
pub mod layout;
mod network;
mod relation_layer;
mod relations;

pub(crate) use accumulators::{Accumulators, RawEval};
pub use file::NetworkError;
pub(crate) use king_attack::KingAttack;
pub use network::Network;
