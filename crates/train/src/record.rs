//! One self-play game, and its bytes.

use lossage_core::{Color, Move, PieceKind, Position, Score, Square};

/// Names a game among those of all machines, and decides its opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId {
    pub(crate) seed: u64,
    pub(crate) number: u64,
}

impl GameId {
    pub(crate) fn random(self) -> fastrand::Rng {
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(self.number)).fork()
    }

    /// The game of this pair in which its first player has `color`.
    pub(crate) fn game_as(self, color: Color) -> Self {
        Self { number: 2 * self.number + color.index() as u64, ..self }
    }

    /// The inverse of [`Self::game_as`].
    pub(crate) fn pair_and_color(self) -> (Self, Color) {
        (Self { number: self.number / 2, ..self }, Color::ALL[(self.number % 2) as usize])
    }

    /// The id at the start of a record's bytes.
    pub(crate) fn read(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (seed, rest) = bytes.split_first_chunk()?;
        let (number, rest) = rest.split_first_chunk()?;
        Some((Self { seed: u64::from_le_bytes(*seed), number: u64::from_le_bytes(*number) }, rest))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) id: GameId,
    pub(crate) start: Position,
    /// Each move, with the score that the search gave it for the side that made it.
    pub(crate) moves: Vec<(Move, Score)>,
    pub(crate) winner: Option<Color>,
}

/// The stored form of a move, which stays the same whatever the engine's own packing becomes.
fn code(mv: Move) -> u16 {
    (mv.from().index() | mv.to().index() << 6 | mv.promotion().map_or(0, PieceKind::index) << 12) as u16
}

fn decode(position: &Position, code: u16) -> Option<Move> {
    let [from, to, promotion] = [code & 63, code >> 6 & 63, code >> 12].map(usize::from);
    let promotion = if promotion == 0 { None } else { Some(PieceKind::from_index(promotion)?) };
    position.legal_move(Square::from_index(from)?, Square::from_index(to)?, promotion)
}

impl Record {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let fen = self.start.to_string();
        let result = self.winner.map_or(1, |winner| if winner == Color::White { 2 } else { 0 });
        let mut bytes = [self.id.seed.to_le_bytes(), self.id.number.to_le_bytes()].concat();
        bytes.extend([result, fen.len() as u8]);
        bytes.extend(fen.bytes());
        for &(mv, score) in &self.moves {
            bytes.extend(code(mv).to_le_bytes());
            bytes.extend((Score::from_centipawns(score.centipawns()).centipawns() as i16).to_le_bytes());
        }
        bytes
    }

    /// None unless the bytes are a legal game.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (id, rest) = GameId::read(bytes)?;
        let (&[result, fen_length], rest) = rest.split_first_chunk()?;
        let winner = *[Some(Color::Black), None, Some(Color::White)].get(usize::from(result))?;
        let (fen, rest) = rest.split_at_checked(fen_length.into())?;
        let start: Position = str::from_utf8(fen).ok()?.parse().ok()?;
        let (plies, []) = rest.as_chunks::<4>() else { return None };
        let mut position = start;
        let moves = plies.iter().map(|&[low, high, score @ ..]| {
            let mv = decode(&position, u16::from_le_bytes([low, high]))?;
            position = position.after(mv);
            Some((mv, Score::from_centipawns(i16::from_le_bytes(score).into())))
        });
        Some(Self { id, start, moves: moves.collect::<Option<_>>()?, winner })
    }

    pub(crate) fn points_of(&self, color: Color) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == color))
    }

    /// Each position that was searched, with its move and score.
    pub(crate) fn plies(&self) -> impl Iterator<Item = (Position, Move, Score)> {
        self.moves.iter().scan(self.start, |position, &(mv, score)| {
            Some((std::mem::replace(position, position.after(mv)), mv, score))
        })
    }
}
