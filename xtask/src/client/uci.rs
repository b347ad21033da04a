//! The interface's side of UCI.

use std::mem;
use std::process::Command;
use std::time::{Duration, Instant};

use lossage_core::Score;

use super::{Answer, Cancellation, Dialect, Evaluation, Link, NoAnswer, PATIENCE, Reply};

/// What an engine answers to `uci`.
#[derive(Default)]
pub(crate) struct Identity {
    pub(crate) name: Option<String>,
    options: Vec<String>,
}

impl Identity {
    /// An option's name as the engine spells it, since some engines mind the case.
    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|option| option.eq_ignore_ascii_case(name)).map(String::as_str)
    }
}

pub(crate) type Engine = Link<Remark>;

impl Engine {
    pub(crate) fn start(command: Command, cancellation: Cancellation) -> anyhow::Result<Self> {
        let dialect = Dialect { read, move_now: "stop", quit: "stop\nquit" };
        Self::spawn(command, dialect, cancellation)
    }

    /// An engine that has answered `uci`, and is never cancelled.
    pub(crate) fn introduced(command: Command) -> anyhow::Result<Self> {
        let mut engine = Self::start(command, crossbeam_channel::never())?;
        engine.introduce(PATIENCE)?;
        Ok(engine)
    }

    pub(crate) fn introduce(&mut self, patience: Duration) -> Result<Identity, NoAnswer> {
        self.send("uci")?;
        let (mut identity, deadline) = (Identity::default(), Instant::now() + patience);
        loop {
            match self.remark(deadline)? {
                Remark::Name(name) => identity.name = Some(name),
                Remark::Option(name) => identity.options.push(name),
                Remark::UciOk => return Ok(identity),
                Remark::ReadyOk => {}
            }
        }
    }

    /// A button has no value.
    pub(crate) fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), NoAnswer> {
        let value = value.map(|value| format!(" value {value}")).unwrap_or_default();
        self.send(&format!("setoption name {name}{value}"))
    }

    /// Waits until the engine has dealt with all that was sent.
    pub(crate) fn synchronise(&mut self, patience: Duration) -> Result<(), NoAnswer> {
        self.exchange("isready", &Remark::ReadyOk, patience)
    }

    pub(crate) fn new_game(&mut self, patience: Duration) -> Result<(), NoAnswer> {
        self.send("ucinewgame")?;
        self.synchronise(patience)
    }

    pub(crate) fn search(&mut self, position: &str, go: &str, allowed: Duration) -> Result<Answer, NoAnswer> {
        self.ask(&format!("{position}\n{go}"), allowed)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    Name(String),
    Option(String),
    UciOk,
    ReadyOk,
}

fn read(line: &str, coming: &mut Answer) -> Option<Reply<Remark>> {
    let mut words = line.split_ascii_whitespace();
    Some(Reply::Other(match (words.next()?, words.clone().next()) {
        ("info", _) => {
            coming.evaluation = read_info(words).or(coming.evaluation);
            return None;
        }
        ("bestmove", text) => {
            let text = text.unwrap_or_default().to_owned();
            let expected_reply = words.skip_while(|&word| word != "ponder").nth(1).map(str::to_owned);
            return Some(Reply::Move(Answer { text, expected_reply, ..mem::take(coming) }));
        }
        ("readyok", _) => Remark::ReadyOk,
        ("uciok", _) => Remark::UciOk,
        ("id", Some("name")) => Remark::Name(join(words.skip(1))),
        ("option", Some("name")) => Remark::Option(join(words.skip(1).take_while(|&word| word != "type"))),
        _ => return None,
    }))
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

/// The evaluation in an `info` line about the best move.
fn read_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Evaluation> {
    let (mut score, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::from_centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::from_mate_moves(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {}
        }
    }
    Some(Evaluation { score: score?, depth })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::replies;

    #[test]
    fn a_move_carries_the_last_score_of_the_best_line() {
        let output = b"Banner \xff\r\n\
            id name Some  Engine 2\r\n\
            option name Move Overhead type spin default 10\n\
            info depth 3 score cp 20 pv e2e4\n\
            info multipv 1 depth 4 seldepth 9 score mate -2 pv e2e4\n\
            info multipv 2 depth 4 score cp -90 pv a2a3\n\
            info depth 5 currmove e2e4\n\
            info string score cp 5\n\
            bestmove e2e4 ponder e7e5\n\
            bestmove";
        let evaluation = Evaluation { score: Score::from_mate_moves(-2), depth: 4 };
        let expected_reply = Some("e7e5".into());
        let expected = [
            Reply::Other(Remark::Name("Some Engine 2".into())),
            Reply::Other(Remark::Option("Move Overhead".into())),
            Reply::Move(Answer {
                text: "e2e4".into(),
                expected_reply,
                evaluation: Some(evaluation),
                ..Answer::default()
            }),
            Reply::Move(Answer::default()),
        ];
        assert_eq!(replies(&output[..], read).collect::<Vec<_>>(), expected);
        assert_eq!(evaluation.to_string(), "-M2/4");
    }
}
