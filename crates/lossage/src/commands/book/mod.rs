//! `lossage book`.

mod curve;
mod inspect;
mod learn;
mod make;

use std::path::{Path, PathBuf};

use lossage_notation::pgn::PgnGame;

use super::batch::Batch;
use super::input::Input;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Make an empty book
    New(make::New),
    /// Grow a book by self-play, or from a file of games
    Learn(learn::Arguments),
    /// Show what a book plays in a position
    Show(inspect::Show),
    /// Count what a book holds
    Stats(inspect::Stats),
    /// Measure how well a book's layout would hold a collection of games
    Audit(inspect::Audit),
    /// Add the moves of a Polyglot book
    Import(make::Polyglot),
    /// Write a book as a Polyglot book
    Export(make::Export),
    /// Join shards into one book
    Merge(make::Merge),
    /// Let a book learn against the engine without one, and draw its learning curve
    Curve(curve::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::New(arguments) => make::new(&arguments),
            Self::Learn(arguments) => learn::run(&arguments),
            Self::Show(arguments) => inspect::show(&arguments),
            Self::Stats(arguments) => inspect::stats(&arguments),
            Self::Audit(arguments) => inspect::audit(&arguments),
            Self::Import(arguments) => make::import(&arguments),
            Self::Export(arguments) => make::export(&arguments),
            Self::Merge(arguments) => make::merge(&arguments),
            Self::Curve(arguments) => curve::run(&arguments),
        }
    }
}

/// The path of a book, unless standard output goes to it: a line of text at its end would spoil it.
fn checked(book: &Path) -> Result<&Path, lossage_files::Error> {
    lossage_files::check_input(book).map(|()| book)
}

/// Gives `take` every good game of these files, until Ctrl-C. The inner result is what was wrong with the files, and
/// is for after the figures have been printed.
fn each_game(
    files: &[PathBuf],
    input: Input,
    mut take: impl FnMut(PgnGame) -> anyhow::Result<()>,
) -> anyhow::Result<anyhow::Result<()>> {
    let mut verdict = Ok(());
    for file in files {
        let mut games = input.games(file)?;
        let mut batch = Batch::begin("game", games.text())?.with_bar(games.text())?;
        while !batch.signals().is_stopped()
            && let Some(read) = games.next()
        {
            if let Some(game) = batch.accept(read) {
                take(game)?;
                batch.advance(games.text());
            }
        }
        verdict = verdict.and(batch.finish(games.text()));
    }
    Ok(verdict)
}

fn percent(part: f64, whole: u64) -> f64 {
    100.0 * part / whole.max(1) as f64
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn positions(count: u64) -> String {
    counted(count, "position", "positions")
}
