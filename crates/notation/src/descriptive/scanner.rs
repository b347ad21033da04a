//! Finds the printed moves of a text, in runs of consecutive ones, with how each run is set on the page.

use std::ops::Range;

use super::main_line::Ending;
use super::phrase::{Action, Phrase};
use super::syntax::{begins_like_move, phrases};
use crate::pgn::{GameResult, Nag};

/// One printed move.
pub(super) struct Entry {
    /// What it may say; nothing if it is garbled.
    pub(super) phrases: Vec<Phrase>,
    /// Each phrase goes with the one in the same place of the entry before, as the text between them divides two ways.
    pub(super) is_paired: bool,
    pub(super) nags: Vec<Nag>,
    pub(super) text: Range<usize>,
    /// The text with the number before it and the glyphs after it.
    pub(super) extent: Range<usize>,
}

/// Moves that follow one another with no prose between them.
pub(super) struct Run {
    /// The ply of the first move, counted from 0 for White's first, if the run has a number.
    pub(super) first_ply: Option<usize>,
    pub(super) entries: Vec<Entry>,
    pub(super) setting: Setting,
    pub(super) ends_line: bool,
}

/// Where a run begins, from the least like a move of the game to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    Supposed,
    InProse,
    /// At the start of a line, in a sentence that began above.
    Wrapped,
    LineStart,
}

impl Run {
    /// Whether the run has its line to itself, as a row of a score does.
    pub(super) fn is_row(&self) -> bool {
        self.setting == Setting::LineStart && self.ends_line
    }

    /// Whether the run goes on from the first move for longer than the name of an opening does.
    pub(super) fn is_like_game(&self) -> bool {
        self.first_ply == Some(0) && self.entries.len() >= 4
    }

    pub(super) fn start(&self) -> usize {
        self.entries[0].extent.start
    }

    pub(super) fn next_ply(&self) -> Option<usize> {
        Some(self.first_ply? + self.entries.len())
    }
}

/// Words that make the moves later in their sentence something that was not played.
const SUPPOSING: [&str; 20] = [
    "if",
    "unless",
    "not",
    "or",
    "better",
    "best",
    "instead",
    "would",
    "could",
    "should",
    "might",
    "threat",
    "threatens",
    "threatening",
    "intending",
    "preventing",
    "prevents",
    "e.g",
    "because",
    "compare",
];

/// How many descriptive moves a text holds, leaving out castling, which other notations share.
pub(crate) fn count_moves(text: &str) -> usize {
    let is_telling = |phrase: &Phrase| matches!(phrase.action, Action::Go(..) | Action::Take(..));
    runs(text, 0).iter().flat_map(|run| &run.entries).filter(|entry| entry.phrases.iter().any(is_telling)).count()
}

/// The runs of a text from `start` on. Whatever stands in brackets is a note, and is not looked into.
pub(super) fn runs(text: &str, start: usize) -> Vec<Run> {
    let mut scanner = Scanner {
        text,
        offset: start,
        runs: Vec::new(),
        number: None,
        is_in_run: false,
        line_start: Some(Setting::LineStart),
        sentence: None,
        unclosed_until: 0,
    };
    while let Some(letter) = scanner.rest().chars().next() {
        scanner.step(letter);
    }
    scanner.end_line();
    scanner.runs
}

struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    runs: Vec<Run>,
    /// The ply and the offset of a number that waits for its move.
    number: Option<(usize, usize)>,
    /// Nothing but numbers and notes in brackets has come since the last move.
    is_in_run: bool,
    /// The setting of a run that begins here, while the line has had neither a move nor a word.
    line_start: Option<Setting>,
    /// The setting of a run in the sentence under way.
    sentence: Option<Setting>,
    /// Up to here a bracket is known not to be closed, so none is looked for again.
    unclosed_until: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn step(&mut self, letter: char) {
        if letter == '\n' {
            self.offset += 1;
            self.end_line();
        } else if matches!(letter, '(' | '[' | '{') && self.offset >= self.unclosed_until {
            match bracketed_length(self.rest()) {
                Ok(length) => self.offset += length,
                Err(searched) => self.unclosed_until = self.offset + searched,
            }
        } else if !letter.is_alphanumeric() {
            self.offset += letter.len_utf8();
        } else if !(self.moves() || self.number() || self.garbled_move()) {
            self.word();
        }
    }

    fn end_line(&mut self) {
        if let Some(run) = self.runs.last_mut().filter(|_| self.is_in_run) {
            run.ends_line = true;
            // A title has no full stop, but the first row ends it.
            self.sentence = self.sentence.filter(|_| run.setting <= Setting::InProse);
        }
        // A year that ends a title is not the number of the move below it.
        self.number = self.number.filter(|_| self.is_in_run || self.text[..self.offset].trim_end().ends_with('.'));
        if self.text[..self.offset].trim_end_matches([' ', '\t']).strip_suffix('\n').is_some_and(is_after_line) {
            (self.sentence, self.number, self.is_in_run) = (None, None, false);
        }
        self.line_start = Some(if self.sentence.is_some() { Setting::Wrapped } else { Setting::LineStart });
    }

    fn word(&mut self) {
        let rest = self.rest();
        if let Some(run) = self.runs.last_mut().filter(|_| self.is_in_run) {
            // After a tab comes another column of the row, such as remarks.
            run.ends_line |= self.text[..self.offset].ends_with('\t') || Ending::read(rest).is_some();
        }
        let word =
            &rest[..rest.find(|letter: char| letter.is_whitespace() || "([{".contains(letter)).unwrap_or(rest.len())];
        let bare = word.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        self.sentence = if SUPPOSING.iter().any(|cue| cue.eq_ignore_ascii_case(bare)) {
            Some(Setting::Supposed)
        } else if word.ends_with(['.', '!', '?']) {
            None
        } else {
            self.sentence.or(Some(Setting::InProse))
        };
        (self.number, self.is_in_run, self.line_start) = (None, false, None);
        self.offset += word.len();
    }

    /// Reads `13`, `13.` or `13)` for White, and `13...` or `13 -` for Black.
    fn number(&mut self) -> bool {
        let rest = self.rest();
        let after_digits = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let Ok(number @ 1..) = rest[..rest.len() - after_digits.len()].parse::<u32>() else { return false };
        let after = after_digits.trim_start_matches(['.', ' ', '\t', ')', ':', '…', '-', '–', '—', '_']);
        let signs = &after_digits[..after_digits.len() - after.len()];
        if glance(rest).split([' ', '\t', '\n', '.']).next().and_then(GameResult::from_text).is_some() {
            return false;
        }
        let is_black = signs.matches('.').count() > 1 || signs.contains(['…', '-', '–', '—', '_']);
        self.number = Some((2 * (number as usize - 1) + usize::from(is_black), self.offset));
        self.offset += rest.len() - after.len();
        true
    }

    /// Reads a move, or two if the text between them can be divided in several ways.
    fn moves(&mut self) -> bool {
        let (start, rest) = (self.offset, self.rest());
        let found = phrases(rest);
        let Some(&(longest, length)) = found.first() else { return false };
        let with_reply = |&(phrase, length): &(Phrase, usize)| {
            let after = rest[length..].trim_start();
            let &(reply, reply_length) = phrases(after).first()?;
            let reply_start = self.text.len() - after.len();
            Some((phrase, reply, length, reply_start..reply_start + reply_length))
        };
        let pairs: Vec<_> = found.iter().filter(|_| found.len() > 1).filter_map(with_reply).collect();
        if let [(_, _, length, reply), _, ..] = pairs.as_slice() {
            self.add(pairs.iter().map(|pair| pair.0).collect(), start..start + length, false);
            self.add(pairs.iter().map(|pair| pair.1).collect(), reply.clone(), true);
        } else {
            self.add(vec![longest], start..start + length, false);
        }
        true
    }

    /// Where a move is due, what only begins like one is kept to be reported.
    fn garbled_move(&mut self) -> bool {
        let rest = self.rest();
        let is_garbled = (self.number.is_some() || self.is_in_run) && begins_like_move(rest);
        if is_garbled {
            let rest = glance(rest);
            let cell = rest.split(['\n', '\t']).next().and_then(|cells| cells.split("  ").next()).unwrap_or(rest);
            let first_word = cell.split(' ').next().filter(|word| word.len() > 3).unwrap_or(cell);
            self.add(Vec::new(), self.offset..self.offset + first_word.len(), false);
        }
        is_garbled
    }

    fn add(&mut self, phrases: Vec<Phrase>, text: Range<usize>, is_paired: bool) {
        self.offset = text.end;
        let nags = std::iter::from_fn(|| self.glyph()).collect();
        let (ply, start) = self.number.take().map_or((None, text.start), |(ply, start)| (Some(ply), start));
        let entry = Entry { phrases, is_paired, nags, text, extent: start..self.offset };
        let line_start = self.line_start.take().filter(|_| !is_paired);
        let last = self.runs.last_mut().filter(|_| self.is_in_run && line_start.is_none());
        match last {
            Some(run) if ply.is_none() || run.first_ply.is_none() || ply == run.next_ply() => {
                run.first_ply = run.first_ply.or(ply.and_then(|ply| ply.checked_sub(run.entries.len())));
                run.entries.push(entry);
            }
            _ => {
                // A jump in the numbers may be the second column of a page.
                let column = last.map(|run| {
                    run.ends_line = true;
                    run.setting
                });
                let setting = line_start.or(column).or(self.sentence).unwrap_or(Setting::InProse);
                self.runs.push(Run { first_ply: ply, entries: vec![entry], setting, ends_line: false });
            }
        }
        self.is_in_run = true;
        let is_in_prose = self.runs.last().is_some_and(|run| run.setting <= Setting::InProse);
        if is_in_prose && (self.rest().starts_with(". ") || self.rest().starts_with(".\n")) {
            (self.is_in_run, self.sentence) = (false, None);
        }
    }

    fn glyph(&mut self) -> Option<Nag> {
        let rest = self.rest().trim_start_matches([' ', '\n']);
        let after = match rest.strip_prefix('$') {
            Some(digits) => digits.trim_start_matches(|letter: char| letter.is_ascii_digit()),
            None => rest.trim_start_matches(['!', '?']),
        };
        let nag = Nag::from_text(&rest[..rest.len() - after.len()])?;
        self.offset = self.text.len() - after.len();
        Some(nag)
    }
}

/// As much of a text as can bear on the word that starts it. Looking further at each word would take quadratic time.
pub(super) fn glance(text: &str) -> &str {
    const BYTES: usize = 200;
    &text[..text.floor_char_boundary(BYTES)]
}

/// Whether a text that stops before a line feed ends in a blank line.
pub(super) fn is_after_line(text: &str) -> bool {
    text.trim_end_matches([' ', '\t']).ends_with('\n')
}

/// The length of the note that a bracket opens, or else how far its paragraph goes.
pub(super) fn bracketed_length(text: &str) -> Result<usize, usize> {
    let (mut depth, mut in_braces, mut closing) = (0_usize, false, 0);
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if offset > closing && is_after_line(&text[..offset]) => {
                // Only a comment that is closed has several paragraphs.
                let brace = in_braces.then(|| text[offset..].find(['{', '}'])).flatten().map(|length| offset + length);
                closing = brace.filter(|&brace| text[brace..].starts_with('}')).ok_or(offset)?;
            }
            b'{' | b'}' => in_braces = byte == b'{',
            b'(' | b'[' if !in_braces => depth += 1,
            b')' | b']' if !in_braces => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && !in_braces {
            return Ok(offset + 1);
        }
    }
    Err(text.len())
}
