//! The interface's side of xboard's protocol, version 2.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{iter, mem};

use lossage_core::Score;

use super::{Answer, Cancellation, Dialect, Evaluation, Link, NoAnswer, Reply};

/// What an engine answers to `protover`.
#[derive(Default)]
pub(crate) struct Features(Vec<(String, String)>);

impl Features {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|feature| feature.0 == name).map(|feature| feature.1.as_str())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    /// The command that sets an option, which may go by its name in UCI. A button has no value.
    pub(crate) fn option_command(&self, name: &str, value: Option<&str>) -> Option<String> {
        let key = |name: &str| name.replace(' ', "").to_ascii_lowercase();
        match (key(name).as_str(), value) {
            ("hash", Some(size)) if self.has("memory") => return Some(format!("memory {size}")),
            ("threads", Some(count)) if self.has("smp") => return Some(format!("cores {count}")),
            ("syzygypath", Some(path)) if self.get("egt").is_some() => return Some(format!("egtpath syzygy {path}")),
            _ => {}
        }
        let options = self.0.iter().filter(|feature| feature.0 == "option");
        let mut options = options.filter_map(|feature| feature.1.split_once(" -"));
        let (name, control) = options.find(|option| key(option.0) == key(name))?;
        Some(match (value, control.starts_with("check")) {
            (Some("true"), true) => format!("option {name}=1"),
            (Some("false"), true) => format!("option {name}=0"),
            (Some(value), _) => format!("option {name}={value}"),
            (None, _) => format!("option {name}"),
        })
    }
}

pub(crate) type Engine = Link<Remark>;

impl Engine {
    pub(crate) fn start(command: Command, cancellation: Cancellation) -> anyhow::Result<Self> {
        Self::spawn(command, Dialect { read, move_now: "?", quit: "quit" }, cancellation)
    }

    /// Accepts every feature but `san`: moves are sent as coordinates.
    pub(crate) fn introduce(&mut self, patience: Duration) -> Result<Features, NoAnswer> {
        self.send("xboard\nprotover 2")?;
        let (mut features, deadline) = (Features::default(), Instant::now() + patience);
        while !features.has("done") {
            let Remark::Features(line) = self.remark(deadline)? else { continue };
            for (name, value) in &line {
                self.send(&format!("{} {name}", if name == "san" && value == "1" { "rejected" } else { "accepted" }))?;
            }
            features.0.extend(line);
        }
        Ok(features)
    }

    /// Waits until the engine has dealt with all that was sent.
    pub(crate) fn synchronise(&mut self, patience: Duration) -> Result<(), NoAnswer> {
        self.exchange("ping 1", &Remark::Pong, patience)
    }
}

/// Mate in N moves is this plus N.
const MATE: i32 = 100_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// Names and values.
    Features(Vec<(String, String)>),
    Pong,
}

fn read(line: &str, coming: &mut Answer) -> Option<Reply<Remark>> {
    let mut words = line.split_ascii_whitespace();
    match words.next()? {
        "move" => {
            let text = words.next().unwrap_or_default().to_owned();
            return Some(Reply::Move(Answer { text, ..mem::take(coming) }));
        }
        "pong" => {
            *coming = Answer::default();
            return Some(Reply::Other(Remark::Pong));
        }
        "feature" => return Some(Reply::Other(Remark::Features(features(line.trim().strip_prefix("feature")?)))),
        "resign" => return Some(Reply::Resignation),
        "1-0" | "0-1" if line.contains("resign") => return Some(Reply::Resignation),
        "Hint:" => coming.pondered_on = words.next().map(str::to_owned),
        depth => coming.evaluation = evaluation(depth, words.next()?).or(coming.evaluation),
    }
    None
}

fn features(mut text: &str) -> Vec<(String, String)> {
    let next = || {
        let (name, rest) = text.split_once('=')?;
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        text = rest;
        Some((name.trim().to_owned(), value.to_owned()))
    };
    iter::from_fn(next).collect()
}

fn evaluation(depth: &str, score: &str) -> Option<Evaluation> {
    let score = match score.parse().ok()? {
        score @ MATE.. => Score::from_mate_moves(score - MATE),
        score if score <= -MATE => Score::from_mate_moves(score + MATE),
        score => Score::from_centipawns(score),
    };
    Some(Evaluation { score, depth: depth.parse().ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::replies;

    #[test]
    fn options_go_by_their_names_in_uci() {
        let features = [("memory", "1"), ("option", "MoveOverhead -spin 1 0 9"), ("option", "OwnBook -check 1")];
        let features = Features(features.map(|(name, value)| (name.into(), value.into())).into());
        let command = |name, value| features.option_command(name, Some(value));
        assert_eq!(command("Hash", "8").unwrap(), "memory 8");
        assert_eq!(command("move overhead", "5").unwrap(), "option MoveOverhead=5");
        assert_eq!(command("OwnBook", "false").unwrap(), "option OwnBook=0");
        assert_eq!(command("Threads", "2"), None);
    }

    #[test]
    fn a_move_carries_the_last_score_and_hint() {
        let output = b"feature myname=\"A = B\"  ping=1 done=1\r\nHint: e7e5\n3 20 0 9 e4\n4 -100002 1 80 e4\n\
            # 5 7\nmove e2e4\n0-1 {White resigns}\n1-0 {White mates}";
        let features =
            [("myname", "A = B"), ("ping", "1"), ("done", "1")].map(|(name, value)| (name.into(), value.into()));
        let (evaluation, pondered_on) =
            (Some(Evaluation { score: Score::from_mate_moves(-2), depth: 4 }), Some("e7e5".into()));
        let expected = [
            Reply::Other(Remark::Features(features.into())),
            Reply::Move(Answer { text: "e2e4".into(), pondered_on, evaluation, ..Answer::default() }),
            Reply::Resignation,
        ];
        assert_eq!(replies(&output[..], read).collect::<Vec<_>>(), expected);
    }
}
