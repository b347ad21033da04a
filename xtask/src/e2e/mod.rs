//! Checks under real clients and on other processors, one module to an area.

mod instruction_sets;

use crate::suite::Check;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("simd", "bench counts the same nodes on every instruction set", instruction_sets::check),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// simd: the depth of the bench
    #[arg(long, value_name = "PLIES", default_value_t = 6)]
    bench_depth: u8,
}
