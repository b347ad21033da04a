//! The console on a real pseudo-terminal, with its keys and its signals.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use lossage_core::{Game, Position};
use lossage_notation::san;
use pty_process::Size;
use pty_process::blocking::{Command, Pty};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(20);

struct Terminal {
    child: Child,
    keyboard: Arc<Pty>,
    screen: mpsc::Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Terminal {
    fn start(no_color: &str) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let command = Command::new(env!("CARGO_BIN_EXE_lossage")).env_clear();
        let child = command.env("TERM", "xterm-256color").env("NO_COLOR", no_color).spawn(pts).unwrap();
        let (keyboard, (sender, screen)) = (Arc::new(pty), mpsc::channel());
        let pty = Arc::clone(&keyboard);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = (&*pty).read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { child, keyboard, screen, unread: Vec::new() }
    }

    /// All that is shown up to and including `text`.
    fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                return String::from_utf8(self.unread.drain(..at + text.len()).collect()).unwrap();
            }
            let more = self.screen.recv_timeout(PATIENCE);
            self.unread
                .extend(more.unwrap_or_else(|_| panic!("no {text:?} in {}", String::from_utf8_lossy(&self.unread))));
        }
    }

    fn press(&mut self, keys: &str) {
        (&*self.keyboard).write_all(keys.as_bytes()).unwrap();
    }

    /// Types a line, and gives the answer up to the next prompt.
    fn enter(&mut self, keys: &str) -> String {
        self.press(&format!("{keys}\r"));
        self.expect("\n");
        self.expect("> ")
    }

    fn position(&mut self) -> Position {
        self.enter("fen").lines().next().unwrap().parse().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_newcomer_plays_a_whole_game() {
    let mut terminal = Terminal::start("");
    let greeting = terminal.expect("White 1> ");
    assert!(greeting.contains('♔') && greeting.contains("\x1b[48;5;") && greeting.contains("such as e4"));
    terminal.enter("depth 3");
    let mut answer = terminal.enter("e4");
    assert!(answer.contains("Lossage plays 1... ") && answer.ends_with("White 2> "), "{answer}");
    for _ in 0..Game::MAX_PLIES {
        if answer.contains("Game over: ") {
            break;
        }
        let position = terminal.position();
        answer = terminal.enter(san::write(&position, position.legal_moves()[0]).as_str());
    }
    assert!(answer.ends_with("game over> "), "{answer}");
    terminal.press(CTRL_D);
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn a_hint_goes_by_steps_and_starts_again_in_another_position() {
    let mut terminal = Terminal::start("1");
    terminal.expect("White 1> ");
    terminal.enter("depth 6");
    terminal.enter("setboard r3k3/7p/8/3N4/8/8/7P/4K3 w - -");
    for step in ["the theme: fork.", "Move the knight on d5.", "Hint: Nc7+", "the theme: fork."] {
        let answer = terminal.enter("hint");
        assert!(answer.contains(step) && answer.contains("c7") == step.contains("c7"), "{answer}");
    }
    terminal.enter("setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - -");
    assert!(terminal.enter("hint").contains("the theme: back-rank mate."));
}

#[test]
fn ctrl_c_stops_a_search_and_not_the_game() {
    let mut terminal = Terminal::start("1");
    terminal.expect("> ");
    terminal.enter("time 3600");
    for (line, answer) in [("e4\r", "Lossage plays 1... "), ("analyze\r", "White 2> ")] {
        terminal.press(line);
        terminal.expect("score  line");
        terminal.press(CTRL_C);
        terminal.expect(answer);
    }
    terminal.press(CTRL_C);
    terminal.expect("Type quit to leave.");
    terminal.expect("> ");
    assert_eq!(terminal.position().fullmove_number(), 2);
}

#[test]
fn lines_are_completed_recalled_and_edited() {
    let mut terminal = Terminal::start("1");
    let greeting = terminal.expect("> ");
    assert!(greeting.is_ascii() && !greeting.contains("\x1b[48"), "{greeting}");
    assert!(terminal.enter("nota\t d\t").contains("descriptive notation"));
    assert!(terminal.enter("perft 2").contains("400 nodes"));
    assert!(terminal.enter(&format!("{UP}\x7f3")).contains("8902 nodes"));
    terminal.press("perft 1\rforce\r");
    terminal.expect("both sides");
    terminal.expect("> ");
    assert!(terminal.enter("n-kb\t").contains("[N]"));
}

#[test]
fn a_protocol_can_be_chosen_at_the_prompt() {
    let mut terminal = Terminal::start("");
    terminal.expect("> ");
    assert!(terminal.enter("position").contains("neither a move nor a command"));
    terminal.press("uci\r");
    terminal.expect("uciok");
    terminal.press("isready\r");
    terminal.expect("readyok");
}
