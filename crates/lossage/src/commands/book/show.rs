//! `lossage book show`.

use std::fmt::Write as _;
use std::path::PathBuf;

use lossage_book::{BookFile, Entry, Merit, polyglot_key};
use lossage_core::Game;
use lossage_notation::san;
use serde_json::json;

use crate::commands::position::{self, Given};

const LINE_PLIES: usize = 24;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A book of either kind
    book: PathBuf,
    /// A FEN or `startpos`, then optionally `moves` and some moves; `-` reads one to a line
    #[arg(default_value = "startpos")]
    position: Vec<String>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let book = BookFile::open(&arguments.book)?;
    position::answer_each(&arguments.position, "", |Given { game, .. }| {
        Ok(if arguments.json { as_json(&book, &game) } else { as_text(&book, game) }? + "\n")
    })
}

/// Each entry, and then the line in which both sides play the book's first choice.
fn as_text(book: &BookFile, mut game: Game) -> anyhow::Result<String> {
    let (start, first_ply) = (*game.position(), game.moves().len());
    let mut text = String::new();
    for Entry { mv, merit, .. } in book.entries(&game)? {
        writeln!(text, "{:<7} {merit}", san::write(&start, mv).as_str())?;
    }
    if text.is_empty() {
        return Ok("not in the book".to_owned());
    }
    for _ in 0..LINE_PLIES {
        let Some(entry) = book.entries(&game)?.into_iter().next() else { break };
        if game.play(entry.mv).is_err() || game.occurrences() > 1 {
            break;
        }
    }
    Ok(format!("{text}line: {}", san::line(&start, &game.moves()[first_ply..])))
}

fn as_json(book: &BookFile, game: &Game) -> anyhow::Result<String> {
    let position = game.position();
    let style = position::castling_style(position);
    let describe = |Entry { mv, merit, .. }| {
        let mut entry = json!({"move": mv.coordinates(style).to_string(), "san": san::write(position, mv).as_str()});
        match merit {
            Merit::Rank(rank) => entry["rank"] = json!(rank.index() + 1),
            Merit::Weight(weight) => entry["weight"] = json!(weight),
            _ => {}
        }
        entry
    };
    let moves: Vec<_> = book.entries(game)?.into_iter().map(describe).collect();
    let key = format!("{:016x}", polyglot_key(game));
    Ok(json!({"fen": position.to_string(), "polyglot_key": key, "moves": moves}).to_string())
}
