//! `lossage insights`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use lossage_review::{Repertoire, Survey};

use super::batch::Batch;
use super::own_games::Source;
use super::why::rating;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Say where each game left the lines of this file, and who left them; it may be given several times
    #[arg(long, value_name = "FILE")]
    repertoire: Vec<PathBuf>,
    /// Compare with players of this rating on Lichess [default: the player's, from the tags]
    #[arg(long, value_name = "N", value_parser = rating())]
    rating: Option<u16>,
    /// Also write the insights as one web page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let --html replace a file that is not an earlier page
    #[arg(long, requires = "html")]
    overwrite: bool,
    /// Print one JSON object, in the place of text
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { source, repertoire: lines, .. } = arguments;
    let page = arguments.html.as_deref().map(|path| source.page(path, arguments.overwrite, lines)).transpose()?;
    let (repertoire, faults) = read_repertoire(arguments)?;
    let (mut survey, mut games) = (Survey::new(repertoire), source.open(lines)?);
    games.faults.extend(faults);
    games.each(0, |_, game| {
        survey.add(&game);
        Ok(())
    })?;
    if !survey.is_empty() {
        let insights = survey.finish(games.player(), arguments.rating);
        // A run that is cut short takes the place of nothing.
        let page = page.filter(|page| !games.signals.is_stopped() || !page.path().exists());
        let written = page.map(|page| page.write_with(|file| insights.write_page(file))).transpose();
        let text = if arguments.json { serde_json::to_string(&insights)? + "\n" } else { insights.to_string() };
        let printed = io::stdout().write_all(text.as_bytes());
        written?;
        printed?;
    }
    games.finish()
}

/// The lines, and what was wrong with their files.
fn read_repertoire(arguments: &Arguments) -> anyhow::Result<(Option<Repertoire>, Vec<String>)> {
    let (mut repertoire, mut faults) = (None, Vec::new());
    for path in &arguments.repertoire {
        let (mut games, mut has_moves) = (arguments.source.input.games(path)?, false);
        let mut batch = Batch::begin("game", games.text())?;
        while let Some(read) = games.next() {
            let Some(game) = batch.accept(read) else { continue };
            has_moves |= !game.line.plies.is_empty();
            repertoire.get_or_insert_with(Repertoire::default).add(&game);
            batch.advance(games.text());
        }
        ensure!(has_moves, "{}: found no line of a repertoire", games.text().name());
        faults.extend(batch.finish(games.text()).err().map(|fault| fault.to_string()));
    }
    Ok((repertoire, faults))
}
