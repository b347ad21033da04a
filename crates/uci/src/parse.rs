//! Reading commands. vampirc-uci panics on some lines that interfaces send and silently cuts others short, so it is
//! given only canonical lines, rebuilt here, and what its types cannot hold is lifted out first.

use std::time::Duration;

use lossage_core::Game;
use lossage_engine::excerpt;
use vampirc_uci::{UciMessage, UciMove, parse_strict};

use crate::go::Go;
use crate::position::{NULL_MOVE, Placement, PositionError};

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

const MAX_BYTE: u64 = u8::MAX as u64;
const MAX_TWELVE_DIGITS: u64 = 999_999_999_999;
/// The words of `go` that take a number, each with the largest that vampirc-uci reads.
const GO_NUMBERS: [(&str, u64); 9] = [
    ("wtime", MAX_TWELVE_DIGITS),
    ("btime", MAX_TWELVE_DIGITS),
    ("winc", MAX_TWELVE_DIGITS),
    ("binc", MAX_TWELVE_DIGITS),
    ("movestogo", MAX_BYTE),
    ("depth", MAX_BYTE),
    ("nodes", MAX_TWELVE_DIGITS),
    ("mate", MAX_BYTE),
    ("movetime", MAX_TWELVE_DIGITS),
];
const GO_FLAGS: [&str; 3] = ["ponder", "infinite", "searchmoves"];

/// A command from the interface.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Position(Result<Placement, PositionError>),
    Go(Go),
    /// Any other, which vampirc-uci's own type holds whole.
    Plain(UciMessage),
}

/// Whether a line is one that only a UCI interface would send: `uci`, `isready`, `go depth 5` and the like.
pub fn is_command(line: &str) -> bool {
    let mut words = line.split_whitespace().map(str::to_ascii_lowercase);
    match words.next().as_deref() {
        Some("uci" | "isready" | "ucinewgame" | "setoption" | "position") => true,
        Some("go") => words.any(|word| is_go_word(&word)),
        Some("debug") => matches!(words.next().as_deref(), Some("on" | "off")),
        _ => false,
    }
}

/// Reads the first known command of a line. The words before it are ignored, as the specification asks.
pub(crate) fn parse(line: &str) -> Option<Command> {
    let (command, rest) = split_at_word(line, &COMMANDS)?;
    Some(match command {
        "position" => Command::Position(position(rest)),
        "go" => Command::Go(go(&rest.to_ascii_lowercase())?),
        "setoption" => Command::Plain(set_option(rest)?),
        "debug" => {
            let switch = split_at_word(rest, &["on", "off"]).map_or("on", |(switch, _)| switch);
            Command::Plain(strictly(&format!("debug {switch}"))?)
        }
        // Nothing needs registering, so the name and the code do not matter.
        "register" => Command::Plain(UciMessage::register_later()),
        _ => Command::Plain(strictly(command)?),
    })
}

fn strictly(canonical: &str) -> Option<UciMessage> {
    parse_strict(&format!("{canonical}\n")).ok()?.pop()
}

/// The first of `keywords` that is a word of `text`, in any case, and the text after it.
fn split_at_word<'a>(text: &'a str, keywords: &[&'static str]) -> Option<(&'static str, &'a str)> {
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        rest = after.trim_start();
        if let Some(keyword) = keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(word)) {
            return Some((keyword, rest));
        }
    }
    None
}

/// The words of `text` before `keyword` with one blank between them, and the text after it as it stands.
fn split_around<'a>(text: &'a str, keyword: &'static str) -> (String, &'a str) {
    let before: Vec<&str> = text.split_whitespace().take_while(|word| !word.eq_ignore_ascii_case(keyword)).collect();
    (before.join(" "), split_at_word(text, &[keyword]).map_or("", |(_, after)| after))
}

fn set_option(text: &str) -> Option<UciMessage> {
    let (name, value) = split_around(split_at_word(text, &["name"])?.1, "value");
    let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
    strictly(&format!("setoption name {name}{value}"))
}

/// The FEN and null moves are lifted out: vampirc-uci knows no null move, no short FEN and no Chess960 castling.
fn position(text: &str) -> Result<Placement, PositionError> {
    let (origin, rest) = split_at_word(text, &["startpos", "fen"]).ok_or(PositionError::NoOrigin)?;
    let (before, list) = split_around(rest, "moves");
    if origin == "startpos" && before.split(' ').any(is_move) {
        return Err(PositionError::MovesUnannounced);
    }
    // One move past the limit is enough to have the game refused.
    let words: Vec<&str> = list.split_whitespace().take(Game::MAX_PLIES + 1).collect();
    let read = |run: &[&str]| {
        moves(run)
            .ok_or_else(|| PositionError::NotAMove(excerpt(run.iter().find(|word| !is_move(word)).unwrap_or(&list))))
    };
    let runs = words.split(|&word| word == NULL_MOVE).map(read).collect::<Result<_, _>>()?;
    Ok(Placement { fen: (origin == "fen").then_some(before), runs })
}

fn moves(words: &[&str]) -> Option<Vec<UciMove>> {
    if words.is_empty() {
        return Some(Vec::new());
    }
    match strictly(&format!("position startpos moves {}", words.join(" ").to_ascii_lowercase()))? {
        UciMessage::Position { moves, .. } if moves.len() == words.len() => Some(moves),
        _ => None,
    }
}

fn is_move(word: &str) -> bool {
    moves(&[word]).is_some()
}

