//! `lossage book show`, `stats` and `audit`.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;

use lossage_book::{Access, AuditReport, Book, BookFile, Entry, Merit, RankBits, polyglot_key};
use lossage_core::Game;
use lossage_notation::san;
use serde_json::json;

use super::{checked, each_game, percent};
use crate::commands::input::Input;
use crate::commands::position::{self, Given};

const LINE_PLIES: usize = 24;

#[derive(clap::Args)]
pub(crate) struct Show {
    /// A book of either kind
    book: PathBuf,
    /// A FEN or `startpos`, then optionally `moves` and some moves; `-` reads one to a line
    #[arg(default_value = "startpos")]
    position: Vec<String>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub(super) fn show(arguments: &Show) -> anyhow::Result<()> {
    let book = BookFile::open(checked(&arguments.book)?)?;
    position::answer_each_in(arguments.input, &arguments.position, "", |Given { game, .. }| {
        Ok(if arguments.json { as_json(&book, &game) } else { as_text(&book, game) }? + "\n")
    })
}

/// Each entry, and then the line in which both sides play the book's first choice.
fn as_text(book: &BookFile, mut game: Game) -> anyhow::Result<String> {
    let (start, first_ply) = (*game.position(), game.moves().len());
    let mut text = String::new();
    for Entry { mv, merit, .. } in book.entries(&game)? {
        writeln!(text, "{:<7} {merit}", san::write(&start, mv).as_str())?;
    }
    if text.is_empty() {
        return Ok("not in the book".to_owned());
    }
    for _ in 0..LINE_PLIES {
        let Some(entry) = book.entries(&game)?.into_iter().next() else { break };
        if game.play(entry.mv).is_err() || game.occurrences() > 1 {
            break;
        }
    }
    Ok(format!("{text}line: {}", san::line(&start, &game.moves()[first_ply..])))
}

fn as_json(book: &BookFile, game: &Game) -> anyhow::Result<String> {
    let position = game.position();
    let style = position::castling_style(position);
    let describe = |Entry { mv, merit, .. }| {
        let mut entry = json!({"move": mv.coordinates(style).to_string(), "san": san::write(position, mv).as_str()});
        match merit {
            Merit::Rank(rank) => entry["rank"] = json!(rank.index() + 1),
            Merit::Weight(weight) => entry["weight"] = json!(weight),
            _ => {}
        }
        entry
    };
    let moves: Vec<_> = book.entries(game)?.into_iter().map(describe).collect();
    let key = format!("{:016x}", polyglot_key(game));
    Ok(json!({"fen": position.to_string(), "polyglot_key": key, "moves": moves}).to_string())
}

#[derive(clap::Args)]
pub(crate) struct Stats {
    /// A book of either kind
    book: PathBuf,
}

pub(super) fn stats(arguments: &Stats) -> anyhow::Result<()> {
    let mut output = io::stdout().lock();
    match BookFile::open(checked(&arguments.book)?)? {
        BookFile::Lossage(book) => describe(&book, &mut output),
        BookFile::Polyglot(book) => Ok(writeln!(output, "a Polyglot book of {} moves", book.records())?),
    }
}

fn describe(book: &Book, output: &mut impl Write) -> anyhow::Result<()> {
    let (layout, stats) = (book.layout(), book.stats()?);
    let fill = percent(stats.positions as f64, layout.size.bytes());
    writeln!(output, "layout           {layout}")?;
    writeln!(output, "positions        {} ({fill:.4}% full)", stats.positions)?;
    writeln!(output, "self-play games  {}", stats.games)?;
    for top in (0..=layout.rank_bits.get()).map(|bits| 1 << bits) {
        let count: u64 = stats.by_rank[..top].iter().sum();
        writeln!(output, "in the top {top:<5} {count} ({:.1}%)", percent(count as f64, stats.positions))?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub(crate) struct Audit {
    /// The book whose layout is measured; what it holds makes no difference
    book: PathBuf,
    /// Files of games; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub(super) fn audit(arguments: &Audit) -> anyhow::Result<()> {
    let layout = Book::open(checked(&arguments.book)?, Access::Read)?.layout();
    let (mut audit, mut games) = (lossage_book::Audit::new(layout), 0_u64);
    let verdict = each_game(&arguments.files, arguments.input, |game| {
        audit.add(&game.to_game());
        games += 1;
        Ok(())
    })?;
    if games > 0 {
        let mut output = io::stdout().lock();
        writeln!(output, "{:<26}{layout}\n{:<26}{games}", "layout", "games")?;
        print(&audit.finish(), &mut output)?;
    }
    verdict
}

fn print(report: &AuditReport, output: &mut impl Write) -> io::Result<()> {
    let share = |part: f64, whole| format!("{part:.0} ({:.3}%)", percent(part, whole));
    let mut row = |name: &str, value: String| writeln!(output, "{name:<26}{value}");
    row("distinct positions", report.positions.to_string())?;
    row("sharing a byte", share(report.sharing as f64, report.positions))?;
    row("  caught by the check", share(report.caught as f64, report.sharing))?;
    row("  with a perfect hash", share(report.sharing_if_perfect, report.positions))?;
    row("  with plain scaling", share(report.sharing_if_plain as f64, report.positions))?;
    row("  ratio to perfect", format!("{:.3}", report.sharing as f64 / report.sharing_if_perfect.max(f64::EPSILON)))?;
    row("transpositions", report.transpositions.to_string())?;
    row("  found", share(report.transpositions_found as f64, report.transpositions))?;
    row("moves played", report.moves.to_string())?;
    for (bits, count) in RankBits::ALL.into_iter().zip(report.within_ranks) {
        row(&format!("  in the top {}", bits.ranks()), share(count as f64, report.moves))?;
    }
    Ok(())
}
