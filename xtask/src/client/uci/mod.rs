//! The interface's side of UCI.

mod reply;

use std::process::Command;
use std::time::{Duration, Instant};

use super::link::{Dialect, Link};
use super::{Answer, Cancellation, NoAnswer};
use reply::Remark;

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

pub(crate) struct Engine(Link<Remark>);

impl Engine {
    pub(crate) fn start(command: Command, cancellation: Cancellation) -> anyhow::Result<Self> {
        let dialect = Dialect { read: reply::read, move_now: "stop", quit: "stop\nquit" };
        Link::start(command, dialect, cancellation).map(Self)
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.0.process_id()
    }

    /// Sends one or more lines in a single write.
    pub(crate) fn send(&mut self, lines: &str) -> Result<(), NoAnswer> {
        self.0.send(lines)
    }

    pub(crate) fn introduce(&mut self, patience: Duration) -> Result<Identity, NoAnswer> {
        self.send("uci")?;
        let (mut identity, deadline) = (Identity::default(), Instant::now() + patience);
        loop {
            match self.0.remark(deadline)? {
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
        self.send("isready")?;
        let deadline = Instant::now() + patience;
        while self.0.remark(deadline)? != Remark::ReadyOk {}
        Ok(())
    }

    /// Sends lines that call for a move, such as `position` and `go`, or `ponderhit`, and waits for it.
    pub(crate) fn ask(&mut self, lines: &str, allowed: Duration) -> Result<Answer, NoAnswer> {
        self.0.ask(lines, allowed)
    }

    pub(crate) fn search(&mut self, position: &str, go: &str, allowed: Duration) -> Result<Answer, NoAnswer> {
        self.ask(&format!("{position}\n{go}"), allowed)
    }
}
