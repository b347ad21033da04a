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

pub(super) fn report(context: &Context) -> Result<String> {
    let tests = workspace::root().join("crates/review/tests");
    ensure!(tests.join("../node_modules").exists(), "playwright-core is not installed: run `.ci/run setup`");
    let page = scratch("report")?.join("report.html");
    review(context, &tests.join("games.pgn"), "20000")?.arg("--html").arg(&page).text()?;
    Command::new(program("node")?).arg(tests.join("browser.mjs")).arg(program("chromium")?).arg(page).text()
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

    let mut pgn_extract = Command::new(program("pgn-extract")?);
    let extracted = pgn_extract.args(["-s", "--allownullmoves"]).arg(&annotated).outcome()?;
    ensure!(extracted.stderr.is_empty(), "pgn-extract says: {}", String::from_utf8_lossy(&extracted.stderr));
    let [given, read] = [&text, &*String::from_utf8_lossy(&extracted.stdout)].map(|pgn| pgn.matches("[Event ").count());
    ensure!(given == read, "pgn-extract read {read} of {given} games");
    context.python("annotated_pgn.py")?.args([original, annotated]).text()
}
