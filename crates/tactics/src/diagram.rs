//! A board in text.

use lossage_core::{File, Rank, Square};

/// Draws the board from White's side. The cells have one width, and the second character of each is its middle.
pub(crate) fn diagram(cell: impl Fn(Square) -> String) -> String {
    let row = |label: char, cells: [String; 8]| format!("{label} {}", cells.concat()).trim_end().to_owned();
    let width = cell(Square::A1).len();
    let ranks =
        Rank::ALL.into_iter().rev().map(|rank| row(rank.digit(), File::ALL.map(|file| cell(Square::new(file, rank)))));
    let letters = row(' ', File::ALL.map(|file| format!("{:width$}", format!(" {}", file.letter()))));
    ranks.chain([letters]).collect::<Vec<_>>().join("\n")
}
