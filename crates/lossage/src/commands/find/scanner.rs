//! Matches the pattern against a chunk of games or positions, and writes a line for each match.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::anyhow;
use lossage_core::{Game, Searcher};
use lossage_files::printable;
use lossage_notation::epd::Epd;
use lossage_notation::pgn::PgnGame;
use lossage_notation::{InputError, move_number, san};
use lossage_tactics::{Analyst, Pattern};

use crate::commands::items::{Chunk, Item};

pub(super) struct Scanner<'a> {
    pub(super) pattern: &'a Pattern,
    pub(super) file: &'a Arc<str>,
    pub(super) nodes: u64,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) lines: String,
    pub(super) scanned: usize,
    pub(super) faults: Vec<InputError>,
}

impl Scanner<'_> {
    /// A bad item is among the findings. An error is the pattern's, and would recur.
    pub(super) fn scan(&self, chunk: Chunk) -> anyhow::Result<Findings> {
        let mut findings = Findings::default();
        let count = chunk.len();
        for item in chunk {
            match item {
                Ok(Item::Game(number, text)) => match text.parse() {
                    Ok(game) => self.scan_game(number, &game, &mut findings.lines)?,
                    Err(fault) => findings.faults.push(fault),
                },
                Ok(Item::Position(number, record)) => match given_line(&record) {
                    Ok(line) => self.scan_position(number, &record, line, &mut findings.lines)?,
                    Err(fault) => findings.faults.push(InputError::new(Arc::clone(self.file), Some(number), fault)),
                },
                Err(fault) => findings.faults.push(fault),
            }
        }
        findings.scanned = count - findings.faults.len();
        Ok(findings)
    }

    fn scan_game(&self, number: u64, game: &PgnGame, lines: &mut String) -> anyhow::Result<()> {
        let [white, black] = ["White", "Black"].map(|tag| game.tags.get(tag).unwrap_or("?"));
        let label = format!("{}:{number}\t{} - {}", printable(self.file), printable(white), printable(black));
        let mut line = Game::new(*game.start());
        // A pattern is matched on the moves between two null moves.
        for mv in game.line.plies.iter().map(|ply| ply.mv) {
            if mv.is_none() {
                self.scan_line(&label, &line, lines)?;
            }
            line.play_or_pass(mv)?;
        }
        self.scan_line(&label, &line, lines)
    }

    fn scan_line(&self, label: &str, line: &Game, lines: &mut String) -> anyhow::Result<()> {
        let motifs = self.pattern.scan(line)?;
        Ok(motifs.iter().try_for_each(|motif| write_match(lines, label, line, motif.ply, &motif.text))?)
    }

    fn scan_position(&self, number: u64, record: &Epd, mut line: Game, lines: &mut String) -> anyhow::Result<()> {
        if self.pattern.needs_line() && line.moves().is_empty() {
            let best = Analyst::new(&mut Searcher::new(1)?, self.nodes).best_line(&line)?;
            line = best.line().clone();
        }
        let label = format!("{}:{number}\t{}", printable(self.file), printable(record.operand("id").unwrap_or("?")));
        if let Some(motif) = self.pattern.in_line(&line)? {
            write_match(lines, &label, &line, 0, &motif.text)?;
        }
        Ok(())
    }
}

/// The position of a record, and the moves of its `pv`.
fn given_line(record: &Epd) -> anyhow::Result<Game> {
    let mut line = Game::new(*record.position());
    for text in record.operands("pv").unwrap_or_default().iter().flat_map(|operand| operand.split_whitespace()) {
        line.play(san::parse(line.position(), text).map_err(|error| anyhow!("pv {text:.20} is {error}"))?)?;
    }
    Ok(line)
}

fn write_match(lines: &mut String, label: &str, line: &Game, ply: usize, text: &str) -> std::fmt::Result {
    let position = &line.positions()[ply];
    let played = line.moves().get(ply).map(|&mv| san::write(position, mv));
    let played = played.as_ref().map_or("-", |text| text.as_str());
    writeln!(lines, "{label}\t{} {played}\t{position}\t{text}", move_number(position))
}
