//! An unchecked arrangement of men, and the checks that make it a position.

use super::zobrist::{self, StructureKeys};
use super::{Bitboard, CastlingSide, Color, Key, Piece, PieceKind, Position, Rank, Square, attacks};

/// Men on a board, which may or may not be a legal position. The default is an empty board with White to move.
///
/// ```
/// use lossage_core::{Piece, Position, Setup, Square};
///
/// let mut setup = Setup::default();
/// setup.men[Square::E1.index()] = Some(Piece::WhiteKing);
/// assert_eq!(Position::try_from(setup).unwrap_err().to_string(), "Black has no king");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The man on each square, by [`Square::index`].
    pub men: [Option<Piece>; 64],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The rooks that may still castle. A right that the men contradict is dropped.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed. It is dropped unless the capture is legal.
    pub en_passant: Option<Square>,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The number of the move in progress.
    pub fullmove_number: u32,
}

/// Why a [`Setup`] is no legal position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SetupError {
    #[error("{0} has no king")]
    NoKing(Color),
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    #[error("{0} has more than 16 men")]
    TooManyMen(Color),
    #[error("{0} has more than 8 pawns")]
    TooManyPawns(Color),
    #[error("there is a pawn on {0}, a back rank")]
    PawnOnBackRank(Square),
    #[error("{0} is in check but is not to move")]
    WaitingSideInCheck(Color),
    #[error("no move could have given the checks that {0} is in")]
    ImpossibleCheck(Color),
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            men: [None; 64],
            side_to_move: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

impl Setup {
    pub(super) fn squares_of(&self, piece: Piece) -> Bitboard {
        Bitboard::FULL.into_iter().filter(|square| self.men[square.index()] == Some(piece)).collect()
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        let Position { men, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number, .. } = position;
        Self { men, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number }
    }
}

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        let position = Self::arrange(&setup);
        Color::ALL.into_iter().try_for_each(|color| position.check_army(color))?;
        position.check_checks()?;
        Ok(position.with_possible_rights(&setup))
    }
}

impl Position {
    pub(super) fn arrange(setup: &Setup) -> Self {
        let mut position = Self {
            kinds: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            men: [None; 64],
            key: Key(if setup.side_to_move == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 }),
            structure: StructureKeys::default(),
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            castling_rooks: Bitboard::EMPTY,
            fullmove_number: setup.fullmove_number.max(1),
            halfmove_clock: setup.halfmove_clock,
            en_passant: None,
            side_to_move: setup.side_to_move,
        };
        for square in Bitboard::FULL {
            if let Some(piece) = setup.men[square.index()] {
                position.put(piece, square);
            }
        }
        position.find_checks_and_pins();
        position
    }

    fn check_army(&self, color: Color) -> Result<(), SetupError> {
        let pawns = self.pieces(color, PieceKind::Pawn);
        match self.pieces(color, PieceKind::King).len() {
            0 => Err(SetupError::NoKing(color)),
            2.. => Err(SetupError::SeveralKings(color)),
            _ if pawns.len() > 8 => Err(SetupError::TooManyPawns(color)),
            _ if self.by_color(color).len() > 16 => Err(SetupError::TooManyMen(color)),
            _ => (pawns & Bitboard::BACK_RANKS).first().map_or(Ok(()), |at| Err(SetupError::PawnOnBackRank(at))),
        }
    }

    fn check_checks(&self) -> Result<(), SetupError> {
        let us = self.side_to_move;
        if (self.attackers(self.king(!us), self.occupied()) & self.by_color(us)).any() {
            return Err(SetupError::WaitingSideInCheck(!us));
        }
        let (Some(one), Some(other)) = (self.checkers.first(), self.checkers.last()) else { return Ok(()) };
        // One of two checks must have been discovered, so it is a slider's, and on a line of its own.
        let sliders = self.checkers & (self.diagonal_sliders() | self.straight_sliders());
        let possible = one == other
            || (self.checkers.len() == 2 && sliders.any() && !attacks::line(one, other).contains(self.king(us)));
        if possible { Ok(()) } else { Err(SetupError::ImpossibleCheck(us)) }
    }

    pub(super) fn with_possible_rights(mut self, setup: &Setup) -> Self {
        for color in Color::ALL {
            let rooks = setup.castling_rooks & self.pieces(color, PieceKind::Rook) & color.back_rank().bitboard();
            let king = self.king(color);
            self.castling_rooks |= CastlingSide::ALL.iter().filter_map(|side| side.outermost(king, rooks)).collect();
        }
        self.key.0 ^= zobrist::castling(self.castling_rooks);

        let us = self.side_to_move;
        if let Some(square) = setup.en_passant
            && square.rank() == Rank::Sixth.relative_to(us)
            && self.pieces(!us, PieceKind::Pawn).contains(square.shifted(-us.forward()))
            && (self.occupied() & (square.bitboard() | square.shifted(us.forward()).bitboard())).is_empty()
        {
            self.allow_en_passant(square);
        }
        self
    }
}
