//! Running a list of named checks.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::context::{Context, Locations};

/// A check returns a summary of what it found, or fails.
pub(crate) struct Check<Options> {
    name: &'static str,
    about: &'static str,
    run: fn(&Context<Options>) -> Result<String>,
}

impl<Options> Check<Options> {
    pub(crate) const fn new(
        name: &'static str,
        about: &'static str,
        run: fn(&Context<Options>) -> Result<String>,
    ) -> Self {
        Self { name, about, run }
    }
}

#[derive(clap::Args)]
pub(crate) struct Arguments<Options: clap::Args> {
    /// The checks to run [default: all]
    names: Vec<String>,
    /// List the checks and run none
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    locations: Locations,
}

/// Runs every chosen check, also after one has failed.
pub(crate) fn run<Options: clap::Args>(checks: &[Check<Options>], arguments: Arguments<Options>) -> Result<()> {
    let Arguments { names, list, options, locations } = arguments;
    let known: Vec<&str> = checks.iter().map(|check| check.name).collect();
    for name in &names {
        ensure!(known.contains(&name.as_str()), "there is no check {name:?}, only {}", known.join(", "));
    }
    let context = Context::new(locations, options);
    let mut failed = Vec::new();
    for Check { name, about, run } in checks {
        if !names.is_empty() && !names.iter().any(|chosen| chosen == name) {
            continue;
        }
        writeln!(io::stdout(), "{name}: {about}")?;
        if list {
            continue;
        }
        let start = Instant::now();
        let (verdict, text) = match run(&context) {
            Ok(summary) => ("passed", summary),
            Err(error) => {
                failed.push(*name);
                ("FAILED", format!("{error:#}"))
            }
        };
        let (text, seconds) = (text.trim_end().replace('\n', "\n    "), start.elapsed().as_secs_f64());
        writeln!(io::stdout(), "    {text}\n    {verdict} in {seconds:.1} s")?;
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Fails if there is any fault, and shows the first few.
pub(crate) fn ensure_none(faults: &[String]) -> Result<()> {
    const SHOWN: usize = 20;
    ensure!(faults.is_empty(), "{} wrong:\n{}", faults.len(), faults[..faults.len().min(SHOWN)].join("\n"));
    Ok(())
}
