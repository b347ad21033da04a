//! The running program, as an interface holds it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub fn lossage() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lossage"));
    command.env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

pub struct Process {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (input, output) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, input, lines }
    }

    /// Sends lines in one write.
    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.write(format!("{lines}\n").as_bytes())
    }

    pub fn write(&mut self, bytes: &[u8]) -> &mut Self {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
        self
    }

    fn next_line(&self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the program hangs");
        line.ok()
    }

    /// The lines up to and including the next that is `wanted`.
    pub fn until_line(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| wanted(line)) {
            lines.push(self.next_line().unwrap_or_else(|| panic!("the program ended after {lines:?}")));
        }
        lines
    }

    /// The lines up to and including the next that begins with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        self.until_line(|line| line.starts_with(start))
    }

    /// The lines up to the end of the program, which must be a success. Its input stays open.
    pub fn until_exit(&mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }

    /// Ends the input, and gives the rest of the output.
    pub fn finish(&mut self) -> Vec<String> {
        self.input = None;
        self.until_exit()
    }

    /// Waits until every thread sleeps, which a program that spins never does.
    pub fn wait_until_asleep(&self) {
        const PAUSE: Duration = Duration::from_millis(20);
        let is_asleep = || {
            thread::sleep(PAUSE);
            // Only Linux shows the threads; elsewhere this is a mere pause.
            let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).into_iter().flatten().flatten();
            threads.flat_map(|task| std::fs::read_to_string(task.path().join("stat"))).all(|stat| stat.contains(") S "))
        };
        let tries = PATIENCE.as_millis() / PAUSE.as_millis();
        assert!((0..tries).any(|_| is_asleep() && is_asleep() && is_asleep()), "the program spins");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The output for a script that is piped in.
pub fn piped(script: &str) -> Vec<String> {
    Process::start(&mut lossage()).send(script).finish()
}

/// The lines that begin with `start`.
pub fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}
