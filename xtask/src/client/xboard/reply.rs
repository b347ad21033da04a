//! The lines of an xboard engine that matter to a client.

use std::{iter, mem};

use lossage_core::Score;

use crate::client::answer::{Answer, Evaluation};
use crate::client::link::Reply;

/// Mate in N moves is this plus N.
const MATE: i32 = 100_000;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Remark {
    /// Names and values.
    Features(Vec<(String, String)>),
    Pong,
}

pub(super) fn read(line: &str, coming: &mut Answer) -> Option<Reply<Remark>> {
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
    use crate::client::link::replies;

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
