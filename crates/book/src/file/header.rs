//! The 64 bytes at the start of a book. Numbers are little-endian.

use crate::frozen::{INDEX_ID, RANKER_ID};
use crate::{Check, Fault, Layout, RankBits, Size};

pub(crate) const LENGTH: usize = 64;
pub(crate) const MAGIC: &[u8; 8] = b"LOSSBOOK";
const VERSION: u16 = 1;

const VERSIONS: [(&str, usize, u16); 3] = [("format", 8, VERSION), ("index", 10, INDEX_ID), ("ranker", 12, RANKER_ID)];
const RANK_BITS_AT: usize = 14;
const CHECK_AT: usize = 15;
const SIZE_AT: usize = 16;
pub(super) const COUNTERS_AT: u64 = 24;
const CHECKS: [Check; 2] = [Check::Parent, Check::Position];

pub(super) fn write(layout: Layout) -> [u8; LENGTH] {
    let mut header = [0; LENGTH];
    header[..MAGIC.len()].copy_from_slice(MAGIC);
    for (_, at, version) in VERSIONS {
        header[at..at + 2].copy_from_slice(&version.to_le_bytes());
    }
    header[RANK_BITS_AT] = layout.rank_bits.get();
    header[CHECK_AT] = u8::from(layout.check == CHECKS[1]);
    header[SIZE_AT..SIZE_AT + 8].copy_from_slice(&layout.size.bytes().to_le_bytes());
    header
}

/// Reads as much of the header as the file has.
pub(super) fn read(header: &[u8]) -> Result<Layout, Fault> {
    if !header.starts_with(MAGIC) {
        return Err(Fault::NotLossage);
    }
    if header.len() < LENGTH {
        return Err(Fault::Truncated { found: header.len() as u64, expected: LENGTH as u64 });
    }
    for (part, at, known) in VERSIONS {
        match u16::from_le_bytes(field(header, at)) {
            0 => return Err(Fault::Damaged("version")),
            version if version > known => return Err(Fault::Newer { part, version }),
            _ => {}
        }
    }
    Ok(Layout {
        size: Size::new(u64::from_le_bytes(field(header, SIZE_AT))).ok_or(Fault::Damaged("size"))?,
        rank_bits: RankBits::new(header[RANK_BITS_AT]).ok_or(Fault::Damaged("number of rank bits"))?,
        check: *CHECKS.get(usize::from(header[CHECK_AT])).ok_or(Fault::Damaged("kind of check"))?,
    })
}

pub(crate) fn field<const BYTES: usize>(bytes: &[u8], at: usize) -> [u8; BYTES] {
    std::array::from_fn(|index| bytes[at + index])
}

/// The part of the header that changes: how far self-play has come.
#[derive(Clone, Copy)]
pub(crate) struct Counters {
    pub(crate) games: u64,
    /// The games that the last run has still to play.
    pub(crate) owed: u64,
    /// Tells that run from others.
    pub(crate) run: u64,
}

impl Counters {
    pub(super) const LENGTH: usize = 24;

    pub(super) fn read(bytes: &[u8; Self::LENGTH]) -> Self {
        let [games, owed, run] = [0, 8, 16].map(|at| u64::from_le_bytes(field(bytes, at)));
        Self { games, owed, run }
    }

    pub(super) fn write(self) -> Vec<u8> {
        [self.games, self.owed, self.run].map(u64::to_le_bytes).concat()
    }
}
