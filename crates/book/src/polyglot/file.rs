//! A Polyglot file: records of 16 bytes, sorted by key.

use std::cmp::Reverse;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use lossage_core::Move;

use super::key::{encode, key};
use crate::book::Visit;
use crate::file::header::field;
use crate::file::system;
use crate::{Access, BookError, Fault};

const RECORD_BYTES: u64 = 16;
/// The format has no magic number, so this many records are looked at to recognise it.
const SAMPLES: u64 = 64;
/// No position has so many moves, even if each is listed a few times.
const MOST_RECORDS_PER_KEY: usize = 1024;
const PAST_LAST_PROMOTION: u16 = 5 << 12;

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) key: u64,
    pub(super) mv: u16,
    pub(super) weight: u16,
}

/// A Polyglot book, open for reading.
pub struct PolyglotBook {
    path: PathBuf,
    file: File,
    records: u64,
}

impl PolyglotBook {
    /// Opens a book, at the same cost whatever its size.
    ///
    /// # Errors
    /// The file is missing, foreign or truncated.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        Self::recognise(path).map_err(|fault| BookError::new(path, fault))
    }

    fn recognise(path: &Path) -> Result<Self, Fault> {
        let file = system::open(path, Access::Read)?;
        let length = file.metadata()?.len();
        let book = Self { path: path.to_owned(), file, records: length / RECORD_BYTES };
        let last = book.records.checked_sub(1).ok_or(Fault::NotPolyglot)?;
        let samples: Vec<_> =
            (0..=SAMPLES).map(|part| book.record(last * part / SAMPLES)).collect::<io::Result<_>>()?;
        // Records with a key of zero hold a book's title, as text.
        let mut moves = samples.iter().filter(|record| record.key != 0).peekable();
        let has_moves = moves.peek().is_some() && moves.all(|record| record.mv < PAST_LAST_PROMOTION);
        if !has_moves || samples.iter().all(|record| record.is_text()) || !samples.is_sorted_by_key(|record| record.key)
        {
            return Err(Fault::NotPolyglot);
        }
        match length.next_multiple_of(RECORD_BYTES) {
            expected if expected == length => Ok(book),
            expected if last > 2 => Err(Fault::Truncated { found: length, expected }),
            _ => Err(Fault::NotPolyglot),
        }
    }

    /// The number of moves in the file.
    pub fn records(&self) -> u64 {
        self.records
    }

    fn record(&self, index: u64) -> io::Result<Record> {
        let mut bytes = [0; RECORD_BYTES as usize];
        system::read_at(&self.file, &mut bytes, index * RECORD_BYTES)?;
        Ok(Record::read(&bytes))
    }

    /// The legal moves that have a weight, heaviest first.
    pub(crate) fn moves(&self, visit: Visit) -> Result<Vec<(Move, u16)>, BookError> {
        moves_among(visit, self.records, |index| self.record(index)).map_err(|error| self.error(error))
    }

    /// One of those moves, with a chance in proportion to its weight.
    pub(crate) fn pick(&self, visit: Visit, random: &mut fastrand::Rng) -> Result<Option<Move>, BookError> {
        let moves = self.moves(visit)?;
        let mut lot = random.u32(..moves.iter().map(|&(_, weight)| u32::from(weight)).sum::<u32>().max(1));
        let is_drawn = |&(_, weight): &(Move, u16)| lot.checked_sub(weight.into()).map(|rest| lot = rest).is_none();
        Ok(moves.into_iter().find(is_drawn).map(|(mv, _)| mv))
    }

    /// Every record, for work that would otherwise search the file millions of times.
    pub(super) fn load(&self) -> Result<Vec<Record>, BookError> {
        const RECORDS_AT_ONCE: u64 = 4096;
        let (mut records, mut bytes) = (Vec::new(), Vec::new());
        for first in (0..self.records).step_by(RECORDS_AT_ONCE as usize) {
            bytes.resize((RECORDS_AT_ONCE.min(self.records - first) * RECORD_BYTES) as usize, 0);
            system::read_at(&self.file, &mut bytes, first * RECORD_BYTES).map_err(|error| self.error(error))?;
            records.extend(bytes.as_chunks().0.iter().map(Record::read));
        }
        Ok(records)
    }

    fn error(&self, error: io::Error) -> BookError {
        let (found, expected) = (self.file.metadata().map_or(u64::MAX, |file| file.len()), self.records * RECORD_BYTES);
        BookError::new(&self.path, if found < expected { Fault::Truncated { found, expected } } else { error.into() })
    }
}

impl Record {
    /// Records sort as these bytes do.
    pub(super) fn to_bytes(self) -> [u8; RECORD_BYTES as usize] {
        (u128::from(self.key) << 64 | u128::from(self.mv) << 48 | u128::from(self.weight) << 32).to_be_bytes()
    }

    fn is_text(self) -> bool {
        self.to_bytes()[..12].iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    }

    fn read(bytes: &[u8; RECORD_BYTES as usize]) -> Self {
        let [mv, weight] = [8, 10].map(|at| u16::from_be_bytes(field(bytes, at)));
        Self { key: u64::from_be_bytes(field(bytes, 0)), mv, weight }
    }
}

/// Finds a position's moves among `count` sorted records, heaviest first.
pub(super) fn moves_among<E>(
    visit: Visit,
    count: u64,
    record: impl Fn(u64) -> Result<Record, E>,
) -> Result<Vec<(Move, u16)>, E> {
    let key = key(visit);
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if record(middle)?.key < key { low = middle + 1 } else { high = middle }
    }
    let mut moves = Vec::new();
    for index in (low..count).take(MOST_RECORDS_PER_KEY) {
        let record = record(index)?;
        if record.key != key {
            break;
        }
        let legal = visit.position.legal_moves().into_iter().find(|&mv| encode(mv) == record.mv);
        moves.extend(legal.filter(|_| record.weight > 0).map(|mv| (mv, record.weight)));
    }
    moves.sort_by_key(|&(_, weight)| Reverse(weight));
    Ok(moves)
}
