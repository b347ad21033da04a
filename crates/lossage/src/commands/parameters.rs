//! `lossage parameters`.

use std::io::{self, Write};

use anyhow::ensure;
use lossage_core::unstable::Parameter;

/// OpenBench's advice: steps of a twentieth of the range, which must change a whole number, at this learning rate.
const STEPS: f64 = 20.0;
const LEAST_STEP: f64 = 0.5;
const RATE: f64 = 0.002;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// List the settings that each switch one step of the search off, as NAME=VALUE
    #[arg(long)]
    off: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    ensure!(
        !Parameter::all().is_empty(),
        "this is no tuning build: make one with cargo build --release --features tune"
    );
    let mut output = io::stdout().lock();
    for Parameter { name, default, range, off, .. } in Parameter::all() {
        let (low, high) = (range.start(), range.end());
        if !arguments.off {
            let step = (f64::from(high - low) / STEPS).max(LEAST_STEP);
            writeln!(output, "{name}, int, {default}, {low}, {high}, {step}, {RATE}")?;
        } else if let Some(off) = off {
            writeln!(output, "{name}={off}")?;
        }
    }
    Ok(())
}
