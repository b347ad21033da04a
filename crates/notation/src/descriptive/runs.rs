//! Printed moves, in runs of consecutive ones, with how each run is set on the page.

use std::ops::Range;

use super::phrase::Phrase;
use crate::pgn::Nag;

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
