//! What `lossage review` writes, in a browser and under other readers of PGN.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Context;
use crate::context::{program, scratch};
use crate::process::Run;
use crate::workspace;

/// Games with clocks, evaluations, variations, null moves, set-up positions and Chess960.
const SAMPLES: [&str; 6] = [
    "pgn/pgn-reader/lichess_db_100k.pgn",
    "pgn/python-chess/anastasian-lewis.pgn",
    "pgn/python-chess/cutechess-fischerrandom.pgn",
    "pgn/pgn-extract/test-nagcomments.pgn",
    "pgn/pgn-extract/test-setup-in.pgn",
    "pgn/pgn-extract/test-allownullmoves.pgn",
];

fn review(context: &Context, file: &Path, nodes: &str) -> Result<Command> {
    let mut command = context.lossage()?;
    command.arg("review").arg(file).args(["--nodes", nodes]);
    Ok(command)
}

/// Runs one of the scripts in `crates/review/tests` on a page.
pub(super) fn in_browser(script: &str, page: &Path) -> Result<String> {
    let tests = workspace::root().join("crates/review/tests");
    ensure!(tests.join("../node_modules").exists(), "playwright-core is not installed: run `.ci/run setup`");
    Command::new(program("node")?).arg(tests.join(script)).arg(program("chromium")?).arg(page).text()
}

pub(super) fn report(context: &Context) -> Result<String> {
    let (games, page) =
        (workspace::root().join("crates/review/tests/games.pgn"), scratch("report")?.join("report.html"));
    review(context, &games, "20000")?.arg("--html").arg(&page).text()?;
    in_browser("browser.mjs", &page)
}

pub(super) fn annotated_pgn(context: &Context) -> Result<String> {
    let folder = scratch("annotated")?;
    let mut games = fs::read(workspace::root().join("crates/review/tests/games.pgn"))?;
    for sample in SAMPLES {
        games.extend(b"\n\n".iter().chain(&fs::read(context.data(sample)?)?));
    }
    let [original, annotated] = ["original.pgn", "annotated.pgn"].map(|name| folder.join(name));
    fs::write(&original, games)?;
    let text = review(context, &original, "300")?.text()?;
    fs::write(&annotated, &text)?;
    ensure!(review(context, &annotated, "300")?.text()? == text, "a second review changes {}", annotated.display());
    ensure_pgn_extract_reads(&annotated)?;
    context.python("annotated_pgn.py")?.args([original, annotated]).text()
}

pub(super) fn ensure_pgn_extract_reads(file: &Path) -> Result<()> {
    let extracted = Command::new(program("pgn-extract")?).args(["-s", "--allownullmoves"]).arg(file).outcome()?;
    ensure!(extracted.stderr.is_empty(), "pgn-extract says: {}", String::from_utf8_lossy(&extracted.stderr));
    let count = |pgn: &[u8]| String::from_utf8_lossy(pgn).matches("[Event ").count();
    let (given, read) = (count(&fs::read(file)?), count(&extracted.stdout));
    ensure!(given == read, "pgn-extract read {read} of {given} games");
    Ok(())
}

/// A few real games are reviewed, and their parts of the page are repeated.
pub(super) fn long_report(context: &Context) -> Result<String> {
    const REVIEWED: usize = 6;
    const GAMES: usize = 600;
    let folder = scratch("long-report")?;
    let [games, page] = ["games.pgn", "report.html"].map(|name| folder.join(name));
    let export = fs::read_to_string(context.data("pgn/amateurs/one-player-lichess.pgn")?)?;
    fs::write(&games, export.split("[Event ").take(REVIEWED + 1).collect::<Vec<_>>().join("[Event "))?;
    review(context, &games, "5000")?.arg("--html").arg(&page).text()?;
    let short = fs::read_to_string(&page)?;
    let parts: Vec<_> = short.split("<article").collect();
    let long: Vec<_> = parts[..2].iter().chain(parts[2..].iter().cycle()).take(GAMES + 1).copied().collect();
    fs::write(&page, long.join("<article"))?;
    Ok(format!("{} MB\n{}", page.metadata()?.len() / 1_000_000, in_browser("long-report.mjs", &page)?))
}
