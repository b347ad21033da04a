//! What `lossage puzzles` writes, in a browser and under another reader of PGN.

use std::fs;

use anyhow::Result;

use super::Context;
use super::review::{ensure_pgn_extract_reads, in_browser};
use crate::context::scratch;
use crate::process::Run;
use crate::workspace;

pub(super) fn check(context: &Context) -> Result<String> {
    let (games, folder) = (workspace::root().join("crates/review/tests/games.pgn"), scratch("puzzles")?);
    let [page, pgn] = ["puzzles.html", "puzzles.pgn"].map(|name| folder.join(name));
    fs::write(&pgn, context.lossage()?.args(["puzzles", "--nodes", "20000", "--html"]).args([&page, &games]).text()?)?;
    ensure_pgn_extract_reads(&pgn)?;
    in_browser("puzzles.mjs", &page)
}
