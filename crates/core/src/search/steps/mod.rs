//! The steps of a node, in files by the order that they come in. Their numbers are in `parameters`.

mod assessment;
mod extensions;
mod learning;
mod mating_attack;
mod move_pruning;
mod node_pruning;
mod reductions;
mod rout;

pub(super) use extensions::Singularity;
pub(super) use move_pruning::Verdict;
