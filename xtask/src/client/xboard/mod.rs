//! The interface's side of xboard's protocol, version 2.

mod reply;

use std::process::Command;
use std::time::{Duration, Instant};

use super::link::{Dialect, Link};
use super::{Answer, Cancellation, NoAnswer};
use reply::Remark;

/// What an engine answers to `protover`.
#[derive(Default)]
pub(crate) struct Features(Vec<(String, String)>);

impl Features {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|feature| feature.0 == name).map(|feature| feature.1.as_str())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    /// The command that sets an option, which may go by its name in UCI. A button has no value.
    pub(crate) fn option_command(&self, name: &str, value: Option<&str>) -> Option<String> {
        let key = |name: &str| name.replace(' ', "").to_ascii_lowercase();
        match (key(name).as_str(), value) {
            ("hash", Some(size)) if self.has("memory") => return Some(format!("memory {size}")),
            ("threads", Some(count)) if self.has("smp") => return Some(format!("cores {count}")),
            ("syzygypath", Some(path)) if self.get("egt").is_some() => return Some(format!("egtpath syzygy {path}")),
            _ => {}
        }
        let options = self.0.iter().filter(|feature| feature.0 == "option");
        let mut options = options.filter_map(|feature| feature.1.split_once(" -"));
        let (name, control) = options.find(|option| key(option.0) == key(name))?;
        Some(match (value, control.starts_with("check")) {
            (Some("true"), true) => format!("option {name}=1"),
            (Some("false"), true) => format!("option {name}=0"),
            (Some(value), _) => format!("option {name}={value}"),
            (None, _) => format!("option {name}"),
        })
    }
}

pub(crate) struct Engine(Link<Remark>);

impl Engine {
    pub(crate) fn start(command: Command, cancellation: Cancellation) -> anyhow::Result<Self> {
        Link::start(command, Dialect { read: reply::read, move_now: "?", quit: "quit" }, cancellation).map(Self)
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.0.process_id()
    }

    /// Sends one or more lines in a single write.
    pub(crate) fn send(&mut self, lines: &str) -> Result<(), NoAnswer> {
        self.0.send(lines)
    }

    /// Accepts every feature but `san`: moves are sent as coordinates.
    pub(crate) fn introduce(&mut self, patience: Duration) -> Result<Features, NoAnswer> {
        self.send("xboard\nprotover 2")?;
        let (mut features, deadline) = (Features::default(), Instant::now() + patience);
        while !features.has("done") {
            let Remark::Features(line) = self.0.remark(deadline)? else { continue };
            for (name, value) in &line {
                self.send(&format!("{} {name}", if name == "san" && value == "1" { "rejected" } else { "accepted" }))?;
            }
            features.0.extend(line);
        }
        Ok(features)
    }

    /// Waits until the engine has dealt with all that was sent.
    pub(crate) fn synchronise(&mut self, patience: Duration) -> Result<(), NoAnswer> {
        self.send("ping 1")?;
        let deadline = Instant::now() + patience;
        while self.0.remark(deadline)? != Remark::Pong {}
        Ok(())
    }

    /// Sends lines that put the engine on move, and waits for it.
    pub(crate) fn ask(&mut self, lines: &str, allowed: Duration) -> Result<Answer, NoAnswer> {
        self.0.ask(lines, allowed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_go_by_their_names_in_uci() {
        let features = [("memory", "1"), ("option", "MoveOverhead -spin 1 0 9"), ("option", "OwnBook -check 1")];
        let features = Features(features.map(|(name, value)| (name.into(), value.into())).into());
        let command = |name, value| features.option_command(name, Some(value));
        assert_eq!(command("Hash", "8").unwrap(), "memory 8");
        assert_eq!(command("move overhead", "5").unwrap(), "option MoveOverhead=5");
        assert_eq!(command("OwnBook", "false").unwrap(), "option OwnBook=0");
        assert_eq!(command("Threads", "2"), None);
    }
}
