//! The option `--encoding`, and the one way in which a command opens a text.

use std::path::Path;

use lossage_notation::{Encoding, GameReader, TextReader};

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Input {
    /// The encoding of the input, such as windows-1251 or utf-16le [default: told from the text]
    #[arg(long, value_name = "NAME")]
    pub(crate) encoding: Option<Encoding>,
}

impl Input {
    /// Opens a file, which may be compressed, or standard input for `-`. It must not be where the output goes.
    pub(crate) fn open(self, path: impl AsRef<Path>) -> anyhow::Result<TextReader> {
        lossage_files::check_input(path.as_ref())?;
        Ok(TextReader::open_as(path, self.encoding)?)
    }

    pub(crate) fn games(self, path: impl AsRef<Path>) -> anyhow::Result<GameReader> {
        Ok(GameReader::new(self.open(path)?))
    }
}
