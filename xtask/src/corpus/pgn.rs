//! `lossage convert` on PGN: its moves beside those of other readers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::Context;
use crate::context::{program, scratch};
use crate::process::Run;
use crate::suite::ensure_none;

const MASTER_GAMES: usize = 11_173;

pub(crate) fn convert<Options>(
    context: &crate::context::Context<Options>,
    file: &Path,
    format: &str,
) -> Result<Command> {
    let mut command = context.lossage()?;
    command.arg("convert").arg(file).args(["--to", format]);
    Ok(command)
}

/// The master games are compared with pgn-extract, and the others, which are fewer and odder, with python-chess.
pub(super) fn check_moves(context: &Context) -> Result<String> {
    // python-chess ends a comment at its first brace, and takes what is left for moves.
    let nested = context.data("pgn/pgn-extract/nested-comment.pgn")?;
    let (mut faults, mut extracted, mut others) = (Vec::new(), 0, 0);
    for file in [&join_masters(context)?, &nested] {
        let ours = convert(context, file, "uci")?.text()?.replace("startpos moves ", "");
        let theirs = pgn_extract(file)?.args(["--notags", "--noresults", "--nestedcomments", "-C"]).text()?;
        extracted += games_with_moves(&theirs).count();
        faults.extend(first_difference(file, games_with_moves(&ours), games_with_moves(&theirs.to_lowercase())));
    }
    ensure!(extracted > MASTER_GAMES * 99 / 100, "pgn-extract read only {extracted} games");
    for folder in ["pgn/pgn-extract", "pgn/pgn-reader", "pgn/python-chess"] {
        let mut files = files_in(&context.data(folder)?)?;
        files.retain(|file| *file != nested);
        let ours: String = files.iter().map(|file| convert(context, file, "uci")?.text()).collect::<Result<_>>()?;
        let theirs = context.python("pgn_moves.py")?.args(&files).text()?;
        others += games_with_moves(&theirs).count();
        faults.extend(first_difference(Path::new(folder), games_with_moves(&ours), games_with_moves(&theirs)));
    }
    ensure_none(&faults)?;
    Ok(format!("{extracted} games with moves as pgn-extract reads them, and {others} as python-chess does"))
}

/// Readers differ on whether a stray comment, or tags with a blank line in them, make an empty game.
fn games_with_moves(output: &str) -> impl Iterator<Item = &str> {
    output.lines().map(str::trim).filter(|line| !line.is_empty() && !line.ends_with("moves"))
}

pub(super) fn check_round_trip(context: &Context) -> Result<String> {
    let masters = join_masters(context)?;
    let descriptive = masters.with_extension("txt");
    fs::write(&descriptive, convert(context, &masters, "descriptive")?.text()?)?;
    let (direct, back) = (convert(context, &masters, "pgn")?.text()?, convert(context, &descriptive, "pgn")?.text()?);
    let games = back.matches("[Event ").count();
    ensure!(games == MASTER_GAMES, "{games} games came back");
    ensure_none(first_difference(&descriptive, back.lines(), direct.lines()).as_slice())?;
    Ok(format!("{games} games came back with the same tags, moves and results"))
}

pub(crate) fn pgn_extract(file: &Path) -> Result<Command> {
    let mut command = Command::new(program("pgn-extract")?);
    command.args(["-s", "-Wuci"]).arg(file);
    Ok(command)
}

pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

pub(crate) fn join_masters<Options>(context: &crate::context::Context<Options>) -> Result<PathBuf> {
    let joined = scratch("pgn")?.join("masters.pgn");
    let files: Result<Vec<_>, _> = files_in(&context.data("pgn/masters")?)?.iter().map(fs::read).collect();
    fs::write(&joined, files?.join(&b"\r\n"[..]))?;
    Ok(joined)
}

/// The first place where two outputs differ. Whatever follows it is likely to be out of step.
fn first_difference<'a>(
    source: &Path,
    ours: impl Iterator<Item = &'a str>,
    theirs: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let mut pairs = ours.chain(["the end"]).zip(theirs.chain(["the end"]));
    let (our, their) = pairs.find(|(our, their)| our != their)?;
    Some(format!("{}: {our}\nshould be {their}", source.display()))
}
