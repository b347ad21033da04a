//! Tells the moves that were played from those that the notes only mention, and finds the words that end the game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lossage_core::Color;

use super::scanner::{Run, Setting, bracketed_length, glance};
use crate::pgn::GameResult;

/// The runs of the game itself, and what is wrong with the rest.
pub(super) struct MainLine<'a> {
    pub(super) runs: Vec<&'a Run>,
    /// The ply at which the game stops.
    pub(super) end: usize,
    /// A run of the score that is numbered past that ply, so that moves are missing.
    pub(super) beyond_gap: Option<&'a Run>,
    /// Runs that were taken for notes, though they might have been played.
    pub(super) passed_over: Vec<&'a Run>,
}

impl<'a> MainLine<'a> {
    pub(super) fn choose(text: &str, runs: &'a [Run], first_ply: usize) -> Self {
        let mut chooser = Chooser { runs, by_ply: BTreeMap::new(), is_taken: vec![false; runs.len()], next: 0 };
        for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.setting != Setting::Supposed) {
            chooser.by_ply.entry(run.first_ply).or_default().push(index);
        }
        let mut line = Self { runs: Vec::new(), end: first_ply, beyond_gap: None, passed_over: Vec::new() };
        while let Some(index) = chooser.numbered(line.end).or_else(|| chooser.unnumbered(line.end)) {
            let run = &runs[index];
            line.passed_over.extend(chooser.equal_rival(index));
            (chooser.is_taken[index], chooser.next) = (true, index + 1);
            line.runs.push(run);
            line.end += run.entries.len();
            let up_to_next = &text[..runs.get(index + 1).map_or(text.len(), Run::start)];
            if run.entries.last().and_then(|last| Ending::read(up_to_next.get(last.extent.end..)?)).is_some() {
                break;
            }
        }
        let has_rows = line.runs.iter().any(|run| run.is_row());
        for (index, run) in runs.iter().enumerate().filter(|&(index, _)| !chooser.is_taken[index]) {
            let is_beyond = run.first_ply.is_some_and(|ply| ply > line.end);
            if is_beyond && (run.is_row() || (!has_rows && run.setting > Setting::InProse)) {
                line.beyond_gap.get_or_insert(run);
            } else if run.is_row()
                || ((is_beyond || run.is_like_game()) && index >= chooser.next && run.setting != Setting::Supposed)
            {
                line.passed_over.push(run);
            }
        }
        line
    }
}

struct Chooser<'a> {
    runs: &'a [Run],
    by_ply: BTreeMap<Option<usize>, Vec<usize>>,
    is_taken: Vec<bool>,
    /// The run after the last one taken.
    next: usize,
}

impl<'a> Chooser<'a> {
    /// Only a row may stand earlier in the text than the move before it, at the top of a second column.
    fn starting_at(&self, ply: usize) -> impl Iterator<Item = usize> {
        let numbered = self.by_ply.get(&Some(ply)).into_iter().flatten().copied();
        numbered.filter(|&index| !self.is_taken[index] && (index >= self.next || self.runs[index].is_row()))
    }

    fn standing(&self, index: usize) -> (bool, bool, Setting) {
        let run = &self.runs[index];
        (index >= self.next, run.setting > Setting::InProse && run.ends_line, run.setting)
    }

    fn numbered(&self, ply: usize) -> Option<usize> {
        self.starting_at(ply).max_by_key(|&index| (self.standing(index), Reverse(index)))
    }

    /// A run with no number, or a lone move of Black's that only its column tells from one of White's.
    fn unnumbered(&self, ply: usize) -> Option<usize> {
        let is_scored = |run: &Run| run.setting > Setting::InProse && (run.ends_line || run.entries.len() > 1);
        let index = (self.next..self.runs.len()).find(|&index| is_scored(&self.runs[index]))?;
        let run = &self.runs[index];
        let is_blacks = ply % 2 == 1 && run.first_ply == Some(ply - 1) && run.entries.len() == 1;
        (run.first_ply.is_none() || is_blacks).then_some(index)
    }

    /// Another run with as good a claim to be the next. Rows are reported apart.
    fn equal_rival(&self, index: usize) -> Option<&'a Run> {
        let mut rivals = self.starting_at(self.runs[index].first_ply?);
        let rival = rivals.find(|&rival| rival != index && self.standing(rival) == self.standing(index))?;
        Some(&self.runs[rival]).filter(|run| !run.is_row())
    }
}

/// What may follow `wins` or `drawn` where they tell the result.
const RESULT_SEQUELS: [&str; 11] =
    ["after", "agreed", "and", "at", "by", "easily", "game", "in", "on", "the game", "through"];

/// How a game's end is put.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Result(GameResult),
    /// The side to move resigns.
    Resigns,
}

impl Ending {
    /// Reads the ending that comes first in the text after a move, past notes in brackets and a move number. Also gives
    /// the length of those notes.
    pub(super) fn read(text: &str) -> Option<(Self, usize)> {
        let mut rest = text;
        while rest.trim_start().starts_with(['(', '[', '{']) {
            rest = rest.trim_start();
            rest = &rest[bracketed_length(rest).ok()?..];
        }
        let (notes_length, rest) = (text.len() - rest.len(), glance(rest.trim_start()));
        let words = rest.split_whitespace().map(|word| word.trim_matches(['.', ',', ';', '!', '-', '…']));
        let is_filler = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit()) || *word == "and";
        let words: Vec<String> = words.take(6).skip_while(is_filler).take(2).map(str::to_ascii_lowercase).collect();
        let result = match (words.first()?.as_str(), words.get(1).map(String::as_str)) {
            ("resigns" | "resigned", _) => return Some((Self::Resigns, notes_length)),
            ("white" | "black", Some(verb @ ("wins" | "won"))) | (verb @ ("draw" | "drawn" | "stalemate"), _)
                if goes_on_as_note(rest, verb) =>
            {
                return None;
            }
            ("black", Some("resigns" | "resigned")) | ("white", Some("wins" | "won")) => GameResult::Win(Color::White),
            ("white", Some("resigns" | "resigned")) | ("black", Some("wins" | "won")) => GameResult::Win(Color::Black),
            ("draw" | "drawn" | "stalemate", _) => GameResult::Draw,
            (word, _) => GameResult::from_text(word)?,
        };
        Some((Self::Result(result), notes_length))
    }

    pub(super) fn result(self, side_to_move: Color) -> GameResult {
        match self {
            Self::Result(result) => result,
            Self::Resigns => GameResult::Win(!side_to_move),
        }
    }
}

/// Whether the words after `verb` on its line make it part of a note, as in `White wins a pawn`.
fn goes_on_as_note(text: &str, verb: &str) -> bool {
    const MOST_WORDS: usize = 12;
    let words = text.split_inclusive(char::is_whitespace).filter(|word| !matches!(*word, " " | "\t"));
    let opening = words.take(MOST_WORDS).collect::<String>().to_ascii_lowercase();
    let sequel = opening.split_once(verb).map_or("", |(_, sequel)| sequel.trim_start_matches([' ', '\t']));
    let is_next = |words: &&str| sequel.strip_prefix(words).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    sequel.starts_with(char::is_alphabetic) && !RESULT_SEQUELS.iter().any(is_next)
}
