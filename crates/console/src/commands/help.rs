//! `help`, and what a user may have meant by a word that the console does not know.

use lossage_engine::excerpt;

use super::{COMMANDS, Command};
use crate::console::{Console, Done, Failure, refusal};
use crate::screen::Tone;

pub(super) fn help(console: &mut Console, name: &str) -> Done {
    if !name.is_empty() {
        return explain(console, Command::named(name).ok_or_else(|| unknown(name))?);
    }
    Ok(overview().iter().try_for_each(|line| console.screen.say(line))?)
}

pub(super) fn explain(console: &mut Console, command: &Command) -> Done {
    console.screen.say_in(Tone::Strong, format_args!("Usage: {}", command.usage()))?;
    Ok(console.screen.flow(command.details.split(' '), " ")?)
}

fn overview() -> Vec<String> {
    let cell = |command: &Command| format!("{:<16}{:<24}", command.usage(), command.summary);
    let (left, right) = COMMANDS.split_at(COMMANDS.len().div_ceil(2));
    let rows = left.iter().enumerate().map(|(index, command)| {
        format!("{}{}", cell(command), right.get(index).map(cell).unwrap_or_default()).trim_end().to_owned()
    });
    let top = ["Type a move, such as e4, Nf3, O-O, e8Q, g1f3 or P-K4, and Lossage answers.", ""];
    let bottom = ["", "Ctrl-C makes Lossage move now. Tab completes, and Up recalls an earlier line."];
    top.map(String::from).into_iter().chain(rows).chain(bottom.map(String::from)).collect()
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_and_two_prompts_fit_24_lines_of_80_columns() {
        assert!(overview().len() <= 22);
        assert!(overview().iter().all(|line| line.len() < 80));
        assert!(COMMANDS.iter().all(|command| command.usage().len() < 16 && command.summary.len() < 24));
    }
}
