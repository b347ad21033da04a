//! Finds where each game of a file starts and ends, without reading its moves.

use super::GameResult;
use super::language::piece_letters;
use super::lexer::{ENDS_WORD, Lexer, Token, byte_table};
use super::tags::{RawTag, bare_fen_as_tag};
use crate::games::descriptive_lead;
use crate::{GameText, InputError, TextReader, san};

/// What forums and web pages put around a game, as in `[pgn]` or `</pre>`.
const WRAPPERS: [&str; 9] = ["pgn", "pgnv", "lpgn", "chess", "game", "code", "pre", "quote", "spoiler"];
/// A tag is followed for so many more lines.
const TAG_LINES: usize = 4;

/// The bytes that may open or close something among the moves, or start a result.
static IS_TELLING: [bool; 256] = byte_table(b"{;()[<`*01\xc2");

/// Splits a file into the texts of its games, holding one at a time. A game ends at its result, or where the tags of
/// the next begin; one with no tags also ends before a line that starts at move 1 again. Titles and other prose between
/// games are passed over. After an error, reading goes on.
///
/// ```
/// use lossage_notation::{TextReader, pgn::PgnReader};
///
/// let mut games = PgnReader::new(TextReader::from_text("post", "Mine: [pgn]1. e4 e5[/pgn] and\n1. d4 1-0"));
/// assert_eq!(games.next().expect("a game")?.parse()?.to_uci(), "startpos moves e2e4 e7e5");
/// assert_eq!(games.count(), 1);
/// # Ok::<(), lossage_notation::InputError>(())
/// ```
pub struct PgnReader {
    text: TextReader,
    /// The current line and its number, and where its unread part starts if there is one.
    line: String,
    line_number: u64,
    unread: Option<usize>,
    /// A game that passed a limit is refused at once, and the rest of it is passed over later.
    refused: Option<Scan>,
}

impl PgnReader {
    /// Reads games from `text`.
    pub fn new(mut text: TextReader) -> Self {
        text.holds_games = true;
        Self { text, line: String::new(), line_number: 0, unread: None, refused: None }
    }

    /// The text, for its name and how much of it has been read.
    pub fn text(&self) -> &TextReader {
        &self.text
    }

    fn next_game(&mut self) -> Result<Option<GameText>, InputError> {
        if let Some(mut scan) = self.refused.take() {
            while let Some((Step::Skip | Step::Keep | Step::Pass(_), _)) = self.step(&mut scan)? {}
        }
        let (mut scan, mut text, mut first_line) = (Scan::default(), String::with_capacity(1024), 0);
        while let Some((step, start)) = self.step(&mut scan)? {
            let kept = match step {
                Step::Pass(_) => continue,
                Step::Skip if text.is_empty() => continue,
                Step::Skip => "",
                Step::Keep => &self.line[start..],
                Step::End(length) | Step::Result(length) => &self.line[start..start + length],
            };
            if text.is_empty() {
                first_line = self.line_number;
            }
            text.extend([kept, "\n"]);
            if let Step::Result(_) = step {
                self.add_closing_comments(&mut text)?;
            }
            if let Step::End(_) | Step::Result(_) = step {
                if !scan.is_empty_board(&text) {
                    break;
                }
                (scan, text) = Default::default();
            } else if let Err(error) = GameText::check_size(self.text.name(), first_line, &text) {
                self.refused = Some(scan);
                return Err(error);
            }
        }
        let has_game = (scan.part != Part::Before || scan.in_comment) && !scan.is_empty_board(&text);
        has_game.then(|| GameText::new(self.text.name(), first_line, text)).transpose()
    }

