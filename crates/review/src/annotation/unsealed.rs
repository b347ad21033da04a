//! Reads the notes of release 0.1.0, which have no seal and are known by their words. These lists never change.

use std::ops::Range;

use lossage_notation::pgn::Nag;

use super::{EVAL, SIGNATURE, commands, cut_last, without, words};

const LABELS: [(&str, Option<Nag>); 7] = [
    ("Blunder.", Some(Nag::BLUNDER)),
    ("Mistake.", Some(Nag::MISTAKE)),
    ("Inaccuracy.", Some(Nag::DUBIOUS)),
    ("Oversight.", None),
    ("Blunder, as marked.", None),
    ("Mistake, as marked.", None),
    ("Inaccuracy, as marked.", None),
];

/// The forms of its sentences. `*` stands for words of the vocabulary, and `#` for a move with its number.
const FORMS: &str = "This allows a draw by *.|This allows a perpetual check.|This allows stalemate.|This is stalemate.|\
    This allows * #.|This misses * #.|This misses * # *.|This misses #, which *.|It also misses * #.|\
    It also misses * # *.|It also misses #, which *.|This loses * #.|This loses * # *.|This lets * #.|\
    This leaves * # *.|This puts * # *.|This exposes * # *.|This takes a defender * # *.|This overlooks that * # *.|\
    Better was #.|The game was level; *.|The game is still about level *.|White was * is *.|Black was * is *.|\
    White keeps only *.|Black keeps only *.|White's advantage grows *.|Black's advantage grows *.|\
    White: accuracy *.|Black: accuracy *.|White: no move to judge.|Black: no move to judge.|\
    This review was interrupted, and finished in haste.";

/// Besides numbers, squares and moves.
const VOCABULARY: &str = "White Black a about advantage after again and attack attacked attacks away back-rank be \
    better bishop blunder both but by can check clearly defended defender double draws easy exchange falls fifty-move \
    follows for forks from game guarded hanging has in inaccuracies inaccuracy insufficient is it king knight less \
    level lures material mate mistake no now of on once only part pawn piece pinned pins promote promotion queen \
    recapture removes repetition rook rule safe short since skewered skewers slightly smothered square starting taken \
    takes the three time to twice two uncovers undefended an where which win winning wins with";

/// Whether there was one. That release replaced every evaluation of the main line by its own.
pub(super) fn remove_summary(comments: &mut Vec<String>) -> bool {
    remove(comments, &["Review."]).is_some()
}

pub(super) fn remove_remark(comments: &mut Vec<String>, nags: &mut Vec<Nag>) {
    if let Some(label) = remove(comments, &LABELS.map(|(label, _)| label)) {
        nags.retain(|&nag| Some(nag) != LABELS[label].1);
    }
}

/// The note at the end of a variation.
pub(super) fn remove_heading(comments: &mut Vec<String>) -> bool {
    cut_last(comments, |comment| commands(comment, EVAL).pop());
    remove(comments, &["Better line.", "Refutation."]).is_some()
}

/// A note runs from one of the labels to the signature. Gives the label, and leaves what is no sentence of ours.
fn remove(comments: &mut Vec<String>, labels: &[&str]) -> Option<usize> {
    let index = comments.iter().rposition(|comment| comment.contains(SIGNATURE))?;
    let (head, tail) = comments[index].split_once(SIGNATURE)?;
    let found = labels.iter().enumerate().filter_map(|(which, label)| Some((find(head, label).pop()?, which)));
    let (label, which) = found.max_by_key(|(span, _)| span.start)?;
    let mut body = head[label.end..].to_owned();
    for form in FORMS.split('|') {
        if let Some(span) = find(&body, form).into_iter().next() {
            body = without(&body, span);
        }
    }
    let parts = [head[..label.start].trim(), body.trim(), tail.trim()];
    comments[index] = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    comments.retain(|comment| !comment.is_empty());
    Some(which)
}

/// The sentences of a text that have a form.
fn find(text: &str, form: &str) -> Vec<Range<usize>> {
    /// More than any of them has.
    const LONGEST: usize = 80;
    let (spans, form) = (words(text), form.split(' ').collect::<Vec<_>>());
    let words: Vec<_> = spans.iter().map(|span| &text[span.clone()]).collect();
    let sentence = |start: usize| {
        let ends = |word: &&str| word.ends_with('.') && !is_move_number(word);
        let end = start + words[start..].iter().take(LONGEST).position(ends)?;
        fits(&words[start..=end], &form).then(|| spans[start].start..spans[end].end)
    };
    (0..words.len()).filter(|&start| words[start] == form[0]).filter_map(sentence).collect()
}

fn fits(words: &[&str], form: &[&str]) -> bool {
    let Some((&first, rest)) = form.split_first() else { return words.is_empty() };
    let known = words.iter().take_while(|word| is_known(word)).count();
    match first {
        _ if first.starts_with('*') => (1..=known).any(|taken| fits(&words[taken..], rest)),
        _ if first.starts_with('#') => {
            let moves = words.iter().take_while(|word| is_chess(word)).count();
            words.first().is_some_and(|word| is_move_number(word))
                && (2..=moves).any(|taken| fits(&words[taken..], rest))
        }
        _ => words.first() == Some(&first) && fits(&words[1..], rest),
    }
}

fn is_move_number(word: &str) -> bool {
    word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok()
}

/// A number, a square or a move.
fn is_chess(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit() || letter == 'O')
        && word.chars().all(|letter| letter.is_ascii_digit() || "abcdefghxKQRBNO-=+#%.,:;".contains(letter))
}

fn is_known(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',', ':', ';']);
    is_chess(word) || VOCABULARY.split(' ').any(|known| word == known || word.strip_suffix('s') == Some(known))
}
