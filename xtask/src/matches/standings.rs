//! The state of a match, from the first engine's side, with the time and the memory that each engine uses.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;
use std::time::Duration;

use lossage_core::Color;
use lossage_play::{Hypothesis, Round, Sprt, Tally};

use super::game::{Offence, Record, Verdict};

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

/// Stacks and buffers reach their full size only when a rare position calls for it.
const TOLERATED_GROWTH_MEBIBYTES: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeUse {
    pub(super) moves: u32,
    pub(super) ponder_hits: u32,
    pub(super) used: Duration,
    /// What the clock showed when the game ended.
    pub(super) unused: Duration,
    /// The least that was left after a move, before any increment.
    pub(super) lowest_clock: Option<Duration>,
}

impl AddAssign for TimeUse {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.ponder_hits += other.ponder_hits;
        self.used += other.used;
        self.unused += other.unused;
        self.lowest_clock = self.lowest_clock.into_iter().chain(other.lowest_clock).min();
    }
}

impl fmt::Display for TimeUse {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.1?} a move in {} moves", self.used / self.moves.max(1), self.moves)?;
        if let Some(lowest) = self.lowest_clock {
            let share = 100.0 * self.used.div_duration_f64(self.used + self.unused);
            write!(formatter, ", {share:.0}% of its time, lowest clock {} ms", lowest.as_millis())?;
        }
        if self.ponder_hits > 0 {
            write!(formatter, ", {} ponder hits", self.ponder_hits)?;
        }
        Ok(())
    }
}

/// The resident memory of a process at the end of a game.
#[derive(Clone, Copy)]
pub(super) struct MemorySample {
    pub(super) process_id: u32,
    pub(super) mebibytes: f64,
}

/// The samples of each of an engine's processes, in order.
#[derive(Default)]
struct MemoryUse(BTreeMap<u32, Vec<f64>>);

impl MemoryUse {
    fn add(&mut self, sample: MemorySample) {
        self.0.entry(sample.process_id).or_default().push(sample.mebibytes);
    }

    /// That of the process that grew most. The first quarter of its games is its warm-up.
    fn growth(&self) -> Option<Growth> {
        let growths = self.0.values().map(|samples| {
            let [early, late] = [samples.len().div_ceil(4), samples.len()].map(|games| (games, samples[games - 1]));
            Growth { early, late }
        });
        growths.max_by(|one, other| one.mebibytes().total_cmp(&other.mebibytes()))
    }
}

/// The games played and the MiB in use, at two times.
struct Growth {
    early: (usize, f64),
    late: (usize, f64),
}

impl Growth {
    fn mebibytes(&self) -> f64 {
        self.late.1 - self.early.1
    }

    fn is_tolerable(&self) -> bool {
        self.mebibytes() <= TOLERATED_GROWTH_MEBIBYTES
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { early: (early_games, early), late: (late_games, late) } = self;
        write!(formatter, "{early:.2} MiB after game {early_games} of a process, {late:.2} MiB after game {late_games}")
    }
}
