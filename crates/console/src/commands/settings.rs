//! Commands that set how the engine plays and how it is shown.

use std::time::Duration;

use lossage_core::Depth;
use lossage_engine::{Declaration, Event, Kind, OptionId, excerpt};
use lossage_play::TimeControl;

use super::duration;
use super::help::nearest;
use crate::console::{Console, Done, Failure, refusal};
use crate::ladder::Ladder;
use crate::level::{Clocks, Level};
use crate::notation::Notation;

pub(super) fn level(console: &mut Console, rating: &str) -> Done {
    if ["off", "full", "max"].iter().any(|word| rating.eq_ignore_ascii_case(word)) {
        console.engine.set_option(OptionId::LimitStrength, "off").map_err(refusal)?;
        console.ladder = None;
    } else if !rating.is_empty() {
        let is_auto = rating.eq_ignore_ascii_case("auto");
        if !is_auto {
            console.engine.set_option(OptionId::Elo, rating).map_err(|_| Failure::Usage)?;
        }
        console.ladder = is_auto.then(Ladder::new);
        console.engine.set_option(OptionId::LimitStrength, "on").map_err(refusal)?;
    }
    Ok(match console.engine.options().strength_limit() {
        Some(elo) if console.ladder.is_some() => {
            console.screen.say(format_args!("Lossage plays at level {elo}, and follows your results."))
        }
        Some(elo) => console.screen.say(format_args!("Lossage plays at level {elo}.")),
        None => console.screen.say("Lossage plays at full strength."),
    }?)
}

pub(super) fn depth(console: &mut Console, plies: &str) -> Done {
    set_level(console, plies, || {
        plies.parse().ok().filter(|&plies| plies > 0).map(|plies| Level::Depth(Depth::new(plies))).ok_or(Failure::Usage)
    })
}

pub(super) fn time(console: &mut Console, seconds: &str) -> Done {
    set_level(console, seconds, || Ok(Level::Time(duration(seconds.trim_end_matches('s'), 1.0)?)))
}

pub(super) fn clock(console: &mut Console, control: &str) -> Done {
    set_level(console, control, || {
        if control == "off" {
            return Ok(Level::default());
        }
        let (minutes, seconds) = control.split_once('+').or(control.split_once(' ')).unwrap_or((control, "0"));
        let increment = if seconds.trim() == "0" { Duration::ZERO } else { duration(seconds, 1.0)? };
        Ok(Level::Clock(Clocks::new(TimeControl { moves: None, base: duration(minutes, 60.0)?, increment })))
    })
}

/// With no arguments, the level is only shown.
fn set_level(console: &mut Console, arguments: &str, read: impl FnOnce() -> Result<Level, Failure>) -> Done {
    if !arguments.is_empty() {
        console.level = read()?;
    }
    Ok(console.screen.say(&console.level)?)
}

pub(super) fn notation(console: &mut Console, name: &str) -> Done {
    if !name.is_empty() {
        let named = Notation::ALL.into_iter().find(|notation| notation.name().starts_with(&name.to_lowercase()));
        console.notation = named.ok_or(Failure::Usage)?;
    }
    Ok(console.screen.say(format_args!("Moves are shown in {} notation.", console.notation.name()))?)
}

pub(super) fn thinking(console: &mut Console, switch: &str) -> Done {
    console.shows_thinking = match switch {
        "on" => true,
        "off" => false,
        _ => return Err(Failure::Usage),
    };
    Ok(console.screen.say(format_args!("The table of thinking is {switch}."))?)
}

pub(super) fn set(console: &mut Console, arguments: &str) -> Done {
    if arguments.is_empty() {
        return Declaration::ALL.iter().try_for_each(|option| show_option(console, option));
    }
    let (option, value) = split_option(arguments)?;
    let is_button = option.declaration().kind == Kind::Button;
    if !value.is_empty() || is_button {
        console.engine.set_option(option, value).map_err(refusal)?;
    }
    for event in console.engine.settle() {
        match event {
            Event::Refused(error) => return Err(refusal(error)),
            Event::Notice(notice) => console.screen.say(notice)?,
            _ => {}
        }
    }
    if value.is_empty() && !is_button {
        return show_option(console, option.declaration());
    }
    let (name, value) = (option.declaration().name, console.engine.options().get(option));
    let answer = if is_button { format!("{name} is done.") } else { format!("{name} is now \"{value}\".") };
    Ok(console.screen.say(answer)?)
}

/// An option's name may have blanks in it.
fn split_option(arguments: &str) -> Result<(OptionId, &str), Failure> {
    const MOST_WORDS: usize = 4;
    let mut ends = arguments.match_indices(' ').map(|(end, _)| end).take(MOST_WORDS).chain([arguments.len()]);
    ends.find_map(|end| Some((arguments[..end].parse().ok()?, arguments[end..].trim()))).ok_or_else(|| {
        let name = excerpt(arguments.split(' ').next().unwrap_or(arguments));
        let advice = nearest(&name, Declaration::ALL.iter().map(|option| option.name))
            .map_or_else(|| "Type set for a list.".to_owned(), |name| format!("Did you mean {name}?"));
        refusal(format_args!("There is no option {name}. {advice}"))
    })
}

fn show_option(console: &mut Console, option: &Declaration) -> Done {
    let value = console.engine.options().get(option.id).to_string();
    let setting = format!("{:<17} {value:<5}", option.name);
    Ok(console.screen.flow([setting.as_str()].into_iter().chain(option.help.split(' ')), " ")?)
}
