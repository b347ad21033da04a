//! A UCI engine for the tests of `xtask match`. It plays at once, and misbehaves as its options say.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context as _, Result};
use lossage_core::{CastlingStyle, Color, Position};

const OPTIONS: [&str; 4] = ["Fault", "WhiteScore", "OwnBook", "UCI_Chess960"];

struct Mock {
    /// Shown from the second game on, so that only a restart mends it.
    fault: String,
    white_score: i32,
    own_book: bool,
    style: CastlingStyle,
    games: u32,
    position: Position,
}

fn main() -> Result<()> {
    let (style, position) = Default::default();
    let mut mock = Mock { fault: String::new(), white_score: 0, own_book: true, games: 0, style, position };
    for line in io::stdin().lines() {
        let line = line?;
        let answer = mock.answer(&line.split(' ').collect::<Vec<_>>())?;
        io::stdout().write_all(answer.as_bytes())?;
    }
    Ok(())
}

impl Mock {
    fn answer(&mut self, words: &[&str]) -> Result<String> {
        let fault = if self.games >= 2 { self.fault.as_str() } else { "" };
        match (words, fault) {
            (["uci"], _) => {
                let options = OPTIONS.map(|name| format!("option name {name} type string\n")).concat();
                return Ok(format!("id name Mock\n{options}uciok\n"));
            }
            (["isready"], "unready") | (["go", ..], "late") => {}
            (["isready"], _) => return Ok("readyok\n".into()),
            // The file tells a restarted engine from the first, which alone is faulty.
            (["setoption", "name", "Fault", "value", value], _) if File::create_new("started").is_ok() => {
                self.fault = (*value).into();
            }
            (["setoption", "name", "WhiteScore", "value", value], _) => self.white_score = value.parse()?,
            (["setoption", "name", "OwnBook", "value", value], _) => self.own_book = value.parse()?,
            (["setoption", "name", "UCI_Chess960", "value", "true"], _) => self.style = CastlingStyle::Chess960,
            (["ucinewgame"], _) => self.games += 1,
            (["position", "fen", words @ ..], _) => self.set_position(words)?,
            (["go", ..], "crash") | (["quit"], _) => process::exit(1),
            (["go", ..], "hang") => thread::sleep(Duration::from_mins(1)),
            (["go", ..], "flood") => loop {
                io::stdout().write_all(b"readyok\nbestmov\n")?;
                thread::sleep(Duration::from_micros(100));
            },
            (["go", ..], "illegal") => return Ok("bestmove a1a1\n".into()),
            (["go", ..], _) | (["stop"], "late") => return self.best_move(),
            _ => {}
        }
        Ok(String::new())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<()> {
        let (fen, moves) = words.split_at(6);
        self.position = fen.join(" ").parse()?;
        for &text in moves.iter().skip(1) {
            let mv = self.position.parse_coordinates(text)?;
            anyhow::ensure!(mv.coordinates(self.style).to_string() == text, "{text} is in the wrong style");
            self.position = self.position.after(mv);
        }
        Ok(())
    }

    /// Mates or castles if it can, and otherwise plays a move that depends on the position alone.
    fn best_move(&self) -> Result<String> {
        anyhow::ensure!(!self.own_book, "the book was left on");
        let rank = |&mv: &_| {
            let after = self.position.after(mv);
            (
                after.is_checkmate(),
                mv.castling().is_some(),
                BuildHasherDefault::<DefaultHasher>::new().hash_one(after.key()),
            )
        };
        let mv = self.position.legal_moves().iter().copied().max_by_key(rank).context("the game is over")?;
        let score = if self.position.side_to_move() == Color::White { self.white_score } else { -self.white_score };
        Ok(format!("info depth 1 score cp {score}\nbestmove {}\n", mv.coordinates(self.style)))
    }
}
