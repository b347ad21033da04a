//! A review as notes in PGN, which a later review can tell from the user's own.

mod note;
mod read;
mod unsealed;

use std::ops::Range;

use lossage_core::{CastlingStyle, Position, Score};
use lossage_notation::pgn::{Line, Nag, PgnGame, Ply};
use lossage_tactics::{Finding, Mark, Reason, Role, Verdict};

use crate::review::{HASTE, Review, for_white};
use note::{Note, written};
pub(crate) use read::{is_in, read};

const ANNOTATOR: &str = "Lossage";
const SIGNATURE: &str = "(Lossage)";
const EVAL: &str = "[%eval";

pub(crate) fn add(review: &Review) -> PgnGame {
    let mut game = review.game.clone();
    if game.tags.get("Annotator").is_none() {
        game.tags.set("Annotator", ANNOTATOR);
    }
    let mut sentences = vec!["Game review.".to_owned()];
    sentences.extend(review.summaries().map(|summary| summary.to_string()));
    sentences.extend(review.is_hasty.then(|| HASTE.to_owned()));
    let mut fields = vec![format!("start={}", written(review.start_score))];
    fields.extend(review.is_hasty.then(|| "hasty=1".to_owned()));
    Note { sentences, fields, ..Note::default() }.add_to(&mut game.line.comments);
    for (ply, turn) in game.line.plies.iter_mut().zip(&review.turns) {
        let note = turn.remark().map(|verdict| add_remark(ply, verdict));
        Note { score: Some(turn.score), ..note.unwrap_or_default() }.add_to(&mut ply.comments);
    }
    game
}

/// Adds the glyph and the lines, and gives the note.
fn add_remark(ply: &mut Ply, verdict: &Verdict) -> Note {
    let nag = verdict.nag();
    let agreement = if nag.is_some_and(|nag| ply.nags.contains(&nag)) { ", as marked" } else { "" };
    // A move has one verdict, and the user's stands.
    let has_verdict = ply.nags.iter().any(|nag| nag.sign().is_some_and(|sign| sign.starts_with(['!', '?'])));
    let glyph = nag.filter(|_| !has_verdict);
    ply.nags.extend(glyph);
    for (heading, finding) in [("Better line.", verdict.better()), ("Refutation.", refutation(verdict))] {
        let line = finding.map(|finding| variation(heading, finding, &verdict.before));
        ply.variations.extend(line.filter(|line| !ply.variations.iter().any(|own| begins_with(own, line))));
    }
    let label = format!("{}{agreement}.", verdict.label().unwrap_or_default());
    let sentences = [label].into_iter().chain(verdict.sentences()).collect();
    Note { glyph, sentences, fields: fields(verdict), score: None }
}

/// The played line, where it shows what is wrong.
pub(crate) fn refutation(verdict: &Verdict) -> Option<&Finding> {
    let is_telling =
        verdict.mark >= Some(Mark::Mistake) || verdict.reasons.iter().any(|reason| reason.role == Role::Allowed);
    Some(&verdict.played).filter(|line| is_telling && line.moves.len() > 1)
}

/// What [`read`] needs besides the sentences and the variations.
fn fields(verdict: &Verdict) -> Vec<String> {
    let code = |reason: &Reason| {
        let squares = reason.squares.iter().map(ToString::to_string);
        [reason.role.name().to_owned(), reason.name.clone()].into_iter().chain(squares).collect::<Vec<_>>().join(":")
    };
    let why = verdict.reasons.iter().map(code).collect::<Vec<_>>().join(",");
    let style = if verdict.before.has_chess960_castling() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
    let fields = [
        verdict.mark.map(|mark| format!("mark={}", mark.name())),
        verdict.praise.map(|praise| format!("praise={}", praise.name())),
        (!why.is_empty()).then(|| format!("why={why}")),
        verdict.better().and_then(|line| line.moves.first()).map(|mv| format!("better={}", mv.coordinates(style))),
        verdict.difficulty.map(|it| format!("{}={}", if it.is_hard { "hard" } else { "fair" }, it.rating)),
    ];
    fields.into_iter().flatten().collect()
}

