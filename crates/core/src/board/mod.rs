//! The rules of chess: men, squares, positions, moves and games.

pub mod attacks;
mod bitboard;
mod castling;
mod coordinates;
mod described_move;
mod fen;
pub(crate) mod fills;
mod game;
mod legality;
mod make;
mod mate_in_one;
mod material;
mod move_list;
pub(crate) mod movegen;
mod outcome;
pub(crate) mod packed_move;
mod perft;
mod piece;
mod pins;
mod position;
pub(crate) mod prospects;
pub(crate) mod see;
mod setup;
pub(crate) mod sides;
mod square;
mod start;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod threats;
pub(crate) mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::CastlingSide;
pub use coordinates::{CastlingStyle, CoordinatesError};
pub use described_move::{DescribedMove, MoveKind};
pub use fen::FenError;
pub use game::{Game, PlayError};
pub use move_list::{MoveList, Moves};
pub use outcome::Outcome;
pub use packed_move::Move;
pub use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use pins::Pins;
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use square::{File, Rank, Square};
pub use zobrist::Key;

/// Declares an enum whose variants are numbered from zero, to index tables without bounds checks.
macro_rules! indexed_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),+ ; $last:ident }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[allow(missing_docs)]
        pub enum $name { $($variant),+, $last }

        impl $name {
            /// Every value, in the order of [`Self::index`].
            pub const ALL: [Self; Self::$last as usize + 1] = [$(Self::$variant),+, Self::$last];

            /// The place of this value in [`Self::ALL`].
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The value at a place in [`Self::ALL`].
            #[inline(always)]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < Self::ALL.len() { Some(Self::saturating(index)) } else { None }
            }

            /// Compiles to no code where the index is known to be in range.
            #[inline(always)]
            pub(crate) const fn saturating(index: usize) -> Self {
                match index {
                    $(_ if index == Self::$variant as usize => Self::$variant,)+
                    _ => Self::$last,
                }
            }
        }
    };
}
use indexed_enum;
