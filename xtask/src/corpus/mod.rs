//! Checks against published test data, one module to an area.

mod exchange;
mod perft;

use crate::suite::Check;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("perft", "every valid position has its published leaf counts", perft::check),
    Check::new("see", "exchanges have their published values", exchange::check),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// perft: leave out counts above this, except the smallest of each position
    #[arg(long, value_name = "NODES", default_value_t = 10_000_000)]
    perft_budget: u64,
}
