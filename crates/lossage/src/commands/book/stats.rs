//! `lossage book stats`.

use std::io::{self, Write};
use std::path::PathBuf;

use lossage_book::{Book, BookFile};

use super::percent;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A book of either kind
    book: PathBuf,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut output = io::stdout().lock();
    match BookFile::open(&arguments.book)? {
        BookFile::Lossage(book) => describe(&book, &mut output),
        BookFile::Polyglot(book) => Ok(writeln!(output, "a Polyglot book of {} moves", book.records())?),
    }
}

fn describe(book: &Book, output: &mut impl Write) -> anyhow::Result<()> {
    let (layout, census) = (book.layout(), book.census()?);
    let fill = percent(census.positions as f64, layout.size.bytes());
    writeln!(output, "layout           {layout}")?;
    writeln!(output, "positions        {} ({fill:.4}% full)", census.positions)?;
    writeln!(output, "self-play games  {}", census.games)?;
    for top in (0..=layout.rank_bits.get()).map(|bits| 1 << bits) {
        let count: u64 = census.by_rank[..top].iter().sum();
        writeln!(output, "in the top {top:<5} {count} ({:.1}%)", percent(count as f64, census.positions))?;
    }
    Ok(())
}
