//! `lossage solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use lossage_core::{Game, Limits, Report, Request, Searcher};
use lossage_notation::epd::{Epd, EpdReader, WantedMoves};
use lossage_notation::san;

use super::batch::Batch;
use super::input::Input;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("limit").required(true).multiple(true))]
pub(crate) struct Arguments {
    /// A file of EPD with bm, am or dm operations, or - for standard input
    suite: PathBuf,
    /// Search each position for so many nodes
    #[arg(long, group = "limit", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for so many milliseconds
    #[arg(long, group = "limit", value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// The number of searching threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The size of the transposition table, which is emptied for each position
    #[arg(long, value_name = "MIB", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    hash: u32,
    #[command(flatten)]
    input: Input,
}

/// What a position asks for. It is solved when every part that is given holds.
struct Goal {
    moves: WantedMoves,
    /// Mate in so many moves or fewer; negative when the side to move suffers it.
    mate: Option<i32>,
}

impl Goal {
    fn of(record: &Epd) -> anyhow::Result<Self> {
        let mate_as_move = record.operand("bm").and_then(|operand| operand.strip_prefix('#'));
        let mate = mate_as_move.or(record.operand("dm")).map(str::parse).transpose();
        let goal = Self {
            moves: record.wanted_moves()?,
            mate: mate.ok().context("a mate is given by its number of moves, as in dm 3 or bm #-3")?,
        };
        ensure!(!goal.moves.is_any() || goal.mate.is_some(), "there is no bm, am or dm to solve");
        Ok(goal)
    }

    fn is_met(&self, report: &Report) -> bool {
        let is_quick =
            |asked: i32, found: i32| (asked > 0) == (found > 0) && found.unsigned_abs() <= asked.unsigned_abs();
        report.best_move().is_none_or(|mv| self.moves.include(mv))
            && self.mate.is_none_or(|asked| report.score().mate_moves().is_some_and(|found| is_quick(asked, found)))
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut records = EpdReader::new(arguments.input.open(&arguments.suite)?);
    let mut searcher = Searcher::new(arguments.hash as usize)?;
    searcher.set_threads(arguments.threads.into())?;
    let mut batch = Batch::begin("position", records.text())?;
    let mut request = Request::from(Limits::default());
    request.limits.nodes = arguments.nodes;
    request.limits.move_time = arguments.movetime.map(Duration::from_millis);
    request.signals = batch.signals().clone();

    let mut output = io::stdout().lock();
    let mut solved = 0;
    while let Some(record) = records.next() {
        let with_goal = |record| Ok((Goal::of(&record).map_err(|error| records.text().error(error))?, record));
        let Ok((goal, record)) = record.and_then(with_goal).map_err(|error| batch.skip(error)) else { continue };
        // A mate that has been found cannot be lost again, so the search may stop there.
        request.limits.mate = goal.mate.filter(|&moves| moves > 0 && goal.moves.is_any()).map(i32::unsigned_abs);
        searcher.clear();
        let report = searcher.search(&Game::new(*record.position()), &request, |_| {});
        if batch.signals().is_stopped() {
            break;
        }
        let is_solved = goal.is_met(&report);
        solved += u64::from(is_solved);
        writeln!(output, "{}", row(&record, records.text().line_number(), &report, is_solved))?;
        batch.advance(records.text());
    }
    writeln!(output, "{solved} of {} solved", batch.done())?;
    batch.finish(records.text())
}

fn row(record: &Epd, line: u64, report: &Report, is_solved: bool) -> String {
    let verdict = if is_solved { "ok" } else { "FAIL" };
    let played = report.best_move().map(|mv| san::write(record.position(), mv)).unwrap_or_default();
    let depth = report.lines.first().map_or(0, |line| line.depth.plies());
    let asked =
        ["bm", "am", "dm"].into_iter().filter_map(|code| Some(format!("{code} {}", record.operands(code)?.join(" "))));
    let about: Vec<String> = asked.chain(record.operand("id").map(str::to_owned)).collect();
    let about = lossage_files::printable(about.join("; "));
    format!("{line:>5}  {verdict:<4}  {played:<7} {:>7}  depth {depth:<3} {about}", report.score())
}
