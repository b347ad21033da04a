//! Growing a book on many threads. Games are played in rounds, during which the book stands still, and are entered in
//! their order, so that the result owes nothing to timing.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

use lossage_book::{Book, BookError, Findings, Growth, Student};
use lossage_core::{Searcher, Signals};

const SMALLEST_ROUND: usize = 32;

pub(super) struct Crew<'a> {
    book: &'a Book,
    students: Vec<Student>,
    pub(super) games: u64,
    pub(super) growth: Growth,
}

impl<'a> Crew<'a> {
    pub(super) fn new(
        book: &'a Book,
        threads: NonZeroUsize,
        nodes: NonZeroU32,
        signals: &Signals,
    ) -> anyhow::Result<Self> {
        let students = (0..threads.get()).map(|_| Student::new(nodes, signals.clone())).collect::<Result<_, _>>()?;
        Ok(Self { book, students, games: 0, growth: Growth::default() })
    }

    /// The number of games that keeps every thread busy.
    pub(super) fn round(&self) -> usize {
        SMALLEST_ROUND.max(2 * self.students.len())
    }

    /// Does `work` for each game, and enters the findings as far as the first game that was stopped.
    pub(super) fn run<Game: Sync>(
        &mut self,
        games: &[Game],
        work: impl Fn(&mut Student, &Game) -> Result<Option<Findings>, BookError> + Sync,
    ) -> anyhow::Result<()> {
        let next = AtomicUsize::new(0);
        let results: Vec<_> = games.iter().map(|_| OnceLock::new()).collect();
        let take_games = |student: &mut Student| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < games.len()) {
                results[index].get_or_init(|| work(student, &games[index]));
            }
        };
        thread::scope(|scope| -> io::Result<()> {
            for student in self.students.iter_mut().take(games.len()) {
                Searcher::thread("student").spawn_scoped(scope, || take_games(student))?;
            }
            Ok(())
        })?;
        for findings in results.into_iter().map_while(|result| result.into_inner()?.transpose()) {
            self.growth += self.book.absorb(&findings?)?;
            self.games += 1;
        }
        Ok(())
    }
}
