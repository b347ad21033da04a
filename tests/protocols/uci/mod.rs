//! UCI: the specification, and faults that other engines have had.

mod always;
mod options;
mod positions;
mod searches;

use crate::process::{Process, lossage};

fn start() -> Process {
    let mut process = Process::start(&mut lossage());
    process.send("uci").until("uciok");
    process
}

/// An `info` line with a score.
#[derive(Debug, PartialEq)]
struct Info {
    rank: usize,
    /// Such as `cp 12` or `mate -1`.
    score: String,
    moves: Vec<String>,
}

impl Info {
    fn read(line: &str) -> Option<Self> {
        let after = |word: &'static str| line.split(' ').skip_while(move |other| *other != word).skip(1);
        (!line.starts_with("info string") && line.contains(" score ")).then(|| Self {
            rank: after("multipv").next().map_or(1, |rank| rank.parse().unwrap()),
            score: after("score").take(2).collect::<Vec<_>>().join(" "),
            moves: after("pv").map(str::to_owned).collect(),
        })
    }

    fn mate(&self) -> Option<i32> {
        self.score.strip_prefix("mate ").map(|moves| moves.parse().unwrap())
    }

    fn worth(&self) -> lossage_core::Score {
        let estimate = || lossage_core::Score::from_centipawns(self.score["cp ".len()..].parse().unwrap());
        self.mate().map_or_else(estimate, lossage_core::Score::from_mate_moves)
    }
}

/// All that was said up to a `bestmove`.
#[derive(Debug)]
struct Answer {
    lines: Vec<String>,
    infos: Vec<Info>,
    best: String,
    ponder: Option<String>,
}

impl Answer {
    /// The lines of the last depth, best first.
    fn last_infos(&self) -> &[Info] {
        &self.infos[self.infos.iter().rposition(|info| info.rank == 1).unwrap()..]
    }

    fn score(&self) -> &str {
        &self.last_infos()[0].score
    }
}

impl Process {
    fn answer(&mut self) -> Answer {
        let lines = self.until("bestmove");
        let word = |index| lines.last().unwrap().split(' ').nth(index).map(str::to_owned);
        let infos = lines.iter().filter_map(|line| Info::read(line)).collect();
        Answer { infos, best: word(1).unwrap(), ponder: word(3), lines }
    }

    fn search(&mut self, fen: &str, limits: &str) -> Answer {
        self.send(&format!("position fen {fen}\ngo {limits}")).answer()
    }

    /// The moves that the engine finds legal.
    fn legal_moves(&mut self, fen: &str) -> Vec<String> {
        let answer = self.send("setoption name MultiPV value 256").search(fen, "depth 1");
        answer.last_infos().iter().map(|info| info.moves[0].clone()).collect()
    }

    /// What the engine says before it is ready.
    fn until_ready(&mut self) -> Vec<String> {
        let mut lines = self.send("isready").until("readyok");
        lines.pop();
        lines
    }

    /// Checks that a search is running, and that it ends on `command`.
    fn assert_searches_until(&mut self, command: &str) -> Answer {
        let lines = self.until_ready();
        assert!(!lines.iter().any(|line| line.starts_with("bestmove")), "{lines:?}");
        self.send(command).answer()
    }
}

fn assert_legal_at_start(answer: &Answer) {
    assert!(lossage_core::Position::default().parse_coordinates(&answer.best).is_ok(), "{answer:?}");
}
