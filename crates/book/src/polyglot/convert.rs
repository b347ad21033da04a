//! From a Polyglot book to a one-byte book, and back.

use std::collections::HashSet;
use std::convert::Infallible;
use std::fs;
use std::path::Path;

use lossage_core::{Move, Position};
use lossage_files::{Output, Replace, start_of};

use super::file::{Record, moves_among};
use super::key::{encode, key};
use crate::book::{Probe, Visit};
use crate::file::header::MAGIC;
use crate::{Book, BookError, Fault, PolyglotBook};

/// What became of the positions of a Polyglot book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The positions in the file.
    pub positions: u64,
    /// Those that the walk from the start position reached.
    pub reached: u64,
    /// Those that were stored. The others' bytes were in use, or their moves beyond the rank bits.
    pub stored: u64,
}

impl Book {
    /// Stores the heaviest move of each position within `plies` of the start. What the book knows already stays.
    /// `progress` is called for each position.
    ///
    /// # Errors
    /// A file fails. What was stored until then stays.
    pub fn import(
        &self,
        source: &PolyglotBook,
        plies: usize,
        mut progress: impl FnMut(),
    ) -> Result<Imported, BookError> {
        let records = source.load()?;
        let positions = records.chunk_by(|one, next| one.key == next.key).filter(|run| run[0].key != 0).count() as u64;
        let mut imported = Imported { positions, ..Imported::default() };
        walk(plies, |visit, _| {
            let Ok(moves) = moves_among::<Infallible>(visit, records.len() as u64, |index| Ok(records[index as usize]));
            if let Some(&(heaviest, _)) = moves.first() {
                imported.reached += 1;
                progress();
                if let Some((edit, _)) = self.first_visit(visit, heaviest) {
                    imported.stored += u64::from(self.apply(edit)?);
                }
            }
            Ok(moves.into_iter().map(|(mv, _)| mv).collect())
        })?;
        Ok(imported)
    }

    /// Writes the positions within `plies` of the start as a Polyglot book, and gives their number. `progress` is
    /// called for each. Without `overwrite`, a file is replaced only if all its records are in the new one: nothing
    /// else tells an earlier export from somebody's repertoire.
    ///
    /// # Errors
    /// A file fails, `target` may not be replaced, or this book is too full to walk so far. Nothing is written then.
    pub fn export(
        &self,
        target: &Path,
        plies: usize,
        overwrite: bool,
        mut progress: impl FnMut(),
    ) -> Result<u64, BookError> {
        let output = |replace: Replace| {
            if target.is_file() && start_of(target).starts_with(MAGIC) {
                return Err(BookError::new(target, Fault::Precious));
            }
            Ok(Output::new(target, replace.or_overwrite(overwrite))?.apart_from(&self.path)?)
        };
        // Most wrong targets show before the walk.
        output(Replace::Own(|path| PolyglotBook::open(path).is_ok()))?;
        // In a crowded book each alias leads to more than one other, and the walk would never end.
        let plausible = 2 * self.stats()?.positions;
        let mut records = Vec::new();
        walk(plies, |visit, ply| {
            let Probe::Hit(mv, _) = self.probe(visit)? else { return Ok(Vec::new()) };
            if records.len() as u64 >= plausible {
                return Err(self.error(Fault::Swamped { plies: ply }));
            }
            records.push(Record { key: key(visit), mv: encode(mv), weight: 1 }.to_bytes());
            progress();
            Ok(vec![mv])
        })?;
        records.sort_unstable();
        let bytes = records.as_flattened();
        let is_renewed = fs::metadata(target).is_ok_and(|old| old.is_file() && old.len() <= bytes.len() as u64)
            && fs::read(target).is_ok_and(|old| {
                matches!(old.as_chunks(), (old, []) if old.iter().all(|record| records.binary_search(record).is_ok()))
            });
        output(Replace::Own(|_| false).or_overwrite(is_renewed))?.write(bytes)?;
        Ok(records.len() as u64)
    }
}

/// Neither kind of book lists its positions, so they are looked for from the start position.
///
/// Tries every move from each position that the book has, and every reply to the book's own moves, so that a book for
/// one colour is walked too. `look_up` gives the book's moves for a position at a ply; once it has given some, it is not
/// asked about that position again. Nearer positions come first.
fn walk(plies: usize, mut look_up: impl FnMut(Visit, usize) -> Result<Vec<Move>, BookError>) -> Result<(), BookError> {
    let (mut found, mut crossed) = (HashSet::new(), HashSet::new());
    // Each position comes with its own book moves.
    let mut frontier = Vec::new();
    if plies > 0 {
        let start = Position::default();
        let visit = Visit { position: &start, parent: None };
        found.insert(key(visit));
        frontier.push((start, look_up(visit, 0)?));
    }
    for ply in 1..plies {
        if frontier.is_empty() {
            break;
        }
        for (parent, book_moves) in std::mem::take(&mut frontier) {
            for mv in parent.legal_moves() {
                let position = parent.after(mv);
                let visit = Visit { position: &position, parent: Some(&parent) };
                let key = key(visit);
                if found.contains(&key) {
                    continue;
                }
                let moves = look_up(visit, ply)?;
                let is_new =
                    if moves.is_empty() { book_moves.contains(&mv) && crossed.insert(key) } else { found.insert(key) };
                if is_new {
                    frontier.push((position, moves));
                }
            }
        }
    }
    Ok(())
}
