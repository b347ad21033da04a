//! A book at the board, from one game to the next.

use std::path::Path;

use lossage_core::{Color, Game, Move, Progress, Request, Searcher};
use lossage_play::Ending;

use super::choice::Tolerance;
use super::record::Record;
use super::{Choice, Correction, learning};
use crate::{Access, Book, BookError, BookFile, Entry};

/// Plays from a book of either kind, and teaches a one-byte book.
///
/// No fault of the file stops a game: the search takes over, and [`Self::take_fault`] says why.
///
/// ```
/// use lossage_book::{Book, Layout, Player};
/// use lossage_core::{Color, Game, Limits, Searcher};
/// use lossage_play::Ending;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("my.book");
/// Book::create(&path, Layout::default())?;
/// let (mut player, mut searcher) = (Player::open(&path, true)?, Searcher::new(1)?);
///
/// let game = Game::default();
/// let choice = player.choose(&mut searcher, &game, &Limits::to_nodes(3_000).into(), |_| {});
/// player.record(&game, &choice);
/// assert_eq!(Some(player.entries(&game)?[0].mv), choice.report.best_move());
///
/// let corrections = player.finish(&mut searcher, Some(Ending::Resignation(Color::White)));
/// assert_eq!(player.entries(&game)?[0].mv, corrections[0].next);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    file: BookFile,
    learns: bool,
    record: Record,
    random: fastrand::Rng,
    fault: Option<BookError>,
    /// A fault is told once a game.
    has_complained: bool,
}

impl Player {
    /// Opens a book. One that should learn but cannot be written is still played from, with a fault to say so.
    ///
    /// # Errors
    /// The file is missing, foreign, truncated or newer.
    pub fn open(path: &Path, learn: bool) -> Result<Self, BookError> {
        let file = BookFile::open(path)?;
        let (record, random) = (Record::default(), fastrand::Rng::new());
        let mut player = Self { file, learns: false, record, random, fault: None, has_complained: false };
        if learn && matches!(player.file, BookFile::Lossage(_)) {
            match Book::open(path, Access::Write) {
                Ok(mut book) => {
                    book.slots.never_wait();
                    (player.file, player.learns) = (BookFile::Lossage(book), true);
                }
                Err(error) => player.fault = Some(error),
            }
        }
        Ok(player)
    }

    /// The book's moves for the current position of `game`, best first and unchecked.
    ///
    /// # Errors
    /// The file can no longer be read.
    pub fn entries(&self, game: &Game) -> Result<Vec<Entry>, BookError> {
        self.file.entries(game)
    }

    /// Stands in for [`Searcher::search`] for a move of a game. Analysis should leave the book out.
    ///
    /// Nothing is stored or remembered until [`Self::record`], so this may be called to ponder.
    pub fn choose(
        &mut self,
        searcher: &mut Searcher,
        game: &Game,
        request: &Request,
        mut observer: impl FnMut(Progress),
    ) -> Choice {
        let proposal = if self.record.is_in_book(game) { self.proposal(game) } else { Ok(None) };
        let proposal = self.survive(proposal).flatten();
        Choice::make(searcher, game, request, proposal, &mut observer)
    }

    fn proposal(&mut self, game: &Game) -> Result<Option<(Move, Tolerance)>, BookError> {
        Ok(match &self.file {
            BookFile::Lossage(book) => book.entry(game)?.map(|entry| (entry.mv, Tolerance::BYTE)),
            BookFile::Polyglot(book) => book.pick(game.into(), &mut self.random)?.map(|mv| (mv, Tolerance::POLYGLOT)),
        })
    }

    /// Says that a choice for the current position of `game` is really played. A first visit stores its move.
    pub fn record(&mut self, game: &Game, choice: &Choice) {
        let Some(mv) = choice.report.best_move() else { return };
        let book = learner(&self.file, self.learns);
        let edit = self.record.add(book, game, (mv, choice.report.score()), choice.origin);
        let stored = edit.and_then(|edit| book.zip(edit).map_or(Ok(false), |(book, edit)| book.apply(edit)));
        self.survive(stored);
    }

    /// Forgets the recorded moves that `game` does not have, because they were taken back.
    pub fn rewind_to(&mut self, game: &Game) {
        self.record.rewind_to(game);
    }

    /// Ends the game, and learns from it if it was lost or was a draw that the book knew by heart. It gives what was
    /// changed: at most one byte for each side that was played. With no `ending`, as under UCI, the last scores decide.
    pub fn finish(&mut self, searcher: &mut Searcher, ending: Option<Ending>) -> Vec<Correction> {
        let record = std::mem::take(&mut self.record);
        let mut corrections = Vec::new();
        for side in Color::ALL {
            if let Some(book) = learner(&self.file, self.learns)
                && let Some(correction) = learning::correction(book, searcher, &record, side, ending)
                && self.survive(book.apply(correction.edit)) == Some(true)
            {
                corrections.push(correction);
            }
        }
        self.has_complained = false;
        corrections
    }

    /// What has gone wrong with the file since the last call. The user should be told.
    pub fn take_fault(&mut self) -> Option<BookError> {
        self.fault.take()
    }

    fn survive<T>(&mut self, result: Result<T, BookError>) -> Option<T> {
        result.map_err(|error| self.complain(error)).ok()
    }

    fn complain(&mut self, error: BookError) {
        if !std::mem::replace(&mut self.has_complained, true) {
            self.fault = Some(error);
        }
    }
}

fn learner(file: &BookFile, learns: bool) -> Option<&Book> {
    match file {
        BookFile::Lossage(book) if learns => Some(book),
        _ => None,
    }
}
