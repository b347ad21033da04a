//! `lossage insights` on real exports, and its page in a browser.

use std::fs;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use serde_json::Value;

use super::Context;
use super::review::in_browser;
use crate::context::scratch;
use crate::process::Run;

const EXPORTS: [&str; 2] = ["pgn/amateurs/one-player-lichess.pgn", "pgn/amateurs/one-player-chesscom.pgn"];
const PLAYER: &str = "me";
const GAMES: usize = 20;
const NODES: &str = "--nodes=1000";

fn insights(context: &Context, export: &str) -> Result<Command> {
    let mut command = context.lossage()?;
    command.arg("insights").arg(context.data(export)?).args([NODES, "--last", &GAMES.to_string()]);
    Ok(command)
}

pub(super) fn exports(context: &Context) -> Result<String> {
    let (latest, mut lines) = (scratch("exports")?.join("latest.pgn"), Vec::new());
    for export in EXPORTS {
        let found: Value = serde_json::from_str(&insights(context, export)?.arg("--json").text()?)?;
        ensure!(found["player"] == PLAYER && found["games"] == GAMES, "{export}: found {}", found["player"]);

        // Both exports have their oldest game first.
        let text = fs::read_to_string(context.data(export)?)?;
        let starts: Vec<_> = text.match_indices("[Event ").map(|(start, _)| start).collect();
        let earlier = starts.len() - GAMES;
        fs::write(&latest, &text[starts[earlier]..])?;
        let reviews = context.lossage()?.args(["review", "--json", NODES]).arg(&latest).text()?;
        let reviews: Vec<Value> = reviews.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;

        let mut count = 0;
        for weakness in found["weaknesses"].as_array().into_iter().flatten() {
            for example in weakness["examples"].as_array().into_iter().flatten() {
                let [game, ply] = ["game", "ply"].map(|field| example[field].as_u64().unwrap_or(0) as usize);
                let review = reviews.get(game.wrapping_sub(earlier + 1)).context("an example is of an earlier game")?;
                let (mover, entry) = (&review["tags"][["Black", "White"][ply % 2]], &review["moves"][ply - 1]);
                let is_such = !entry["mark"].is_null() && entry["reasons"][0]["name"] == weakness["name"];
                ensure!(mover == PLAYER && is_such, "{export}: {example} is {mover}'s {entry}");
                count += 1;
            }
        }
        ensure!(count >= GAMES, "{export}: only {count} examples");
        lines.push(format!("{export}: all {count} examples are the player's errors in the review"));
    }
    Ok(lines.join("\n"))
}

pub(super) fn page(context: &Context) -> Result<String> {
    let folder = scratch("insights")?;
    let [games, lines, page] = ["games.pgn", "lines.pgn", "insights.html"].map(|name| folder.join(name));
    let game = |round| {
        format!(
            "[White \"</script><img src=x>\"] [Black \"{PLAYER}\"] [Date \"2099.01.0{round}\"] [Opening \"<img src=x>\"]\n\
             1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n"
        )
    };
    fs::write(&games, (1..=4).map(game).collect::<String>())?;
    fs::write(&lines, "1. e4 e5 2. Nf3 Nc6 3. Bb5 *")?;
    insights(context, EXPORTS[0])?.arg(games).arg("--repertoire").arg(lines).arg("--html").arg(&page).text()?;
    in_browser("insights.mjs", &page)
}
