//! Running other programs and reading what they print.

use std::process::{Command, Output};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};

/// Ways to run a command to its end. Its standard input is empty unless the command says otherwise.
pub(crate) trait Run {
    /// All that the command printed, and its exit status.
    fn outcome(&mut self) -> Result<Output>;

    /// The standard output of a command that must succeed.
    fn text(&mut self) -> Result<String>;

    /// The figures of a command that must succeed and end with `N nodes M nps`.
    fn speed(&mut self) -> Result<Speed> {
        Speed::from_last_line(&self.text()?)
    }
}

impl Run for Command {
    fn outcome(&mut self) -> Result<Output> {
        self.output().with_context(|| format!("cannot start {}", self.get_program().display()))
    }

    fn text(&mut self) -> Result<String> {
        let Output { status, stdout, stderr } = self.outcome()?;
        let (stdout, stderr) = (String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
        ensure!(status.success(), "{self:?} failed ({status}):\n{}", format!("{stdout}{stderr}").trim_end());
        Ok(stdout.into_owned())
    }
}

/// The result of a timed count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed {
    pub(crate) nodes: u64,
    pub(crate) nodes_per_second: u64,
}

impl Speed {
    pub(crate) fn from_last_line(output: &str) -> Result<Self> {
        let line = output.lines().last().unwrap_or_default();
        let read = || {
            let (nodes, rate) = line.strip_suffix(" nps")?.split_once(" nodes ")?;
            Some(Self { nodes: nodes.parse().ok()?, nodes_per_second: rate.parse().ok()? })
        };
        read().with_context(|| format!("the last line is {line:?}, not `N nodes M nps`"))
    }
}

/// The processor time of the programs that have been run so far, if the system tells it.
pub(crate) fn cpu_time_of_children() -> Option<Duration> {
    cpu_time(true)
}

/// The same for this program.
pub(crate) fn own_cpu_time() -> Option<Duration> {
    cpu_time(false)
}

#[cfg(unix)]
fn cpu_time(of_children: bool) -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(if of_children { UsageWho::RUSAGE_CHILDREN } else { UsageWho::RUSAGE_SELF }).ok()?;
    Some(Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds() as u64))
}

#[cfg(not(unix))]
fn cpu_time(_of_children: bool) -> Option<Duration> {
    None
}
