//! `lossage find`.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;
use lossage_core::{Game, Searcher};
use lossage_files::printable;
use lossage_notation::epd::Epd;
use lossage_notation::pgn::PgnGame;
use lossage_notation::{InputError, move_number, san};
use lossage_tactics::{Analyst, Pattern};
use rayon::prelude::*;

use super::batch::Batch;
use super::input::Input;
use super::items::{Item, Items};
use super::pattern_files::PatternFiles;
use super::threads::Threads;

/// A round of work ends at so many items for each thread, or sooner at so much text.
const ROUND_ITEMS: usize = 256;
const ROUND_BYTES: u64 = 128 << 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The name of a motif, such as fork, pin, skewer or backRankMate, or a pattern such as '(InstVar $Man IkMan (IsQueen IsTrapped IsEnPrise))'
    #[expect(clippy::doc_markdown, reason = "this is the text of --help")]
    pattern: String,
    /// Files of games or of EPD, or - for standard input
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
    arguments.files.iter().try_for_each(|path| lossage_files::check_input(path))?;
    // The last fault is returned, and so printed like any error; earlier ones are printed here.
    let mut last = Ok(());
    for path in &arguments.files {
        if let Err(fault) = search_file(path, &pattern, arguments)?
            && let Err(earlier) = std::mem::replace(&mut last, Err(fault))
        {
            writeln!(io::stderr(), "lossage: {}", printable(format_args!("{earlier:#}")))?;
        }
    }
    last
}

/// The inner error is a fault of this file alone. The outer one ends the whole run.
fn search_file(path: &Path, pattern: &Pattern, arguments: &Arguments) -> anyhow::Result<anyhow::Result<()>> {
    let mut items = match arguments.input.open(path).map(Items::new) {
        Ok(items) => items,
        Err(error) => return Ok(Err(error)),
    };
    let mut batch = Batch::begin(items.noun(), items.text())?;
    let signals = batch.signals().clone();
    let scanner = Scanner { pattern, file: &items.text().name().clone(), nodes: arguments.nodes };
    let pool = arguments.threads.pool()?;
    let mut next_round = || {
        let (threads, start) = (pool.current_num_threads(), items.text().bytes_read());
        let is_short = |items: &Items| items.text().bytes_read() < start + ROUND_BYTES * threads as u64;
        let round = std::iter::from_fn(|| is_short(&items).then(|| items.next())?).take(ROUND_ITEMS * threads);
        (round.collect::<Vec<_>>(), items.text().bytes_read())
    };
    let (mut round, mut bytes_read) = next_round();
    while !round.is_empty() && !signals.is_stopped() {
        let scan = |item| (!signals.is_stopped()).then(|| scanner.scan(item));
        let (all, next): (Vec<_>, _) = pool.join(|| round.into_par_iter().map(scan).collect(), &mut next_round);
        let mut output = io::BufWriter::new(io::stdout().lock());
        for findings in all.into_iter().map_while(|findings| findings) {
            match findings? {
                Ok(Findings { lines, doubts, is_partial }) => {
                    output.write_all(lines.as_bytes())?;
                    batch.doubt(&doubts, is_partial);
                    batch.advance_to(bytes_read);
                }
                Err(fault) => batch.skip(fault),
            }
        }
        output.flush()?;
        (round, bytes_read) = next;
    }
    let outcome = batch.finish(items.text());
    if signals.is_stopped() { outcome.map(Ok) } else { Ok(outcome) }
}

struct Scanner<'a> {
    pattern: &'a Pattern,
    file: &'a Arc<str>,
    nodes: u64,
}

#[derive(Default)]
struct Findings {
    /// One for each match.
    lines: String,
    doubts: Vec<InputError>,
    is_partial: bool,
}

impl Scanner<'_> {
    /// The inner error is the item's. The outer one is the pattern's, and would recur.
    fn scan(&self, item: Result<Item, InputError>) -> anyhow::Result<Result<Findings, InputError>> {
        let mut findings = Findings::default();
        match item {
            Ok(Item::Game(number, text)) => match text.read() {
                Ok(read) => {
                    self.scan_game(number, &read.game, &mut findings.lines)?;
                    (findings.doubts, findings.is_partial) = (read.doubts, read.is_partial);
                }
                Err(fault) => return Ok(Err(fault)),
            },
            Ok(Item::Position(number, text)) => match with_given_line(&text) {
                Ok((record, line)) => self.scan_position(number, &record, line, &mut findings.lines)?,
                Err(fault) => return Ok(Err(InputError::new(Arc::clone(self.file), Some(number), fault))),
            },
            Err(fault) => return Ok(Err(fault)),
        }
        Ok(Ok(findings))
    }

    fn scan_game(&self, number: u64, game: &PgnGame, lines: &mut String) -> anyhow::Result<()> {
        let [white, black] = ["White", "Black"].map(|tag| game.tags.get(tag).unwrap_or("?"));
        let label = format!("{}:{number}\t{} - {}", cell(self.file), cell(white), cell(black));
        let mut line = Game::new(*game.start());
        // A pattern is matched on the moves between two null moves.
        for mv in game.line.plies.iter().map(|ply| ply.mv) {
            if mv.is_none() {
                self.scan_line(&label, &line, lines)?;
            }
            line.play_or_pass(mv)?;
        }
        self.scan_line(&label, &line, lines)
    }

    fn scan_line(&self, label: &str, line: &Game, lines: &mut String) -> anyhow::Result<()> {
        let motifs = self.pattern.scan(line)?;
        Ok(motifs.iter().try_for_each(|motif| write_match(lines, label, line, motif.ply, &motif.text))?)
    }

    fn scan_position(&self, number: u64, record: &Epd, mut line: Game, lines: &mut String) -> anyhow::Result<()> {
        if self.pattern.needs_line() && line.moves().is_empty() {
            let best = Analyst::new(&mut Searcher::new(1)?, self.nodes).best_line(&line)?;
            line = best.line().clone();
        }
        let label = format!("{}:{number}\t{}", cell(self.file), cell(record.operand("id").unwrap_or("?")));
        if let Some(motif) = self.pattern.in_line(&line)? {
            write_match(lines, &label, &line, 0, &motif.text)?;
        }
        Ok(())
    }
}

/// A record, and the moves of its `pv`.
fn with_given_line(text: &str) -> anyhow::Result<(Epd, Game)> {
    let record: Epd = text.parse()?;
    let mut line = Game::new(*record.position());
    for text in record.operands("pv").unwrap_or_default().iter().flat_map(|operand| operand.split_whitespace()) {
        line.play(san::parse(line.position(), text).map_err(|error| anyhow!("pv {text:.20} is {error}"))?)?;
    }
    Ok((record, line))
}

fn write_match(lines: &mut String, label: &str, line: &Game, ply: usize, text: &str) -> std::fmt::Result {
    let position = &line.positions()[ply];
    let played = line.moves().get(ply).map(|&mv| san::write(position, mv));
    let played = played.as_ref().map_or("-", |text| text.as_str());
    writeln!(lines, "{label}\t{} {played}\t{position}\t{text}", move_number(position))
}

/// A tab would start another column.
fn cell(text: &str) -> String {
    printable(text).replace('\t', " ")
}
