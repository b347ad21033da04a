//! Scraps of English that sentences are built from.

use std::fmt;

use lossage_core::{PieceKind, Position, Square};

/// `the knight on c3`.
pub(crate) fn the_man(kind: PieceKind, square: Square) -> impl fmt::Display {
    fmt::from_fn(move |formatter| write!(formatter, "the {kind} on {square}"))
}

/// The same for whatever stands on a square.
pub(crate) fn man_on(position: &Position, square: Square) -> String {
    position.piece_at(square).map_or_else(|| square.to_string(), |piece| the_man(piece.kind(), square).to_string())
}

/// `White's knight on c3`.
pub(crate) fn whose_man(position: &Position, square: Square) -> String {
    let owned = |piece: lossage_core::Piece| format!("{}'s {} on {square}", piece.color(), piece.kind());
    position.piece_at(square).map_or_else(|| square.to_string(), owned)
}

/// `a rook`, `two pawns`.
pub(crate) fn so_many(count: usize, kind: impl fmt::Display) -> String {
    match count {
        1 => format!("a {kind}"),
        2 => format!("two {kind}s"),
        3 => format!("three {kind}s"),
        _ => format!("{count} {kind}s"),
    }
}

/// `a, b and c`.
pub(crate) fn and_list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
