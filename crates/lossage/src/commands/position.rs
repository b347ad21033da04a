//! The POSITION argument: a FEN or `startpos`, and perhaps moves.

use std::io::{self, Write};

use anyhow::{Context, anyhow, ensure};
use lossage_core::{CastlingStyle, Game, Position};
use lossage_notation::epd::Epd;
use lossage_notation::san;

use super::batch::Batch;
use super::input::Input;

pub(super) struct Given {
    pub(super) game: Game,
    /// The word `moves` was there, even if no move followed.
    pub(super) has_moves: bool,
}

/// Prints the answer for the position that `words` make up, or for `-` that of each line of standard input, followed
/// by `separator`.
pub(super) fn answer_each_in(
    input: Input,
    words: &[String],
    separator: &str,
    mut answer: impl FnMut(Given) -> anyhow::Result<String>,
) -> anyhow::Result<()> {
    let mut output = io::stdout().lock();
    if words != ["-"] {
        return Ok(output.write_all(answer(parse(&words.join(" "))?)?.as_bytes())?);
    }
    let mut input = input.open("-")?;
    let mut batch = Batch::begin("position", &input)?;
    while let Some(line) = input.next_line()? {
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        }
        match parse(line).and_then(&mut answer) {
            Ok(text) => {
                write!(output, "{text}{separator}")?;
                batch.advance(&input);
            }
            Err(error) => batch.skip(input.error(format!("{error:#}"))),
        }
    }
    batch.finish(&input)
}

/// The position that the option `--fen` stands for.
pub(super) fn from_option(fen: Option<&str>) -> anyhow::Result<Position> {
    Ok(*parse(fen.unwrap_or("startpos")).context("--fen")?.game.position())
}

/// How castling is written where no option says so.
pub(super) fn castling_style(position: &Position) -> CastlingStyle {
    if position.has_chess960_castling() { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
}

fn parse(text: &str) -> anyhow::Result<Given> {
    let words: Vec<_> = text.split_whitespace().skip_while(|&word| matches!(word, "position" | "fen")).collect();
    let keyword = words.iter().position(|&word| word == "moves");
    let (fen, moves) = words.split_at(keyword.unwrap_or(words.len()));
    let mut game = Game::new(start(&fen.join(" "))?);
    for (number, text) in moves.iter().filter_map(|word| without_number(word)).enumerate().skip(1) {
        let position = game.position();
        let mv = position.parse_coordinates(text).or_else(|_| san::parse(position, text));
        game.play(mv.map_err(|error| anyhow!("move {number}, {text:.20}, is {error}"))?)?;
    }
    Ok(Given { game, has_moves: keyword.is_some() })
}

fn start(fen: &str) -> anyhow::Result<Position> {
    if fen == "startpos" {
        return Ok(Position::default());
    }
    ensure!(fen.contains('/'), "a position is a FEN or startpos, and moves follow as in: startpos moves e4 e5");
    fen.parse().or_else(|error| fen.parse().map(|epd: Epd| *epd.position()).or(Err(error))).context("bad FEN")
}

/// The move in a word such as `e4` or `12...Nf6`, and none in `12.`.
fn without_number(word: &str) -> Option<&str> {
    let number = word.split_once('.').filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    Some(number.map_or(word, |(_, rest)| rest.trim_start_matches('.'))).filter(|text| !text.is_empty())
}
