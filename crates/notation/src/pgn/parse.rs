//! From the text of one game to its tree of moves.

use std::error::Error;
use std::str::FromStr;
use std::sync::Arc;

use lossage_core::{Game, PlayError, Position};

use super::game::StartError;
use super::lexer::{Lexer, Token};
use super::{GameResult, Line, MAX_GAME_BYTES, MAX_NESTING, PgnGame, PgnReader, Ply, Tags};
use crate::input_error::excerpt;
use crate::{InputError, MoveError, TextReader, move_number, san};

/// The text of one game, not yet parsed. It can be sent to another thread.
#[derive(Clone, Debug)]
pub struct GameText {
    file: Arc<str>,
    first_line: u64,
    text: String,
}

#[derive(Debug, thiserror::Error)]
enum PgnError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("{text} is {reason}")]
    Move { text: String, reason: MoveError },
    #[error("a null move is illegal in check")]
    NullMoveInCheck,
    #[error("a tag is written [Name \"value\"], before the moves")]
    BadTag,
    #[error("this comment is never closed")]
    UnclosedComment,
    #[error("this variation is never closed")]
    UnclosedVariation,
    #[error("this parenthesis closes no variation")]
    UnopenedVariation,
    #[error("a variation must follow the move that it replaces")]
    VariationWithoutMove,
    #[error("variations are limited to {MAX_NESTING} levels")]
    TooDeep,
    #[error(transparent)]
    Play(#[from] PlayError),
}

impl GameText {
    pub(crate) fn new(file: &Arc<str>, first_line: u64, text: String) -> Result<Self, InputError> {
        Self::check_size(file, first_line, &text).map(|()| Self { file: Arc::clone(file), first_line, text })
    }

    pub(crate) fn check_size(file: &Arc<str>, first_line: u64, text: &str) -> Result<(), InputError> {
        if text.len() <= MAX_GAME_BYTES {
            return Ok(());
        }
        let cause = format!("a game is limited to {} MiB of text", MAX_GAME_BYTES >> 20);
        Err(InputError::new(Arc::clone(file), Some(first_line), cause))
    }

    /// An error on the line that holds the byte at `offset`.
    pub(crate) fn error(&self, offset: usize, cause: impl Into<Box<dyn Error + Send + Sync>>) -> InputError {
        let lines_before = memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset]).count();
        InputError::new(Arc::clone(&self.file), Some(self.first_line + lines_before as u64), cause)
    }

    /// The text, in UTF-8 with line feeds.
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Reads the game, and checks that every move in it is legal.
    ///
    /// # Errors
    /// The game has a fault, or passes a limit.
    pub fn parse(&self) -> Result<PgnGame, InputError> {
        let mut parser = Parser { lexer: Lexer::new(&self.text), result: GameResult::Unknown };
        parser.game().map_err(|error| self.error(parser.lexer.start, error))
    }
}

/// Reads the first game of a text.
impl FromStr for PgnGame {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let first = PgnReader::new(TextReader::from_text("PGN", text)).next();
        first.ok_or_else(|| InputError::new("PGN", None, "there is no game"))??.parse()
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    result: GameResult,
}

impl Parser<'_> {
    fn game(&mut self) -> Result<PgnGame, PgnError> {
        let (mut tags, mut line, mut setup_offset) = (Tags::default(), Line::default(), 0);
        loop {
            match self.lexer.next() {
                Some(Token::Tag(tag)) => {
                    if matches!(tag.name, "FEN" | "Variant") {
                        setup_offset = self.lexer.start;
                    }
                    tags.push(tag.name, tag.value());
                }
                Some(Token::Comment(text)) => add_comment(&mut line, text),
                _ => break self.lexer.step_back(),
            }
        }
        let mut game = PgnGame::with_tags(tags).inspect_err(|_| self.lexer.start = setup_offset)?;
        line.plies.reserve(TYPICAL_PLIES);
        game.line = self.line(line, *game.start(), 0)?;
        if self.result != GameResult::Unknown {
            game.result = self.result;
        }
        Ok(game)
    }

    /// Reads on to the end of the game, or of the variation at this `depth`.
    fn line(&mut self, mut line: Line, mut position: Position, depth: usize) -> Result<Line, PgnError> {
        let opening_offset = self.lexer.start;
        let mut before = position;
        while let Some(token) = self.lexer.next() {
            match token {
                Token::Word(_) | Token::NullMove if line.plies.len() == Game::MAX_PLIES => Err(PlayError::TooLong)?,
                Token::Word(text) => {
                    let mv = san::parse(&position, text).map_err(|reason| move_error(&position, text, reason))?;
                    before = position;
                    position = before.after(mv);
                    line.plies.push(Ply::new(Some(mv)));
                }
                Token::NullMove => {
                    before = position;
                    position = before.after_pass().ok_or(PgnError::NullMoveInCheck)?;
                    line.plies.push(Ply::new(None));
                }
                Token::Nag(nag) => line.plies.last_mut().into_iter().for_each(|ply| ply.nags.push(nag)),
                Token::Comment(text) => add_comment(&mut line, text),
                Token::Open if depth == MAX_NESTING => return Err(PgnError::TooDeep),
                Token::Open => {
                    let replaced = line.plies.last_mut().ok_or(PgnError::VariationWithoutMove)?;
                    replaced.variations.push(self.line(Line::default(), before, depth + 1)?);
                }
                Token::Close if depth == 0 => return Err(PgnError::UnopenedVariation),
                Token::Close => {
                    // A repertoire has very many short variations.
                    line.plies.shrink_to_fit();
                    return Ok(line);
                }
                Token::Result(result) if depth == 0 => self.result = result,
                Token::Result(_) => {}
                Token::Tag(_) | Token::BadTag => return Err(PgnError::BadTag),
                Token::UnclosedComment => return Err(PgnError::UnclosedComment),
            }
        }
        if depth > 0 {
            self.lexer.start = opening_offset;
            return Err(PgnError::UnclosedVariation);
        }
        Ok(line)
    }
}

/// Enough for most games to be read with one allocation for their moves.
const TYPICAL_PLIES: usize = 128;

fn move_error(position: &Position, text: &str, reason: MoveError) -> PgnError {
    PgnError::Move { text: format!("{} {}", move_number(position), excerpt(text)), reason }
}

fn add_comment(line: &mut Line, text: &str) {
    let text = text.trim_ascii();
    if !text.is_empty() {
        let comments = line.plies.last_mut().map_or(&mut line.comments, |ply| &mut ply.comments);
        comments.push(text.replace('\n', " "));
    }
}
