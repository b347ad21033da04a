//! The file of a match's games.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context as _, Result};
use lossage_notation::pgn::PgnGame;

use super::game::Record;
use super::rules::{Limit, Rules};
use super::schedule::Round;

pub(crate) struct PgnFile {
    file: File,
    path: PathBuf,
}

impl PgnFile {
    /// Games that the file holds already are kept.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        Ok(Self { file: file.with_context(|| format!("cannot open {}", path.display()))?, path: path.to_owned() })
    }

    /// Each game is one unbuffered write, so that the file holds whole games however the match ends.
    pub(crate) fn append(&mut self, game: &PgnGame) -> Result<()> {
        let written = self.file.write_all(format!("{game}\n").as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// A game with its conditions in the tags, and the score, depth and time of each move in comments.
pub(super) fn annotate(record: &Record, round: Round, [white, black]: [&str; 2], rules: &Rules) -> PgnGame {
    let mut pgn = PgnGame::from(&record.game);
    pgn.result = record.result();
    for (ply, answer) in pgn.line.plies.iter_mut().zip(&record.answers) {
        let opinion = answer.opinion.map(|opinion| format!("{opinion} ")).unwrap_or_default();
        ply.comments.push(format!("{opinion}{:.3}s", answer.elapsed.as_secs_f64()));
    }
    let last_comments = pgn.line.plies.last_mut().map_or(&mut pgn.line.comments, |ply| &mut ply.comments);
    last_comments.push(record.ending.to_string());

    let tags = &mut pgn.tags;
    tags.set("Event", "Engine match");
    tags.set("Date", format!("{:.10}", humantime::format_rfc3339(SystemTime::now()).to_string()).replace('-', "."));
    tags.set("Round", round.number().to_string());
    tags.set("White", white);
    tags.set("Black", black);
    match rules.limit {
        Limit::Clock(control) => tags.set("TimeControl", control.to_string()),
        Limit::Nodes(nodes) => tags.set("Nodes", nodes.to_string()),
    }
    tags.set("Adjudication", rules.adjudication.to_string());
    tags.set("Termination", record.ending.termination());
    if rules.is_chess960 {
        tags.set("Variant", "Chess960");
    }
    pgn
}
