//! An interface with erratic timing, which shows the end of its conversation if a test fails.

use std::fs::{self, File};
use std::time::Duration;
use std::{mem, thread};

use fastrand::Rng;
use lossage_core::Position;
use tempfile::TempDir;

use crate::process::{Process, lossage};

/// An empty book in the program's folder.
pub const BOOK: &str = "stress.book";
const ERRORS: &str = "errors.txt";
const BAD_WORDS: [&str; 10] = ["", "-1", "0", "1e300", "nan", "99999999999999999999", "é♞", "moves", "a1a1", "\u{7}"];

pub struct Interface {
    pub random: Rng,
    seed: u64,
    process: Process,
    folder: TempDir,
    unsent: Vec<u8>,
    transcript: Vec<String>,
}

impl Interface {
    pub fn start(seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Process::start(lossage().current_dir(&folder).args(["book", "new", BOOK, "--size", "1M"])).finish();
        let errors = File::create(folder.path().join(ERRORS)).unwrap();
        let process = Process::start(lossage().current_dir(&folder).stderr(errors));
        Self { random: Rng::with_seed(seed), seed, process, folder, unsent: Vec::new(), transcript: Vec::new() }
    }

    pub fn one_in(&mut self, chances: u8) -> bool {
        self.random.u8(..chances) == 0
    }

    /// One of the parts of a list with `|` between them.
    pub fn pick(&mut self, list: &'static str) -> &'static str {
        self.random.choice(list.split('|').collect::<Vec<_>>()).unwrap()
    }

    pub fn pick_move(&mut self, position: &Position) -> Option<lossage_core::Move> {
        self.random.choice(position.legal_moves().iter()).copied()
    }

    /// The line with one of its words replaced.
    pub fn damage(&mut self, line: &str) -> String {
        let mut words: Vec<&str> = line.split(' ').collect();
        let damaged = self.random.usize(..words.len());
        words[damaged] = self.random.choice(BAD_WORDS).unwrap();
        words.join(" ")
    }

    /// The line may arrive in pieces, or together with the next.
    pub fn send(&mut self, line: &str) {
        self.transcript.push(format!("<< {line}"));
        let ending = self.pick("\n|\n|\r\n|\r| \t\n\n");
        self.unsent.extend(line.bytes().chain(ending.bytes()));
        if self.one_in(2) {
            let length = if self.one_in(4) { self.random.usize(..self.unsent.len()) } else { self.unsent.len() };
            self.process.write(self.unsent.drain(..length).as_slice());
            let longest = self.random.choice([1, 1, 200, 2_000, 20_000]).unwrap();
            thread::sleep(Duration::from_micros(self.random.u64(..longest)));
        }
    }

    /// A line that holds no command, and is most likely not even UTF-8.
    pub fn send_noise(&mut self) {
        let length = self.random.usize(..300);
        self.unsent.extend((0..length).map(|_| self.random.u8(0x80..)));
        self.send("noise");
    }

    /// The next line of the program.
    pub fn receive(&mut self) -> String {
        let line = self.flush().until("").remove(0);
        self.transcript.push(format!(">> {line}"));
        line
    }

    /// Ends the program in either way, and gives its last lines.
    pub fn finish(&mut self) -> Vec<String> {
        if self.one_in(2) {
            self.transcript.push("<< quit".to_owned());
            self.unsent.extend(b"quit\n");
        }
        let lines = self.flush().finish();
        self.transcript.extend(lines.iter().map(|line| format!(">> {line}")));
        assert_eq!(self.errors(), "");
        lines
    }

    fn flush(&mut self) -> &mut Process {
        self.process.write(&mem::take(&mut self.unsent))
    }

    fn errors(&self) -> String {
        fs::read_to_string(self.folder.path().join(ERRORS)).unwrap_or_default()
    }
}

impl Drop for Interface {
    fn drop(&mut self) {
        if thread::panicking() {
            let end = &self.transcript[self.transcript.len().saturating_sub(200)..];
            eprintln!("seed {}:\n{}\n{}", self.seed, end.join("\n"), self.errors());
        }
    }
}