fn variation(heading: &str, finding: &Finding, before: &Position) -> Line {
    let mut line: Line = finding.moves.iter().copied().collect();
    // The distance of a mate is counted from the start of the line, and would be wrong at its end.
    let score = Some(for_white(finding.score, before)).filter(|score: &Score| score.mate_moves().is_none());
    if let Some(last) = line.plies.last_mut() {
        Note { score, sentences: vec![heading.to_owned()], ..Note::default() }.add_to(&mut last.comments);
    }
    line
}

fn begins_with(line: &Line, start: &Line) -> bool {
    line.plies.iter().take(start.plies.len()).map(|ply| ply.mv).eq(start.plies.iter().map(|ply| ply.mv))
}

/// Takes out what any review put in. A variation that the user has since worked on is theirs.
pub(crate) fn remove(game: &mut PgnGame) {
    note::remove(&mut game.line.comments, &mut Vec::new());
    let owns_every_eval = unsealed::remove_summary(&mut game.line.comments);
    for ply in &mut game.line.plies {
        note::remove(&mut ply.comments, &mut ply.nags);
        unsealed::remove_remark(&mut ply.comments, &mut ply.nags);
        while owns_every_eval && cut_last(&mut ply.comments, |comment| commands(comment, EVAL).pop()).is_some() {}
        ply.variations.retain(|line| !is_ours(line));
    }
}

fn is_ours(line: &Line) -> bool {
    let Some((last, rest)) = line.plies.split_last() else { return false };
    let is_bare = |ply: &Ply| ply.nags.is_empty() && ply.variations.is_empty();
    let mut comments = last.comments.clone();
    (note::remove(&mut comments, &mut Vec::<Nag>::new()) || unsealed::remove_heading(&mut comments))
        && comments.is_empty()
        && line.comments.is_empty()
        && line.plies.iter().all(is_bare)
        && rest.iter().all(|ply| ply.comments.is_empty())
}

/// Cuts what `find` finds out of the last comment in which it finds anything, and gives it.
fn cut_last(comments: &mut Vec<String>, find: impl Fn(&str) -> Option<Range<usize>>) -> Option<String> {
    let (index, range) = comments.iter().enumerate().rev().find_map(|(index, text)| Some((index, find(text)?)))?;
    let cut = comments[index][range.clone()].to_owned();
    comments[index] = without(&comments[index], range);
    if comments[index].is_empty() {
        comments.remove(index);
    }
    Some(cut)
}

/// Of the blanks on both sides one is kept: a paragraph's break if there is one.
fn without(text: &str, range: Range<usize>) -> String {
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let gaps = [&before[before.trim_end().len()..], &after[..after.len() - after.trim_start().len()]];
    let gap = gaps.into_iter().find(|gap| gap.contains("\n\n")).unwrap_or(" ");
    [before.trim_end(), gap, after.trim_start()].concat().trim().to_owned()
}

/// Where each word stands. Other programs break the lines of a comment as they like, so notes are compared by words.
fn words(text: &str) -> Vec<Range<usize>> {
    let start = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    text.split_whitespace().map(|word| start(word)..start(word) + word.len()).collect()
}

/// Where each command that starts with `prefix` stands, such as `[%clk 0:05:00]`.
fn commands(comment: &str, prefix: &str) -> Vec<Range<usize>> {
    let starts = comment.match_indices(prefix).map(|(start, _)| start);
    let mut end = 0;
    let mut command = |start: usize| {
        let is_new = start >= end;
        if is_new {
            end = start + comment[start..].find(']')? + 1;
        }
        Some(is_new.then_some(start..end))
    };
    starts.map_while(&mut command).flatten().collect()
}

/// What follows `prefix` in the first such command: `0:05:00` for `[%clk `.
pub(crate) fn argument<'a>(comments: &'a [String], prefix: &str) -> Option<&'a str> {
    let within = |comment: &'a String| Some(&comment[commands(comment, prefix).into_iter().next()?]);
    comments.iter().find_map(within).map(|command| command[prefix.len()..command.len() - 1].trim())
}

/// Comments without the commands in them.
pub(crate) fn prose(comments: &[String]) -> String {
    let text = comments.join(" ");
    let (mut kept, mut start) = (String::new(), 0);
    for command in commands(&text, "[%") {
        kept.push_str(text[start..command.start].trim_end());
        start = command.end;
    }
    (kept + &text[start..]).trim().to_owned()
}
