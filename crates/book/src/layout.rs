//! The choices that are made when a book is created, and the bytes that follow from them.

use std::fmt;
use std::str::FromStr;

use crate::MoveRank;
use crate::book::Visit;
use crate::frozen::Evaluation;

/// The number of positions that a book has room for, which is its size in bytes after the header.
///
/// ```
/// use lossage_book::Size;
///
/// assert_eq!("4G".parse::<Size>()?.bytes(), 4 << 30);
/// assert_eq!("2048 kib".parse::<Size>()?.to_string(), "2 MiB");
/// # Ok::<(), lossage_book::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub(crate) u64);

/// The text is no [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is a number of bytes, K, M, G or T, from 1 byte to 1T")]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    /// From one byte to 1 TiB.
    pub fn new(bytes: u64) -> Option<Self> {
        (1..=1 << 40).contains(&bytes).then_some(Self(bytes))
    }

    /// The number of bytes.
    pub const fn bytes(self) -> u64 {
        self.0
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        parse_size::Config::new().with_binary().parse_size(text).ok().and_then(Self::new).ok_or(SizeError)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match [("T", 40), ("G", 30), ("M", 20), ("K", 10)]
            .into_iter()
            .find(|&(_, shift)| self.0.trailing_zeros() >= shift)
        {
            Some((name, shift)) => write!(formatter, "{} {name}iB", self.0 >> shift),
            None => write!(formatter, "{} B", self.0),
        }
    }
}

/// How many bits of a byte name the move: 4, 5 or 6. The rest check against aliases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankBits(u8);

impl RankBits {
    /// Every choice, fewest first.
    pub const ALL: [Self; 3] = [Self(4), Self(5), Self(6)];

    /// So many bits, if that is a choice.
    pub fn new(bits: u8) -> Option<Self> {
        Some(Self(bits)).filter(|bits| Self::ALL.contains(bits))
    }

    /// The number of bits.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The number of ranks that they can name.
    pub const fn ranks(self) -> usize {
        1 << self.0
    }
}

/// Where the check bits come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// The position that we came from.
    Parent,
    /// The position itself, so that transpositions are found.
    Position,
}

impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(if *self == Self::Parent { "parent" } else { "position" })
    }
}

/// The shape of a book. Start from the default, and set what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The room for positions.
    pub size: Size,
    /// The bits that name a move.
    pub rank_bits: RankBits,
    /// The source of the other bits.
    pub check: Check,
}

impl Default for Layout {
    fn default() -> Self {
        Self { size: Size(256 << 20), rank_bits: RankBits(6), check: Check::Position }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {} rank bits and the {} check", self.size, self.rank_bits.0, self.check)
    }
}

/// Where a position's byte is, and the check bits that it must have.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub(crate) slot: u64,
    pub(crate) check: u8,
}

impl Layout {
    pub(crate) fn address(self, visit: Visit) -> Address {
        let evaluation = Evaluation::of(visit.position);
        let check = match self.check {
            Check::Position => evaluation.check(),
            Check::Parent => visit.parent.map_or(0, |parent| Evaluation::of(parent).check()),
        };
        Address { slot: evaluation.slot(self.size.0), check: check >> self.rank_bits.0 }
    }

    /// One is added so that zero can mean "never been here", which costs the last rank of the last check value.
    pub(crate) fn encode(self, check: u8, rank: MoveRank) -> Option<u8> {
        (rank.0 < self.rank_bits.ranks()).then(|| check << self.rank_bits.0 | rank.0 as u8)?.checked_add(1)
    }

    /// The check bits and the rank in a byte, unless it is empty.
    pub(crate) fn decode(self, byte: u8) -> Option<(u8, MoveRank)> {
        let bits = byte.checked_sub(1)?;
        Some((bits >> self.rank_bits.0, MoveRank(usize::from(bits) % self.rank_bits.ranks())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_sizes_are_refused() {
        for text in ["", "0", "G", "-1", "2T", "4X", "4GG", "99999999999999999999", "17179869185G", "4é"] {
            assert_eq!(text.parse::<Size>(), Err(SizeError), "{text}");
        }
    }

    #[test]
    fn every_byte_but_zero_names_one_check_and_rank() {
        for rank_bits in RankBits::ALL {
            let layout = Layout { rank_bits, ..Layout::default() };
            assert_eq!(layout.decode(0), None);
            for byte in 1..=u8::MAX {
                assert_eq!(layout.decode(byte).and_then(|(check, rank)| layout.encode(check, rank)), Some(byte));
            }
            assert_eq!(layout.encode(0, MoveRank(rank_bits.ranks())), None);
            assert_eq!(layout.encode(u8::MAX >> rank_bits.0, MoveRank(rank_bits.ranks() - 1)), None);
        }
    }
}