fn is_go_word(word: &str) -> bool {
    GO_FLAGS.contains(&word) || GO_NUMBERS.iter().any(|&(name, _)| name == word)
}

/// `ponder`, `infinite` and `movetime` are lifted out: vampirc-uci keeps only one of them, and none beside a clock.
fn go(text: &str) -> Option<Go> {
    let mut go = Go::default();
    let mut canonical = vec!["go".to_owned()];
    let mut words = text.split_whitespace().peekable();
    while let Some(word) = words.next() {
        if let Some(&(_, largest)) = GO_NUMBERS.iter().find(|&&(name, _)| name == word) {
            // A fraction is cut off; a negative or missing number counts as zero.
            let written = words.next_if(|word| !is_go_word(word)).and_then(|word| word.parse::<f64>().ok());
            let number = written.map_or(0, |number| number as u64).min(largest);
            match word {
                "movetime" => go.move_time = Some(Duration::from_millis(number)),
                _ => canonical.push(format!("{word} {number}")),
            }
        } else if word == "searchmoves" {
            let listed = std::iter::from_fn(|| words.next_if(|word| !is_go_word(word)));
            canonical.extend(listed.filter(|word| is_move(word)).map(|mv| format!("searchmoves {mv}")));
        } else {
            go.ponder |= word == "ponder";
            go.infinite |= word == "infinite";
        }
    }
    let UciMessage::Go { time_control, search_control } = strictly(&canonical.join(" "))? else { return None };
    Some(Go { clocks: time_control, control: search_control.unwrap_or_default(), ..go })
}

#[cfg(test)]
mod tests {
    use vampirc_uci::UciTimeControl;

    use super::*;

    fn go(line: &str) -> Go {
        let Some(Command::Go(go)) = parse(line) else { panic!("{line} is not read as go") };
        go
    }

    fn position(line: &str) -> Result<(Option<String>, String), PositionError> {
        let Some(Command::Position(placement)) = parse(line) else { panic!("{line} is not read as position") };
        placement.map(|Placement { fen, runs }| (fen, runs.iter().flatten().map(ToString::to_string).collect()))
    }

    #[test]
    fn unknown_words_and_blanks_are_skipped() {
        assert_eq!(parse("joho \t debug  on"), Some(Command::Plain(UciMessage::Debug(true))));
        assert_eq!(parse("stop now"), Some(Command::Plain(UciMessage::Stop)));
        assert_eq!(parse("UciNewGame"), Some(Command::Plain(UciMessage::UciNewGame)));
        assert_eq!(parse("joho"), None);
        assert_eq!(go("go foo depth 3 bar nodes 7"), go("go depth 3 nodes 7"));
        assert!(go("go infinite ").infinite);
    }

    #[test]
    fn numbers_are_brought_into_range() {
        for (written, read) in [("256", 255), ("1000", 255), ("-1", 0), ("7.5", 7), ("", 0), ("deep", 0)] {
            let control = go(&format!("go depth {written} mate {written} movestogo {written} nodes 5")).control;
            assert_eq!((control.depth, control.mate, control.nodes), (Some(read), Some(read), Some(5)));
        }
        assert_eq!(go("go nodes 99999999999999999999999").control.nodes, Some(MAX_TWELVE_DIGITS));
    }

    #[test]
    fn nothing_is_lost_beside_a_clock() {
        let go = go("go ponder wtime 1000.5 searchmoves E2E4 junk d2d4 btime 9 movetime 50 infinite");
        assert!(go.ponder && go.infinite);
        assert_eq!((go.move_time, go.control.search_moves.len()), (Some(Duration::from_millis(50)), 2));
        let Some(UciTimeControl::TimeLeft { white_time, black_time, .. }) = go.clocks else { panic!("no clock") };
        assert_eq!([white_time, black_time].map(|time| time.unwrap().num_milliseconds()), [1000, 9]);
    }

    #[test]
    fn a_position_is_read_whole_or_refused() {
        assert_eq!(position("position startpos moves"), Ok((None, String::new())));
        assert_eq!(position("position startpos moves  E2E4\te7e8Q"), Ok((None, "e2e4e7e8q".into())));
        assert_eq!(position("position fen X  w HAha - moves a1a2"), Ok((Some("X w HAha -".into()), "a1a2".into())));
        for junk in ["000", "e2e4e7e5", "moves", "e7e8k"] {
            let refusal = Err(PositionError::NotAMove(junk.into()));
            assert_eq!(position(&format!("position startpos moves e2e4 {junk} e7e5")), refusal);
        }
        assert_eq!(position("position startpos e2e4"), Err(PositionError::MovesUnannounced));
        assert_eq!(position("position"), Err(PositionError::NoOrigin));
    }

    #[test]
    fn an_option_is_split_at_the_word_value_alone() {
        let option = |name: &str, value: Option<&str>| {
            Some(Command::Plain(UciMessage::SetOption { name: name.into(), value: value.map(Into::into) }))
        };
        assert_eq!(parse("setoption name Clear   Hash"), option("Clear Hash", None));
        assert_eq!(parse("setoption name EvalFile value"), option("EvalFile", None));
        assert_eq!(parse("setoption name EvalFile value a  value b "), option("EvalFile", Some("a  value b")));
        assert_eq!(parse("setoption name Hash values value 3"), None);
    }

    #[test]
    fn words_that_the_console_shares_do_not_give_uci_away() {
        assert!(["uci", "isready", "position startpos", "go depth 3"].into_iter().all(is_command));
        assert!(!["go", "quit", "stop", "e4", "help uci", ""].into_iter().any(is_command));
    }
}
