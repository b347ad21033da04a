//! Follows every way to read a score at once, so that later moves settle earlier ones.

use lossage_core::Move;

use super::fit::{Fit, Slip};
use super::homes::Board;
use super::scanner::Entry;
use crate::{Candidates, MoveError};

/// Past this many readings, those with the most slips are dropped.
const MOST_READINGS: usize = 256;

/// A move of the one best reading.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    /// None for a null move.
    pub(super) mv: Option<Move>,
    pub(super) slip: Option<Slip>,
}

/// The entry that could not be settled, and why.
pub(super) struct Unsettled {
    pub(super) index: usize,
    pub(super) reason: MoveError,
}

/// One way to read the entries so far.
#[derive(Clone, Copy)]
struct Reading {
    board: Board,
    /// Its last move in [`Tree::steps`].
    last: Option<usize>,
    /// Which of the last entry's phrases it took.
    phrase: usize,
    cost: Cost,
}

/// How far a reading departs from the text. Checks left unmarked count once, because a score that leaves out one may
/// leave out any.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    slips: usize,
    omits_checks: bool,
}

/// The moves of all readings, each with the place of the move before it.
struct Tree {
    start: Board,
    steps: Vec<(Settled, Option<usize>)>,
}

/// Gives the moves if one legal reading of all the entries is better than any other.
pub(super) fn settle(start: &Board, entries: &[&Entry]) -> Result<Vec<Settled>, Unsettled> {
    let mut tree = Tree { start: *start, steps: Vec::with_capacity(entries.len()) };
    let first = Reading { board: *start, last: None, phrase: 0, cost: Cost::default() };
    let mut readings = vec![first];
    for (index, entry) in entries.iter().enumerate() {
        let mut next = Vec::new();
        for reading in &readings {
            let phrases = entry.phrases.iter().enumerate();
            for (choice, phrase) in phrases.filter(|&(choice, _)| !entry.is_paired || choice == reading.phrase) {
                let fits = phrase.fits(&reading.board.position, &reading.board.homes);
                next.extend(fits.into_iter().map(|fit| tree.extend(reading, choice, fit)));
            }
        }
        if next.is_empty() {
            let why = entry.phrases.first().map(|phrase| phrase.why_illegal(&readings[0].board.position));
            return Err(Unsettled { index, reason: why.map_or(MoveError::Malformed, MoveError::Illegal) });
        }
        next.sort_by_key(|reading| reading.cost);
        if let Some(cut) = next.get(MOST_READINGS).map(|reading| reading.cost) {
            if cut == next[0].cost {
                return tree.only_best(&next);
            }
            next.retain(|reading| reading.cost < cut);
        }
        readings = next;
    }
    tree.only_best(&readings)
}

impl Tree {
    fn extend(&mut self, reading: &Reading, phrase: usize, fit: Fit) -> Reading {
        let cost = Cost {
            slips: reading.cost.slips + usize::from(fit.slip.is_some()),
            omits_checks: reading.cost.omits_checks || fit.omits_check,
        };
        self.steps.push((Settled { mv: fit.mv, slip: fit.slip }, reading.last));
        Reading { board: reading.board.after(fit.mv), last: Some(self.steps.len() - 1), phrase, cost }
    }

    fn moves(&self, reading: &Reading) -> Vec<Settled> {
        let places = std::iter::successors(reading.last, |&place| self.steps[place].1);
        let mut moves: Vec<Settled> = places.map(|place| self.steps[place].0).collect();
        moves.reverse();
        moves
    }

    /// The moves of the first reading, or else the first move on which those as good as it differ.
    fn only_best(&self, sorted: &[Reading]) -> Result<Vec<Settled>, Unsettled> {
        let tied = sorted.iter().take_while(|reading| reading.cost == sorted[0].cost);
        let mut lines: Vec<Vec<Settled>> = tied.map(|reading| self.moves(reading)).collect();
        let differs = |&index: &usize| lines.iter().any(|line| line[index].mv != lines[0][index].mv);
        let Some(index) = (0..lines[0].len()).find(differs) else { return Ok(lines.swap_remove(0)) };

        let board = lines[0][..index].iter().fold(self.start, |board, settled| board.after(settled.mv));
        let candidates = Candidates::new(&board.position, lines.iter().filter_map(|line| line[index].mv), &board.homes);
        Err(Unsettled { index, reason: MoveError::Ambiguous(candidates) })
    }
}
