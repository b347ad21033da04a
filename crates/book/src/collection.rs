//! Learning from games that others played. Nothing is searched: the moves are counted, with their results.
//!
//! The games are kept at a byte for each ply and gone through three times: to estimate how often each position occurs,
//! to count the moves of the commonest exactly, and to rank those moves. So memory is bounded, and no step depends on
//! the order of the games.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use lossage_core::{Color, Game, Position, Signals};
use rayon::prelude::*;
use tempfile::SpooledTempFile;

use crate::book::Visit;
use crate::frozen::Ranking;
use crate::{Book, BookError, Check, Layout};

const MOST_PLIES: usize = 600;
/// Of a collection with more distinct moves than this, the rarest positions are left out.
const MOST_MOVES: usize = 1 << 20;
const MOST_COUNTERS: u64 = 1 << 25;
/// More games than fit here go to a temporary file.
const BYTES_IN_MEMORY: usize = 16 << 20;
const RANKED_AT_ONCE: usize = 4096;
const PASSES: u64 = 3;

/// Games for [`Book::learn`].
///
/// ```
/// use lossage_book::{Book, Collection, Layout};
/// use lossage_core::{Color, Game, Signals};
///
/// # let folder = tempfile::tempdir()?;
/// # let book = Book::create(&folder.path().join("my.book"), Layout::default())?;
/// let (mut game, mut games) = (Game::default(), Collection::default());
/// game.play(game.position().parse_coordinates("c2c4")?)?;
/// games.add(&game, Some(Color::White))?;
/// book.learn(games, false, &Signals::default(), |_| {})?;
/// assert_eq!(book.entry(&Game::default())?.map(|entry| entry.mv), Some(game.moves()[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Collection {
    /// For each game: White's half points, the length of the FEN, the number of plies in two bytes, the FEN unless it
    /// is the usual one, and each move as its place among the legal moves.
    spool: BufWriter<SpooledTempFile>,
    usual_start: Position,
    games: u64,
    plies: u64,
    most_moves: usize,
}

/// What [`Book::learn`] did, in positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Learnt {
    /// Those that were new to the book.
    pub stored: u64,
    /// Those in which the games' move took the place of the book's.
    pub replaced: u64,
    /// Those in which the book kept another move than the games'.
    pub kept: u64,
    /// Whether there were so many that the rarest were left out.
    pub is_abridged: bool,
}

/// One move of one game.
struct Played<'a> {
    visit: Visit<'a>,
    /// Stands for the position, and under [`Check::Parent`] for its parent too.
    id: u64,
    /// The place of the move among the legal moves.
    index: u8,
    half_points: u8,
}

/// How one move in one position did for the side that played it.
#[derive(Clone, Copy)]
struct Results {
    games: u32,
    half_points: u32,
    /// The same for all moves of a position: about how often it occurs, and then its number of men.
    priority: (u16, u8),
}

/// The moves of each position, by their place among the legal moves.
type Positions = HashMap<u64, Vec<(u8, Results)>>;

/// What the games say that a byte should be.
struct Verdict {
    slot: u64,
    games: u64,
    byte: u8,
    /// A bit for each rank whose move was played and did badly.
    failures: u64,
}

impl Default for Collection {
    fn default() -> Self {
        let spool = BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY));
        Self { spool, usual_start: Position::default(), games: 0, plies: 0, most_moves: MOST_MOVES }
    }
}

