//! What people do without calculating: they take what is offered, develop, castle, and do not undo their last move.
//!
//! Noise alone makes moves that nobody would think of. These keep the errors among moves that look natural.

use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{File, Game, Move, Piece, Position, Rank};

/// A bird in the hand: this part of what a capture wins at once counts twice.
const GREED_PERCENT: i32 = 50;
/// A recapture is a reflex: what it wins back counts once more, up to this.
const LARGEST_REFLEX: i32 = 250;
const CASTLING: i32 = 60;
const DEVELOPMENT: i32 = 20;
const CENTRE_PAWN: i32 = 10;
const CENTRE_PAWN_BY_TWO: i32 = 40;
const WING_PAWN: i32 = -20;
const KING_WALK: i32 = -60;
const EARLY_ROOK: i32 = -30;
const EARLY_QUEEN: i32 = -10;
const SECOND_MOVE: i32 = -15;
const BLOCKING_A_CENTRE_PAWN: i32 = -20;
const ON_THE_RIM: i32 = -30;
const GOING_HOME: i32 = -35;
const GOING_BACK: i32 = -40;
const UNDERPROMOTION: i32 = -800;
const OPENING_MOVES: u32 = 12;
/// The enemy pieces that keep a king at home.
const MIDDLEGAME_PIECES: usize = 4;

/// The centipawns by which a move attracts or repels before it is thought about.
pub(super) fn appeal(game: &Game, mv: Move) -> i32 {
    let position = game.position();
    if mv.castling().is_some() {
        return CASTLING;
    }
    if mv.promotion().is_some_and(|kind| kind != Queen) {
        return UNDERPROMOTION;
    }
    let mut earlier = game.moves().iter().rev();
    let (their_last, our_last) = (earlier.next(), earlier.next());
    if mv.is_capture() {
        let recaptures = their_last.is_some_and(|last| last.is_capture() && last.to() == mv.to());
        let gain = position.exchange_value(mv).max(0);
        return gain * GREED_PERCENT / 100 + if recaptures { gain.min(LARGEST_REFLEX) } else { 0 };
    }
    let goes_back = our_last.is_some_and(|last| (last.to(), last.from()) == (mv.from(), mv.to()));
    (if goes_back { GOING_BACK } else { 0 }) + if is_middlegame(position) { principles(position, mv) } else { 0 }
}

/// A position that is set up may call itself move 1, so the missing men count too.
pub(super) fn move_number(position: &Position) -> u32 {
    position.fullmove_number().max(2 * (32 - position.occupied().len() as u32))
}

fn is_middlegame(position: &Position) -> bool {
    let men = position.by_color(!position.side_to_move());
    (men & !position.by_kind(Pawn) & !position.by_kind(King)).len() >= MIDDLEGAME_PIECES
}

/// The rules that every beginner is taught, for a quiet move.
fn principles(position: &Position, mv: Move) -> i32 {
    let side = position.side_to_move();
    let (home, file) = (side.back_rank(), mv.to().file());
    let is_opening = move_number(position) <= OPENING_MOVES;
    let (is_central, is_on_rim) = (matches!(file, File::D | File::E), matches!(file, File::A | File::H));
    let behind = mv.to().offset(0, -side.forward().signum()).and_then(|square| position.piece_at(square));
    let (king, rank) = (position.king(side), mv.to().rank().relative_to(side));
    match position.mover(mv).kind() {
        King if king.file() > File::B && king.file() < File::G || mv.to().rank() != home => KING_WALK,
        minor @ (Knight | Bishop) if is_on_rim && (minor == Knight || mv.from().rank() == home) => ON_THE_RIM,
        Bishop if is_opening && is_central && behind == Some(Piece::new(side, Pawn)) && rank == Rank::Third => {
            BLOCKING_A_CENTRE_PAWN
        }
        Knight | Bishop if mv.to().rank() == home => GOING_HOME,
        Knight | Bishop if mv.from().rank() == home => DEVELOPMENT,
        Knight | Bishop if is_opening => SECOND_MOVE,
        Queen if is_opening => EARLY_QUEEN,
        Rook if is_opening && king.file() == File::E => EARLY_ROOK,
        Pawn if is_opening && is_central && behind.is_none() => CENTRE_PAWN_BY_TWO,
        Pawn if is_opening && is_central => CENTRE_PAWN,
        Pawn if is_opening && file != File::C => WING_PAWN,
        _ => 0,
    }
}
