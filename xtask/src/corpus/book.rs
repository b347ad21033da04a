//! The opening book: its alias rate, its cost at 4 GiB, and Polyglot books beside python-chess.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

use super::Context;
use super::pgn::files_in;
use crate::context::scratch;
use crate::process::Run;

const WORST_RATIO: f64 = 1.2;
const MOST_HEAP_MEBIBYTES: u32 = 100;

fn book(context: &Context, action: &str, file: &Path) -> Result<Command> {
    let mut command = context.lossage()?;
    command.args(["book", action]).arg(file);
    Ok(command)
}

/// What follows `name` on its line of a report.
fn figure<'a>(report: &'a str, name: &str) -> Result<&'a str> {
    let found = report.lines().find_map(|line| line.trim_start().strip_prefix(name));
    found.map(str::trim).with_context(|| format!("{name:?} is not in\n{report}"))
}

pub(super) fn check_aliases(context: &Context) -> Result<String> {
    let (folder, masters) = (scratch("book-aliases")?, files_in(&context.data("pgn/masters")?)?);
    let mut summary = String::new();
    for size in ["16M", "1G"] {
        let file = folder.join(size);
        book(context, "new", &file)?.args(["--size", size]).text()?;
        let report = book(context, "audit", &file)?.args(&masters).text()?;
        fs::remove_file(file)?;
        ensure!(figure(&report, "ratio to perfect")?.parse::<f64>()? <= WORST_RATIO, "{report}");
        summary += &report;
    }
    Ok(summary)
}

/// The system refuses the program any more heap and stack than the limit.
pub(super) fn check_size(context: &Context) -> Result<String> {
    let folder = scratch("book-size")?;
    let limited = |arguments: &str| {
        let script = format!("ulimit -d {} && exec \"$0\" book {arguments}", MOST_HEAP_MEBIBYTES * 1024);
        Command::new("sh").args(["-c", &script]).arg(context.binary()?).current_dir(&folder).text()
    };
    limited("new large --size 4G")?;
    let learnt = limited("learn large --games 16 --nodes 1000 --threads 2")?;
    let (stats, shown) = (limited("stats large")?, limited("show large")?);
    fs::remove_file(folder.join("large"))?;
    let positions = figure(&stats, "positions")?.split(' ').next().unwrap_or_default();
    ensure!(
        learnt.contains(&format!(" {positions} positions stored")) && shown.contains("rank"),
        "{learnt}{stats}{shown}"
    );
    Ok(format!("{positions} positions learnt and found again, with at most {MOST_HEAP_MEBIBYTES} MiB of heap"))
}

pub(super) fn check_polyglot(context: &Context) -> Result<String> {
    let (folder, books) = (scratch("polyglot")?, files_in(&context.data("polyglot")?)?);
    context.python("polyglot_books.py")?.arg(context.binary()?).args(books).current_dir(folder).text()
}
