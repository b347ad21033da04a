//! The transposition table, which all threads share without locks.
//!
//! An entry is one atomic word, so it cannot tear. Two positions can still have the same 16 check bits; that costs a
//! little accuracy and nothing more, because a move from the table is played only if it is legal.

use std::hint::select_unpredictable;
use std::io;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};
use std::thread;

use memmap2::MmapMut;

use crate::depth::Ply;
use crate::simd::prefetch;
use crate::value::Value;
use crate::{Bound, Depth, Key, Move};

const WAYS: usize = 4;
const AGES: u8 = 32;
/// An entry loses this many plies of its worth with each later search.
const PLIES_PER_AGE: i32 = 4;
/// A bound of the current search survives one that is this much shallower.
const PROTECTED_PLIES: i32 = 4;
/// Fewer bytes than this are cleared before another thread could start on them.
const LEAST_SHARE: usize = 16 << 20;

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    pub(super) mv: Option<Move>,
    pub(super) score: Value,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    /// Whether the position has ever been on a principal variation.
    pub(super) tt_pv: bool,
}

/// An entry, its check bits and its age in 64 bits, of which zero means vacant.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(key: Key, entry: TtEntry, age: u8) -> Self {
        let flags = (entry.bound as u8 + 1) | u8::from(entry.tt_pv) << 2 | age << 3;
        Self(
            u64::from(key.0 as u16)
                | u64::from(entry.score.0 as u16) << 16
                | u64::from(entry.mv.map_or(0, Move::bits)) << 32
                | u64::from(entry.depth.0 as u8) << 48
                | u64::from(flags) << 56,
        )
    }

    #[inline(always)]
    fn entry(self) -> TtEntry {
        TtEntry {
            mv: Move::from_bits((self.0 >> 32) as u16),
            score: Value(i32::from((self.0 >> 16) as i16)),
            depth: Depth(i32::from((self.0 >> 48) as u8)),
            bound: match self.0 >> 56 & 3 {
                1 => Bound::Exact,
                2 => Bound::Lower,
                _ => Bound::Upper,
            },
            tt_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn is_for(self, key: Key) -> bool {
        self.0 as u16 == key.0 as u16
    }

    #[inline(always)]
    fn searches_ago(self, age: u8) -> u8 {
        age.wrapping_sub((self.0 >> 59) as u8) % AGES
    }

    #[inline(always)]
    fn worth(self, age: u8) -> i32 {
        let worth = self.entry().depth.0 - PLIES_PER_AGE * i32::from(self.searches_ago(age));
        select_unpredictable(self.0 == 0, i32::MIN + 1, worth)
    }
}

#[repr(C, align(32))]
struct Bucket([AtomicU64; WAYS]);

impl Bucket {
    #[inline(always)]
    fn load(&self, way: usize) -> Packed {
        Packed(self.0[way].load(Relaxed))
    }
}

pub(super) struct TranspositionTable {
    /// The whole of `_memory`.
    buckets: NonNull<[Bucket]>,
    /// A mapping of its own can ask for huge pages, and is refused rather than fatal when it is too large.
    _memory: MmapMut,
    age: AtomicU8,
}

#[allow(unsafe_code)]
// SAFETY: the table owns the memory that it points to, and reaches it through atomics alone.
unsafe impl Send for TranspositionTable {}
#[allow(unsafe_code)]
// SAFETY: as for `Send`.
unsafe impl Sync for TranspositionTable {}

impl TranspositionTable {
    pub(super) fn new(mebibytes: usize, threads: usize) -> io::Result<Self> {
        let bytes = mebibytes.max(1).checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?;
        let mut memory = crate::huge_pages::map(bytes)?;
        let buckets = NonNull::slice_from_raw_parts(NonNull::from(&mut *memory).cast(), bytes / size_of::<Bucket>());
        let table = Self { buckets, _memory: memory, age: AtomicU8::new(0) };
        // Touching the pages now keeps their cost off the clock.
        table.clear(threads);
        Ok(table)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping lives as long as `self`, is page-aligned, and any bytes are valid atomics.
        unsafe { self.buckets.as_ref() }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets()[((u128::from(key.0) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Empties the table with up to so many threads.
    pub(super) fn clear(&self, threads: usize) {
        let share = self.buckets().len().div_ceil(threads).max(LEAST_SHARE / size_of::<Bucket>());
        let wipe = |part: &[Bucket]| part.iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot.store(0, Relaxed));
        thread::scope(|scope| {
            let mut parts = self.buckets().chunks(share);
            let own = parts.next();
            let refused = parts.filter(|&part| thread::Builder::new().spawn_scoped(scope, move || wipe(part)).is_err());
            refused.chain(own).for_each(wipe);
        });
        self.age.store(0, Relaxed);
    }

    /// Makes every entry one search older.
    pub(super) fn new_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: Key, ply: Ply) -> Option<TtEntry> {
        let bucket = self.bucket(key);
        // Which way matches cannot be predicted, so it is found without a branch.
        let packed = (0..WAYS)
            .rev()
            .map(|way| bucket.load(way))
            .fold(Packed(0), |found, next| select_unpredictable(next.is_for(key), next, found));
        let entry = packed.entry();
        (packed.0 != 0).then_some(TtEntry { score: entry.score.delayed(ply.count()), ..entry })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: Key, ply: Ply, mut entry: TtEntry) {
        debug_assert!(entry.score.0.abs() < Value::INFINITE.0 && (0..256).contains(&entry.depth.0), "{entry:?}");
        let (bucket, age) = (self.bucket(key), self.age.load(Relaxed));
        // A mate is stored by its distance from this position, which other lines reach at other plies.
        entry.score = entry.score.delayed(-ply.count());
        let (mut way, mut least_worth) = (0, i32::MAX);
        for candidate in 0..WAYS {
            let packed = bucket.load(candidate);
            let worth = select_unpredictable(packed.is_for(key), i32::MIN, packed.worth(age));
            way = select_unpredictable(worth < least_worth, candidate, way);
            least_worth = least_worth.min(worth);
        }
        let packed = bucket.load(way);
        if packed.is_for(key) {
            let old = packed.entry();
            entry.mv = entry.mv.or(old.mv);
            let much_shallower = entry.depth.plus(PROTECTED_PLIES + 2 * i32::from(entry.tt_pv)) <= old.depth;
            if much_shallower && entry.bound != Bound::Exact && packed.searches_ago(age) == 0 {
                entry = TtEntry { mv: entry.mv, ..old };
            }
        }
        bucket.0[way].store(Packed::new(key, entry, age).0, Relaxed);
    }

    /// The thousandths of the table that the current search has written, from a sample.
    pub(super) fn permille_full(&self) -> u16 {
        let age = self.age.load(Relaxed);
        let sample = (0..1000).map(|index| self.buckets()[index / WAYS].load(index % WAYS));
        sample.filter(|packed| packed.0 != 0 && packed.searches_ago(age) == 0).count() as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Position;

    fn entry(depth: i32) -> TtEntry {
        let mv = Position::default().legal_moves().first().copied();
        TtEntry { mv, score: Value(-7), bound: Bound::Lower, depth: Depth(depth), tt_pv: true }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1, 1).unwrap();
        table.store(Key(9), Ply::ROOT.next().next(), TtEntry { score: Value::mate_in(5), ..entry(3) });
        assert_eq!(table.probe(Key(9), Ply::ROOT), Some(TtEntry { score: Value::mate_in(3), ..entry(3) }));
    }

    #[test]
    fn an_entry_without_a_move_keeps_the_old_one() {
        let table = TranspositionTable::new(1, 1).unwrap();
        table.store(Key(9), Ply::ROOT, entry(3));
        table.store(Key(9), Ply::ROOT, TtEntry { mv: None, ..entry(4) });
        assert_eq!(table.probe(Key(9), Ply::ROOT), Some(entry(4)));
    }

    #[test]
    fn several_threads_clear_the_whole_table() {
        let table = TranspositionTable::new(50, 3).unwrap();
        let keys = || (0..1_000).map(|part| Key(u64::MAX - part * (u64::MAX / 999)));
        keys().for_each(|key| table.store(key, Ply::ROOT, entry(3)));
        assert!(keys().all(|key| table.probe(key, Ply::ROOT).is_some()));
        table.clear(3);
        assert!(keys().all(|key| table.probe(key, Ply::ROOT).is_none()));
    }

    #[test]
    fn a_full_bucket_gives_up_the_shallow_and_the_old() {
        let table = TranspositionTable::new(1, 1).unwrap();
        let held = || (1..=6).filter(|&key| table.probe(Key(key), Ply::ROOT).is_some()).collect::<Vec<_>>();
        for (key, depth) in [(1, 9), (2, 2), (3, 8), (6, 20)] {
            table.store(Key(key), Ply::ROOT, entry(depth));
        }
        table.new_search();
        table.store(Key(4), Ply::ROOT, entry(5));
        assert_eq!(held(), [1, 3, 4, 6]);
        table.store(Key(5), Ply::ROOT, entry(1));
        assert_eq!(held(), [1, 4, 5, 6]);
    }
}
