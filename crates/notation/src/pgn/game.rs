//! A game with its tags and annotations.

use lossage_core::{CastlingStyle, Game, Move, Position};

use super::{GameResult, Nag, Tags};
use crate::input_error::excerpt;

/// A game with its tags and annotations. [`Display`](std::fmt::Display) writes it as PGN, and [`str::parse`] reads one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PgnGame {
    /// The tags. `SetUp` and `FEN` are written from the game itself, and so is `Result` once that has changed.
    pub tags: Tags,
    /// The main line.
    pub line: Line,
    /// The result after the moves, or else that of the `Result` tag.
    pub result: GameResult,
    start: Position,
    /// While the result is this, the tag stays as it was read: it may hold a forfeit, which no result can.
    result_as_read: Option<GameResult>,
}

/// A main line or a variation. Whatever follows a move that is illegal is passed over by readers and writers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
}

/// One move and what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move; none for a null move.
    pub mv: Option<Move>,
    /// The glyphs, `!` and `?` among them.
    pub nags: Vec<Nag>,
    /// The comments after the move. A blank line in one parts its paragraphs.
    pub comments: Vec<String>,
    /// Lines that might have been played in the place of this move.
    pub variations: Vec<Line>,
}

impl Ply {
    /// A move, or a null move, with no annotation.
    pub fn new(mv: Option<Move>) -> Self {
        Self { mv, nags: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }

    /// The position after this ply, if it is legal in `position`.
    pub fn after(&self, position: &Position) -> Option<Position> {
        self.mv.map_or_else(|| position.after_pass(), |mv| position.is_legal(mv).then(|| position.after(mv)))
    }
}

impl FromIterator<Move> for Line {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self { comments: Vec::new(), plies: moves.into_iter().map(|mv| Ply::new(Some(mv))).collect() }
    }
}

impl Line {
    /// Adds a comment after the last move, or before the first if there is none yet.
    pub fn add_comment(&mut self, text: String) {
        self.plies.last_mut().map_or(&mut self.comments, |ply| &mut ply.comments).push(text);
    }

    /// Each ply, with the position in which it is played.
    pub fn walk<'a>(&'a self, start: &Position) -> impl Iterator<Item = (Position, &'a Ply)> + use<'a> {
        self.plies.iter().scan(*start, |position, ply| {
            let after = ply.after(position)?;
            Some((std::mem::replace(position, after), ply))
        })
    }
}

impl PgnGame {
    /// A game with no tags and no moves.
    pub fn new(start: Position) -> Self {
        Self { tags: Tags::default(), line: Line::default(), result: GameResult::Unknown, start, result_as_read: None }
    }

    /// The position from which a game with these tags starts, or why there is none.
    pub(crate) fn start_of(tags: &Tags) -> Result<Position, String> {
        if let Some(variant) = tags.get("Variant").filter(|variant| !is_standard(variant) && !is_chess960(variant)) {
            return Err(format!("the variant {} is neither standard chess nor Chess960", excerpt(variant)));
        }
        let fen = tags.get("FEN").filter(|fen| !fen.trim().is_empty());
        fen.map_or_else(|| Ok(standard_start()), str::parse).map_err(|error| format!("the FEN tag is wrong: {error}"))
    }

    /// A game with no moves, and the result that its tags give.
    pub(crate) fn with_tags(tags: Tags, start: Position) -> Self {
        Self { result: tags.get("Result").and_then(GameResult::from_tag).unwrap_or_default(), tags, ..Self::new(start) }
    }

    /// Gives the game the moves and the result that were read.
    pub(crate) fn finish(&mut self, line: Line, result: GameResult) {
        (self.line, self.result, self.result_as_read) = (line, result, Some(result));
    }

    /// What the `Result` tag is written with.
    pub(super) fn result_tag(&self) -> &str {
        let tag = self.tags.get("Result").filter(|_| self.result_as_read == Some(self.result));
        match tag.map(|tag| GameResult::from_tag(tag).ok_or(tag)) {
            None | Some(Ok(GameResult::Unknown)) => self.result.as_str(),
            Some(Ok(result)) => result.as_str(),
            Some(Err(irregular)) => irregular,
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether the game starts from the usual position.
    pub(super) fn has_standard_start(&self) -> bool {
        self.start == standard_start()
    }

    /// Whether the `Variant` tag or the castling rights make this a game of Chess960.
    pub fn is_chess960(&self) -> bool {
        self.start.has_chess960_castling() || self.tags.get("Variant").is_some_and(is_chess960)
    }

    /// How this game's castling is written in coordinates.
    pub(super) fn castling_style(&self) -> CastlingStyle {
        if self.is_chess960() { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
    }

    /// Each ply of the main line, with the position in which it is played.
    pub fn walk(&self) -> impl Iterator<Item = (Position, &Ply)> {
        self.line.walk(&self.start)
    }

    /// The main line as a game that can be played on.
    pub fn to_game(&self) -> Game {
        let mut game = Game::new(self.start);
        let _ = self.line.plies.iter().try_for_each(|ply| game.play_or_pass(ply.mv));
        game
    }
}

/// The moves of a game, with the result that the rules give it.
impl From<&Game> for PgnGame {
    fn from(game: &Game) -> Self {
        Self {
            line: Line { plies: game.history().map(|(_, mv)| Ply::new(mv)).collect(), ..Line::default() },
            result: game.outcome().map(GameResult::from).unwrap_or_default(),
            ..Self::new(*game.start())
        }
    }
}

/// Setting up the men costs as much as reading ten moves, so it is done once.
fn standard_start() -> Position {
    static START: std::sync::LazyLock<Position> = std::sync::LazyLock::new(Position::default);
    *START
}

/// Programs also use the tag for the speed of a game, or for how it began.
fn is_standard(variant: &str) -> bool {
    const WORDS: &str = "standard std normal regular orthodox none chess classic classical rapid blitz bullet ultrabullet \
        lightning correspondence daily untimed casual rated blindfold armageddon thematic from position fromposition setup game";
    let variant = variant.to_lowercase();
    let mut words = variant.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    variant.contains("odds")
        || variant.contains("handicap")
        || words.all(|word| WORDS.split(' ').any(|known| known == word))
}

fn is_chess960(variant: &str) -> bool {
    let variant = variant.to_ascii_lowercase();
    ["960", "fischer", "freestyle", "frc", "wild/fr"].iter().any(|name| variant.contains(name))
}
