//! From the text of one descriptive score to a game.

use lossage_core::{Color, Game, PlayError};

use super::ending::Ending;
use super::main_line::MainLine;
use super::readings::{Settled, Unsettled, settle};
use super::runs::{Entry, bracketed_length, runs};
use crate::input_error::excerpt;
use crate::pgn::{GameResult, GameText, PgnGame, Ply, RawTag, Tags};
use crate::{InputError, MoveError, ReadGame, san};

/// So many doubts about one game are enough to send the user to its text.
const MOST_DOUBTS: usize = 20;

/// Reads a game from its tags, if it has any, its moves and its prose, which becomes comments.
pub(super) fn read(source: &GameText) -> Result<ReadGame, InputError> {
    let text = source.as_str();
    let (tags, body) = read_tags(text);
    let mut game = PgnGame::with_tags(tags).map_err(|error| source.error(0, error))?;
    let start = *game.start();
    let first_ply = 2 * (start.fullmove_number() as usize - 1) + usize::from(start.side_to_move() == Color::Black);

    let runs = runs(text, body);
    let line = MainLine::choose(text, &runs, first_ply);
    let score = Score { source, first_ply, entries: line.runs.iter().flat_map(|run| &run.entries).collect() };
    if let Some(entry) = score.entries.get(Game::MAX_PLIES) {
        return Err(source.error(entry.text.start, PlayError::TooLong));
    }
    let settled = match (settle(&start, &score.entries), line.beyond_gap) {
        // The moves that are cut off might have settled an ambiguity.
        (Ok(_) | Err(Unsettled { reason: MoveError::Ambiguous(_), .. }), Some(run)) => {
            return Err(source.error(run.start(), format!("move {} is missing before this line", number(line.end))));
        }
        (settled, _) => settled.map_err(|Unsettled { index, reason }| score.error(index, &format!("is {reason}")))?,
    };
    score.fill(&mut game, &settled, body);

    let slips = game.walk().zip(&settled).enumerate().filter_map(|(index, ((position, ply), settled))| {
        let (slip, mv) = (settled.slip?, san::write(&position, ply.mv?));
        Some(score.error(index, &format!("is read as {mv}, {slip}")))
    });
    let notes = line.passed_over.iter().map(|run| {
        let first = excerpt(&text[run.start()..run.entries[0].text.end]);
        source.error(run.start(), format!("{first} is taken for a note, not for a move of the game"))
    });
    let doubts = slips.chain(notes).take(MOST_DOUBTS).collect();
    Ok(ReadGame { game, doubts })
}

/// The tags at the top of a text, and the offset of what follows them.
fn read_tags(text: &str) -> (Tags, usize) {
    let (mut tags, mut rest) = (Tags::default(), text);
    while let Some((tag, after)) = RawTag::read(rest.trim_start()) {
        tags.push(tag.name, tag.value());
        rest = after;
    }
    (tags, text.len() - rest.len())
}

fn number(ply: usize) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
}

struct Score<'a> {
    source: &'a GameText,
    first_ply: usize,
    entries: Vec<&'a Entry>,
}

impl Score<'_> {
    fn error(&self, index: usize, predicate: &str) -> InputError {
        let range = self.entries[index].text.clone();
        let printed = excerpt(&self.source.as_str()[range.clone()].replace('\n', " "));
        self.source.error(range.start, format!("{} {printed} {predicate}", number(self.first_ply + index)))
    }

    /// Gives the game its moves, its comments and its result.
    fn fill(&self, game: &mut PgnGame, settled: &[Settled], body: usize) {
        let text = self.source.as_str();
        let tail = &text[self.entries.last().map_or(body, |last| last.extent.end)..];
        let ending = Ending::read(tail);
        let closing = ending.map_or(tail.split("\n\n").next().unwrap_or(tail), |(_, length)| &tail[..length]);
        let opening = self.entries.first().map_or(closing, |first| &text[body..first.extent.start]);
        game.line.comments = comments(opening);

        // On a page of two columns, what lies between two moves is other moves.
        let is_in_order = self.entries.is_sorted_by_key(|entry| entry.extent.start);
        for (index, (entry, settled)) in self.entries.iter().zip(settled).enumerate() {
            let mut ply = Ply::new(settled.mv);
            ply.nags.clone_from(&entry.nags);
            if is_in_order {
                let next = self.entries.get(index + 1);
                ply.comments = comments(next.map_or(closing, |next| &text[entry.extent.end..next.extent.start]));
            }
            game.line.plies.push(ply);
        }

        let played = game.to_game();
        let printed = ending.map(|(ending, _)| ending.result(played.position().side_to_move()));
        let by_rule = played.outcome().filter(|_| !played.position().has_legal_move()).map(GameResult::from);
        let known = [printed, Some(game.result)].into_iter().flatten().find(|&result| result != GameResult::Unknown);
        game.result = known.or(by_rule).unwrap_or_default();
    }
}

/// Each note in braces is a comment, and so is the prose between them.
fn comments(mut text: &str) -> Vec<String> {
    let mut comments = Vec::new();
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || ".,;:#".contains(letter));
        let length = text.starts_with('{').then(|| bracketed_length(text).ok()).flatten();
        let (comment, rest) = length.map_or((text, ""), |length| (&text[1..length - 1], &text[length..]));
        if comment.contains(char::is_alphanumeric) {
            comments.push(comment.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        if rest.is_empty() {
            return comments;
        }
        text = rest;
    }
}
