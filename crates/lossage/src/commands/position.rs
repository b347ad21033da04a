//! The POSITION argument: a FEN or `startpos`, and perhaps moves.

use anyhow::{Context, anyhow};
use lossage_core::{Game, Position};
use lossage_notation::epd::Epd;
use lossage_notation::san;

/// The line that a POSITION stands for, and whether its moves were given.
pub(super) fn parse(text: &str) -> anyhow::Result<(Game, bool)> {
    let words: Vec<_> = text.split_whitespace().skip_while(|&word| matches!(word, "position" | "fen")).collect();
    let keyword = words.iter().position(|&word| word == "moves");
    let (fen, moves) = words.split_at(keyword.unwrap_or(words.len()));
    let mut game = Game::new(match fen.join(" ").as_str() {
        "startpos" => Position::default(),
        fen => fen
            .parse()
            .or_else(|error| fen.parse().map(|epd: Epd| *epd.position()).or(Err(error)))
            .context("bad FEN")?,
    });
    for (number, &text) in moves.iter().enumerate().skip(1) {
        let position = game.position();
        let mv = position.parse_coordinates(text).or_else(|_| san::parse(position, text));
        game.play(mv.map_err(|error| anyhow!("move {number}, {text:.20}, is {error}"))?)?;
    }
    Ok((game, keyword.is_some()))
}
