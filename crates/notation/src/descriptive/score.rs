//! From the text of one descriptive score to a game.

use std::ops::Range;

use lossage_core::{Game, PlayError};

use super::homes::Board;
use super::main_line::{Ending, MainLine};
use super::readings::{Settled, Unsettled, settle};
use super::scanner::{Entry, bracketed_length, runs};
use crate::games::MOST_DOUBTS;
use crate::input_error::excerpt;
use crate::pgn::{GameResult, GameText, Line, PgnGame, Ply, RawTag, Tags, tidy_comment};
use crate::{InputError, MoveError, ReadGame, san};

/// Each level reads its text again, so anything deeper stays a comment.
const DEEPEST_VARIATION: usize = 32;

/// Reads a game from its tags, if it has any, its moves and its notes.
pub(crate) fn read(source: &GameText) -> Result<ReadGame, InputError> {
    let (tags, body) = read_tags(&source.text);
    let start = PgnGame::start_of(&tags).map_err(|error| source.error(0, error))?;
    let mut game = PgnGame::with_tags(tags, start);
    let passage = Passage { source, range: body..source.text.len(), start: Board::new(game.start()), depth: 0 };
    let ReadLine { line, end, ending, doubts } =
        passage.read().map_err(|(offset, cause)| source.error(offset, cause))?;

    let last = end.position;
    let printed = ending.map(|ending| ending.result(last.side_to_move()));
    let by_rule = Game::new(last).outcome().filter(|_| !last.has_legal_move()).map(GameResult::from);
    let known = [printed, Some(game.result)].into_iter().flatten().find(|&result| result != GameResult::Unknown);
    game.finish(line, known.or(by_rule).unwrap_or_default());
    Ok(ReadGame {
        game,
        is_partial: false,
        doubts: doubts.into_iter().map(|(offset, doubt)| source.error(offset, doubt)).collect(),
    })
}

/// The tags at the top of a text, and the offset of what follows them.
fn read_tags(text: &str) -> (Tags, usize) {
    let (mut tags, mut rest) = (Tags::default(), text);
    while let Some((tag, after)) = RawTag::read(rest.trim_start(), rest.len() < text.len()) {
        tags.push(tag.name, tag.value());
        rest = after;
    }
    (tags, text.len() - rest.len())
}

/// An offset in the game's text, and what is wrong there.
type Fault = (usize, String);

/// The text of the main line or of one variation.
struct Passage<'a> {
    source: &'a GameText,
    range: Range<usize>,
    start: Board,
    depth: usize,
}

struct ReadLine {
    line: Line,
    end: Board,
    ending: Option<Ending>,
    doubts: Vec<Fault>,
}

