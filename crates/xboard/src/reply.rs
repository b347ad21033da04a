//! Writing moves, messages and features.

use std::fmt::Display;

use lossage_core::{CastlingSide, CastlingStyle, Move};
use lossage_engine::{Declaration, Kind, NAME, OptionId, Options, Value, excerpt};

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

/// For the opponent and for anyone who watches.
pub(crate) fn remark(text: impl Display) -> String {
    harmless(format_args!("tellall {text}"))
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

const SWITCHES: &str = "ping=1 setboard=1 playother=1 usermove=1 san=0 time=1 draw=1 sigint=0 sigterm=0 reuse=1 \
                        analyze=1 colors=0 nps=1 debug=1 memory=1 smp=1 exclude=1 egt=\"syzygy\"";

/// These are set by `memory`, `cores`, `hard`, `variant` and `egtpath`.
const WITH_COMMANDS: [OptionId; 5] =
    [OptionId::Hash, OptionId::Threads, OptionId::Ponder, OptionId::Chess960, OptionId::SyzygyPath];

/// The answer to `protover`.
pub(crate) fn features(options: &Options) -> impl Iterator<Item = String> {
    let general = [format!("myname=\"{NAME}\" variants=\"normal,fischerandom\""), SWITCHES.to_owned()];
    let listed = Declaration::ALL.iter().filter(|declaration| !WITH_COMMANDS.contains(&declaration.id));
    // Thinking output has no field for the chances, and analysis has its own command.
    let listed = listed.filter(|declaration| !matches!(declaration.id, OptionId::ShowWdl | OptionId::AnalyseMode));
    let listed = listed.map(|declaration| option(declaration, options.get(declaration.id)));
    general.into_iter().chain(listed).chain(["done=1".to_owned()]).map(|features| format!("feature {features}"))
}

fn option(declaration: &Declaration, value: &Value) -> String {
    // python-chess ends a name at its first blank.
    let name = declaration.name.replace(' ', "");
    let control = match declaration.kind {
        Kind::Switch { .. } => format!("check {}", u8::from(*value == Value::Switch(true))),
        Kind::Number { min, max, .. } => format!("spin {value} {min} {max}"),
        Kind::File => format!("file {value}"),
        Kind::Button => "button".to_owned(),
        _ => format!("string {value}"),
    };
    // The protocol has no way to escape a quote.
    let control = control.replace('"', "'");
    format!("option=\"{name} -{control}\"")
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
