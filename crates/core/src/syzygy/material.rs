//! The men of an ending, which name its table.

use std::fmt;

use super::MAX_MEN;
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Color, Piece, PieceKind, Position};

/// The order of the letters in a name.
const KINDS: [PieceKind; 6] = [King, Queen, Rook, Bishop, Knight, Pawn];

/// How many men of each kind each side has. In the name of a table White comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material([[u8; 6]; 2]);

impl Material {
    pub(super) fn of(position: &Position) -> Self {
        Self(Color::ALL.map(|color| PieceKind::ALL.map(|kind| position.pieces(color, kind).len() as u8)))
    }

    /// Reads a name such as `KRPvKR`.
    pub(super) fn from_name(name: &str) -> Option<Self> {
        let (white, black) = name.split_once('v').filter(|_| (4..=MAX_MEN + 1).contains(&name.len()))?;
        let men = |color, letters: &str| -> Option<Vec<Piece>> {
            letters.chars().map(|letter| Some(Piece::new(color, PieceKind::from_letter(letter)?))).collect()
        };
        let material: Self = [men(Color::White, white)?, men(Color::Black, black)?].concat().into_iter().collect();
        let has_kings = Color::ALL.into_iter().all(|color| material.count(color, King) == 1);
        (has_kings && material.with_table_colors().to_string() == name).then_some(material)
    }

    /// Every ending that has a table, up to so many men, the smaller ones first.
    pub(super) fn all(max_men: usize) -> Vec<Self> {
        let mut level = vec![Self::from_iter([Piece::WhiteKing, Piece::BlackKing])];
        let mut all = Vec::new();
        for _ in 2..max_men {
            let added = Piece::ALL.into_iter().filter(|piece| piece.kind() != King);
            level =
                added.flat_map(|piece| level.iter().map(move |less| less.plus(piece).with_table_colors())).collect();
            level.sort_unstable();
            level.dedup();
            all.extend(&level);
        }
        all
    }

    fn plus(mut self, piece: Piece) -> Self {
        self.0[piece.color().index()][piece.kind().index()] += 1;
        self
    }

    /// One table serves both colours. Its White has more men, or as many and better ones.
    pub(super) fn with_table_colors(self) -> Self {
        let strength = |color| (self.men_of(color), KINDS.map(|kind| self.count(color, kind)));
        if strength(Color::White) >= strength(Color::Black) { self } else { Self([self.0[1], self.0[0]]) }
    }

    pub(super) fn count(self, color: Color, kind: PieceKind) -> usize {
        self.0[color.index()][kind.index()].into()
    }

    fn men_of(self, color: Color) -> usize {
        self.0[color.index()].into_iter().map(usize::from).sum()
    }

    pub(super) fn men(self) -> usize {
        self.men_of(Color::White) + self.men_of(Color::Black)
    }

    pub(super) fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    pub(super) fn sides_with_pawns(self) -> usize {
        Color::ALL.into_iter().filter(|&color| self.count(color, Pawn) > 0).count()
    }

    /// Whether some man besides the kings has no twin.
    pub(super) fn has_single_man(self) -> bool {
        Piece::ALL.into_iter().any(|piece| piece.kind() != King && self.count(piece.color(), piece.kind()) == 1)
    }
}

impl FromIterator<Piece> for Material {
    fn from_iter<I: IntoIterator<Item = Piece>>(men: I) -> Self {
        men.into_iter().fold(Self::default(), Self::plus)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |color| KINDS.map(|kind| kind.letter().to_string().repeat(self.count(color, kind))).concat();
        write!(formatter, "{}v{}", letters(Color::White), letters(Color::Black))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_as_many_endings_as_published_tables() {
        assert_eq!([3, 4, 5, 6, 7].map(|men| Material::all(men).len()), [5, 35, 145, 510, 1511]);
    }

    #[test]
    fn only_the_names_of_tables_are_read() {
        for name in ["KQvK", "KBvKN", "KNPvKQ", "KRPvKBN", "KPPPPvKQ"] {
            assert_eq!(Material::from_name(name).unwrap().to_string(), name);
        }
        for name in ["", "KvK", "KvKQ", "KNvKB", "kqvk", "QKvK", "KKvK", "KQvR", "KQvK (1)", "KQQQvKQQQ", "KévK"] {
            assert_eq!(Material::from_name(name), None, "{name}");
        }
    }
}
