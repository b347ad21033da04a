//! The start positions of chess and of Chess960.

use super::{Bitboard, Color, File, Piece, PieceKind, Position, Rank, Setup, Square};

impl Default for Position {
    fn default() -> Self {
        use PieceKind::{Bishop, King, Knight, Queen, Rook};
        Self::start_with([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook])
    }
}

impl Position {
    /// The Chess960 start position with this number, 0 to 959. The standard one is 518.
    pub fn chess960(number: u16) -> Option<Self> {
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
        let number = usize::from(number);
        let (first_knight, second_knight) = *KNIGHTS.get(number / 96)?;
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        // Inserting from the last rule to the first leaves each man where its rule counts it.
        let mut row = vec![PieceKind::Rook, PieceKind::King, PieceKind::Rook];
        row.insert(first_knight, PieceKind::Knight);
        row.insert(second_knight, PieceKind::Knight);
        row.insert(number / 16 % 6, PieceKind::Queen);
        row.insert(light.min(dark), PieceKind::Bishop);
        row.insert(light.max(dark), PieceKind::Bishop);
        row.try_into().ok().map(Self::start_with)
    }

    fn start_with(back_rank: [PieceKind; 8]) -> Self {
        let mut setup = Setup { castling_rooks: Bitboard::BACK_RANKS, ..Setup::default() };
        for color in Color::ALL {
            for (file, kind) in File::ALL.into_iter().zip(back_rank) {
                for (rank, kind) in [(Rank::First, kind), (Rank::Second, PieceKind::Pawn)] {
                    setup.men[Square::new(file, rank).relative_to(color).index()] = Some(Piece::new(color, kind));
                }
            }
        }
        Self::arrange(&setup).with_possible_rights(&setup)
    }
}
