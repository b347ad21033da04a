//! Syzygy endgame tables. `folders` finds the files, `table` reads one, and `probe` adds what the files leave out.
//!
//! No byte of a file is trusted: every read is checked, and a table that proves damaged is set aside and reported.

mod checksum;
mod compression;
mod cursor;
mod fault;
mod file;
mod folders;
mod index;
mod material;
mod probe;
mod rank;
mod squares;
mod table;
#[cfg(test)]
pub(crate) mod testing;

pub use fault::TableFault;
pub use folders::Tablebases;
pub use probe::Wdl;
pub(crate) use rank::TbRank;

/// The most men in any Syzygy table.
const MAX_MEN: usize = 7;

/// What the values in a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// The distance to the move that zeroes the halfmove clock.
    Dtz,
}

impl Metric {
    const ALL: [Self; 2] = [Self::Wdl, Self::Dtz];

    const fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "rtbw",
            Self::Dtz => "rtbz",
        }
    }

    const fn magic(self) -> [u8; 4] {
        match self {
            Self::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Self::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}
