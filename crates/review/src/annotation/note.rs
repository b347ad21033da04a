//! One comment of a review. It ends in a *seal*, a command that lists what the review wrote there:
//!
//! `[%eval #1] Blunder. This allows mate. (Lossage) [%lossage eval=#1 glyph=4 mark=blunder text=01291ca3,0304d1e7]`
//!
//! `text` has the length in words and the checksum of each sentence. So a note is known whatever its wording, also
//! after another program has joined or parted the comments, and all that does not match is the user's.

use std::ops::Range;

use lossage_core::Score;
use lossage_notation::pgn::Nag;

use super::{EVAL, SIGNATURE, commands, cut_last, words};

const SEAL: &str = "[%lossage";

#[derive(Default)]
pub(super) struct Note {
    /// For White.
    pub(super) score: Option<Score>,
    /// The glyph that the review has added to the move.
    pub(super) glyph: Option<Nag>,
    pub(super) sentences: Vec<String>,
    /// Further fields of the seal, such as `mark=blunder`.
    pub(super) fields: Vec<String>,
}

/// As Lichess writes it: with no plus sign.
pub(super) fn written(score: Score) -> String {
    score.to_string().replace('+', "")
}

/// The seal among the comments of a move.
pub(super) struct Seal<'a> {
    command: &'a str,
    comments: &'a [String],
}

impl<'a> Seal<'a> {
    pub(super) fn find(comments: &'a [String]) -> Option<Self> {
        let command = comments.iter().rev().find_map(|comment| Some(&comment[commands(comment, SEAL).pop()?]))?;
        Some(Self { command, comments })
    }

    pub(super) fn field(&self, name: &str) -> Option<&'a str> {
        fields(self.command).find(|field| field.0 == name).map(|field| field.1)
    }

    /// Each sentence of the note, unless the user has changed it.
    pub(super) fn sentences(&self) -> impl Iterator<Item = Option<String>> {
        self.field("text").into_iter().flat_map(|list| list.split(',')).take(MOST_SENTENCES).map(|hex| {
            let print = u32::from_str_radix(hex, 16).ok()?;
            let text = self.comments.iter().find_map(|comment| Some(&comment[find_sentence(comment, print)?]))?;
            Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
        })
    }
}

fn fields(seal: &str) -> impl Iterator<Item = (&str, &str)> {
    seal.trim_end_matches(']').split_whitespace().filter_map(|field| field.split_once('='))
}

impl Note {
    /// Where the user has an evaluation, ours stands only in the seal, as `score`.
    pub(super) fn add_to(self, comments: &mut Vec<String>) {
        let score = self.score.filter(|score| score.mate_moves() != Some(0)).map(written);
        let (mut parts, mut fields) = (Vec::new(), Vec::new());
        match score {
            Some(score) if comments.iter().any(|own| own.contains(EVAL)) => fields.push(format!("score={score}")),
            Some(score) => {
                parts.push(format!("{EVAL} {score}]"));
                fields.push(format!("eval={score}"));
            }
            None => {}
        }
        fields.extend(self.glyph.map(|glyph| format!("glyph={}", glyph.0)));
        fields.extend(self.fields);
        if !self.sentences.is_empty() {
            let prints = self.sentences.iter().map(|text| format!("{:08x}", fingerprint(text)));
            fields.push(format!("text={}", prints.collect::<Vec<_>>().join(",")));
            parts.extend(self.sentences.into_iter().chain([SIGNATURE.to_owned()]));
        }
        if !fields.is_empty() {
            parts.push(format!("{SEAL} {}]", fields.join(" ")));
            comments.push(parts.join(" "));
        }
    }
}

/// Takes out a seal and all that it lists, and tells whether there was one.
pub(super) fn remove(comments: &mut Vec<String>, nags: &mut Vec<Nag>) -> bool {
    let Some(seal) = cut_last(comments, |comment| commands(comment, SEAL).pop()) else { return false };
    for (name, value) in fields(&seal) {
        match name {
            "eval" => _ = cut_last(comments, |comment| find_eval(comment, value)),
            "glyph" => nags.retain(|nag| value.parse() != Ok(nag.0)),
            "text" => {
                cut_last(comments, |comment| comment.rfind(SIGNATURE).map(|start| start..start + SIGNATURE.len()));
                for print in value.rsplit(',').take(MOST_SENTENCES).flat_map(|hex| u32::from_str_radix(hex, 16)) {
                    cut_last(comments, |comment| find_sentence(comment, print));
                }
            }
            _ => {}
        }
    }
    true
}

/// More than a note has. It bounds the work on a seal that is not ours.
const MOST_SENTENCES: usize = 16;

/// Other programs may write `0.30` as `0.3`.
fn find_eval(comment: &str, ours: &str) -> Option<Range<usize>> {
    commands(comment, EVAL).into_iter().rfind(|command| {
        let value = comment[command.start + EVAL.len()..command.end - 1].trim();
        value == ours || value.parse::<f32>().is_ok_and(|value| ours.parse() == Ok(value))
    })
}

fn find_sentence(comment: &str, print: u32) -> Option<Range<usize>> {
    let (words, length) = (words(comment), (print >> 24).max(1) as usize);
    let mut spans = words.windows(length).map(|run| run[0].start..run[length - 1].end);
    spans.rfind(|span| fingerprint(&comment[span.clone()]) == print)
}

/// The number of words in the first byte, and three bytes of their checksum.
fn fingerprint(text: &str) -> u32 {
    let words: Vec<_> = text.split_whitespace().collect();
    (words.len() as u32) << 24 | crc32fast::hash(words.join(" ").as_bytes()) >> 8
}
