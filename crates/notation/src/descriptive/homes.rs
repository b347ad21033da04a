//! Which man started where: what descriptive notation must remember of the moves before a position.

use lossage_core::{Bitboard, Color, File, Game, Move, PieceKind, Position, Square};

use super::phrase::{Phrase, Wing, wing_of};
use super::shortest::shortest;
use crate::MoveText;
use crate::move_text::Spelling;

/// The file that the man on each square started on. It is not known of a promoted man.
#[derive(Clone, Copy)]
pub(super) struct Homes([Option<File>; 64]);

impl Homes {
    /// From a set-up position, a piece is taken to have started on the side where it stands.
    pub(super) fn at_start(start: &Position) -> Self {
        let mut files = [None; 64];
        for square in start.occupied() {
            files[square.index()] = if start.by_kind(PieceKind::Pawn).contains(square) {
                Some(square.file())
            } else {
                standing_wing(start, square).map(|wing| if wing == Wing::Kingside { File::H } else { File::A })
            };
        }
        Self(files)
    }

    pub(super) fn after_game(game: &Game) -> Self {
        game.history().filter_map(|(_, mv)| mv).fold(Self::at_start(game.start()), Self::after)
    }

    pub(super) fn file(&self, square: Square) -> Option<File> {
        self.0[square.index()]
    }

    /// Whether the piece on `square` is the king's or the queen's. A bishop shows it by the colour of its squares.
    pub(super) fn wing(&self, position: &Position, square: Square) -> Option<Wing> {
        let piece = position.piece_at(square)?;
        if piece.kind() == PieceKind::Bishop {
            let is_queens = Bitboard::DARK_SQUARES.contains(square) == (piece.color() == Color::White);
            return Some(if is_queens { Wing::Queenside } else { Wing::Kingside });
        }
        self.file(square).map(wing_of).or_else(|| standing_wing(position, square))
    }
}

impl Spelling for Homes {
    const NULL_MOVE: &str = Phrase::PASS;

    fn spell(&self, position: &Position, mv: Move) -> MoveText {
        shortest(position, self, mv)
    }

    fn after(mut self, mv: Move) -> Self {
        match mv.castling() {
            Some(side) => self.0[side.rook_destination(mv.from().rank()).index()] = self.file(mv.to()),
            None => self.0[mv.to().index()] = self.file(mv.from()).filter(|_| mv.promotion().is_none()),
        }
        self
    }
}

/// The side on which a piece stands of all its fellows, or the half of the board if it has none.
pub(super) fn standing_wing(position: &Position, square: Square) -> Option<Wing> {
    let piece = position.piece_at(square)?;
    let fellows = position.pieces(piece.color(), piece.kind()) ^ square.bitboard();
    if fellows.is_empty() {
        Some(wing_of(square.file()))
    } else if fellows.into_iter().all(|fellow| fellow.file() < square.file()) {
        Some(Wing::Kingside)
    } else {
        fellows.into_iter().all(|fellow| fellow.file() > square.file()).then_some(Wing::Queenside)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) position: Position,
    pub(super) homes: Homes,
}

impl Board {
    pub(super) fn new(start: &Position) -> Self {
        Self { position: *start, homes: Homes::at_start(start) }
    }

    /// After a legal move or null move.
    pub(super) fn after(&self, mv: Option<Move>) -> Self {
        match mv {
            Some(mv) => Self { position: self.position.after(mv), homes: self.homes.after(mv) },
            None => Self { position: self.position.after_pass().unwrap_or(self.position), ..*self },
        }
    }

    /// The ply to be played, counted from 0 for White's first move.
    pub(super) fn ply(&self) -> usize {
        2 * (self.position.fullmove_number() as usize - 1) + usize::from(self.position.side_to_move() == Color::Black)
    }
}
