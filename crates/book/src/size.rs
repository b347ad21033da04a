//! The size of a book, as users write it.

use std::fmt;
use std::str::FromStr;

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
#[error("a size is a whole number of bytes, K, M, G or T, from 1 byte to 1T")]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    const UNITS: [(&str, u32); 4] = [("T", 40), ("G", 30), ("M", 20), ("K", 10)];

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
        let text = text.trim().to_ascii_uppercase();
        let (digits, unit) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
        let unit = unit.trim_start();
        let is_named = |name| matches!(unit.strip_prefix(name), Some("" | "B" | "IB"));
        let shift = match unit {
            "" | "B" => 0,
            _ => Self::UNITS.into_iter().find(|&(name, _)| is_named(name)).ok_or(SizeError)?.1,
        };
        digits.parse::<u64>().ok().and_then(|count| Self::new(count.checked_mul(1 << shift)?)).ok_or(SizeError)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::UNITS.into_iter().find(|&(_, shift)| self.0.trailing_zeros() >= shift) {
            Some((name, shift)) => write!(formatter, "{} {name}iB", self.0 >> shift),
            None => write!(formatter, "{} B", self.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_sizes_are_refused() {
        for text in ["", "0", "G", "-1", "1.5G", "2T", "4X", "4GG", "99999999999999999999", "17179869185G", "4é"] {
            assert_eq!(text.parse::<Size>(), Err(SizeError), "{text}");
        }
    }
}
