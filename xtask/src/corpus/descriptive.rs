//! Descriptive scores as they were really printed.

use std::fs;

use anyhow::{Context as _, Result, ensure};
use lossage_core::{Game, Limits, Searcher};
use lossage_notation::pgn::PgnGame;
use lossage_notation::san;

use super::Context;
use super::pgn::convert;
use crate::context::scratch;
use crate::process::Run;

pub(super) fn check_machack(context: &Context) -> Result<String> {
    const END: &str = "r4k1r/ppp1b3/2n1BN1p/6pQ/5p1N/8/PPP3PP/R2nq2K w";
    const BEFORE_THE_MATE: &str = "r2q1k1r/ppp1b3/2n1BN1p/6pQ/3Pnp1N/8/PPP3PP/R1B3K1 b - - 0 15";
    let game =
        convert(context, &context.data("descriptive/machack.txt")?, "pgn")?.text()?.parse::<PgnGame>()?.to_game();
    let (plies, end) = (game.moves().len(), game.position());
    ensure!(plies == 38 && end.to_string().starts_with(END) && end.is_checkmate(), "{plies} plies end at {end}");

    let position = game.positions()[29];
    ensure!(position.to_string() == BEFORE_THE_MATE, "15. Bxe6 leads to {position}");
    let report = Searcher::new(16)?.search(&Game::new(position), &Limits::to_nodes(1_000_000).into(), |_| {});
    let line = san::line(&position, &report.lines[0].moves);
    let moves = report.score().mate_moves().filter(|&moves| moves > 0 && line.starts_with("15... Qxd4+"));
    let moves = moves.with_context(|| format!("the engine gives {line} and {}", report.score()))?;
    Ok(format!("38 plies end in mate; the engine announces mate in {moves}: {line}"))
}

pub(super) fn check_books(context: &Context) -> Result<String> {
    let file = context.data("descriptive/games-descriptive.txt")?;
    let expected = convert(context, &context.data("descriptive/games-algebraic.pgn")?, "uci")?.text()?;
    let output = convert(context, &file, "uci")?.outcome()?;
    let (read, errors) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);

    let missing: Vec<&str> = expected.lines().filter(|&game| !read.lines().any(|line| line == game)).collect();
    let rest = expected.lines().filter(|game| !missing.contains(game));
    ensure!(read.lines().eq(rest), "some games are read wrongly:\n{errors}");
    let ambiguities: Vec<&str> = errors.lines().filter(|line| line.contains(" is ambiguous: ")).collect();
    ensure!(ambiguities.len() == missing.len(), "{} games are missing:\n{errors}", missing.len());

    let text = fs::read_to_string(&file)?;
    let mut summary = vec![format!("{} of {} games give their moves", read.lines().count(), expected.lines().count())];
    for (error, game) in ambiguities.into_iter().zip(missing) {
        let error = error.rsplit_once(".txt:").map_or(error, |(_, rest)| rest);
        prove_ambiguity(context, &text, error, game, &read).with_context(|| format!("line {error}"))?;
        summary.push(format!("line {error}; each makes a whole legal game"));
    }
    Ok(summary.join("\n"))
}

/// An ambiguity is real if each candidate, put in the place of the move, makes a game, and one makes the right one.
fn prove_ambiguity(context: &Context, text: &str, error: &str, expected: &str, read_before: &str) -> Result<()> {
    let parts = || {
        let (line, rest) = error.split_once(": ")?;
        let (printed, candidates) = rest.split_once(' ')?.1.split_once(" is ambiguous: ")?;
        Some((line.parse::<usize>().ok()?, printed, candidates.replace(" or ", ", ")))
    };
    let (line, printed, candidates) = parts().context("the error names no line and candidates")?;
    let file = scratch("descriptive")?.join("settled.txt");
    let mut games = Vec::new();
    for candidate in candidates.split(", ") {
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        lines[line - 1] = lines[line - 1].replace(printed, candidate);
        fs::write(&file, lines.join("\n"))?;
        let read = String::from_utf8(convert(context, &file, "uci")?.outcome()?.stdout)?;
        let added = read.lines().find(|&game| !read_before.lines().any(|old| old == game));
        games.push(added.with_context(|| format!("{candidate} makes no game"))?.to_owned());
    }
    ensure!(games.iter().filter(|&game| game == expected).count() == 1, "not just one candidate is the move played");
    Ok(())
}
