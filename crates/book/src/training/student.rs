//! Growing a book from games. A game only reads the book and yields its edits, so that many can be played at once and
//! still be entered in a fixed order.

use std::num::NonZeroU32;
use std::ops::AddAssign;

use lossage_core::{Color, Game, Move, Report, Request, ResourceError, Searcher, Signals};

use super::node_clock::NodeClock;
use crate::book::Edit;
use crate::frozen::{Ranking, mix};
use crate::play::checking::{Tolerance, passes, search_among};
use crate::play::learning;
use crate::play::record::{Record, is_foregone};
use crate::{Book, BookError, Choice, Ending};

pub(super) const TABLE_MEBIBYTES: usize = 2;
/// In so many first plies of self-play, one move in so many is an experiment, drawn from the top of the ranked list.
const OPENING_PLIES: usize = 16;
const EXPERIMENT_ODDS: u32 = 4;
const EXPERIMENT_RANKS: usize = 10;
/// Self-play ends when so many plies in a row are a foregone conclusion, since they add nothing to the book.
const SETTLED_PLIES: usize = 8;

/// What one game has to add to a book.
#[derive(Debug, Default)]
pub struct Findings {
    edits: Vec<Edit>,
}

/// How a book has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// The positions that were visited for the first time.
    pub stored: u64,
    /// The bytes that were stepped on.
    pub stepped: u64,
}

impl AddAssign for Growth {
    fn add_assign(&mut self, other: Self) {
        self.stored += other.stored;
        self.stepped += other.stepped;
    }
}

impl Book {
    /// Enters what a game found, apart from changes to bytes that have changed since.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn absorb(&self, findings: &Findings) -> Result<Growth, BookError> {
        let mut growth = Growth::default();
        for &edit in &findings.edits {
            *(if edit.is_first_visit() { &mut growth.stored } else { &mut growth.stepped }) +=
                u64::from(self.apply(edit)?);
        }
        self.count_game()?;
        Ok(growth)
    }
}

/// Plays games for a book, on one thread. The same book and game always give the same findings.
pub struct Student {
    searcher: Searcher,
    nodes_per_move: NonZeroU32,
    signals: Signals,
}

impl Student {
    /// A student that thinks for about `nodes_per_move`. Once `signals` is stopped, its games have no findings.
    ///
    /// # Errors
    /// There is no memory for its searcher.
    pub fn new(nodes_per_move: NonZeroU32, signals: Signals) -> Result<Self, ResourceError> {
        Ok(Self { searcher: Searcher::new(TABLE_MEBIBYTES)?, nodes_per_move, signals })
    }

    /// Plays both sides of a game from the book. `seed` and `number` decide where it experiments.
    ///
    /// # Errors
    /// The book cannot be read.
    pub fn play(&mut self, book: &Book, seed: u64, number: u64) -> Result<Option<Findings>, BookError> {
        self.searcher.clear();
        let mut random = fastrand::Rng::with_seed(mix(mix(seed) ^ number));
        let (mut game, mut clock) = (Game::default(), NodeClock::new(self.nodes_per_move));
        let (mut record, mut edits, mut settled) = (Record::default(), Vec::new(), 0);
        let ending = loop {
            let side = game.position().side_to_move();
            let mut request = clock.request(side);
            request.signals = self.signals.clone();
            let entry = if record.is_in_book(&game) { book.entry(&game)? } else { None };
            let proposal = entry.map(|entry| (entry.mv, Tolerance::BYTE));
            let Choice { report, origin } = Choice::make(&mut self.searcher, &game, &request, proposal, &mut |_| {});
            let Some(mut mv) = report.best_move().filter(|_| !self.signals.is_stopped()) else { return Ok(None) };
            clock.charge(side, report.nodes);
            edits.extend(record.add(Some(book), &game, (mv, report.score()), origin)?);
            if let Some(experiment) = self.experiment(&game, &request, &report, &mut random) {
                record.deviate(experiment);
                mv = experiment;
            }
            settled = if is_foregone(game.position(), report.score()) { settled + 1 } else { 0 };
            if settled == SETTLED_PLIES || game.play(mv).is_err() {
                break Ending::Untold;
            }
            if let Some(outcome) = game.outcome() {
                break outcome.into();
            }
        };
        let lessons =
            Color::ALL.into_iter().filter_map(|side| learning::lesson(book, &mut self.searcher, &record, side, ending));
        edits.extend(lessons.map(|lesson| lesson.edit));
        Ok(Some(Findings { edits }))
    }

    /// Now and then, another sound move than the chosen one. Without it the book would be a single line.
    fn experiment(
        &mut self,
        game: &Game,
        request: &Request,
        chosen: &Report,
        random: &mut fastrand::Rng,
    ) -> Option<Move> {
        if game.moves().len() >= OPENING_PLIES || random.u32(..EXPERIMENT_ODDS) != 0 {
            return None;
        }
        let mut moves: Vec<_> = Ranking::of(game.position()).moves().iter().copied().take(EXPERIMENT_RANKS).collect();
        moves.retain(|&mv| Some(mv) != chosen.best_move());
        random.shuffle(&mut moves);
        let lowest = Tolerance::CANDIDATE.below(chosen.score());
        moves.into_iter().find(|&mv| passes(&search_among(&mut self.searcher, game, request, chosen, &[mv]), lowest))
    }
}
