//! Reading commands.

use std::num::NonZeroU64;
use std::time::Duration;

use lossage_core::{Color, Depth};
use lossage_engine::OptionId;
use lossage_notation::pgn::GameResult;
use lossage_play::TimeControl;

use crate::timing::{Control, Setting, seconds};

/// A command from the interface.
#[derive(Debug, PartialEq)]
pub(crate) enum Command<'a> {
    /// One that tells what the engine has no use for.
    Ignored,
    Protover,
    /// The interface has accepted or rejected lines that begin with `#`.
    Comments(bool),
    New,
    Variant {
        fischer_random: bool,
    },
    Quit,
    Force,
    Go,
    PlayOther,
    /// `white` or `black`.
    Turn(Color),
    Timing(Setting),
    UserMove(&'a str),
    /// A word that is no command, and may be a move.
    Bare(&'a str),
    MoveNow,
    Ping(&'a str),
    Draw,
    Result {
        result: GameResult,
        comment: &'a str,
    },
    SetBoard(&'a str),
    Edit,
    Hint,
    Book,
    TakeBack {
        plies: usize,
    },
    Post(bool),
    Analyze,
    Exit,
    Status,
    /// `include` or `exclude`, of a move or of `all`.
    Consider {
        moves: &'a str,
        included: bool,
    },
    /// An option that has a command of its own.
    Set(OptionId, &'a str),
    /// The MiB that the whole program may take.
    Memory(&'a str),
    Option {
        name: &'a str,
        value: &'a str,
    },
}

/// What the protocol calls the type of an error.
pub(crate) type Fault = &'static str;

pub(crate) const UNKNOWN: Fault = "unknown command";
pub(crate) const NOT_NOW: Fault = "command not legal now";
const BAD_PARAMETER: Fault = "bad parameter";

/// Whether a line is one with which an xboard interface begins.
pub fn is_command(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("xboard" | "protover"))
}

pub(crate) fn parse(line: &str) -> Result<Command<'_>, Fault> {
    let (word, rest) = first_word(line);
    Ok(match word {
        "accepted" | "rejected" if rest == "debug" => Command::Comments(word == "accepted"),
        "xboard" | "accepted" | "rejected" | "random" | "computer" | "name" | "rating" | "ics" | "otim" => {
            Command::Ignored
        }
        "protover" => Command::Protover,
        "new" => Command::New,
        "variant" if matches!(rest, "normal" | "fischerandom") => Command::Variant { fischer_random: rest != "normal" },
        "variant" => return Err("unsupported variant"),
        "quit" => Command::Quit,
        "force" => Command::Force,
        "go" => Command::Go,
        "playother" => Command::PlayOther,
        "white" => Command::Turn(Color::White),
        "black" => Command::Turn(Color::Black),
        "level" | "st" | "sd" | "nps" | "time" => Command::Timing(timing(word, rest).ok_or(BAD_PARAMETER)?),
        "usermove" => Command::UserMove(rest),
        "?" => Command::MoveNow,
        "ping" => Command::Ping(rest),
        "draw" => Command::Draw,
        "result" => {
            let (result, comment) = first_word(rest);
            Command::Result { result: GameResult::from_text(result).ok_or(BAD_PARAMETER)?, comment }
        }
        "setboard" => Command::SetBoard(rest),
        "edit" => Command::Edit,
        "hint" => Command::Hint,
        "bk" => Command::Book,
        "undo" => Command::TakeBack { plies: 1 },
        "remove" => Command::TakeBack { plies: 2 },
        "post" | "nopost" => Command::Post(word == "post"),
        "analyze" => Command::Analyze,
        "exit" => Command::Exit,
        "." => Command::Status,
        "include" | "exclude" => Command::Consider { moves: rest, included: word == "include" },
        "hard" => Command::Set(OptionId::Ponder, "true"),
        "easy" => Command::Set(OptionId::Ponder, "false"),
        "memory" => Command::Memory(rest),
        "cores" => Command::Set(OptionId::Threads, rest),
        "egtpath" => match first_word(rest) {
            // xboard's stock configuration names this folder for everyone, who would all be greeted with an error.
            ("syzygy", path @ "/EGT/Syzygy") if !std::path::Path::new(path).exists() => {
                Command::Set(OptionId::SyzygyPath, "")
            }
            ("syzygy", path) => Command::Set(OptionId::SyzygyPath, path),
            _ => return Err("unsupported tables"),
        },
        "option" => {
            let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
            Command::Option { name, value }
        }
        _ if rest.is_empty() => Command::Bare(word),
        _ => return Err(UNKNOWN),
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn timing(command: &str, text: &str) -> Option<Setting> {
    Some(match command {
        "level" => Setting::Control(Control::Clock(level(text)?)),
        "st" => Setting::Control(Control::PerMove(seconds(text.parse().ok()?)?)),
        "sd" => Setting::Depth(Depth::new(text.parse::<u64>().ok()?.clamp(1, u32::MAX.into()) as u32)),
        "nps" => Setting::NodeRate(NonZeroU64::new(text.parse().ok()?)),
        // A clock may run past zero.
        _ => Setting::Remaining(seconds(text.parse::<i64>().ok()?.max(0) as f64 / 100.0)?),
    })
}

fn level(text: &str) -> Option<TimeControl> {
    let [moves, base, increment] = *text.split_whitespace().take(4).collect::<Vec<_>>() else { return None };
    let (moves, increment) = (moves.parse::<u32>().ok()?.try_into().ok(), seconds(increment.parse().ok()?)?);
    Some(TimeControl { moves, base: minutes(base)?, increment })
}

/// `MINUTES` or `MINUTES:SECONDS`. The specification reserves whatever follows.
fn minutes(text: &str) -> Option<Duration> {
    let time = text.split(|c: char| !matches!(c, '0'..='9' | ':' | '.')).next()?;
    let (whole, part) = time.split_once(':').unwrap_or((time, "0"));
    seconds(whole.parse::<f64>().ok()? * 60.0 + part.parse::<f64>().ok()?)
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use super::*;

    #[test]
    fn every_form_of_level_is_read() {
        for (text, moves, base, increment) in [
            ("40 5 0", 40, 300_000, 0),
            ("0  2\t12", 0, 120_000, 12_000),
            ("0 0:02 0.05", 0, 2_000, 50),
            ("40 25+5 0", 40, 1_500_000, 0),
            ("0 0.5 0", 0, 30_000, 0),
        ] {
            let [base, increment] = [base, increment].map(Duration::from_millis);
            assert_eq!(level(text), Some(TimeControl { moves: NonZeroU32::new(moves), base, increment }));
        }
    }

    #[test]
    fn a_bad_number_is_an_error_but_a_fallen_flag_is_not() {
        for line in ["level 40 5", "level 1 2 3 4", "level 0 -1 0", "st nan", "st -1", "st 1e99", "sd", "nps x", "time"]
        {
            assert_eq!(parse(line), Err(BAD_PARAMETER), "{line}");
        }
        assert_eq!(parse("time -25"), Ok(Command::Timing(Setting::Remaining(Duration::ZERO))));
        assert_eq!(parse("time 150"), Ok(Command::Timing(Setting::Remaining(Duration::from_millis(1500)))));
    }
}
