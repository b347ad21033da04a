//! The xboard protocol, versions 1 and 2.

mod analysis;
mod endings;
mod play;
mod setup;

use crate::process::{Process, lossage};

/// A new game under an interface of version 2.
fn start() -> Process {
    let mut process = Process::start(&mut lossage());
    process.send("xboard\nprotover 2").until("feature done=1");
    process.send("accepted debug\nnew\nrandom");
    process
}

impl Process {
    /// All that the engine says until it has carried out `commands`.
    fn says(&mut self, commands: &str) -> Vec<String> {
        let mut lines = self.send(&format!("{commands}\nping 7")).until("pong 7");
        lines.pop();
        lines
    }

    /// The move that `commands` bring about.
    fn moves(&mut self, commands: &str) -> String {
        let lines = self.says(commands);
        let moves: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("move ")).collect();
        assert_eq!(moves.len(), 1, "{lines:?}");
        moves[0].to_owned()
    }

    fn obeys_silently(&mut self, commands: &str) {
        assert_eq!(self.says(commands), [""; 0], "{commands}");
    }

    fn refuses_move(&mut self, mv: &str) {
        let said = self.says(&format!("usermove {mv}"));
        let is_refusal = |line: &str| line.starts_with("Illegal move (") && line.ends_with(&format!("): {mv}"));
        assert!(matches!(&said[..], [line] if is_refusal(line)), "{said:?}");
    }
}

/// A word of a line of thinking: 0 is the depth, 1 the score, 3 the nodes and 4 the first move.
fn word(line: &str, index: usize) -> &str {
    line.split(' ').nth(index).unwrap_or_default()
}

/// The last line of thinking.
fn last_thought(lines: &[String]) -> &str {
    lines.iter().rfind(|line| word(line, 0).parse::<u8>().is_ok()).unwrap()
}

fn is_black_move(mv: &str) -> bool {
    matches!(mv.as_bytes()[1], b'7' | b'8')
}
