//! FEN, X-FEN and Shredder-FEN.

use std::fmt::{self, Write as _};
use std::str::FromStr;

use super::{Bitboard, CastlingSide, Color, File, Piece, PieceKind, Position, Rank, Setup, SetupError, Square};

/// A word processor lengthens a hyphen that stands between blanks.
const DASHES: [char; 3] = ['-', '–', '—'];

/// Why a text is not the FEN of a legal position.
///
/// ```
/// use lossage_core::{FenError, Position};
///
/// assert_eq!("8/8/8 w - -".parse::<Position>(), Err(FenError::RankCount(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FenError {
    #[error("a FEN has 4 to 6 fields, not {0}")]
    FieldCount(usize),
    #[error("a board has 8 ranks, not {0}")]
    RankCount(usize),
    #[error("rank {} does not have 8 squares", .0.digit())]
    RankLength(Rank),
    #[error("{0:?} is not a man or a count of vacant squares")]
    UnknownMan(char),
    #[error("the side to move must be w or b")]
    SideToMove,
    #[error("{0:?} is not a castling right")]
    Castling(char),
    #[error("the en passant field must be a square or -")]
    EnPassant,
    #[error("the halfmove clock must be a number from 0 to 65535")]
    HalfmoveClock,
    #[error("the move number must be a number from 0 to 4294967295")]
    FullmoveNumber,
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

/// Reads FEN, X-FEN or Shredder-FEN, with or without the two counters.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().take(7).collect();
        let (&[board, side, castling, en_passant, ref counters @ ..], ..=6) = (fields.as_slice(), fields.len()) else {
            return Err(FenError::FieldCount(fen.split_whitespace().count()));
        };
        let mut setup = Setup { men: read_board(board)?, ..Setup::default() };
        setup.side_to_move = match side {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            _ => return Err(FenError::SideToMove),
        };
        for right in castling.chars().filter(|right| !DASHES.contains(right)) {
            setup.castling_rooks |= read_castling_right(&setup, right)?.map_or(Bitboard::EMPTY, Square::bitboard);
        }
        if en_passant.strip_prefix(DASHES) != Some("") {
            setup.en_passant = Some(Square::from_name(en_passant).ok_or(FenError::EnPassant)?);
        }
        if let Some(clock) = counters.first() {
            setup.halfmove_clock = clock.parse().map_err(|_| FenError::HalfmoveClock)?;
        }
        if let Some(number) = counters.get(1) {
            setup.fullmove_number = number.parse().map_err(|_| FenError::FullmoveNumber)?;
        }
        Ok(Self::try_from(setup)?)
    }
}

fn read_board(board: &str) -> Result<[Option<Piece>; 64], FenError> {
    let ranks = board.split('/').count();
    if ranks != 8 {
        return Err(FenError::RankCount(ranks));
    }
    let mut men = [None; 64];
    for (text, rank) in board.rsplit('/').zip(Rank::ALL) {
        let mut filled = 0;
        for letter in text.chars() {
            if let Some(vacant @ 1..=8) = letter.to_digit(10) {
                filled += vacant as usize;
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::UnknownMan(letter))?;
                let file = File::from_index(filled).ok_or(FenError::RankLength(rank))?;
                men[Square::new(file, rank).index()] = Some(piece);
                filled += 1;
            }
        }
        if filled != 8 {
            return Err(FenError::RankLength(rank));
        }
    }
    Ok(men)
}

fn read_castling_right(setup: &Setup, right: char) -> Result<Option<Square>, FenError> {
    let color = if right.is_ascii_uppercase() { Color::White } else { Color::Black };
    let side = match right.to_ascii_lowercase() {
        'k' => CastlingSide::Kingside,
        'q' => CastlingSide::Queenside,
        letter => {
            let file = File::from_letter(letter).ok_or(FenError::Castling(right))?;
            return Ok(Some(Square::new(file, color.back_rank())));
        }
    };
    let at_home = |kind| setup.squares_of(Piece::new(color, kind)) & color.back_rank().bitboard();
    Ok(at_home(PieceKind::King).first().and_then(|king| side.outermost(king, at_home(PieceKind::Rook))))
}

/// Room for the longest FEN, which has 98 characters.
type FenText = arrayvec::ArrayString<128>;

/// Writes X-FEN, which is plain FEN for standard chess.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.fen(false))
    }
}

impl Position {
    /// Writes Shredder-FEN, which names each castling right by the file of its rook.
    pub fn shredder_fen(&self) -> String {
        self.fen(true).to_string()
    }

    fn fen(&self, name_files: bool) -> FenText {
        let mut text = FenText::new();
        for rank in Rank::ALL.into_iter().rev() {
            for run in self.men[rank.index() * 8..][..8].chunk_by(|one, next| one.is_none() && next.is_none()) {
                text.push(run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter));
            }
            text.push(if rank == Rank::First { ' ' } else { '/' });
        }
        text.push_str(if self.side_to_move == Color::White { "w " } else { "b " });
        self.write_castling(&mut text, name_files);
        let _ = match self.en_passant {
            Some(square) => write!(text, " {square} {} {}", self.halfmove_clock, self.fullmove_number),
            None => write!(text, " - {} {}", self.halfmove_clock, self.fullmove_number),
        };
        text
    }

    fn write_castling(&self, text: &mut FenText, name_files: bool) {
        for color in Color::ALL {
            for (side, wing) in CastlingSide::ALL.into_iter().zip(['k', 'q']) {
                let Some(rook) = self.castling_rook(color, side) else { continue };
                let outermost = side.outermost(self.king(color), self.pieces(color, PieceKind::Rook)) == Some(rook);
                let letter = if outermost && !name_files { wing } else { rook.file().letter() };
                text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
        if self.castling_rooks.is_empty() {
            text.push('-');
        }
    }
}
