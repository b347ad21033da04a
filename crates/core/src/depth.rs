//! Distances in the tree: how far there is to go, and how far the search has come.

use std::fmt;

use crate::value::Value;

/// The plies that a line is searched to, before extensions and reductions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(pub(crate) i32);

impl Depth {
    /// The deepest search.
    pub const MAX: Self = Self(Ply::MAX.0 as i32 - 10);
    /// Only captures are left to search.
    pub(crate) const HORIZON: Self = Self(0);

    /// So many plies, or [`Self::MAX`] if that is less.
    pub fn new(plies: u32) -> Self {
        Self(plies.min(Self::MAX.plies()) as i32)
    }

    /// The number of plies.
    pub const fn plies(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub(crate) const fn plus(self, plies: i32) -> Self {
        Self(self.0 + plies)
    }

    #[inline(always)]
    pub(crate) const fn minus(self, plies: i32) -> Self {
        Self(self.0 - plies)
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The distance from the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ply(u8);

impl Ply {
    pub(crate) const ROOT: Self = Self(0);
    pub(crate) const MAX: Self = Self(240);
    /// An array of this length takes any ply without a bounds check. Plies before the root wrap to its unused end.
    pub(crate) const SLOTS: usize = 256;

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) const fn count(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub(crate) const fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    #[inline(always)]
    pub(crate) const fn back(self, plies: u8) -> Self {
        Self(self.0.wrapping_sub(plies))
    }

    /// The score of the side that is mated at this ply.
    #[inline(always)]
    pub(crate) fn mated(self) -> Value {
        -Value::mate_in(self.count())
    }
}
