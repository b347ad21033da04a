//! One side of a match, as the command line gives it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::str::FromStr;

pub(super) struct Entrant {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<OsString>,
    pub(super) protocol: Protocol,
    pub(super) name: Option<String>,
    pub(super) settings: Vec<Setting>,
}

impl Entrant {
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Protocol {
    Uci,
    Xboard,
}

/// `NAME=VALUE`, or the name of a button.
#[derive(Clone)]
pub(super) struct Setting {
    pub(super) name: String,
    pub(super) value: Option<String>,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains(char::is_control) {
            return Err("an option cannot hold a line break or another control character");
        }
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        Ok(Self { name: name.trim().to_owned(), value: value.map(|value| value.trim().to_owned()) })
    }
}
