//! The choices that are made when a book is created, and the bytes that follow from them.

use std::fmt;

use crate::frozen::Evaluation;
use crate::visit::Visit;
use crate::{MoveRank, Size};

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
