//! Reading the bytes of a table, none of which may be there.

use std::ops::Range;

pub(super) fn array_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

/// The number at a place in a list of 16-bit numbers.
pub(super) fn nth_u16(list: &[u8], place: usize) -> Option<u16> {
    array_at(list, place.checked_mul(2)?).map(u16::from_le_bytes)
}

/// Walks through a file from its start. Whatever would pass the end gives `None`.
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    /// Passes over `count` items of `size` bytes, and tells where they are.
    pub(super) fn skip(&mut self, count: u64, size: u64) -> Option<Range<usize>> {
        let length = usize::try_from(count.checked_mul(size)?).ok()?;
        let end = self.offset.checked_add(length).filter(|&end| end <= self.bytes.len())?;
        Some(std::mem::replace(&mut self.offset, end)..end)
    }

    pub(super) fn slice(&mut self, count: u64, size: u64) -> Option<&'a [u8]> {
        self.bytes.get(self.skip(count, size)?)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        array_at(self.slice(1, N as u64)?, 0)
    }

    pub(super) fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn align(&mut self, bytes: usize) {
        self.offset = self.offset.next_multiple_of(bytes);
    }
}
