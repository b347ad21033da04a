//! `lossage book import` and `lossage book export`.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lossage_book::{Access, Book, Imported, PolyglotBook};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The one-byte book
    book: PathBuf,
    /// The Polyglot book
    #[arg(value_name = "FILE.bin")]
    polyglot: PathBuf,
    /// Walk no further from the start position than this [default: no limit]
    #[arg(long)]
    plies: Option<usize>,
}

pub(super) fn import(arguments: &Arguments) -> anyhow::Result<()> {
    let (book, source) = (Book::open(&arguments.book, Access::Write)?, PolyglotBook::open(&arguments.polyglot)?);
    let bar = counter()?;
    let Imported { positions, reached, stored, .. } =
        book.import(&source, arguments.plies.unwrap_or(usize::MAX), move || bar.inc(1))?;
    Ok(writeln!(io::stdout(), "{}, {reached} reached from the start, {stored} stored", super::positions(positions))?)
}

pub(super) fn export(arguments: &Arguments) -> anyhow::Result<()> {
    let (book, bar) = (Book::open(&arguments.book, Access::Read)?, counter()?);
    let positions = book.export(&arguments.polyglot, arguments.plies.unwrap_or(usize::MAX), move || bar.inc(1))?;
    Ok(writeln!(io::stdout(), "{} exported", super::positions(positions))?)
}

/// How far a walk will go is not known until it ends.
fn counter() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner} {pos} positions")?;
    Ok(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
}