impl Collection {
    /// Adds the first 300 moves of a game, or those before a null move. One that nobody won on the board counts as a draw.
    ///
    /// # Errors
    /// The temporary file cannot be written.
    pub fn add(&mut self, game: &Game, winner: Option<Color>) -> Result<(), BookError> {
        let start = game.start();
        let fen = if *start == self.usual_start { String::new() } else { start.to_string() };
        let index = |(position, mv): (&Position, _)| position.legal_moves().iter().position(|&legal| Some(legal) == mv);
        let moves = game.history().take(MOST_PLIES).map_while(index);
        let moves: Vec<_> = moves.map(|index| index as u8).collect();
        let half_points = winner.map_or(1, |winner| 2 * u8::from(winner == Color::White));
        let [low, high] = (moves.len() as u16).to_le_bytes();
        let record = [&[half_points, fen.len() as u8, low, high], fen.as_bytes(), &moves].concat();
        self.spool.write_all(&record).map_err(temporary_file_error)?;
        self.games += 1;
        self.plies += moves.len() as u64;
        Ok(())
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Shows `see` each move, for as long as `goes_on` says so before each game.
    fn replay(
        &mut self,
        check: Check,
        goes_on: &mut impl FnMut() -> bool,
        mut see: impl FnMut(Played),
    ) -> io::Result<()> {
        self.spool.rewind()?;
        let (mut spool, mut positions) = (BufReader::new(self.spool.get_mut()), Vec::new());
        for _ in (0..self.games).take_while(|_| goes_on()) {
            let mut head = [0; 4];
            spool.read_exact(&mut head)?;
            let [white_points, fen_length, low, high] = head;
            let mut body = vec![0; usize::from(fen_length) + usize::from(u16::from_le_bytes([low, high]))];
            spool.read_exact(&mut body)?;
            let (fen, moves) = body.split_at(fen_length.into());
            let mut position = match fen {
                [] => self.usual_start,
                _ => String::from_utf8_lossy(fen).parse().map_err(io::Error::other)?,
            };
            positions.clear();
            for &index in moves {
                positions.push(position);
                position = position.after(position.legal_moves()[usize::from(index)]);
            }
            for (ply, (position, &index)) in positions.iter().zip(moves).enumerate() {
                // A repeated position counts once, with the move that left it for good.
                let mut reversible = positions[ply + 1..].iter().take_while(|later| later.halfmove_clock() > 0);
                if reversible.all(|later| later.key() != position.key()) {
                    let parent = positions[..ply].last();
                    let keys = (position.key(), parent.filter(|_| check == Check::Parent).map(Position::key));
                    let id = BuildHasherDefault::<DefaultHasher>::new().hash_one(keys);
                    let is_white = position.side_to_move() == Color::White;
                    let half_points = if is_white { white_points } else { 2 - white_points };
                    see(Played { visit: Visit { position, parent }, id, index, half_points });
                }
            }
        }
        Ok(())
    }

    /// Counts the moves of the commonest positions, and says whether there were others.
    fn count(&mut self, check: Check, goes_on: &mut impl FnMut() -> bool) -> io::Result<(Positions, bool)> {
        // Positions that share a counter seem commoner than they are, which lets in a few rare ones.
        let length = (4 * self.plies).min(MOST_COUNTERS).next_power_of_two() as usize;
        let mut counters = vec![0_u16; length];
        self.replay(check, goes_on, |Played { id, .. }| {
            let counter = &mut counters[id as usize & (length - 1)];
            *counter = counter.saturating_add(1);
        })?;

        // The cutoff only rises, and never above where it ends, so what is left has been counted in every game.
        let (most, mut moves, mut cutoff) = (self.most_moves, HashMap::new(), None);
        let prune = |moves: &mut HashMap<(u64, u8), Results>| {
            let mut priorities: Vec<_> = moves.values().map(|results| Reverse(results.priority)).collect();
            let cutoff = priorities.select_nth_unstable(most).1.0;
            moves.retain(|_, results| results.priority > cutoff);
            Some(cutoff)
        };
        self.replay(check, goes_on, |Played { visit, id, index, half_points }| {
            let priority = (counters[id as usize & (length - 1)], visit.position.occupied().len() as u8);
            if Some(priority) > cutoff {
                let results = moves.entry((id, index)).or_insert(Results { games: 0, half_points: 0, priority });
                results.games += 1;
                results.half_points += u32::from(half_points);
                if moves.len() > most + most / 2 {
                    cutoff = prune(&mut moves);
                }
            }
        })?;
        drop(counters);
        if moves.len() > most {
            cutoff = prune(&mut moves);
        }
        let mut positions = Positions::new();
        for ((id, index), results) in moves {
            positions.entry(id).or_insert_with(|| Vec::with_capacity(1)).push((index, results));
        }
        Ok((positions, cutoff.is_some()))
    }

    /// One verdict for each byte, in their order. Of positions that share a byte, the commonest gets it.
    fn judge(
        &mut self,
        layout: Layout,
        mut positions: Positions,
        goes_on: &mut impl FnMut() -> bool,
    ) -> io::Result<Vec<Verdict>> {
        let (mut verdicts, mut batch) = (Vec::new(), Vec::new());
        let mut rank = |batch: Vec<(Position, Option<Position>, Vec<_>)>| {
            verdicts.par_extend(batch.into_par_iter().filter_map(|(position, parent, moves)| {
                Verdict::on(layout, Visit { position: &position, parent: parent.as_ref() }, &moves)
            }));
        };
        self.replay(layout.check, goes_on, |Played { visit, id, .. }| {
            batch.extend(positions.remove(&id).map(|moves| (*visit.position, visit.parent.copied(), moves)));
            if batch.len() == RANKED_AT_ONCE {
                rank(std::mem::take(&mut batch));
            }
        })?;
        rank(batch);
        verdicts.sort_unstable_by_key(|verdict| (verdict.slot, Reverse(verdict.games), verdict.byte, verdict.failures));
        verdicts.dedup_by_key(|verdict| verdict.slot);
        Ok(verdicts)
    }
}

impl Verdict {
    /// Chooses the most played of the moves that did well. There is none if every game was lost.
    fn on(layout: Layout, visit: Visit, moves: &[(u8, Results)]) -> Option<Self> {
        let games: u64 = moves.iter().map(|(_, results)| u64::from(results.games)).sum();
        let half_points: u64 = moves.iter().map(|(_, results)| u64::from(results.half_points)).sum();
        if half_points == 0 {
            return None;
        }
        // Nine tenths of an even score, or of the position's if that is lower. A fixed bar would leave a bad position
        // to whatever move was tried once and got lucky.
        let did_well = |results: Results| {
            10 * u128::from(results.half_points) * u128::from(games)
                >= 9 * u128::from(results.games) * u128::from(half_points.min(games))
        };
        let (address, legal, ranking) =
            (layout.address(visit), visit.position.legal_moves(), Ranking::of(visit.position));
        let (mut best, mut failures) = (None, 0);
        for &(index, results) in moves {
            let rank = ranking.rank_of(legal[usize::from(index)])?;
            match layout.encode(address.check, rank) {
                Some(byte) if did_well(results) => {
                    best = best.max(Some((results.games, results.half_points, Reverse(byte))));
                }
                Some(_) => failures |= 1 << rank.index(),
                None => {}
            }
        }
        best.map(|(_, _, Reverse(byte))| Self { slot: address.slot, games, byte, failures })
    }
}

impl Book {
    /// Stores, for each position of the games, the move that was played most among those that did well. A move that
    /// the book has already stays, unless it did badly in these games or `overwrite` is set.
    ///
    /// The moves are ranked on the current rayon pool, and `progress` is told the part that is done, from 0 to 1. If
    /// `signals` is stopped before the writing begins, the book stays as it is and there is no result.
    ///
    /// # Errors
    /// A file fails. Learning from the same games again completes the work.
    pub fn learn(
        &self,
        mut games: Collection,
        overwrite: bool,
        signals: &Signals,
        mut progress: impl FnMut(f64),
    ) -> Result<Option<Learnt>, BookError> {
        let (layout, total, mut done) = (self.layout(), (PASSES * games.games) as f64, 0.0);
        let mut goes_on = || {
            done += 1.0;
            progress(done / total);
            !signals.is_stopped()
        };
        let (positions, is_abridged) = games.count(layout.check, &mut goes_on).map_err(temporary_file_error)?;
        let verdicts = games.judge(layout, positions, &mut goes_on).map_err(temporary_file_error)?;
        if signals.is_stopped() {
            return Ok(None);
        }
        let mut learnt = Learnt { is_abridged, ..Learnt::default() };
        for Verdict { slot, byte, failures, .. } in verdicts {
            let enter = |bytes: &mut [u8]| {
                let own_check = layout.decode(byte).map(|(check, _)| check);
                match layout.decode(bytes[0]) {
                    _ if bytes[0] == byte => return,
                    None => learnt.stored += 1,
                    Some(_) if overwrite => learnt.replaced += 1,
                    Some((check, _)) if Some(check) != own_check => return,
                    Some((_, rank)) if failures >> rank.index() & 1 == 1 => learnt.replaced += 1,
                    Some(_) => return learnt.kept += 1,
                }
                bytes[0] = byte;
            };
            self.slots.update(slot, 1, enter).map_err(|fault| self.error(fault))?;
        }
        Ok(Some(learnt))
    }
}

fn temporary_file_error(error: io::Error) -> BookError {
    BookError::new(&tempfile::env::temp_dir(), error)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    /// Games that choose among two moves at first and among three later, so that some lines are common and most rare.
    fn random_games(random: &mut fastrand::Rng) -> Vec<(Game, Option<Color>)> {
        let random_game = |_| {
            let mut game = Game::default();
            for ply in 0..12 {
                let ranking = Ranking::of(game.position());
                game.play(*random.choice(&ranking.moves()[..ranking.moves().len().min(2 + ply / 4)]).unwrap()).unwrap();
            }
            (game, [None, Some(Color::White), Some(Color::Black)][random.usize(..3)])
        };
        (0..200).map(random_game).collect()
    }

    #[test]
    fn neither_the_order_nor_the_limit_changes_what_common_positions_get() {
        let mut random = fastrand::Rng::with_seed(5);
        let (folder, mut games) = (tempfile::tempdir().unwrap(), random_games(&mut random));
        for (size, check) in [(1 << 16, Check::Position), (256, Check::Position), (1 << 16, Check::Parent)] {
            let mut learn = |most_moves| {
                random.shuffle(&mut games);
                let path = folder.path().join(random.u64(..).to_string());
                let book = Book::create(&path, Layout { size: Size(size), check, ..Layout::default() }).unwrap();
                let spool = BufWriter::new(SpooledTempFile::new(1000));
                let mut collection = Collection { spool, most_moves, ..Collection::default() };
                games.iter().try_for_each(|(game, winner)| collection.add(game, *winner)).unwrap();
                let learnt = book.learn(collection, false, &Signals::default(), |_| {}).unwrap().unwrap();
                assert!(learnt.is_abridged == (most_moves == 100) && learnt.stored <= most_moves as u64);
                (std::fs::read(path).unwrap(), book.entry(&Game::default()).unwrap().unwrap(), learnt.stored)
            };
            let (whole, abridged) = (learn(MOST_MOVES), learn(100));
            assert!((0..3).all(|_| learn(MOST_MOVES) == whole && learn(100) == abridged));
            assert!(abridged.1 == whole.1 && abridged.2 > 20);
            assert!(size == 256 || abridged.0.iter().zip(&whole.0).all(|(part, all)| [0, *all].contains(part)));
        }
    }
}
