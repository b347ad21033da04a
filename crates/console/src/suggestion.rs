//! What a user may have meant by a word that the console does not know.

use lossage_engine::excerpt;

use crate::commands::COMMANDS;
use crate::failure::{Failure, refusal};

/// Words that other programs know, and that no spelling leads from.
const ADVICE: [(&[&str], &str); 5] = [
    (&["move", "play"], "Type the move alone, such as e4. To play Black, type new black."),
    (&["redo", "forward", "next"], "goto N goes to any half-move, and goto end to the last."),
    (&["restart", "reset", "start"], "Did you mean new?"),
    (&["pgn", "export"], "Did you mean save?"),
    (&["elo", "easy", "skill", "difficulty"], "Did you mean level?"),
];

/// The answer to a word that is neither a command nor a move.
pub(crate) fn unknown(word: &str) -> Failure {
    let word = excerpt(word);
    if word.matches('/').count() == 7 {
        return refusal("To start from this position, type setboard before it.");
    }
    let known = ADVICE.iter().find(|(words, _)| words.contains(&word.to_lowercase().as_str()));
    let near =
        || nearest(&word, COMMANDS.iter().map(|command| command.name)).map(|name| format!("Did you mean {name}?"));
    let advice = known.map(|&(_, advice)| advice.to_owned()).or_else(near);
    refusal(format_args!(
        "{word} is neither a move nor a command. {}",
        advice.as_deref().unwrap_or("Type help for a list.")
    ))
}

/// The name that a word begins, or is a slip or two away from.
pub(crate) fn nearest(word: &str, names: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let word = word.to_lowercase();
    let slips = |name: &str| if name.starts_with(&word) { 1 } else { strsim::damerau_levenshtein(&word, name) };
    let near = names.map(|name| (slips(&name.to_lowercase()), name));
    near.filter(|&(slips, _)| slips <= word.len().div_ceil(3).min(3))
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}
