//! `lossage find`.

mod scanner;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

use lossage_notation::TextReader;
use lossage_tactics::Pattern;

use super::batch::Batch;
use super::input::Input;
use super::items::Items;
use super::ordered::Ordered;
use super::pattern_files::PatternFiles;
use super::threads::Threads;
use scanner::{Findings, Scanner};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The name of a motif, such as fork, pin, skewer or backRankMate, or a pattern such as '(InstVar $Man IkMan (IsQueen IsTrapped IsEnPrise))'
    #[expect(clippy::doc_markdown, reason = "this is the text of --help")]
    pattern: String,
    /// Files of PGN or EPD, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// The nodes to search where the pattern needs a line and an EPD record has no pv
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    patterns: PatternFiles,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let pattern = arguments.patterns.load()?.pattern(&arguments.pattern)?;
    // The last fault is returned, and so printed like any error; earlier ones are printed here.
    let mut last = Ok(());
    for path in &arguments.files {
        if let Err(fault) = search_file(path, &pattern, arguments)?
            && let Err(earlier) = std::mem::replace(&mut last, Err(fault))
        {
            writeln!(io::stderr(), "lossage: {}", lossage_files::printable(format_args!("{earlier:#}")))?;
        }
    }
    last
}

/// The inner error is a fault of this file alone. The outer one ends the whole run.
fn search_file(path: &Path, pattern: &Pattern, arguments: &Arguments) -> anyhow::Result<anyhow::Result<()>> {
    let mut items = match arguments.input.open(path).and_then(|text| Ok(Items::new(text)?)) {
        Ok(items) => items,
        Err(error) => return Ok(Err(error)),
    };
    let mut batch = Batch::begin(items.noun(), items.text())?;
    let signals = batch.signals().clone();
    let scanner = Scanner { pattern, file: &items.text().name().clone(), nodes: arguments.nodes };
    thread::scope(|scope| {
        let mut work = Ordered::start(scope, arguments.threads.count().get(), |chunk| scanner.scan(chunk))?;
        while !signals.is_stopped()
            && let Some(chunk) = items.next_chunk()
        {
            work.submit(chunk).map(|findings| print(findings?, &mut batch, items.text())).transpose()?;
        }
        work.try_for_each(|findings| print(findings?, &mut batch, items.text()))
    })?;
    let outcome = batch.finish(items.text());
    if signals.is_stopped() { outcome.map(Ok) } else { Ok(outcome) }
}

fn print(findings: Findings, batch: &mut Batch, text: &TextReader) -> anyhow::Result<()> {
    io::stdout().write_all(findings.lines.as_bytes())?;
    findings.faults.into_iter().for_each(|fault| batch.skip(fault));
    (0..findings.scanned).for_each(|_| batch.advance(text));
    Ok(())
}
