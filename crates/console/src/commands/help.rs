//! `help`.

use super::{COMMANDS, Command};
use crate::console::Console;
use crate::failure::Done;
use crate::screen::Tone;
use crate::suggestion::unknown;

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
