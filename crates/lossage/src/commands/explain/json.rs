//! The output of `--json`.

use lossage_core::{Bitboard, Position};
use lossage_tactics::{PinStatus, Sight, Variation};
use serde::Serialize;

use crate::commands::position::castling_style;

#[derive(Serialize)]
struct Report<'a> {
    fen: String,
    men: Vec<Man>,
    line: Vec<String>,
    motifs: Vec<Motif<'a>>,
}

#[derive(Serialize)]
struct Man {
    square: String,
    piece: char,
    lossage: i32,
    pin: &'static str,
    destinations: Vec<String>,
    mobility: Vec<String>,
    trapped: bool,
}

#[derive(Serialize)]
struct Motif<'a> {
    name: &'a str,
    text: &'a str,
}

pub(super) fn json(variation: &Variation) -> anyhow::Result<String> {
    let position = &variation.line().positions()[0];
    let style = castling_style(position);
    let report = Report {
        fen: position.to_string(),
        men: men(position),
        line: variation.line().moves().iter().map(|mv| mv.coordinates(style).to_string()).collect(),
        motifs: variation.motifs().iter().map(|motif| Motif { name: &motif.name, text: &motif.text }).collect(),
    };
    Ok(serde_json::to_string(&report)? + "\n")
}

fn men(position: &Position) -> Vec<Man> {
    let sight = Sight::new(position);
    let names = |squares: Bitboard| squares.into_iter().map(|square| square.to_string()).collect();
    let men = position.occupied().into_iter().filter_map(|square| Some((square, position.piece_at(square)?)));
    men.map(|(square, piece)| Man {
        square: square.to_string(),
        piece: piece.letter(),
        lossage: sight.lossage(square),
        pin: match sight.pin_status(square) {
            PinStatus::Unpinned => "unpinned",
            PinStatus::Frozen => "frozen",
            PinStatus::Restricted => "restricted",
        },
        destinations: names(sight.destinations(square)),
        mobility: names(sight.mobility(square)),
        trapped: sight.mobility(square).is_empty(),
    })
    .collect()
}
