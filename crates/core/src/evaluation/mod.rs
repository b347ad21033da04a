//! Static evaluation: the network, and what is known about endings that it sees too rarely.

mod accumulators;
mod endings;
mod file;
pub mod layout;
mod network;

pub(crate) use accumulators::Accumulators;
pub(crate) use endings::is_known_win;
pub use file::NetworkError;
pub use network::Network;
