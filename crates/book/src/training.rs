//! Games away from any interface: self-play, to grow a book, and a match, to measure it. A game of self-play only reads
//! the book and yields its edits, so that many can be played at once and still be entered in a fixed order.

use std::num::{NonZeroU32, NonZeroU64};
use std::ops::AddAssign;
use std::time::Duration;

use lossage_core::{Color, Game, Move, Position, Report, Request, ResourceError, Searcher, Signals};
use lossage_play::{Clock, Ending, Referee, TimeControl, Turn};

use crate::book::Edit;
use crate::file::header::Counters;
use crate::frozen::{Ranking, mix};
use crate::play::choice::{Tolerance, passes, search_among};
use crate::play::learning;
use crate::play::record::{Record, is_foregone};
use crate::{Book, BookError, Choice, Player};

const TABLE_MEBIBYTES: usize = 2;
/// In so many first plies of self-play, one move in so many is an experiment, drawn from the top of the ranked list.
const OPENING_PLIES: usize = 16;
const EXPERIMENT_ODDS: u32 = 4;
const EXPERIMENT_RANKS: usize = 10;
/// Self-play ends when so many plies in a row are a foregone conclusion, since they add nothing to the book.
const SETTLED_PLIES: usize = 8;

/// The games of self-play that are to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The number of the first, which with the seed decides its opening.
    pub first: u64,
    /// How many there are.
    pub games: u64,
}

/// What one game has to add to a book.
#[derive(Debug, Default)]
pub struct GameEdits {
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
    /// Begins a run of self-play. If the last run had the same length and seed and was cut short, this is its rest.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn begin_run(&self, games: u64, seed: u64) -> Result<Run, BookError> {
        let run = mix(mix(seed) ^ games);
        let counters = self.update_counters(|counters| {
            if counters.run != run || !(1..=games).contains(&counters.owed) {
                (counters.run, counters.owed) = (run, games);
            }
        })?;
        Ok(Run { first: counters.games, games: counters.owed })
    }

    /// Enters what a game found, apart from changes to bytes that have changed since.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn absorb(&self, game: &GameEdits) -> Result<Growth, BookError> {
        let mut growth = Growth::default();
        for &edit in &game.edits {
            *(if edit.is_first_visit() { &mut growth.stored } else { &mut growth.stepped }) +=
                u64::from(self.apply(edit)?);
        }
        self.update_counters(|counters| {
            (counters.games, counters.owed) = (counters.games.saturating_add(1), counters.owed.saturating_sub(1));
        })?;
        Ok(growth)
    }

    pub(crate) fn update_counters(&self, change: impl FnOnce(&mut Counters)) -> Result<Counters, BookError> {
        self.slots.update_counters(change).map_err(|fault| self.error(fault))
    }
}

/// Plays games for a book, on one thread. The same book and game always give the same edits.
pub struct SelfPlay {
    searcher: Searcher,
    nodes_per_move: NonZeroU32,
    signals: Signals,
}

impl SelfPlay {
    /// Thinks for about `nodes_per_move`. Once `signals` is stopped, its games give nothing.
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
    pub fn play(&mut self, book: &Book, seed: u64, number: u64) -> Result<Option<GameEdits>, BookError> {
        self.searcher.clear();
        let mut random = fastrand::Rng::with_seed(mix(mix(seed) ^ number));
        let (mut record, mut edits, mut settled) = (Record::default(), Vec::new(), 0);
        let ending = referee(self.nodes_per_move).play(|game, clocks| {
            let mut request = request(game, clocks);
            request.signals = self.signals.clone();
            let entry = if record.is_in_book(game) { book.entry(game)? } else { None };
            let proposal = entry.map(|entry| (entry.mv, Tolerance::BYTE));
            let Choice { report, origin } = Choice::make(&mut self.searcher, game, &request, proposal, &mut |_| {});
            let Some(mut turn) = Turn::of(&report).filter(|_| !self.signals.is_stopped()) else { return Ok(None) };
            edits.extend(record.add(Some(book), game, (turn.mv, report.score()), origin)?);
            if let Some(experiment) = self.experiment(game, &request, &report, &mut random) {
                record.deviate(experiment);
                turn.mv = experiment;
            }
            settled = if is_foregone(game.position(), report.score()) { settled + 1 } else { 0 };
            Ok::<_, BookError>((settled < SETTLED_PLIES).then_some(turn))
        })?;
        if self.signals.is_stopped() {
            return Ok(None);
        }
        let ending = (ending != Ending::Abandoned).then_some(ending);
        let corrections = Color::ALL
            .into_iter()
            .filter_map(|side| learning::correction(book, &mut self.searcher, &record, side, ending));
        edits.extend(corrections.map(|correction| correction.edit));
        Ok(Some(GameEdits { edits }))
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

/// Games from the start position between a [`Player`] and the same engine without a book, on equal clocks that count
/// nodes. The opponent forgets each game, so it answers the same moves in the same way.
pub struct BookMatch {
    player: Player,
    own: Searcher,
    opponent: Searcher,
    nodes_per_move: NonZeroU32,
}

impl BookMatch {
    /// The clocks allow about `nodes_per_move`.
    ///
    /// # Errors
    /// There is no memory for the searchers.
    pub fn new(player: Player, nodes_per_move: NonZeroU32) -> Result<Self, ResourceError> {
        Ok(Self {
            player,
            own: Searcher::new(TABLE_MEBIBYTES)?,
            opponent: Searcher::new(TABLE_MEBIBYTES)?,
            nodes_per_move,
        })
    }

    /// Plays a game until the rules end it, with the book on `side`, and lets the book learn from it.
    ///
    /// # Errors
    /// The book's file fails.
    pub fn play(&mut self, side: Color) -> Result<Game, BookError> {
        self.own.clear();
        self.opponent.clear();
        let mut referee = referee(self.nodes_per_move);
        let Ok(ending) = referee.play(|game, clocks| {
            let request = request(game, clocks);
            let report = if game.position().side_to_move() == side {
                let choice = self.player.choose(&mut self.own, game, &request, |_| {});
                self.player.record(game, &choice);
                choice.report
            } else {
                self.opponent.search(game, &request, |_| {})
            };
            Ok::<_, std::convert::Infallible>(Turn::of(&report))
        });
        self.player.finish(&mut self.own, Some(ending));
        self.player.take_fault().map_or(Ok(referee.game), Err)
    }
}

/// A game from the start position, on clocks that count a node as a microsecond. Each side starts with the nodes of 30
/// average moves, and gains half a move's with each move.
fn referee(nodes_per_move: NonZeroU32) -> Referee {
    let per_move = Duration::from_micros(nodes_per_move.get().into());
    let clock = Clock::new(TimeControl { moves: None, base: per_move * 30, increment: per_move / 2 });
    let mut referee = Referee::new(Position::default());
    referee.clocks = Some([Clock { nodes_per_second: NonZeroU64::new(1_000_000), ..clock }; 2]);
    referee
}

fn request(game: &Game, clocks: Option<&[Clock; 2]>) -> Request {
    clocks.map(|clocks| clocks[game.position().side_to_move().index()].limits()).unwrap_or_default().into()
}
