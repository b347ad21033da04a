//! Input far larger than usual.

use std::io::{self, Read};

use lossage_notation::{GameReader, TextReader};

/// Repeats a line for ever.
struct Endless(io::Cursor<String>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            self.0.set_position(0);
        }
        self.0.read(buffer)
    }
}

#[test]
fn a_game_that_never_ends_is_refused_at_the_limit() {
    for start in ["1. e4 {", "[Event \"?\"]\n1. P-K4 {"] {
        let rest = Endless(io::Cursor::new("x".repeat(10_000) + "\n"));
        let mut games = GameReader::new(TextReader::new("f", start.as_bytes().chain(rest), None));
        assert_eq!(games.next().unwrap().unwrap_err().to_string(), "f:1: a game is limited to 16 MiB of text");
    }
}

#[test]
fn the_score_after_one_that_is_too_large_is_read() {
    let comment = ("x".repeat(10_000) + "\n").repeat(1700);
    let text = format!("[Event \"1\"]\n1. P-K4 {{{comment}}} *\n\n[Event \"2\"]\n1. P-Q4 *");
    let games = GameReader::new(TextReader::from_text("f", text));
    let read: Vec<_> =
        games.map(|read| read.map_or_else(|error| error.to_string(), |read| read.game.to_uci())).collect();
    assert_eq!(read, ["f:1: a game is limited to 16 MiB of text", "startpos moves d2d4"]);
}

#[test]
fn an_endless_line_is_refused_and_ends_the_text() {
    let mut text = TextReader::new("zeros", io::repeat(0), None);
    assert_eq!(text.next_line().unwrap_err().to_string(), "zeros:1: a line is limited to 16 MiB");
    assert_eq!(text.next_line().unwrap(), None);
}
