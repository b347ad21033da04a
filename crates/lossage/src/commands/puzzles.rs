//! `lossage puzzles`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use lossage_review::{OwnGame, Puzzle, PuzzlePage};

use super::own_games::{Source, say};

/// To check the errors of a game takes about as long as to review so many positions.
const COST_OF_A_GAME: u64 = 25;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Also write a web page on which to solve them, which needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let --html replace a file that is not an earlier page
    #[arg(long, requires = "html")]
    overwrite: bool,
}

pub(crate) fn run(Arguments { source, html, overwrite }: &Arguments) -> anyhow::Result<()> {
    let output = html.as_deref().map(|path| source.page(path, *overwrite, &[])).transpose()?;
    let (mut games, mut positions, mut puzzles) = (source.open(&[])?, HashSet::new(), Vec::new());
    let outcome = games.each(COST_OF_A_GAME, |games, OwnGame { number, side, review }| {
        let mut found = games.reviewer.puzzles(&review, number, side, &games.signals);
        // A trap in the opening catches its victim again and again.
        found.retain(|puzzle| positions.insert(puzzle.position().key()));
        if output.is_some() {
            games.reviewer.prepare_puzzles(&mut found);
        }
        puzzles.extend(found);
        Ok(())
    });
    puzzles.sort_by_key(Puzzle::rating);
    puzzles.iter().try_for_each(|puzzle| writeln!(io::stdout(), "{}", puzzle.to_pgn()))?;
    outcome?;
    // A run that is cut short takes the place of nothing.
    if let Some(output) = output.filter(|output| !games.signals.is_stopped() || !output.path().exists()) {
        output.write_with(|file| {
            let mut page = PuzzlePage::begin(file)?;
            puzzles.iter().try_for_each(|puzzle| page.add(puzzle))
        })?;
    }
    if positions.is_empty() && !games.signals.is_stopped() {
        say(&format!("found no puzzle: no error of {} has one clearly best move or refutation", games.player()));
    }
    games.finish()
}
