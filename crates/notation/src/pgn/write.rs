//! Games in the export format of PGN, and as the arguments of the UCI command `position`.

use std::fmt::{self, Write as _};

use lossage_core::{CastlingStyle, Color, Move, Position};

use super::tags::write_tag;
use super::{Line, PgnGame};
use crate::move_text::Spelling;
use crate::san::Algebraic;
use crate::{MoveText, move_number};

const WIDTH: usize = 79;
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// Writes the seven-tag roster, the other tags in ASCII order, a blank line and the moves, ending in one line feed.
impl fmt::Display for PgnGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(formatter, Algebraic)
    }
}

impl PgnGame {
    /// Writes the game with its moves in any notation.
    pub(crate) fn write(&self, output: &mut fmt::Formatter<'_>, spelling: impl Spelling) -> fmt::Result {
        self.write_tags(output)?;
        let mut movetext = Movetext { text: String::from("\n"), line_start: 1, word: String::new() };
        movetext.line(&self.line, self.start(), spelling);
        movetext.word(self.result);
        movetext.flush();
        writeln!(output, "{}", movetext.text)
    }

    fn write_tags(&self, output: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, unknown) in ROSTER {
            write_tag(output, name, self.tags.get(name).unwrap_or(unknown))?;
        }
        write_tag(output, "Result", self.result_tag())?;
        let is_written_apart = |name: &str| {
            let mut apart = ROSTER.iter().map(|&(own, _)| own).chain(["Result", "SetUp", "FEN"]);
            apart.any(|own| own.eq_ignore_ascii_case(name))
        };
        let mut others: Vec<_> = self.tags.iter().filter(|(name, _)| !is_written_apart(name)).collect();
        if self.is_chess960() && self.tags.get("Variant").is_none() {
            others.push(("Variant", "Chess960"));
        }
        let is_set_up = !self.has_standard_start() || self.is_chess960() || self.tags.get("FEN").is_some();
        let fen = is_set_up.then(|| self.start().to_string());
        others.extend(fen.iter().flat_map(|fen| [("FEN", fen.as_str()), ("SetUp", "1")]));
        others.sort_by_key(|&(name, _)| name);
        others.into_iter().try_for_each(|(name, value)| write_tag(output, name, value))
    }
}

/// Fills lines with words. The last word is held back, so that brackets can be joined to it.
struct Movetext {
    text: String,
    line_start: usize,
    word: String,
}

impl Movetext {
    fn line<S: Spelling>(&mut self, line: &Line, start: &Position, mut spelling: S) {
        self.comments(&line.comments);
        let mut is_interrupted = true;
        for (position, ply) in line.walk(start) {
            let spelt = ply.mv.map(|mv| spelling.spell(&position, mv));
            let mv = spelt.as_ref().map_or(S::NULL_MOVE, MoveText::as_str);
            if is_interrupted || position.side_to_move() == Color::White {
                self.word(move_number(&position));
                self.word.push(' ');
            } else {
                self.flush();
            }
            self.word.push_str(mv);
            ply.nags.iter().for_each(|nag| self.word(nag));
            self.comments(&ply.comments);
            for variation in &ply.variations {
                self.word('(');
                self.line(variation, &position, spelling);
                self.word.push(')');
            }
            spelling = ply.mv.map_or(spelling, |mv| spelling.after(mv));
            is_interrupted = !(ply.comments.is_empty() && ply.variations.is_empty());
        }
    }

    /// Nothing can escape a brace in PGN, so those in a comment become parentheses.
    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            let comment = comment.replace('{', "(").replace('}', ")");
            self.word('{');
            for (index, paragraph) in comment.trim().split("\n\n").filter(|text| !text.trim().is_empty()).enumerate() {
                let mut words = paragraph
                    .split(|letter: char| letter.is_whitespace() || letter.is_control())
                    .filter(|word| !word.is_empty());
                // At the start of a line, other programs would take these for an escape or a tag.
                let is_unsafe = |word: &str| word.starts_with(['%', '[']);
                let first = words.next().unwrap_or_default();
                if index > 0 {
                    self.flush();
                    self.text.push_str("\n\n");
                    self.line_start = self.text.len();
                    self.word.extend(is_unsafe(first).then_some(' '));
                }
                self.word.push_str(first);
                for word in words {
                    // Nor do they all read a command such as `[%eval 0.3]` that is broken.
                    if is_unsafe(word) || (self.word.len() < WIDTH && self.word.rfind("[%") > self.word.rfind(']')) {
                        self.word.extend([" ", word]);
                    } else {
                        self.flush();
                        self.word.push_str(word);
                    }
                }
            }
            self.word.push('}');
        }
    }

    fn word(&mut self, word: impl fmt::Display) {
        if self.word != "(" {
            self.flush();
        }
        let _ = write!(self.word, "{word}");
    }

    fn flush(&mut self) {
        let used = self.text.len() - self.line_start;
        if used > 0 && used + 1 + self.word.len() > WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if used > 0 {
            self.text.push(' ');
        }
        self.text.push_str(&self.word);
        self.word.clear();
    }
}

impl PgnGame {
    /// The main line as `startpos moves …` or `fen … moves …`. A null move is `0000`.
    ///
    /// ```
    /// let game: lossage_notation::pgn::PgnGame = "1. e4 -- 2. Nf3".parse()?;
    /// assert_eq!(game.to_uci(), "startpos moves e2e4 0000 g1f3");
    /// # Ok::<(), lossage_notation::InputError>(())
    /// ```
    pub fn to_uci(&self) -> String {
        let is_usual = self.has_standard_start() && !self.is_chess960();
        let mut text = if is_usual { "startpos moves".to_owned() } else { format!("fen {} moves", self.start()) };
        text.reserve(" e7e8q".len() * self.line.plies.len());
        let style = self.castling_style();
        for ply in &self.line.plies {
            text.push(' ');
            match ply.mv {
                Some(mv) => push_coordinates(&mut text, mv, style),
                None => text.push_str("0000"),
            }
        }
        text
    }
}

/// Formatting a move takes longer than reading one, so the common kind is spelt directly.
fn push_coordinates(text: &mut String, mv: Move, style: CastlingStyle) {
    if mv.castling().is_some() || mv.promotion().is_some() {
        text.push_str(&mv.coordinates(style).to_string());
    } else {
        for square in [mv.from(), mv.to()] {
            text.push(square.file().letter());
            text.push(square.rank().digit());
        }
    }
}
