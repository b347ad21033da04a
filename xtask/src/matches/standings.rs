//! The state of a match, from the first engine's side.

use std::collections::HashMap;
use std::fmt::{self, Write as _};

use lossage_core::Color;
use lossage_notation::pgn::GameResult;

use super::ending::{Ending, Offence};
use super::game::Record;
use super::pentanomial::Pentanomial;
use super::schedule::Round;
use super::sprt::{Hypothesis, Sprt};
use super::usage::{MemoryUse, TimeUse};

pub(super) struct Standings {
    names: [String; 2],
    /// Losses, draws and wins: the games by the half points that they brought.
    games: [u32; 3],
    pairs: Pentanomial,
    /// The half points so far of each pair that has one game left.
    open_pairs: HashMap<usize, usize>,
    forfeits: [[u32; Offence::CAUSES.len()]; 2],
    time: [TimeUse; 2],
    memory: [MemoryUse; 2],
    adjudicated: u32,
    sprt: Option<Sprt>,
}

impl Standings {
    pub(super) fn new([first, second]: [&str; 2], sprt: Option<Sprt>) -> Self {
        let names = if first == second {
            [format!("{first} (first)"), format!("{second} (second)")]
        } else {
            [first.to_owned(), second.to_owned()]
        };
        let (games, pairs, open_pairs, forfeits, time, memory, adjudicated) = Default::default();
        Self { names, games, pairs, open_pairs, forfeits, time, memory, adjudicated, sprt }
    }

    /// The names of the first and the second engine, which always differ.
    pub(super) fn names(&self) -> [&str; 2] {
        self.names.each_ref().map(String::as_str)
    }

    pub(super) fn add(&mut self, round: Round, record: &Record) {
        let half_points = match record.result() {
            GameResult::Win(winner) if winner == round.first_engines_color() => 2,
            GameResult::Win(_) => 0,
            GameResult::Draw | GameResult::Unknown => 1,
        };
        self.games[half_points] += 1;
        if let Some(earlier) = self.open_pairs.remove(&round.pair()) {
            self.pairs.0[earlier + half_points] += 1;
        } else {
            self.open_pairs.insert(round.pair(), half_points);
        }
        match &record.ending {
            Ending::Forfeit(side, offence) => round.seat(self.forfeits.each_mut())[side.index()][offence.cause()] += 1,
            Ending::Adjudicated(_) => self.adjudicated += 1,
            Ending::Rule(_) | Ending::Resignation(_) => {}
        }
        for (engine, side) in round.seat(Color::ALL).into_iter().enumerate() {
            self.time[engine] += record.time[side.index()];
            if let Some(sample) = record.memory[side.index()] {
                self.memory[engine].add(sample);
            }
        }
    }

    /// Whatever speaks against the soundness of either engine.
    pub(super) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (engine, name) in self.names.iter().enumerate() {
            if self.forfeits[engine].iter().any(|&count| count > 0) {
                faults.push(format!("{name} has forfeited"));
            }
            match self.memory[engine].growth() {
                Some(growth) if growth.is_tolerable() => {}
                Some(growth) => faults.push(format!("{name} has grown: {growth}")),
                None => faults.push(format!("the memory of {name} is unknown: that needs a game, and Linux")),
            }
        }
        faults
    }

    /// The hypothesis that the SPRT has accepted, which ends the match.
    pub(super) fn accepted(&self) -> Option<Hypothesis> {
        self.sprt?.accepted(&self.pairs)
    }

    /// The score, the Elo and the log-likelihood ratio, as far as there are any.
    pub(super) fn running_score(&self) -> String {
        let [losses, draws, wins] = self.games;
        let mut line = format!("+{wins} ={draws} -{losses}");
        if let games @ 1.. = wins + draws + losses {
            let _ = write!(line, ", {:.1}%", 50.0 * f64::from(2 * wins + draws) / f64::from(games));
        }
        if let Some(estimate) = self.pairs.estimate() {
            let _ = write!(line, ", {estimate}");
        }
        if let Some(sprt) = self.sprt {
            let _ = write!(line, ", LLR {:+.2}", sprt.log_likelihood_ratio(&self.pairs));
        }
        line
    }
}

/// The final report.
impl fmt::Display for Standings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], games) = (self.names(), self.games.iter().sum::<u32>());
        writeln!(formatter, "{first} against {second}: {}", self.running_score())?;
        writeln!(formatter, "Games: {games}, of which adjudicated: {}", self.adjudicated)?;
        writeln!(formatter, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", self.pairs.0)?;
        for (name, counts) in self.names.iter().zip(self.forfeits) {
            let causes = Offence::CAUSES.iter().zip(counts).map(|(cause, count)| format!("{cause} {count}"));
            let (total, causes) = (counts.iter().sum::<u32>(), causes.collect::<Vec<_>>().join(", "));
            writeln!(formatter, "Forfeits by {name}: {total} ({causes})")?;
        }
        for (name, time) in self.names.iter().zip(self.time) {
            writeln!(formatter, "Time of {name}: {time}")?;
        }
        for (name, memory) in self.names.iter().zip(&self.memory) {
            if let Some(growth) = memory.growth() {
                writeln!(formatter, "Memory of {name}: {growth}")?;
            }
        }
        match (self.sprt, self.accepted()) {
            (Some(sprt), Some(hypothesis)) => writeln!(formatter, "{sprt}: {hypothesis:?} accepted"),
            (Some(sprt), None) => writeln!(formatter, "{sprt}: undecided"),
            (None, _) => Ok(()),
        }
    }
}
