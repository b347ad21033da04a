//! Writing moves and messages.

use std::fmt::Display;

use lossage_core::{CastlingSide, CastlingStyle, Move};
use lossage_engine::excerpt;

/// xboard acts on these wherever they stand in a line: most make it think that the engine has died.
const TRIGGERS: [&str; 7] =
    ["unknown host", "No remote directory", "not found", "No such file", "can't alloc", "Permission denied", "offer"];

/// A move in coordinates, but for castling in Fischer random chess.
pub(crate) fn written(mv: Move, style: CastlingStyle) -> String {
    match (style, mv.castling()) {
        (CastlingStyle::Chess960, Some(CastlingSide::Kingside)) => "O-O".to_owned(),
        (CastlingStyle::Chess960, Some(CastlingSide::Queenside)) => "O-O-O".to_owned(),
        _ => mv.coordinates(style).to_string(),
    }
}

pub(crate) fn error(kind: impl Display, command: &str) -> String {
    harmless(format_args!("Error ({kind}): {}", excerpt(command)))
}

pub(crate) fn illegal_move(reason: impl Display, text: &str) -> String {
    harmless(format_args!("Illegal move ({reason}): {}", excerpt(text)))
}

pub(crate) fn error_dialog(text: impl Display) -> String {
    harmless(format_args!("tellusererror {text}"))
}

pub(crate) fn comment(text: impl Display) -> String {
    harmless(format_args!("# {text}"))
}

/// Breaks up each trigger with a hyphen, so that quoted text stays text.
fn harmless(line: impl Display) -> String {
    // The writer would turn a control character into the blank that completes a trigger.
    let line = line.to_string().replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    TRIGGERS.iter().fold(line, |line, trigger| {
        let (start, end) = trigger.split_once(' ').unwrap_or(trigger.split_at(2));
        line.replace(trigger, &format!("{start}-{end}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_triggers_nothing() {
        assert_eq!(error("x", "not\u{1}found, No such file"), "Error (x): not-found, No-such file");
        assert_eq!(error("x", "offer draw"), "Error (x): of-fer draw");
    }
}