    /// Scans on for one line, and says where in it the step starts.
    fn step(&mut self, scan: &mut Scan) -> Result<Option<(Step, usize)>, InputError> {
        if self.unread.is_none() {
            let among_moves = || Some(Scan { part: Part::Moves, ..Scan::default() });
            let Some(line) = self.text.next_line().inspect_err(|_| self.refused = among_moves())? else {
                return Ok(None);
            };
            // A game may be quoted, as in mail.
            let is_quoted = (line.starts_with("> ") || line == ">") && (scan.is_quoted || !scan.in_comment);
            scan.is_quoted = is_quoted;
            (if is_quoted { line.trim_start_matches(['>', ' ']) } else { line }).clone_into(&mut self.line);
            self.line_number = self.text.line_number();
            if !scan.in_comment && !self.line.ends_with(']') && self.line.trim_ascii_start().starts_with('[') {
                self.join_broken_tag()?;
            }
            let is_plain = self.line.is_empty() || (self.line.starts_with('[') && self.line.ends_with("\"]"));
            if !is_plain && !scan.in_comment && scan.part != Part::Moves {
                self.recognise_tag(scan);
            }
        }
        let start = self.unread.take().unwrap_or(0);
        let step = scan.line(&self.line[start..]);
        if let Step::End(length) | Step::Result(length) | Step::Pass(length) = step {
            self.unread = Some(start + length).filter(|&end| end < self.line.len() || matches!(step, Step::Pass(_)));
        }
        Ok(Some((step, start)))
    }

    /// Puts a tag that goes on over several lines on its first, and leaves the others empty.
    fn join_broken_tag(&mut self) -> Result<(), InputError> {
        if self.line.rfind('[') < self.line.rfind(']') {
            return Ok(());
        }
        let mut joined = self.line.trim_end().to_owned();
        for index in 0..TAG_LINES {
            let Some(next) = self.text.peek(index).map(str::trim) else { break };
            let inside = next.split(']').next().unwrap_or(next);
            if inside.contains(['[', '{']) {
                break;
            }
            joined.extend([" ", next]);
            if inside.len() < next.len() {
                if inside.is_empty() || inside.trim_end().ends_with('"') {
                    self.line = joined + &"\n".repeat(index + 1);
                    (0..=index).try_for_each(|_| self.text.next_line().map(drop))?;
                }
                break;
            }
        }
        Ok(())
    }

    /// What would pass for a title is a tag by what follows it: a FEN before moves, or a damaged tag before a sound one.
    fn recognise_tag(&mut self, scan: &mut Scan) {
        let line = self.line.trim();
        if let Some(tag) = bare_fen_as_tag(line) {
            let is_numbered =
                |line: &str| line.split_once('.').is_some_and(|(number, _)| number.parse::<u16>().is_ok());
            if scan.part == Part::Tags || self.text.peek_past_blanks(0).is_some_and(is_numbered) {
                self.line = tag;
            }
        } else if line.ends_with(']') && wrapper_length(line).is_none() && !line.starts_with(['{', ';', '%']) {
            let (whole, is_opened) = (format!("[{}", line.trim_start_matches('[')), line.starts_with('['));
            let is_tag = |line: &str, is_among_tags| RawTag::read(line, is_among_tags).is_some();
            if is_tag(&whole, is_opened) && self.text.peek(0).is_some_and(|next| is_tag(next, false)) {
                (self.line, scan.part) = (whole, Part::Tags);
            }
        }
    }

    /// Comments after a result are its game's, unless a blank line parts them from it and they lead into the next.
    fn add_closing_comments(&mut self, text: &mut String) -> Result<(), InputError> {
        let (mut is_open, mut has_gap, mut own, mut seen) = (false, false, 0, 0);
        if let Some(start) = self.unread {
            // As in `1-0 (forfeit)`.
            if let Some(reason) = self.line[start..].trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
                self.line = format!("{} {{{reason}}}", &self.line[..start]);
            }
            let end = start + comments_length(&self.line[start..], &mut is_open);
            text.insert_str(text.len() - 1, &self.line[start..end]);
            self.unread = Some(end).filter(|&end| end < self.line.len());
        }
        for index in (0..).take_while(|_| self.unread.is_none()) {
            let line = self.text.peek(index);
            let is_tag = |line| RawTag::read(line, false).is_some_and(|(tag, _)| !is_open || tag.name == "Event");
            if line.is_none_or(is_tag) {
                own = if line.is_none() || seen < index { seen } else { own };
                break;
            }
            let line = line.unwrap_or_default();
            if comments_length(line, &mut is_open) < line.len() {
                break;
            } else if line.trim().is_empty() {
                has_gap |= !is_open;
            } else if !is_open {
                seen = index + 1;
                own = if has_gap { own } else { seen };
            }
        }
        (0..own).try_for_each(|_| self.text.next_line().map(|line| text.extend([line.unwrap_or_default(), "\n"])))
    }
}

