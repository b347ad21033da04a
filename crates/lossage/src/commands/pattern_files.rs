//! The `--patterns` option of `explain`, `find` and `lisp`.

use std::path::PathBuf;

use lossage_tactics::{Patterns, read_source};

#[derive(clap::Args)]
pub(super) struct PatternFiles {
    /// A file of your own patterns, to add to the built-in ones; may be repeated
    #[arg(long, value_name = "FILE")]
    patterns: Vec<PathBuf>,
}

impl PatternFiles {
    pub(super) fn load(&self) -> anyhow::Result<Patterns> {
        let mut patterns = Patterns::default();
        for path in &self.patterns {
            lossage_files::check_input(path)?;
            patterns.load(&path.display().to_string(), &read_source(path)?)?;
        }
        Ok(patterns)
    }
}
