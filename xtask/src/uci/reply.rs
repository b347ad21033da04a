//! The lines of an engine that matter to a match.

use std::fmt;
use std::io::{BufRead, Read};

/// A longer line is read in parts, so that an engine that never ends one cannot use up the memory.
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Name(String),
    Option(String),
    UciOk,
    ReadyOk,
    BestMove { text: String, opinion: Option<Opinion> },
}

/// What an engine last said about the position that it moved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opinion {
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

/// A score for the side to move, on the engine's own scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Centipawns(i32),
    MateIn(i32),
}

impl Score {
    /// A mate lies beyond every score in centipawns.
    pub(crate) fn centipawns(self) -> i64 {
        match self {
            Self::Centipawns(value) => value.into(),
            Self::MateIn(1..) => i64::MAX,
            Self::MateIn(_) => -i64::MAX,
        }
    }
}

/// `+0.31/12` or `-M4/20`, as tools that read engine games expect.
impl fmt::Display for Opinion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Score::Centipawns(value) => write!(formatter, "{:+.2}", f64::from(value) / 100.0)?,
            Score::MateIn(moves @ 1..) => write!(formatter, "+M{moves}")?,
            Score::MateIn(moves) => write!(formatter, "-M{}", moves.unsigned_abs())?,
        }
        write!(formatter, "/{}", self.depth)
    }
}

/// The replies in an engine's output. `info` lines are folded into the move that follows them, so that whoever waits
/// for it is woken only once.
pub(super) fn replies(mut output: impl BufRead) -> impl Iterator<Item = Reply> {
    let mut bytes = Vec::new();
    std::iter::from_fn(move || {
        let mut opinion = None;
        loop {
            bytes.clear();
            output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
            let line = String::from_utf8_lossy(&bytes);
            let mut words = line.split_ascii_whitespace();
            match (words.next(), words.clone().next()) {
                (Some("info"), _) => opinion = read_info(words).or(opinion),
                (Some("bestmove"), text) => return Some(Reply::BestMove { text: text.unwrap_or("").into(), opinion }),
                (Some("readyok"), _) => return Some(Reply::ReadyOk),
                (Some("uciok"), _) => return Some(Reply::UciOk),
                (Some("id"), Some("name")) => return Some(Reply::Name(join(words.skip(1)))),
                (Some("option"), Some("name")) => {
                    return Some(Reply::Option(join(words.skip(1).take_while(|&word| word != "type"))));
                }
                _ => {}
            }
        }
    })
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

/// The opinion in an `info` line about the best move.
fn read_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Opinion> {
    let (mut score, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::MateIn(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {}
        }
    }
    Some(Opinion { score: score?, depth })
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let opinion = Opinion { score: Score::MateIn(-2), depth: 4 };
        let expected = [
            Reply::Name("Some Engine 2".into()),
            Reply::Option("Move Overhead".into()),
            Reply::BestMove { text: "e2e4".into(), opinion: Some(opinion) },
            Reply::BestMove { text: String::new(), opinion: None },
        ];
        assert_eq!(replies(&output[..]).collect::<Vec<_>>(), expected);
        assert_eq!(opinion.to_string(), "-M2/4");
    }
}
