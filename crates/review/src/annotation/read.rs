//! A review from the notes that it left in a game.

use std::collections::BTreeMap;

use lossage_core::{Move, Position, Score, Square};
use lossage_notation::pgn::{PgnGame, Ply};
use lossage_tactics::{Difficulty, Finding, Mark, Praise, Reason, Role, Verdict};

use super::note::Seal;
use super::{is_ours, remove};
use crate::review::{before_reply, for_white};
use crate::{Review, Turn};

pub(crate) fn is_in(game: &PgnGame) -> bool {
    Seal::find(&game.line.comments).is_some_and(|seal| seal.field("start").is_some() && seal.field("hasty").is_none())
}

pub(crate) fn read(annotated: &PgnGame) -> Option<Review> {
    let summary = Seal::find(&annotated.line.comments)?;
    let start_score = score(summary.field("start")?)?;
    let (mut best, mut turns) = (start_score, Vec::new());
    for (before, ply) in annotated.walk() {
        let (after, seal) = (ply.after(&before)?, Seal::find(&ply.comments));
        let stored = || score(seal.as_ref()?.field("eval").or(seal.as_ref()?.field("score"))?);
        let value = if after.is_checkmate() { Score::from_mate_moves(0) } else { for_white(stored()?, &after) };
        let verdict = ply.mv.map(|mv| {
            let played = Finding { score: before_reply(value), moves: line(ply, mv) };
            verdict(&before, ply, played, for_white(best, &before), seal.as_ref())
        });
        best = for_white(value, &after);
        turns.push(Turn { before, score: best, verdict });
    }
    let mut game = annotated.clone();
    remove(&mut game);
    Some(Review {
        game,
        start_score,
        turns,
        is_hasty: summary.field("hasty").is_some(),
        error: None,
        retries: BTreeMap::new(),
    })
}

/// `best` is the worth of the position to the mover, which is that of the alternative wherever the move loses anything.
fn verdict(before: &Position, ply: &Ply, played: Finding, best: Score, seal: Option<&Seal>) -> Verdict {
    let field = |name| seal?.field(name);
    let better = field("better").and_then(|text| before.parse_coordinates(text).ok());
    let alternative = Finding { score: best, moves: better.map(|mv| line(ply, mv)).unwrap_or_default() };
    let difficulty = |name, is_hard| Some(Difficulty { rating: field(name)?.parse().ok()?, is_hard });
    // The first sentence is the label, and one for each reason follows.
    let texts = seal.into_iter().flat_map(|seal| seal.sentences().skip(1));
    let reasons = field("why").into_iter().flat_map(|list| list.split(',')).zip(texts);
    Verdict {
        before: *before,
        played,
        alternative: (before.legal_moves().len() > 1).then_some(alternative),
        mark: Mark::ALL.into_iter().find(|mark| field("mark") == Some(mark.name())),
        praise: Praise::ALL.into_iter().find(|praise| field("praise") == Some(praise.name())),
        reasons: reasons.filter_map(|(code, text)| reason(code, text)).collect(),
        difficulty: difficulty("hard", true).or_else(|| difficulty("fair", false)),
    }
}

/// `allowed:fork:c7:e8:a8`. A sentence that the user has changed is theirs, so the reason then gets its heading.
fn reason(code: &str, text: Option<String>) -> Option<Reason> {
    let mut parts = code.split(':');
    let (role, name) = (parts.next()?, parts.next()?);
    let role = [Role::Achieved, Role::Allowed, Role::Missed].into_iter().find(|known| known.name() == role)?;
    let mut reason = Reason::new(name, role, String::new(), parts.filter_map(Square::from_name));
    reason.text = match text {
        Some(text) => text.strip_prefix("It also ").map_or_else(|| text.clone(), |rest| format!("This {rest}")),
        None => reason.heading() + ".",
    };
    Some(reason)
}

/// The variation that starts with a move: ours, or else the user's that made ours needless.
fn line(ply: &Ply, first: Move) -> Vec<Move> {
    let candidates = ply.variations.iter().filter(|line| line.plies.first().is_some_and(|ply| ply.mv == Some(first)));
    let found = candidates.max_by_key(|line| is_ours(line));
    found.map_or_else(|| vec![first], |line| line.plies.iter().map_while(|ply| ply.mv).collect())
}

/// `0.35` or `#-3`.
fn score(text: &str) -> Option<Score> {
    match text.strip_prefix('#') {
        Some(moves) => moves.parse().ok().map(Score::from_mate_moves),
        None => text.parse::<f64>().ok().map(|pawns| Score::from_centipawns((pawns * 100.0).round() as i32)),
    }
}
