//! `lossage book show`.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;

use lossage_book::{BookFile, Entry, Merit, polyglot_key};
use lossage_core::{CastlingStyle, Game};
use lossage_notation::{TextReader, san};
use serde_json::json;

use crate::commands::batch::Batch;
use crate::commands::position;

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
    let show = |game| if arguments.json { as_json(&book, &game) } else { as_text(&book, game) };
    let mut output = io::stdout().lock();
    if arguments.position != ["-"] {
        return Ok(writeln!(output, "{}", show(position::parse(&arguments.position.join(" "))?.0)?)?);
    }
    let mut input = TextReader::open("-")?;
    let mut batch = Batch::begin("position", &input)?;
    while let Some(line) = input.next_line()? {
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        }
        match position::parse(line) {
            Ok((game, _)) => {
                writeln!(output, "{}", show(game)?)?;
                batch.advance(&input);
            }
            Err(error) => batch.skip(input.error(format!("{error:#}"))),
        }
    }
    batch.finish(&input)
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
    let style = if position.has_chess960_castling() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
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
