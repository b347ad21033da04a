//! Any UCI engine as a child process. Every wait for it has a deadline.

mod reply;

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context as _;
use crossbeam_channel::{Receiver, bounded, select_biased};

use reply::Reply;
pub(crate) use reply::{Opinion, Score};

/// How long an engine may take to obey `stop` or `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// Why no answer came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("the engine exited")]
    Exited,
    #[error("the engine did not answer in time")]
    Silent,
    #[error("the wait was cancelled")]
    Cancelled,
}

/// Ends every wait once its sender is dropped. Nothing is ever sent.
pub(crate) type Cancellation = Receiver<std::convert::Infallible>;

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

/// What an engine answers to `go`.
pub(crate) struct Answer {
    pub(crate) text: String,
    pub(crate) opinion: Option<Opinion>,
    pub(crate) elapsed: Duration,
}

pub(crate) struct Engine {
    process: Child,
    input: ChildStdin,
    /// Each reply is timed as it is read, so that no delay on this side is charged to the engine.
    replies: Receiver<(Instant, Reply)>,
    cancellation: Cancellation,
}

impl Engine {
    pub(crate) fn start(mut command: Command, cancellation: Cancellation) -> anyhow::Result<Self> {
        shield_from_ctrl_c(&mut command);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.context("cannot start the program")?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).context("the engine has no pipes")?;
        let (sender, replies) = bounded(256);
        thread::spawn(move || {
            reply::replies(BufReader::new(output)).try_for_each(|reply| sender.send((Instant::now(), reply)))
        });
        Ok(Self { process, input, replies, cancellation })
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// Sends one or more lines in a single write.
    pub(crate) fn send(&mut self, lines: &str) -> Result<(), NoAnswer> {
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| NoAnswer::Exited)
    }

    pub(crate) fn introduce(&mut self, patience: Duration) -> Result<Identity, NoAnswer> {
        self.send("uci")?;
        let (mut identity, deadline) = (Identity::default(), Instant::now() + patience);
        loop {
            match self.receive(deadline)?.1 {
                Reply::Name(name) => identity.name = Some(name),
                Reply::Option(name) => identity.options.push(name),
                Reply::UciOk => return Ok(identity),
                _ => {}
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
        while self.receive(deadline)?.1 != Reply::ReadyOk {}
        Ok(())
    }

    /// Sends `position` and `go`. An engine that takes longer than `allowed` is told to stop, so that a late answer
    /// can be told from none.
    pub(crate) fn search(&mut self, position: &str, go: &str, allowed: Duration) -> Result<Answer, NoAnswer> {
        let start = Instant::now();
        self.send(&format!("{position}\n{go}"))?;
        match self.await_move(start, start + allowed) {
            Err(NoAnswer::Silent) => self.send("stop").and_then(|()| self.await_move(start, Instant::now() + GRACE)),
            answer => answer,
        }
    }

    fn await_move(&self, start: Instant, deadline: Instant) -> Result<Answer, NoAnswer> {
        loop {
            // A move from before the start repeats the answer to an earlier search.
            if let (time, Reply::BestMove { text, opinion }) = self.receive(deadline)?
                && time >= start
            {
                return Ok(Answer { text, opinion, elapsed: time - start });
            }
        }
    }

    fn receive(&self, deadline: Instant) -> Result<(Instant, Reply), NoAnswer> {
        select_biased! {
            recv(self.cancellation) -> _ => Err(NoAnswer::Cancelled),
            recv(self.replies) -> reply => match reply {
                Ok(reply @ (_, Reply::BestMove { .. })) => Ok(reply),
                // An engine that keeps talking must still run into the deadline.
                Ok(reply) => if reply.0 <= deadline { Ok(reply) } else { Err(NoAnswer::Silent) },
                Err(_) => Err(NoAnswer::Exited),
            },
            default(deadline.saturating_duration_since(Instant::now())) => Err(NoAnswer::Silent),
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if self.send("stop\nquit").is_ok() {
            let deadline = Instant::now() + GRACE;
            while self.replies.recv_deadline(deadline).is_ok_and(|(time, _)| time < deadline) {}
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A terminal sends Ctrl-C to a whole process group, and an engine that died of it would count as crashed.
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