impl Iterator for PgnReader {
    type Item = Result<GameText, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose()
    }
}

/// The length of the comments and blanks that start a line. One may be open before it, and after.
fn comments_length(line: &str, is_open: &mut bool) -> usize {
    let mut rest = line.trim_start();
    while *is_open || rest.starts_with('{') {
        let after = rest.split_once('}');
        *is_open = after.is_none();
        let Some((_, after)) = after else { return line.len() };
        rest = after.trim_start();
    }
    if rest.starts_with(';') { line.len() } else { line.len() - rest.len() }
}

/// What becomes of a line. The lengths are in bytes from its start, and what follows them is scanned next.
#[derive(Clone, Copy)]
enum Step {
    Skip,
    Keep,
    /// So much is no part of a game.
    Pass(usize),
    End(usize),
    /// The game ends with its result.
    Result(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Before,
    Tags,
    Moves,
}

/// What is known of the game so far.
#[derive(Default)]
struct Scan {
    part: Part,
    /// The well-known tags that it has, and the first of them, as bits.
    tags: u32,
    first_tag: u32,
    fen: Option<String>,
    in_comment: bool,
    is_quoted: bool,
    after_blank: bool,
    depth: usize,
}

impl Scan {
    /// Whether this is a chapter of a study that is only a heading.
    fn is_empty_board(&self, text: &str) -> bool {
        self.fen.as_ref().is_some_and(|fen| fen.trim().starts_with("8/8/8/8/8/8/8/8"))
            && !Lexer::new(text).any(|token| matches!(token, Token::Word(_)))
    }

    fn line(&mut self, line: &str) -> Step {
        let content = line.trim_ascii_start();
        let after_blank = std::mem::replace(&mut self.after_blank, content.is_empty());
        if self.in_comment {
            // A brace that is never closed must not swallow the games that follow.
            let starts_game = after_blank && RawTag::read(line, false).is_some_and(|(tag, _)| tag.name == "Event");
            return if starts_game { Step::End(0) } else { self.moves(line, 0) };
        }
        if content.is_empty() || line.starts_with('%') {
            return Step::Skip;
        }
        if let Some(length) = wrapper_length(content) {
            let ends_game = self.part == Part::Moves || (self.part == Part::Tags && content[1..].starts_with('/'));
            return if ends_game { Step::End(0) } else { Step::Pass(line.len() - content.len() + length) };
        }
        if self.part == Part::Moves
            && (self.first_tag == 0 || after_blank)
            && self.depth == 0
            && is_whites_first_move(content)
        {
            return Step::End(0);
        }
        let mut rest = content;
        while let Some((tag, after)) = RawTag::read(rest, self.part == Part::Tags) {
            if self.part == Part::Moves || self.starts_another(tag, after_blank) {
                return Step::End(line.len() - rest.len());
            }
            self.part = Part::Tags;
            rest = after.trim_ascii_start();
        }
        if rest.starts_with('[') && !rest.starts_with("[%") && self.part == Part::Tags && wrapper_length(rest).is_none()
        {
            // What is no tag is left for the parser to report, with the rest of its game.
            return Step::Keep;
        }
        self.moves(line, line.len() - rest.len())
    }

