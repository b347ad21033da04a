//! `lossage generate`: the files that tell other programs about Lossage.

mod man_page;

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

/// The version of xboard's plug-in standard, the command that starts the engine, and its variants.
const XBOARD_PLUG_IN: &str = "plugin spec 0.0\nlossage\nchess,chess960\n";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to print
    file: File,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum File {
    Man,
    Xboard,
    Bash,
    Fish,
    Powershell,
    Zsh,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let text = match arguments.file {
        File::Man => man_page::render(crate::Arguments::command())?.into_bytes(),
        File::Xboard => XBOARD_PLUG_IN.into(),
        File::Bash => completions(Shell::Bash),
        File::Fish => completions(Shell::Fish),
        File::Powershell => completions(Shell::PowerShell),
        File::Zsh => completions(Shell::Zsh),
    };
    Ok(io::stdout().write_all(&text)?)
}

/// The generator would panic on a closed pipe, so it writes to memory.
fn completions(shell: Shell) -> Vec<u8> {
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut crate::Arguments::command(), "lossage", &mut text);
    text
}
