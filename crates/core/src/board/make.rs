//! Copy-make: a move writes a new position and leaves the old one as it was.

use super::packed_move::Flag;
use super::{Bitboard, Color, Key, Move, Piece, PieceKind, Position, Square, zobrist};

impl Position {
    /// The position after `mv`, which must be one of this position's legal moves.
    ///
    /// [`Game::play`](super::Game::play) and [`Self::is_legal`] check a move that may not be.
    pub fn after(&self, mv: Move) -> Self {
        debug_assert!(self.is_legal(mv), "{mv:?} is illegal in {self}");
        let mut child = *self;
        child.make(mv);
        child
    }

    /// The position with the other side to move (a null move), unless the side to move is in check.
    pub fn after_pass(&self) -> Option<Self> {
        (!self.in_check()).then(|| {
            let mut child = *self;
            child.pass();
            child
        })
    }

    /// Turns a fresh copy of a position into its child.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) {
        let (us, from, to, piece) = (self.side_to_move, mv.from(), mv.to(), self.mover(mv));
        self.change_turn();
        self.lift(piece, from);
        if let Some(side) = mv.castling() {
            let rook = Piece::new(us, PieceKind::Rook);
            self.lift(rook, to);
            self.put(rook, side.rook_destination(from.rank()));
            self.put(piece, side.king_destination(from.rank()));
        } else {
            if let Some(victim) = self.victim(mv) {
                self.lift(victim, mv.victim_square());
            }
            self.put(mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), to);
        }
        if mv.is_capture() | (piece.kind() == PieceKind::Pawn) {
            self.halfmove_clock = 0;
        }
        let home = if piece.kind() == PieceKind::King { us.back_rank().bitboard() } else { Bitboard::EMPTY };
        self.revoke_castling(home | from.bitboard() | to.bitboard());
        self.find_checks_and_pins();
        if mv.flag() == Flag::DOUBLE_PUSH {
            self.allow_en_passant(from.shifted(us.forward()));
        }
    }

    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.change_turn();
        self.find_checks_and_pins();
    }

    /// The key after `mv`, cheaply: it may be wrong where castling, en passant or a promotion is involved.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> Key {
        let taken = self.piece_at(mv.to()).map_or(0, |victim| zobrist::man(victim, mv.to()));
        Key(self.key_after_step(self.mover(mv), mv.from(), mv.to()).0 ^ taken)
    }

    /// The key after a man changes squares and nothing else changes but the turn.
    #[inline(always)]
    pub(crate) fn key_after_step(&self, piece: Piece, from: Square, to: Square) -> Key {
        Key(self.key.0 ^ zobrist::BLACK_TO_MOVE ^ zobrist::man(piece, from) ^ zobrist::man(piece, to))
    }

    #[inline(always)]
    fn change_turn(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.key.0 ^= zobrist::en_passant(square);
        }
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(u32::from(self.side_to_move == Color::Black));
        self.side_to_move = !self.side_to_move;
        self.key.0 ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    pub(super) fn allow_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.key.0 ^= zobrist::en_passant(square);
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.men[square.index()] = Some(piece);
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.men[square.index()] = None;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind().index()] ^= square.bitboard();
        self.colors[piece.color().index()] ^= square.bitboard();
        self.key.0 ^= zobrist::man(piece, square);
        self.structure.toggle(piece, square);
    }
}