    /// Takes note of a tag, and says whether it starts a new game after one that had only tags.
    fn starts_another(&mut self, tag: RawTag, after_blank: bool) -> bool {
        let (bit, has_fen) = (tag.well_known().map_or(0, |index| 1 << index), self.fen.is_some());
        let (is_repeated, is_event) = (self.tags & bit != 0, tag.name == "Event");
        let fen = tag.name.eq_ignore_ascii_case("FEN").then(|| tag.value());
        if (is_repeated && (after_blank || is_event))
            || (has_fen && fen.as_ref().map_or(bit == self.first_tag || (is_event && after_blank), |_| fen != self.fen))
        {
            return true;
        }
        if self.first_tag == 0 {
            self.first_tag = if bit == 0 { u32::MAX } else { bit };
        }
        (self.tags, self.fen) = (self.tags | bit, fen.or(self.fen.take()));
        false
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
                if let Some((_, after)) = RawTag::read(&line[index..], self.part == Part::Tags) {
                    (self.part, index) = (Part::Tags, line.len() - after.len());
                    continue;
                }
                if self.part == Part::Tags && prose_line(&line[index..]).is_some() {
                    break;
                }
                if self.part == Part::Before && !starts_moves(&line[index..]) {
                    let mut brackets = line[index..].match_indices(['[', '<']).map(|(at, _)| index + at);
                    let wrapper = brackets.find(|&at| at > 0 && wrapper_length(&line[at..]).is_some());
                    return wrapper.map_or(if index == start { Step::Skip } else { Step::Keep }, Step::Pass);
                }
                self.part = Part::Moves;
            }
            if self.part == Part::Moves {
                index += bytes[index..].iter().take_while(|&&byte| !IS_TELLING[usize::from(byte)]).count();
            }
            let Some(&byte) = bytes.get(index) else { break };
            let starts_word =
                || index == 0 || ENDS_WORD[usize::from(bytes[index - 1])] || matches!(bytes[index - 1], b'.' | b']');
            match byte {
                b'{' => self.in_comment = true,
                b';' => break,
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                b'[' | b'<' | b'`' if wrapper_length(&line[index..]).is_some() => return Step::End(index),
                // In descriptive notation, `P*P` is a capture.
                b'*' if self.depth == 0 && !bytes.get(index + 1).is_some_and(u8::is_ascii_uppercase) => {
                    return Step::Result(index + 1);
                }
                b'0' | b'1' | 0xc2
                    if self.depth == 0
                        && !matches!(bytes[index + 1..], [b'0'..=b'9', ..] | [b'.', b' ' | b'A'.., ..])
                        && starts_word() =>
                {
                    if let Some((_, length)) = GameResult::at_start(&line[index..]) {
                        return Step::Result(index + length);
                    }
                }
                _ => {}
            }
            index += 1;
        }
        Step::Keep
    }
}

/// The length of the wrapper or of Markdown's fence that starts a text.
fn wrapper_length(text: &str) -> Option<usize> {
    if let Some(name) = text.strip_prefix("```") {
        return Some(text.len() - name.trim_start_matches('`').trim_start_matches(char::is_alphabetic).len());
    }
    let inside = text.strip_prefix(['[', '<'])?.trim_start_matches('/');
    let (name, rest) = inside.split_at(inside.bytes().position(|byte| !byte.is_ascii_alphabetic())?);
    WRAPPERS.iter().find(|wrapper| wrapper.eq_ignore_ascii_case(name))?;
    let end = rest.bytes().take(200).position(|byte| matches!(byte, b']' | b'>'))?;
    let is_wrapper = end == 0 || (rest[..end].contains('=') && !rest.starts_with(" \""));
    is_wrapper.then_some(text.len() - rest.len() + end + 1)
}

/// Whether a line outside any game begins one that has no tags.
fn starts_moves(line: &str) -> bool {
    let is_numbered = line.starts_with("1.") && !line[2..].starts_with(|letter: char| letter.is_ascii_digit());
    is_numbered || starts_with_move(line) || is_whites_first_move(line)
}

/// Whether a line begins as `1. e4` or `1 P-K4` does, and not as `1... e5`.
pub(crate) fn is_whites_first_move(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('1').and_then(|rest| rest.strip_prefix(['.', ' ', '\t', ')'])) else {
        return false;
    };
    let rest = rest.trim_start();
    let is_foreign = || rest.split(' ').next().and_then(piece_letters).is_some();
    !rest.starts_with(['.', '…', '-']) && (starts_with_move(rest) || is_foreign() || descriptive_lead(rest) > 0)
}

/// The first line of a text, if it is words that stand between the tags and the moves.
pub(super) fn prose_line(text: &str) -> Option<&str> {
    let line = Some(text).filter(|text| text.starts_with(char::is_alphabetic))?.lines().next()?;
    let has_move = line.split([' ', '.']).any(|word| piece_letters(word).is_some()) || starts_with_move(line);
    (line.contains(' ') && !has_move && descriptive_lead(line) == 0).then_some(line)
}

fn starts_with_move(text: &str) -> bool {
    matches!(Lexer::new(text).next(), Some(Token::Word(word)) if san::is_move(word))
}
