//! Any engine as a child process, in either protocol. Every wait for it has a deadline.

pub(crate) mod uci;
pub(crate) mod xboard;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, iter, thread};

use anyhow::Context as _;
use crossbeam_channel::{Receiver, bounded, select_biased};
use lossage_core::Score;

/// A move as the engine wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) text: String,
    /// The reply that the engine would like to ponder on.
    pub(crate) expected_reply: Option<String>,
    /// The opponent's move that it pondered on before this one.
    pub(crate) pondered_on: Option<String>,
    pub(crate) evaluation: Option<Evaluation>,
    pub(crate) elapsed: Duration,
}

/// Why no answer came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("the engine exited")]
    Exited,
    #[error("the engine did not answer in time")]
    Silent,
    #[error("the engine resigned")]
    Resigned,
    #[error("the wait was cancelled")]
    Cancelled,
}

/// What an engine last said about the position that it moved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// For the side to move, on the engine's own scale.
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

/// `+0.31/12` or `-M4/20`, as tools that read engine games expect.
impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score.mate_moves() {
            None => write!(formatter, "{}", self.score)?,
            Some(moves) => write!(formatter, "{}M{}", if moves > 0 { '+' } else { '-' }, moves.abs())?,
        }
        write!(formatter, "/{}", self.depth)
    }
}

/// Only a hang takes this long, where no clock runs.
pub(crate) const PATIENCE: Duration = Duration::from_mins(1);
/// How long an engine may take to obey an order to move or to quit.
const GRACE: Duration = Duration::from_secs(1);
/// A longer line is read in parts, so that an engine that never ends one cannot use up the memory.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Ends every wait once its sender is dropped. Nothing is ever sent.
pub(crate) type Cancellation = Receiver<std::convert::Infallible>;

#[derive(Debug, PartialEq, Eq)]
enum Reply<Remark> {
    Move(Answer),
    Resignation,
    Other(Remark),
}

/// Reads one line. Thinking output goes into the answer that is coming, so that whoever waits is woken only once.
type LineReader<Remark> = fn(&str, &mut Answer) -> Option<Reply<Remark>>;

/// What a link must know of a protocol.
struct Dialect<Remark> {
    read: LineReader<Remark>,
    move_now: &'static str,
    quit: &'static str,
}

pub(crate) struct Link<Remark> {
    process: Child,
    input: ChildStdin,
    dialect: Dialect<Remark>,
    /// Each reply is timed as it is read, so that no delay on this side is charged to the engine.
    replies: Receiver<(Instant, Reply<Remark>)>,
    cancellation: Cancellation,
}

impl<Remark: PartialEq + Send + 'static> Link<Remark> {
    fn spawn(mut command: Command, dialect: Dialect<Remark>, cancellation: Cancellation) -> anyhow::Result<Self> {
        shield_from_ctrl_c(&mut command);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.context("cannot start the program")?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).context("the engine has no pipes")?;
        let (sender, receiver) = bounded(256);
        let mut replies = replies(BufReader::new(output), dialect.read);
        thread::spawn(move || replies.try_for_each(|reply| sender.send((Instant::now(), reply)).ok()));
        Ok(Self { process, input, dialect, replies: receiver, cancellation })
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// Sends one or more lines in a single write.
    pub(crate) fn send(&mut self, lines: &str) -> Result<(), NoAnswer> {
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| NoAnswer::Exited)
    }

    /// Sends a line, and waits for the remark that answers it.
    fn exchange(&mut self, line: &str, answer: &Remark, patience: Duration) -> Result<(), NoAnswer> {
        self.send(line)?;
        let deadline = Instant::now() + patience;
        while self.remark(deadline)? != *answer {}
        Ok(())
    }

    /// The next reply that is no move.
    fn remark(&self, deadline: Instant) -> Result<Remark, NoAnswer> {
        loop {
            match self.receive(deadline)? {
                (_, Reply::Other(remark)) => return Ok(remark),
                (time, _) if time > deadline => return Err(NoAnswer::Silent),
                _ => {}
            }
        }
    }

    /// Sends lines that call for a move, and waits for it. An engine that takes longer than `allowed` is told to move,
    /// so that a late answer can be told from none.
    pub(crate) fn ask(&mut self, lines: &str, allowed: Duration) -> Result<Answer, NoAnswer> {
        let start = Instant::now();
        self.send(lines)?;
        match self.await_move(start, start + allowed) {
            Err(NoAnswer::Silent) => {
                self.send(self.dialect.move_now)?;
                self.await_move(start, Instant::now() + GRACE)
            }
            answer => answer,
        }
    }

    fn await_move(&self, start: Instant, deadline: Instant) -> Result<Answer, NoAnswer> {
        loop {
            match self.receive(deadline)? {
                // A move from before the start repeats the answer to an earlier search.
                (time, Reply::Move(answer)) if time >= start => return Ok(Answer { elapsed: time - start, ..answer }),
                (_, Reply::Resignation) => return Err(NoAnswer::Resigned),
                _ => {}
            }
        }
    }

    fn receive(&self, deadline: Instant) -> Result<(Instant, Reply<Remark>), NoAnswer> {
        select_biased! {
            recv(self.cancellation) -> _ => Err(NoAnswer::Cancelled),
            recv(self.replies) -> reply => match reply {
                // An engine that keeps talking must still run into the deadline.
                Ok((time, Reply::Other(_))) if time > deadline => Err(NoAnswer::Silent),
                reply => reply.map_err(|_| NoAnswer::Exited),
            },
            default(deadline.saturating_duration_since(Instant::now())) => Err(NoAnswer::Silent),
        }
    }
}

impl<Remark> Drop for Link<Remark> {
    fn drop(&mut self) {
        if self.input.write_all(format!("{}\n", self.dialect.quit).as_bytes()).is_ok() {
            let deadline = Instant::now() + GRACE;
            while self.replies.recv_deadline(deadline).is_ok_and(|(time, _)| time < deadline) {}
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn replies<Remark>(mut output: impl BufRead, read: LineReader<Remark>) -> impl Iterator<Item = Reply<Remark>> {
    let (mut bytes, mut coming) = (Vec::new(), Answer::default());
    iter::from_fn(move || {
        loop {
            bytes.clear();
            output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
            if let Some(reply) = read(&String::from_utf8_lossy(&bytes), &mut coming) {
                return Some(reply);
            }
        }
    })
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
