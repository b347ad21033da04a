//! The game as the interface has described it, by moves or in the `edit` mode of version 1.

use lossage_core::{Color, Game, Move, Piece, PieceKind, PlayError, Position, Rank, Setup, SetupError, Square};
use lossage_notation::{MoveError, san};

#[derive(Default)]
pub(crate) struct Board {
    game: Game,
    /// The moves that are not to be considered in this position.
    excluded: Vec<Move>,
}

impl Board {
    pub(crate) fn new(start: Position) -> Self {
        Self { game: Game::new(start), ..Self::default() }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    /// Reads coordinates, `O-O`, or the algebraic notation that some interfaces send unasked.
    pub(crate) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.position().parse_coordinates(text).or_else(|_| san::parse(self.position(), text))
    }

    /// Plays a move, or passes for none.
    pub(crate) fn play(&mut self, mv: Option<Move>) -> Result<(), PlayError> {
        self.game.play_or_pass(mv)?;
        self.excluded.clear();
        Ok(())
    }

    pub(crate) fn take_back(&mut self, plies: usize) {
        self.game.truncate(self.game.ply().saturating_sub(plies));
        self.excluded.clear();
    }

    /// Puts `side` on move, unless the other is in check. Old interfaces say `white` and then `black` only to set the
    /// clocks, so a second change undoes the first, and the history is kept.
    pub(crate) fn give_turn(&mut self, side: Color) {
        if self.position().side_to_move() == side {
            return;
        }
        if self.game.moves().is_empty() && self.game.ply() > 0 {
            self.take_back(1);
        } else {
            let _ = self.play(None);
        }
    }

    /// Includes or excludes one move, or all of them.
    pub(crate) fn consider(&mut self, only: Option<Move>, included: bool) {
        let moves = only.map_or_else(|| self.position().legal_moves().to_vec(), |mv| vec![mv]);
        self.excluded.retain(|mv| !moves.contains(mv));
        if !included {
            self.excluded.extend(moves);
        }
    }

    /// The moves to search, as a search takes them: an empty list for all. None if every move is excluded.
    pub(crate) fn root_moves(&self) -> Option<Vec<Move>> {
        if self.excluded.is_empty() {
            return Some(Vec::new());
        }
        let mut moves = self.position().legal_moves().to_vec();
        moves.retain(|mv| !self.excluded.contains(mv));
        (!moves.is_empty()).then_some(moves)
    }
}

/// The line that ends the `edit` mode.
pub(crate) const END_OF_EDIT: &str = ".";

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