impl Passage<'_> {
    /// The game's text up to the end of this passage, so that offsets are those of the game.
    fn text(&self) -> &str {
        &self.source.text[..self.range.end]
    }

    fn read(&self) -> Result<ReadLine, Fault> {
        let runs = runs(self.text(), self.range.start);
        let chosen = MainLine::choose(self.text(), &runs, self.start.ply());
        let entries: Vec<&Entry> = chosen.runs.iter().flat_map(|run| &run.entries).collect();
        if let Some(entry) = entries.get(Game::MAX_PLIES) {
            return Err((entry.text.start, PlayError::TooLong.to_string()));
        }
        let settled = match (settle(&self.start, &entries), chosen.beyond_gap) {
            // The moves that are cut off might have settled an ambiguity.
            (Ok(_) | Err(Unsettled { reason: MoveError::Ambiguous(_), .. }), Some(run)) => {
                return Err((run.start(), format!("move {} is missing before this line", number(chosen.end))));
            }
            (Err(Unsettled { index, reason }), _) => return Err(self.fault(&entries, index, &format!("is {reason}"))),
            (Ok(settled), None) => settled,
        };
        let mut read = self.annotate(&entries, &settled);
        let passed_over = chosen.passed_over.iter().map(|run| run.start()..run.entries[0].text.end);
        let unread = entries.last().and_then(|last| self.unread_move(last.extent.end, chosen.end));
        read.doubts.extend(passed_over.chain(unread.filter(|_| read.ending.is_none())).take(MOST_DOUBTS).map(
            |range| (range.start, format!("{} is taken for a note, not for a move of the game", self.quote(range))),
        ));
        read.doubts.dedup_by_key(|&mut (offset, _)| offset);
        read.doubts.truncate(MOST_DOUBTS);
        Ok(read)
    }

    /// What follows the last move, if it begins with the next number or has the signs of a move.
    fn unread_move(&self, offset: usize, next_ply: usize) -> Option<Range<usize>> {
        let rest = self.text()[offset..].trim_start().lines().next()?;
        let word = rest.split_whitespace().next()?;
        let is_numbered =
            word.trim_end_matches('.').parse() == Ok(next_ply / 2 + 1) && rest.contains(char::is_alphabetic);
        let has_signs = word.starts_with(char::is_uppercase) && word.contains('-') && word.ends_with(char::is_numeric);
        let start = self.text().len() - self.text()[offset..].trim_start().len();
        (is_numbered || has_signs).then_some(start..start + rest.len())
    }

    /// Joins the moves with the text around them.
    fn annotate(&self, entries: &[&Entry], settled: &[Settled]) -> ReadLine {
        let tail_start = entries.last().map_or(self.range.start, |last| last.extent.end);
        let tail = &self.text()[tail_start..];
        let ending = Ending::read(tail);
        let notes_end = tail_start + ending.map_or(tail.find("\n\n").unwrap_or(tail.len()), |(_, length)| length);
        let next_start = |index: usize| entries.get(index).map_or(notes_end, |next| next.extent.start);
        // On a page of two columns, what lies between two moves is other moves.
        let is_in_order = entries.is_sorted_by_key(|entry| entry.extent.start);

        let (mut line, mut board, mut doubts) = (Line::default(), self.start, Vec::new());
        line.comments = self.notes(self.range.start..next_start(0), None).0;
        for (index, (entry, &Settled { mv, slip })) in entries.iter().zip(settled).enumerate() {
            let mut ply = Ply { nags: entry.nags.clone(), ..Ply::new(mv) };
            if is_in_order {
                (ply.comments, ply.variations) = self.notes(entry.extent.end..next_start(index + 1), Some(&board));
            }
            if let (Some(mv), Some(slip)) = (mv, slip) {
                doubts.push(self.fault(
                    entries,
                    index,
                    &format!("is read as {}, {slip}", san::write(&board.position, mv)),
                ));
            }
            line.plies.push(ply);
            board = board.after(mv);
        }
        ReadLine { line, end: board, ending: ending.map(|(ending, _)| ending), doubts }
    }

    /// Each note in braces is a comment, and so is prose. One in parentheses is a variation if it reads as one.
    fn notes(&self, mut range: Range<usize>, before_move: Option<&Board>) -> (Vec<String>, Vec<Line>) {
        let (mut comments, mut variations) = (Vec::new(), Vec::new());
        loop {
            let text =
                self.text()[range.clone()].trim_start_matches(|c: char| c.is_whitespace() || ".,;:#".contains(c));
            if text.is_empty() {
                return (comments, variations);
            }
            let start = range.end - text.len();
            let bracketed = text.starts_with(['{', '(']).then(|| bracketed_length(text).ok()).flatten();
            let length = bracketed.unwrap_or(text.len());
            let comment = match (bracketed.and(text.chars().next()), before_move) {
                (Some('{'), _) => &text[1..length - 1],
                (Some(_), Some(board)) => match self.variation(start + 1..start + length - 1, board) {
                    Some(line) => {
                        variations.push(line);
                        ""
                    }
                    None => &text[..length],
                },
                _ => &text[..length],
            };
            if comment.contains(char::is_alphanumeric) || (text.starts_with('{') && !comment.trim().is_empty()) {
                let in_one_line = || comment.split_whitespace().collect::<Vec<_>>().join(" ");
                comments.push(if text.starts_with('{') { tidy_comment(comment) } else { in_one_line() });
            }
            range.start = start + length;
        }
    }

    fn variation(&self, range: Range<usize>, start: &Board) -> Option<Line> {
        let inner = (self.depth < DEEPEST_VARIATION).then_some(Self {
            range,
            start: *start,
            depth: self.depth + 1,
            ..*self
        })?;
        inner.read().ok().filter(|read| read.doubts.is_empty() && !read.line.plies.is_empty()).map(|read| read.line)
    }

    fn quote(&self, range: Range<usize>) -> String {
        excerpt(&self.text()[range].replace(['\n', '\t'], " "))
    }

    fn fault(&self, entries: &[&Entry], index: usize, predicate: &str) -> Fault {
        let range = entries[index].text.clone();
        (range.start, format!("{} {} {predicate}", number(self.start.ply() + index), self.quote(range)))
    }
}

fn number(ply: usize) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
}
