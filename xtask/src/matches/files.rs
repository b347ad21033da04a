//! The files of a match: its openings, and its games, from which it can go on.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context as _, Result};
use lossage_core::{Color, Game};
use lossage_files::Appender;
use lossage_notation::TextReader;
use lossage_notation::epd::EpdReader;
use lossage_notation::pgn::{GameResult, PgnGame, PgnReader};
use lossage_play::{Openings, Round};

use super::game::{Offence, Record, Verdict};
use super::player::Entrant;
use super::rules::{Limit, Rules};
use crate::context;

const ADJUDICATION: &str = "adjudication";

pub(crate) fn read_openings(path: &Path, seed: u64) -> Result<Openings> {
    let mut reader = EpdReader::new(TextReader::open(path)?);
    let mut positions = Vec::new();
    while let Some(record) = reader.next() {
        let position = *record?.position();
        if let Some(outcome) = Game::new(position).outcome() {
            return Err(reader.text().error(format!("the game is over already: {outcome}")).into());
        }
        positions.push(position);
    }
    Openings::shuffled(positions, seed).with_context(|| format!("{} holds no position", path.display()))
}

/// A checksum of all that decides the games of a match. Programs and networks count by their contents, since a new
/// build usually takes the name of the last.
pub(super) fn match_id(entrants: &[Entrant; 2], rules: &Rules, openings: &Openings) -> String {
    let Rules { limit, margin, adjudication, ponder, .. } = rules;
    let mut sum = crc32fast::Hasher::new();
    sum.update(format!("{entrants:?} {limit} {margin:?} {adjudication} {ponder}").as_bytes());
    for Entrant { program, settings, .. } in entrants {
        let installed = program.to_str().and_then(|name| context::program(name).ok());
        let networks = settings.iter().filter(|setting| setting.name.eq_ignore_ascii_case("EvalFile"));
        let networks = networks.filter_map(|setting| setting.value.as_deref().map(Path::new));
        let files = [program.as_path()].into_iter().chain(installed.as_deref()).chain(networks);
        files.filter_map(|file| fs::read(file).ok()).for_each(|bytes| sum.update(&bytes));
    }
    // The first ones are enough to tell one file or seed from another.
    openings.positions().iter().take(1_000).for_each(|position| sum.update(position.to_string().as_bytes()));
    format!("{:08x}", sum.finalize())
}

/// A file of games, of which those with one `Match` tag belong together.
pub(super) struct GameFile {
    appender: Appender,
    id: String,
}

impl GameFile {
    /// Also gives the games of this match that the file holds already, by round.
    pub(super) fn open(path: &Path, id: String) -> Result<(Self, BTreeMap<usize, Verdict>)> {
        let (appender, mut played) = (Appender::open_games(path)?, BTreeMap::new());
        if path.is_file() {
            let games = PgnReader::new(TextReader::open(path)?).filter_map(|text| text.ok()?.parse().ok());
            played.extend(games.filter(|game| game.tags.get("Match") == Some(&id)).filter_map(|game| verdict(&game)));
        }
        Ok((Self { appender, id }, played))
    }

    /// Adds a game, with its conditions in the tags, and the score, depth and time of each move in comments.
    pub(super) fn append(
        &mut self,
        record: &Record,
        round: Round,
        [white, black]: [&str; 2],
        rules: &Rules,
    ) -> Result<()> {
        let mut pgn = PgnGame::from(&record.game);
        pgn.result = record.verdict.result();
        for (ply, answer) in pgn.line.plies.iter_mut().zip(&record.answers) {
            let evaluation = answer.evaluation.map(|evaluation| format!("{evaluation} ")).unwrap_or_default();
            ply.comments.push(format!("{evaluation}{:.3}s", answer.elapsed.as_secs_f64()));
        }
        pgn.line.add_comment(record.reason.clone());

        let tags = &mut pgn.tags;
        tags.set("Event", "Engine match");
        tags.set("Date", format!("{:.10}", humantime::format_rfc3339(SystemTime::now()).to_string()).replace('-', "."));
        tags.set("Round", round.number().to_string());
        tags.set("White", white);
        tags.set("Black", black);
        tags.set("Match", &self.id);
        match rules.limit {
            Limit::Clock(control) => tags.set("TimeControl", control.to_string()),
            Limit::Nodes(nodes) => tags.set("Nodes", nodes.to_string()),
        }
        tags.set("Adjudication", rules.adjudication.to_string());
        tags.set("Termination", termination(record.verdict));
        if let Some(forfeit) = record.verdict.forfeit {
            tags.set("Forfeit", forfeit_tag(forfeit));
        }
        if rules.is_chess960 {
            tags.set("Variant", "Chess960");
        }
        Ok(self.appender.append_paragraph(&format!("{pgn}\n"))?)
    }
}

fn termination(verdict: Verdict) -> &'static str {
    match verdict.forfeit {
        None if verdict.is_adjudicated => ADJUDICATION,
        None => "normal",
        Some((_, Offence::Time)) => "time forfeit",
        Some((_, Offence::IllegalMove)) => "rules infraction",
        Some((_, Offence::Crash | Offence::Hang)) => "abandoned",
    }
}

fn forfeit_tag((side, offence): (Color, Offence)) -> String {
    format!("{side}: {}", offence.name())
}

/// The round of a game that [`GameFile::append`] wrote, from zero, and its verdict.
fn verdict(game: &PgnGame) -> Option<(usize, Verdict)> {
    let round = game.tags.get("Round")?.parse::<usize>().ok()?.checked_sub(1)?;
    let winner = match game.result {
        GameResult::Win(winner) => Some(winner),
        GameResult::Draw => None,
        GameResult::Unknown => return None,
    };
    let mut forfeits = Color::ALL.into_iter().flat_map(|side| Offence::ALL.map(|offence| (side, offence)));
    let forfeit = game.tags.get("Forfeit").and_then(|tag| forfeits.find(|&forfeit| forfeit_tag(forfeit) == tag));
    Some((round, Verdict { winner, is_adjudicated: game.tags.get("Termination") == Some(ADJUDICATION), forfeit }))
}
