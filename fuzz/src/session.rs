//! A conversation with a frontend that runs on a thread of its own.

use std::cell::RefCell;
use std::io::{self, Write};
use std::thread;

use crossbeam_channel::{Receiver, Sender, unbounded};
use lossage_engine::{Input, read_line};

/// Lines with these words end the session, or let it use whatever files, memory and threads they name.
const WITHHELD: [&str; 7] = ["quit", "file", "path", "hash", "memory", "threads", "cores"];

/// A frontend, and how to bring it back to rest after any input.
pub struct Protocol {
    /// The frontend.
    pub run: fn(&Receiver<Input>, Box<dyn Write>) -> io::Result<()>,
    /// The lines that begin a session.
    pub opening: &'static [&'static str],
    /// The lines that follow each input. Only the last is answered by `last_answer`.
    pub closing: &'static [&'static str],
    /// It ends in a word that no input is allowed to hold.
    pub last_answer: &'static str,
}

struct Session {
    commands: Sender<Input>,
    answers: Receiver<String>,
}

impl Protocol {
    /// Sends the lines of `bytes`, and gives them and the answers.
    pub fn converse(&self, mut bytes: &[u8]) -> (Vec<String>, Vec<String>) {
        // Starting an engine costs as much as a hundred inputs.
        thread_local!(static KEPT: RefCell<Option<Session>> = const { RefCell::new(None) });
        let session = KEPT.take().unwrap_or_else(|| self.start());

        let marker = self.last_answer.rsplit(' ').next().unwrap();
        let mut lines: Vec<String> = std::iter::from_fn(|| read_line(&mut bytes).unwrap()).flatten().collect();
        lines.retain(|line| !mentions(line, &WITHHELD) && !mentions(line, &[marker]));
        for line in lines.iter().map(String::as_str).chain(self.closing.iter().copied()) {
            session.commands.send(Ok(line.to_owned())).unwrap();
        }
        let answers = session.answers.iter().take_while(|answer| answer != self.last_answer).collect();
        // An option would outlast this input, and a finding would then not repeat.
        KEPT.set((!lines.iter().any(|line| mentions(line, &["option"]))).then_some(session));
        (lines, answers)
    }

    fn start(&self) -> Session {
        let ((commands, input), (output, answers), run) = (unbounded(), unbounded(), self.run);
        thread::spawn(move || run(&input, Box::new(Lines(output))));
        self.opening.iter().for_each(|&line| commands.send(Ok(line.to_owned())).unwrap());
        Session { commands, answers }
    }
}

/// Options are named in any case, with or without blanks.
fn mentions(line: &str, words: &[&str]) -> bool {
    let letters: String = line.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    words.iter().any(|word| letters.contains(word))
}

/// Requires each write to be one whole line.
struct Lines(Sender<String>);

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = str::from_utf8(bytes).unwrap().strip_suffix('\n').unwrap();
        assert!(!line.contains(['\n', '\r']), "{line:?}");
        self.0.send(line.to_owned()).map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
