//! Finds where each game of a file starts and ends, without reading its moves.

use super::GameResult;
use super::lexer::{ENDS_WORD, Lexer, Token};
use super::tags::RawTag;
use crate::san;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Skip,
    Keep,
    /// The game ends after so many bytes of the line.
    EndAfter(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Before,
    Tags,
    Moves,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum TagsSeen {
    #[default]
    None,
    Others,
    Event,
}

/// What is known of the game so far.
#[derive(Default)]
pub(super) struct Scan {
    part: Part,
    tags: TagsSeen,
    in_comment: bool,
    after_blank: bool,
    depth: usize,
}

impl Scan {
    /// For what is left of a game after a line that could not be read.
    pub(super) fn among_moves() -> Self {
        Self { part: Part::Moves, ..Self::default() }
    }

    pub(super) fn has_game(&self) -> bool {
        self.part != Part::Before || self.in_comment
    }

    pub(super) fn line(&mut self, line: &str) -> Step {
        let content = line.trim_start();
        let after_blank = std::mem::replace(&mut self.after_blank, content.is_empty());
        if self.in_comment {
            // A brace that is never closed must not swallow the games that follow.
            let starts_game = after_blank && RawTag::read(line).is_some_and(|(tag, _)| tag.name == "Event");
            return if starts_game { Step::EndAfter(0) } else { self.moves(line, 0) };
        }
        if content.is_empty() || line.starts_with('%') {
            return Step::Skip;
        }
        if self.part == Part::Moves && self.tags == TagsSeen::None && self.depth == 0 && is_whites_first_move(content) {
            return Step::EndAfter(0);
        }
        let mut rest = content;
        while let Some((tag, after)) = RawTag::read(rest) {
            let is_event = tag.name == "Event";
            if self.part == Part::Moves || (is_event && self.tags == TagsSeen::Event) {
                return Step::EndAfter(line.len() - rest.len());
            }
            self.part = Part::Tags;
            self.tags = self.tags.max(if is_event { TagsSeen::Event } else { TagsSeen::Others });
            rest = after.trim_ascii_start();
        }
        if rest.starts_with('[') && (self.part == Part::Tags || rest.contains('"')) {
            // A broken tag is left for the parser to report, once, with the rest of its game.
            return if std::mem::replace(&mut self.part, Part::Tags) == Part::Moves {
                Step::EndAfter(0)
            } else {
                Step::Keep
            };
        }
        self.moves(line, line.len() - rest.len())
    }

    /// Follows comments and variations from `start`, up to the result.
    fn moves(&mut self, line: &str, start: usize) -> Step {
        let bytes = line.as_bytes();
        let mut index = start;
        while index < bytes.len() {
            if self.in_comment {
                let Some(length) = memchr::memchr(b'}', &bytes[index..]) else { break };
                index += length + 1;
                self.in_comment = false;
                continue;
            }
            if self.part != Part::Moves && !matches!(bytes[index], 0..=b' ' | b'{' | b';') {
                if self.part == Part::Before && !starts_moves(&line[index..]) {
                    return if index == start { Step::Skip } else { Step::Keep };
                }
                self.part = Part::Moves;
            }
            match bytes[index] {
                b'{' => self.in_comment = true,
                b';' => break,
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                b'*' | b'-' | b'/' | b':' | 0xe2 if self.depth == 0 => {
                    if let Some(end) = end_of_result(line, index) {
                        return Step::EndAfter(end + closing_comment_length(&line[end..]));
                    }
                }
                _ => {}
            }
            index += 1;
        }
        Step::Keep
    }
}

/// Whether a line outside any game begins one that has no tags.
fn starts_moves(line: &str) -> bool {
    let is_numbered = line.starts_with("1.") && !line[2..].starts_with(|letter: char| letter.is_ascii_digit());
    is_numbered || starts_with_move(line)
}

/// Whether a line begins as `1. e4` or `1 e4` does, and not as `1... e5`.
fn is_whites_first_move(line: &str) -> bool {
    let after_number = line.strip_prefix("1.").or_else(|| line.strip_prefix("1 "));
    after_number.is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']) && starts_with_move(rest))
}

fn starts_with_move(text: &str) -> bool {
    matches!(Lexer::new(text).next(), Some(Token::Word(word)) if san::is_move(word))
}

/// The end of the word around `index`, if that word is a result.
fn end_of_result(line: &str, index: usize) -> Option<usize> {
    const LONGEST: usize = "1/2–1/2".len();
    let bytes = line.as_bytes();
    if bytes[index] == b'*' {
        return Some(index + 1);
    }
    let is_in_word = |&&byte: &&u8| !ENDS_WORD[usize::from(byte)] && byte != b'.';
    let start = index - bytes[..index].iter().rev().take(LONGEST).take_while(is_in_word).count();
    let end = index + bytes[index..].iter().take(LONGEST).take_while(is_in_word).count();
    GameResult::from_text(line.get(start..end)?).map(|_| end)
}

/// A comment beside the result, as in `1-0 {Black resigns}`, belongs to the game that it ends.
fn closing_comment_length(rest: &str) -> usize {
    match rest.trim_ascii_start().as_bytes().first() {
        Some(b'{') => rest.find('}').map_or(0, |end| end + 1),
        Some(b';') => rest.len(),
        _ => 0,
    }
}
