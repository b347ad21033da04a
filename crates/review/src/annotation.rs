//! A review as notes in PGN, which a later review can tell from the user's own.
//!
//! A note runs from one of a few opening words to a signature. So it is found even after another program has joined
//! it to the user's comment.

use lossage_core::{Position, Score};
use lossage_notation::pgn::{Line, Nag, PgnGame, Ply};

use crate::analysis::Finding;
use crate::judgement::Judgement;
use crate::remark::Remark;
use crate::review::{HASTE, Review, for_white};

const ANNOTATOR: &str = "Lossage";
const SIGNATURE: &str = "(Lossage)";
const SUMMARY: &str = "Review.";
const BETTER: &str = "Better line.";
const REFUTATION: &str = "Refutation.";
const EVAL: &str = "[%eval";

pub(crate) fn add(review: &Review) -> PgnGame {
    let mut game = review.game.clone();
    if game.tags.get("Annotator").is_none() {
        game.tags.set("Annotator", ANNOTATOR);
    }
    let [white, black] = review.summaries();
    let haste = if review.is_hasty { format!(" {HASTE}") } else { String::new() };
    game.line.comments.push(format!("{SUMMARY} {white} {black}{haste} {SIGNATURE}"));
    for (ply, turn) in game.line.plies.iter_mut().zip(&review.turns) {
        let note = turn.remark.as_ref().map(|remark| add_remark(ply, remark, &turn.before));
        let parts: Vec<_> = eval(turn.score).into_iter().chain(note).collect();
        ply.comments.extend((!parts.is_empty()).then(|| parts.join(" ")));
    }
    game
}

/// Adds the glyph and the lines, and gives the note.
fn add_remark(ply: &mut Ply, remark: &Remark, before: &Position) -> String {
    let nag = remark.judgement.map(Judgement::nag);
    let is_marked = nag.is_some_and(|nag| ply.nags.contains(&nag));
    // A move has one verdict, and the user's stands.
    let has_verdict = ply.nags.iter().any(|nag| nag.sign().is_some_and(|sign| sign.starts_with(['!', '?'])));
    ply.nags.extend(nag.filter(|_| !has_verdict));
    for (heading, finding) in [(BETTER, Some(&remark.better)), (REFUTATION, remark.refutation.as_ref())] {
        let line = finding.map(|finding| variation(heading, finding, before));
        ply.variations.extend(line.filter(|line| !ply.variations.iter().any(|own| begins_with(own, line))));
    }
    format!("{} {} {SIGNATURE}", opening(remark.judgement, is_marked), remark.text)
}

/// The words tell a later review whether the glyph is the user's.
fn opening(judgement: Option<Judgement>, is_marked_by_user: bool) -> String {
    format!("{}{}.", Remark::label(judgement), if is_marked_by_user { ", as marked" } else { "" })
}

fn variation(heading: &str, finding: &Finding, before: &Position) -> Line {
    let mut line: Line = finding.moves.iter().copied().collect();
    let score = for_white(finding.score, before);
    // The distance of a mate is counted from the start of the line, and would be wrong at its end.
    let eval = eval(score).filter(|_| score.mate_moves().is_none());
    if let Some(last) = line.plies.last_mut() {
        last.comments.push(format!("{}{heading} {SIGNATURE}", eval.map(|eval| eval + " ").unwrap_or_default()));
    }
    line
}

fn begins_with(line: &Line, start: &Line) -> bool {
    line.plies.iter().take(start.plies.len()).map(|ply| ply.mv).eq(start.plies.iter().map(|ply| ply.mv))
}

/// As Lichess writes it: no plus sign, and nothing after a mate.
fn eval(score: Score) -> Option<String> {
    (score.mate_moves() != Some(0)).then(|| format!("{EVAL} {}]", score.to_string().trim_start_matches('+')))
}

/// Takes out what [`add`] put in, and any other evaluation of the main line. A variation that the user has since
/// worked on is theirs.
pub(crate) fn remove(game: &mut PgnGame) {
    edit(&mut game.line.comments, |comment| _ = cut_note(comment, &[SUMMARY]));
    let judgements = Judgement::ALL.map(Some).into_iter().chain([None]);
    let kinds: Vec<_> = judgements.flat_map(|judgement| [(judgement, false), (judgement, true)]).collect();
    let openings: Vec<_> = kinds.iter().map(|&(judgement, is_marked)| opening(judgement, is_marked)).collect();
    for ply in &mut game.line.plies {
        let mut our_nags = Vec::<Nag>::new();
        edit(&mut ply.comments, |comment| {
            if let Some((judgement, is_marked)) = cut_note(comment, &openings).map(|which| kinds[which]) {
                our_nags.extend(judgement.filter(|_| !is_marked).map(Judgement::nag));
            }
            *comment = without_commands(comment, EVAL);
        });
        ply.nags.retain(|nag| !our_nags.contains(nag));
        ply.variations.retain(|line| !is_ours(line));
    }
}

fn is_ours(line: &Line) -> bool {
    let Some((last, rest)) = line.plies.split_last() else { return false };
    let is_bare = |ply: &Ply| ply.nags.is_empty() && ply.variations.is_empty();
    let mut comment = without_commands(&last.comments.join(" "), EVAL);
    cut_note(&mut comment, &[BETTER, REFUTATION]).is_some()
        && comment.trim().is_empty()
        && line.comments.is_empty()
        && line.plies.iter().all(is_bare)
        && rest.iter().all(|ply| ply.comments.is_empty())
}

/// Changes each comment, and drops those of which nothing is left.
fn edit(comments: &mut Vec<String>, mut change: impl FnMut(&mut String)) {
    comments.retain_mut(|comment| {
        change(comment);
        *comment = comment.trim().to_owned();
        !comment.is_empty()
    });
}

/// Removes the signed note, and tells which of the openings it had.
fn cut_note(comment: &mut String, openings: &[impl AsRef<str>]) -> Option<usize> {
    // Another program may have broken the lines elsewhere, and so doubled a blank.
    let text = comment.split_whitespace().collect::<Vec<_>>().join(" ");
    let end = text.find(SIGNATURE)?;
    let starts =
        openings.iter().enumerate().filter_map(|(which, words)| Some((text[..end].rfind(words.as_ref())?, which)));
    let (start, which) = starts.max()?;
    *comment = [text[..start].trim_end(), &text[end + SIGNATURE.len()..]].concat();
    Some(which)
}

/// A comment without its commands that start with `prefix`, such as `[%clk 0:05:00]`.
pub(crate) fn without_commands(comment: &str, prefix: &str) -> String {
    let (mut kept, mut rest) = (String::new(), comment);
    while let Some((text, command)) = rest.split_once(prefix)
        && let Some((_, after)) = command.split_once(']')
    {
        kept.push_str(text.trim_end());
        rest = after;
    }
    kept + rest
}
