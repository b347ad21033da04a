//! Two programs timed side by side.

use std::fmt;
use std::num::NonZeroU16;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::process::{Run, Speed, cpu_time_of_children};

/// A program that counts nodes and reports its own speed.
pub(crate) struct Runner {
    name: &'static str,
    command: Command,
    measure: fn(&mut Command) -> Result<Speed>,
    best: Speed,
    /// The least processor time of the whole process, which other load disturbs less than it does the clock.
    least_cpu_time: Duration,
}

impl Runner {
    /// A program whose last line is `N nodes M nps`.
    pub(crate) fn new(name: &'static str, command: Command) -> Self {
        Self::measured_by(name, command, Run::speed)
    }

    pub(crate) fn measured_by(
        name: &'static str,
        command: Command,
        measure: fn(&mut Command) -> Result<Speed>,
    ) -> Self {
        Self { name, command, measure, best: Speed { nodes: 0, nodes_per_second: 0 }, least_cpu_time: Duration::MAX }
    }

    fn run(&mut self) -> Result<()> {
        let before = cpu_time_of_children().unwrap_or_default();
        let speed = (self.measure)(&mut self.command)?;
        self.least_cpu_time =
            self.least_cpu_time.min(cpu_time_of_children().unwrap_or_default().saturating_sub(before));
        ensure!([0, speed.nodes].contains(&self.best.nodes), "the node count of {} varies between runs", self.name);
        self.best = Speed { nodes_per_second: speed.nodes_per_second.max(self.best.nodes_per_second), ..speed };
        Ok(())
    }

    fn nodes_per_cpu_second(&self) -> Option<f64> {
        (!self.least_cpu_time.is_zero()).then(|| self.best.nodes as f64 / self.least_cpu_time.as_secs_f64())
    }
}

/// The best runs of Lossage and of its peer.
pub(crate) struct Race([Runner; 2]);

impl Race {
    /// The two take turns, so that a change in the machine's load or clock rate meets both.
    pub(crate) fn run(rounds: NonZeroU16, mut runners: [Runner; 2]) -> Result<Self> {
        for _ in 0..rounds.get() {
            runners.iter_mut().try_for_each(Runner::run)?;
        }
        Ok(Self(runners))
    }

    /// Fails unless the two did the same work.
    pub(crate) fn with_equal_counts(self) -> Result<Self> {
        ensure!(self.0[0].best.nodes == self.0[1].best.nodes, "the node counts differ:\n{self}");
        Ok(self)
    }

    /// How many times as fast as its peer Lossage is, by the speeds that the two report.
    pub(crate) fn ratio(&self) -> f64 {
        self.0[0].best.nodes_per_second as f64 / self.0[1].best.nodes_per_second as f64
    }

    /// The same by processor time, if the system tells it.
    pub(crate) fn ratio_by_cpu_time(&self) -> Option<f64> {
        Some(self.0[0].nodes_per_cpu_second()? / self.0[1].nodes_per_cpu_second()?)
    }
}

impl fmt::Display for Race {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Runner { name, best: Speed { nodes, nodes_per_second }, .. } in &self.0 {
            writeln!(formatter, "{name:<12}{nodes:>11} nodes {nodes_per_second:>11} nps")?;
        }
        write!(formatter, "ratio {:.2}", self.ratio())?;
        if let Some(ratio) = self.ratio_by_cpu_time() {
            write!(formatter, " ({ratio:.2} by processor time, start-up included)")?;
        }
        Ok(())
    }
}
