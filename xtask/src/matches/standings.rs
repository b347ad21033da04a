//! The state of a match, from the first engine's side.

use std::fmt;

use lossage_core::Color;
use lossage_play::{Hypothesis, Round, Sprt, Tally};

use super::game::{Offence, Record, Verdict};
use super::usage::{MemoryUse, TimeUse};

#[derive(Default)]
pub(super) struct Standings {
    names: [String; 2],
    tally: Tally,
    forfeits: [[u32; Offence::ALL.len()]; 2],
    adjudicated: u32,
    sprt: Option<Sprt>,
    /// These two cover only the games of this run.
    time: [TimeUse; 2],
    memory: [MemoryUse; 2],
}

impl Standings {
    pub(super) fn new([first, second]: [&str; 2], sprt: Option<Sprt>) -> Self {
        let names = if first == second {
            [format!("{first} (first)"), format!("{second} (second)")]
        } else {
            [first.to_owned(), second.to_owned()]
        };
        Self { names, sprt, ..Self::default() }
    }

    /// The names of the first and the second engine, which always differ.
    pub(super) fn names(&self) -> [&str; 2] {
        self.names.each_ref().map(String::as_str)
    }

    pub(super) fn count(&mut self, round: Round, verdict: Verdict) {
        self.tally.add(round, verdict.winner);
        self.adjudicated += u32::from(verdict.is_adjudicated);
        if let Some((side, offence)) = verdict.forfeit {
            round.seat(self.forfeits.each_mut())[side.index()][offence as usize] += 1;
        }
    }

    pub(super) fn add(&mut self, round: Round, record: &Record) {
        self.count(round, record.verdict);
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
        self.sprt?.accepted(self.tally.pentanomial())
    }

    /// The score, the Elo and the log-likelihood ratio, as far as there are any.
    pub(super) fn running_score(&self) -> String {
        let ratio = self.sprt.map(|sprt| format!(", LLR {:+.2}", sprt.log_likelihood_ratio(self.tally.pentanomial())));
        format!("{}{}", self.tally, ratio.unwrap_or_default())
    }
}

/// The final report.
impl fmt::Display for Standings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], games) = (self.names(), self.tally.games());
        writeln!(formatter, "{first} against {second}: {}", self.running_score())?;
        writeln!(formatter, "Games: {games}, of which adjudicated: {}", self.adjudicated)?;
        writeln!(formatter, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", self.tally.pentanomial())?;
        for (name, counts) in self.names.iter().zip(self.forfeits) {
            let causes = Offence::ALL.iter().zip(counts).map(|(offence, count)| format!("{} {count}", offence.name()));
            let (total, causes) = (counts.iter().sum::<u32>(), causes.collect::<Vec<_>>().join(", "));
            writeln!(formatter, "Forfeits by {name}: {total} ({causes})")?;
        }
        for (name, time) in self.names.iter().zip(self.time).filter(|(_, time)| time.moves > 0) {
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
