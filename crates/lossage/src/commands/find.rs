//! `lossage find`.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;
use lossage_core::{Game, Key, Position, Searcher};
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
use super::players::is_in;
use super::position::from_option;
use super::threads::Threads;

/// A round of work ends at so many items for each thread, or sooner at so much text.
const ROUND_ITEMS: usize = 256;
const ROUND_BYTES: u64 = 128 << 10;

#[derive(clap::Args)]
#[command(override_usage = "lossage find [OPTIONS] [PATTERN] <FILE>...")]
pub(crate) struct Arguments {
    /// The name of a motif, such as fork, pin, skewer or backRankMate, or a pattern such as '(InstVar $Man IkMan (IsQueen IsTrapped IsEnPrise))'. With --fen or --player it may be left out
    #[expect(clippy::doc_markdown, reason = "this is the text of --help")]
    #[arg(value_name = "PATTERN")]
    first: PathBuf,
    /// Files of games or of EPD, or - for standard input
    #[arg(required_unless_present_any = ["fen", "player"], value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take only the games that reach this position: a FEN, its first field alone, or `startpos moves e4 e5`
    #[arg(long)]
    fen: Option<String>,
    /// Take only the games of a player whose name has these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write each game that matches as PGN, in the place of a line for each match
    #[arg(long)]
    pgn: bool,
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

/// What is sought. All of it must hold.
struct Query {
    pattern: Option<Pattern>,
    position: Option<Sought>,
}

enum Sought {
    /// With the side to move, and the rights to castle and to capture en passant.
    Position(Key),
    /// The first field of a FEN.
    Men(Position),
}

impl Sought {
    fn new(text: &str) -> anyhow::Result<Self> {
        if text.trim().contains(' ') || !text.contains('/') {
            return Ok(Self::Position(from_option(Some(text))?.key()));
        }
        let with = |side| from_option(Some(&format!("{text} {side} - -")));
        with('w').or_else(|error| with('b').or(Err(error))).map(Self::Men)
    }

    fn is(&self, position: &Position) -> bool {
        match self {
            Self::Position(key) => position.key() == *key,
            Self::Men(men) => {
                men.occupied() == position.occupied()
                    && men.occupied().into_iter().all(|square| men.piece_at(square) == position.piece_at(square))
            }
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { first, files, fen, player, .. } = arguments;
    let word = first.to_string_lossy();
    let pattern = arguments.patterns.load()?.pattern(&word);
    // A word that is no pattern is a file if it can be, so that a slip in either gets the right complaint.
    let looks_like_file = first.exists() || word == "-" || word.contains(['.', '/']) && !word.contains('(');
    let is_file = (fen.is_some() || player.is_some()) && (files.is_empty() || pattern.is_err() && looks_like_file);
    let files: Vec<_> = is_file.then_some(first).into_iter().chain(files).collect();
    let pattern = (!is_file).then_some(pattern).transpose()?;
    let query = Query { pattern, position: fen.as_deref().map(Sought::new).transpose()? };
    files.iter().try_for_each(|path| lossage_files::check_input(path))?;
    // The last fault is returned, and so printed like any error; earlier ones are printed here.
    let mut last = Ok(());
    for path in files {
        if let Err(fault) = search_file(path, &query, arguments)?
            && let Err(earlier) = std::mem::replace(&mut last, Err(fault))
        {
            writeln!(io::stderr(), "lossage: {}", printable(format_args!("{earlier:#}")))?;
        }
    }
    last
}

/// The inner error is a fault of this file alone. The outer one ends the whole run.
fn search_file(path: &Path, query: &Query, arguments: &Arguments) -> anyhow::Result<anyhow::Result<()>> {
    let mut items = match arguments.input.open(path).map(Items::new) {
        Ok(items) => items,
        Err(error) => return Ok(Err(error)),
    };
    let mut batch = Batch::begin(items.noun(), items.text())?;
    let signals = batch.signals().clone();
    let scanner = Scanner { query, arguments, file: &items.text().name().clone() };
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
    query: &'a Query,
    arguments: &'a Arguments,
    file: &'a Arc<str>,
}

#[derive(Default)]
struct Findings {
    /// One for each match, or the game.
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
        if self.arguments.player.as_ref().is_some_and(|asked| !is_in(asked, white) && !is_in(asked, black)) {
            return Ok(());
        }
        // A pattern is matched on the moves between two null moves.
        let (mut parts, mut line) = (Vec::new(), Game::new(*game.start()));
        for mv in game.line.plies.iter().map(|ply| ply.mv) {
            parts.extend(mv.is_none().then(|| line.clone()));
            line.play_or_pass(mv)?;
        }
        parts.push(line);
        let is_sought = |position: &Position| self.query.position.as_ref().is_none_or(|sought| sought.is(position));
        let found = parts.iter().find_map(|line| Some((line, line.positions().iter().position(is_sought)?)));
        let Some((line, ply)) = found else { return Ok(()) };

        let label = format!("{}:{number}\t{} - {}", cell(self.file), cell(white), cell(black));
        if let Some(pattern) = &self.query.pattern {
            for line in &parts {
                pattern
                    .scan(line)?
                    .iter()
                    .try_for_each(|motif| write_match(lines, &label, line, motif.ply, &motif.text))?;
            }
        } else {
            let facts = [Some(game.result.as_str()), game.tags.known("Event"), game.tags.known("Date")];
            write_match(lines, &label, line, ply, &cell(&facts.into_iter().flatten().collect::<Vec<_>>().join(", ")))?;
        }
        if self.arguments.pgn && !lines.is_empty() {
            *lines = format!("{game}\n");
        }
        Ok(())
    }

    fn scan_position(&self, number: u64, record: &Epd, mut line: Game, lines: &mut String) -> anyhow::Result<()> {
        let Query { pattern, position } = self.query;
        if self.arguments.player.is_some() || position.as_ref().is_some_and(|sought| !sought.is(record.position())) {
            return Ok(());
        }
        let mut text = String::new();
        if let Some(pattern) = pattern {
            if pattern.needs_line() && line.moves().is_empty() {
                line = Analyst::new(&mut Searcher::new(1)?, self.arguments.nodes).best_line(&line)?.line().clone();
            }
            let Some(motif) = pattern.in_line(&line)? else { return Ok(()) };
            text = motif.text;
        }
        let id = record.operand("id").unwrap_or("?");
        if self.arguments.pgn {
            let mut game = PgnGame::from(&line);
            game.tags.set("Event", id);
            return Ok(writeln!(lines, "{game}")?);
        }
        Ok(write_match(lines, &format!("{}:{number}\t{}", cell(self.file), cell(id)), &line, 0, &text)?)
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
