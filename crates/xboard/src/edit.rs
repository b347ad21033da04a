//! The `edit` mode, in which an interface of version 1 sets up a position.

use lossage_core::{Color, Piece, PieceKind, Position, Rank, Setup, SetupError, Square};

/// The line that ends the mode.
pub(crate) const DONE: &str = ".";

pub(crate) struct Editor {
    setup: Setup,
    color: Color,
}

impl Editor {
    /// Keeps the men and the side to move. Every king and rook at home may castle, as the protocol has it.
    pub(crate) fn new(position: &Position) -> Self {
        let mut setup = Setup::from(*position);
        setup.castling_rooks = Rank::First.bitboard() | Rank::Eighth.bitboard();
        (setup.en_passant, setup.halfmove_clock) = (None, 0);
        Self { setup, color: Color::White }
    }

    /// Obeys `#`, `c`, `Pa4` or `xa4`. Any other line gives none.
    pub(crate) fn obey(&mut self, line: &str) -> Option<()> {
        match line {
            "#" => self.setup.men = [None; 64],
            "c" => self.color = !self.color,
            _ => {
                let mut letters = line.chars();
                let (letter, square) = (letters.next()?, Square::from_name(letters.as_str())?);
                let kind = if letter == 'x' { None } else { Some(PieceKind::from_letter(letter)?) };
                self.setup.men[square.index()] = kind.map(|kind| Piece::new(self.color, kind));
            }
        }
        Some(())
    }

    pub(crate) fn finish(&self) -> Result<Position, SetupError> {
        self.setup.try_into()
    }
}
