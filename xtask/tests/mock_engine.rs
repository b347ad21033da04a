//! An engine for the tests of `xtask match`. It plays at once, and misbehaves as its options say.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::time::Duration;
use std::{mem, process, thread};

use anyhow::{Context as _, Result};
use lossage_core::{CastlingStyle, Color, Move, Position};

const OPTIONS: [&str; 6] = ["EvalFile", "Fault", "WhiteScore", "OwnBook", "UCI_Chess960", "Ponder"];

#[derive(Default)]
struct Mock {
    /// Shown from the second game on, so that only a restart mends it.
    fault: String,
    white_score: i32,
    own_book: bool,
    style: CastlingStyle,
    games: u32,
    position: Position,
    is_pondering: bool,
    is_forced: bool,
    leaked: Vec<u8>,
}

fn main() -> Result<()> {
    let (mut mock, mut speaks_xboard) = (Mock { own_book: true, ..Mock::default() }, false);
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.split(' ').collect();
        speaks_xboard |= line == "xboard";
        let answer = if speaks_xboard { mock.answer_xboard(&words) } else { mock.answer_uci(&words) }?;
        io::stdout().write_all(answer.as_bytes())?;
    }
    Ok(())
}

impl Mock {
    fn answer_uci(&mut self, words: &[&str]) -> Result<String> {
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
            (["ucinewgame"], "leak") => self.leaked.extend(vec![1; 4 << 20]),
            (["ucinewgame"], _) => self.games += 1,
            (["position", ..], _) if self.is_pondering => anyhow::bail!("a position came during a search"),
            (["position", "fen", words @ ..], _) => self.set_position(words)?,
            (["go", ..], "crash") | (["quit"], _) => process::exit(1),
            (["go", ..], "hang") => thread::sleep(Duration::from_mins(1)),
            (["go", ..], "flood") => loop {
                io::stdout().write_all(b"readyok\nbestmov\n")?;
                thread::sleep(Duration::from_micros(100));
            },
            (["go", ..], "illegal") => return Ok("bestmove a1a1\n".into()),
            (["go", "ponder", ..], _) => self.is_pondering = true,
            (["stop" | "ponderhit"], _) if mem::take(&mut self.is_pondering) => return self.best_move(),
            (["go", ..], _) | (["stop"], "late") => return self.best_move(),
            _ => {}
        }
        Ok(String::new())
    }

    fn answer_xboard(&mut self, words: &[&str]) -> Result<String> {
        match words {
            ["protover", _] => {
                let options = r#"option="OwnBook -check 1" option="Fault -string ""#;
                return Ok(format!("feature ping=1 setboard=1 usermove=1 {options} done=1\n"));
            }
            ["ping", number] => return Ok(format!("pong {number}\n")),
            ["option", "OwnBook=0"] => self.own_book = false,
            ["option", "Fault=resign"] => self.fault = "resign".into(),
            ["setboard", words @ ..] => self.set_position(words)?,
            ["usermove", text] => self.position = self.position.after(self.position.parse_coordinates(text)?),
            ["force" | "go"] => self.is_forced = words == ["force"],
            ["quit"] => process::exit(0),
            _ => {}
        }
        if self.is_forced || !matches!(words, ["go"] | ["usermove", _]) {
            return Ok(String::new());
        }
        let mv = self.choice(&self.position).context("the book is on, or the game is over")?;
        let text = lossage_notation::san::write(&self.position, mv);
        self.position = self.position.after(mv);
        Ok(if self.fault == "resign" { "resign\n".into() } else { format!("move {text}\n") })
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

    /// As White it foresees the reply, and as Black it guesses.
    fn best_move(&self) -> Result<String> {
        let mv = self.choice(&self.position).context("the book is on, or the game is over")?;
        let after = self.position.after(mv);
        let (score, reply) = match self.position.side_to_move() {
            Color::White => (self.white_score, self.choice(&after)),
            Color::Black => (-self.white_score, after.legal_moves().first().copied()),
        };
        let ponder = reply.map(|reply| format!(" ponder {}", reply.coordinates(self.style))).unwrap_or_default();
        Ok(format!("info depth 1 score cp {score}\nbestmove {}{ponder}\n", mv.coordinates(self.style)))
    }

    /// Mates or castles if it can, and otherwise plays a move that depends on the position alone.
    fn choice(&self, position: &Position) -> Option<Move> {
        let rank = |&mv: &Move| {
            let after = position.after(mv);
            let chance = BuildHasherDefault::<DefaultHasher>::new().hash_one(after.key());
            (after.is_checkmate(), mv.castling().is_some(), chance)
        };
        position.legal_moves().iter().copied().max_by_key(rank).filter(|_| !self.own_book)
    }
}
