//! Thinking output, and the status line of analysis.

use std::time::{Duration, Instant};

use lossage_core::{Bound, CastlingStyle, Depth, Line, Move, Progress, Report};

use crate::reply::written;

const MATE: i32 = 100_000;

/// The lines of a report with the best last, since a simple interface keeps only the last.
pub(crate) fn lines(report: &Report, style: CastlingStyle) -> impl Iterator<Item = String> {
    report.lines.iter().rev().map(move |line| {
        let figures = format!("{} {} {} {}", line.depth, score(line), centiseconds(report.elapsed), report.nodes);
        let mark = match line.bound {
            Bound::Exact => None,
            Bound::Lower => Some("!".to_owned()),
            Bound::Upper => Some("?".to_owned()),
        };
        let moves = line.moves.iter().map(|&mv| written(mv, style));
        let moves = moves.chain(mark).collect::<Vec<_>>().join(" ");
        // Only a tab tells the interface that a figure is not the start of the moves.
        match report.tablebase_hits {
            0 => format!("{figures} {moves}").trim_end().to_owned(),
            hits => format!("{figures} {} {} {hits}\t{moves}", line.selective_depth, report.nodes_per_second()),
        }
    })
}

fn score(line: &Line) -> i32 {
    match line.score.mate_moves() {
        Some(moves @ 1..) => MATE + moves,
        Some(moves) => moves - MATE,
        None => line.score.centipawns(),
    }
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}

/// How far an analysis has come.
pub(crate) struct Status {
    started: Instant,
    nodes: u64,
    depth: Depth,
    moves_left: usize,
    moves: usize,
    current: Option<Move>,
}

impl Status {
    pub(crate) fn new(moves: usize) -> Self {
        Self { started: Instant::now(), nodes: 0, depth: Depth::default(), moves_left: moves, moves, current: None }
    }

    pub(crate) fn update(&mut self, progress: &Progress) {
        match *progress {
            Progress::Lines(ref report) => {
                let depth = report.lines.first().map_or(self.depth, |line| line.depth);
                (self.nodes, self.depth, self.moves_left, self.current) = (report.nodes, depth, 0, None);
            }
            Progress::CurrentMove { depth, mv, number, total, nodes, .. } => {
                (self.nodes, self.depth, self.current) = (nodes, depth, Some(mv));
                self.moves_left = total.saturating_sub(number);
            }
            _ => {}
        }
    }

    /// The answer to `.`.
    pub(crate) fn line(&self, style: CastlingStyle) -> String {
        let Self { started, nodes, depth, moves_left, moves, current } = self;
        let current = current.map(|mv| format!(" {}", written(mv, style))).unwrap_or_default();
        format!("stat01: {} {nodes} {depth} {moves_left} {moves}{current}", centiseconds(started.elapsed()))
    }
}
