//! From the text of one game to its tree of moves.

use std::str::FromStr;

use lossage_core::{Color, Game, PlayError, Position};

use super::language::{ENGLISH, LANGUAGES, Language, piece_letters};
use super::lexer::{Lexer, Token};
use super::reader::prose_line;
use super::result::is_irregular;
use super::{GameResult, Line, PgnGame, PgnReader, Ply, Tags, tidy_comment};
use crate::games::MOST_DOUBTS;
use crate::input_error::excerpt;
use crate::{GameText, InputError, ReadGame, TextReader, move_number, san};

/// The deepest nesting of variations.
const MAX_NESTING: usize = 256;
/// Enough for most games to be read with one allocation for their moves.
const TYPICAL_PLIES: usize = 128;

/// An offset in the game's text, and what is wrong there.
type Fault = (usize, String);

/// Reads the first game of a text, whole or not at all.
impl FromStr for PgnGame {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let first = PgnReader::new(TextReader::from_text("PGN", text)).next();
        first.ok_or_else(|| InputError::new("PGN", None, "there is no game"))??.parse()
    }
}

pub(crate) fn read(source: &GameText) -> Result<ReadGame, InputError> {
    let locate = |(offset, cause): Fault| source.error(offset, cause);
    let mut reading = Parser::read(&source.text, ENGLISH).map_err(locate)?;
    if !reading.1.faults.is_empty() || reading.1.has_odd_letter {
        reading = in_own_language(&source.text, reading);
    }
    let (game, Parser { mut faults, doubts, is_cut, .. }) = reading;
    if is_cut && game.line.plies.is_empty() {
        return Err(locate(faults.swap_remove(faults.len() - 1)));
    }
    let is_partial = !faults.is_empty();
    Ok(ReadGame { game, is_partial, doubts: faults.into_iter().chain(doubts).map(locate).collect() })
}

/// Of the languages that have all the game's piece letters, takes the one in which it reads furthest.
fn in_own_language<'a>(text: &'a str, mut english: (PgnGame, Parser<'a>)) -> (PgnGame, Parser<'a>) {
    let (mut lexer, mut letters, mut has_bare, mut first) = (Lexer::new(text), Vec::new(), false, None);
    while let Some(token) = lexer.next() {
        let Token::Word(word) = token else { continue };
        let Some(own) = piece_letters(word) else { continue };
        has_bare |= word.starts_with(|letter: char| letter.is_ascii_lowercase());
        for letter in own {
            if !letters.contains(&letter) {
                letters.push(letter);
                first.get_or_insert(lexer.start);
            }
        }
    }
    let Some(first) = first else { return english };
    let is_english = ENGLISH.has(&letters, has_bare);
    let merit =
        |(game, parser): &(PgnGame, Parser)| (!parser.is_cut, game.line.plies.len(), usize::MAX - parser.faults.len());
    let others = LANGUAGES[1..].iter().filter(|language| language.has(&letters, has_bare));
    let mut readings: Vec<_> = others.filter_map(|&language| Parser::read(text, language).ok()).collect();
    // A slip in an English game must not make it foreign.
    readings.retain(|reading| !is_english || (reading.1.faults.is_empty() && reading.0 != english.0));
    let best = readings.iter().map(merit).max();
    readings.retain(|reading| Some(merit(reading)) == best && merit(reading) >= merit(&english));
    let names: Vec<_> = readings.iter().map(|(_, parser)| parser.language.0).collect();
    let (letters, names) = (letters.iter().map(char::to_string).collect::<Vec<_>>().join(", "), names.join(" or "));
    let is_whole = english.1.faults.is_empty();
    let cause = match readings.as_slice() {
        [] if is_english => return english,
        [] => format!("no one language's piece letters fit this game, which has {letters}"),
        [(game, _), rest @ ..] if (is_english && is_whole) || rest.iter().any(|other| other.0 != *game) => {
            format!("the piece letters ({letters}) could be {names}, with different moves")
        }
        _ => {
            let mut reading = readings.swap_remove(0);
            if is_english || !reading.1.faults.is_empty() {
                reading.1.doubts.push((first, format!("the piece letters ({letters}) are read as {names}")));
            }
            return reading;
        }
    };
    match english.1.faults.first_mut() {
        Some((_, fault)) => *fault = format!("{fault}; {cause}"),
        None => english.1.doubts.push((first, format!("{cause}; they are read as English"))),
    }
    english
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    language: Language,
    /// Those of the tags, which the end of the moves may add to.
    tags: Tags,
    result: GameResult,
    /// The offset of the last word, if it may be a forfeit or an uneven split.
    irregular_result: usize,
    /// What could not be read, and what was read with a doubt.
    faults: Vec<Fault>,
    doubts: Vec<Fault>,
    /// The main line stops at a fault.
    is_cut: bool,
    /// A move starts with a capital that English seldom has, and another language may.
    has_odd_letter: bool,
}

impl<'a> Parser<'a> {
    fn read(text: &'a str, language: Language) -> Result<(PgnGame, Self), Fault> {
        let mut parser = Self {
            lexer: Lexer::new(text),
            language,
            tags: Tags::default(),
            result: GameResult::Unknown,
            irregular_result: usize::MAX,
            faults: Vec::new(),
            doubts: Vec::new(),
            is_cut: false,
            has_odd_letter: false,
        };
        Ok((parser.game()?, parser))
    }

    fn game(&mut self) -> Result<PgnGame, Fault> {
        let (mut line, mut setup_offset, mut result_offset) = (Line::default(), 0, 0);
        loop {
            match self.lexer.next() {
                Some(Token::Tag(tag)) => {
                    match tag.name {
                        "FEN" | "Variant" => setup_offset = self.lexer.start,
                        "Result" => result_offset = self.lexer.start,
                        _ => {}
                    }
                    self.tags.push(tag.name, tag.value());
                }
                Some(Token::Comment(text)) => add_comment(&mut line, text),
                Some(Token::Aside(text)) => self.aside(&mut line, text),
                Some(Token::Word(_)) if let Some(prose) = prose_line(self.lexer.rest()) => {
                    self.lexer.skip_to(self.lexer.start + prose.len());
                    self.aside(&mut line, prose);
                }
                _ => break self.lexer.step_back(),
            }
        }
        let start = PgnGame::start_of(&self.tags).map_err(|cause| (setup_offset, cause))?;
        let (offset, word) = self.lexer.last_word(self.tags.get("Result").unwrap_or_default());
        if GameResult::from_text(word).is_none() && (is_irregular(word) || self.tags.get("Result") == Some(word)) {
            self.irregular_result = offset;
        }
        line.plies.reserve(TYPICAL_PLIES);
        let end = self.line(&mut line, start, 0)?;
        if line.plies.is_empty() && self.tags == Tags::default() && !self.is_cut {
            return Err((0, "there is no tag and no move outside comments; is this plain text?".to_owned()));
        }

        let mut game = PgnGame::with_tags(std::mem::take(&mut self.tags), start);
        let (tagged, is_mate) = (game.result, !self.is_cut && end.in_check() && !end.has_legal_move());
        let result = if self.result == GameResult::Unknown { tagged } else { self.result };
        game.finish(line, result);
        if tagged != GameResult::Unknown && tagged != result {
            self.doubts.push((result_offset, format!("the Result tag says {tagged}, but the moves end in {result}")));
        } else if is_mate && ![GameResult::Unknown, GameResult::Win(!end.side_to_move())].contains(&result) {
            self.doubts.push((result_offset, format!("the result is {result}, but {} is mated", end.side_to_move())));
        }
        Ok(game)
    }

    /// Reads on to the end of the game, or of the variation at this `depth`, and gives the last position.
    fn line(&mut self, line: &mut Line, mut position: Position, depth: usize) -> Result<Position, Fault> {
        let (opening_offset, mut before, mut leading_nags) = (self.lexer.start, position, Vec::new());
        let is_english = self.language == ENGLISH;
        let (mut is_open, mut own_result) = (depth > 0, GameResult::Unknown);
        while let Some(token) = self.lexer.next() {
            let offset = self.lexer.start;
            if offset >= self.irregular_result && depth == 0 && self.take_irregular_result(line, &position) {
                continue;
            }
            match token {
                Token::Word(_) | Token::NullMove if line.plies.len() == Game::MAX_PLIES => {
                    return Err((offset, PlayError::TooLong.to_string()));
                }
                Token::Word(text) => {
                    self.has_odd_letter |= matches!(text.as_bytes()[0], b'A' | b'C'..=b'H' | b'P');
                    let mv = if is_english {
                        san::parse(&position, text)
                    } else {
                        san::parse(&position, &self.language.translate(text))
                    };
                    match mv {
                        Ok(mv) => {
                            before = position;
                            position = before.after(mv);
                            line.plies.push(Ply::new(Some(mv)));
                        }
                        Err(reason) => {
                            let is_cyrillic = text.contains(|letter| matches!(letter, 'А'..='я'));
                            let hint = if is_cyrillic { "; it has Cyrillic letters" } else { "" };
                            let cause = format!("{} {} is {reason}{hint}", move_number(&position), excerpt(text));
                            self.give_up(line, depth, cause);
                        }
                    }
                }
                Token::NullMove => match position.after_pass() {
                    Some(after) => {
                        (before, position) = (position, after);
                        line.plies.push(Ply::new(None));
                    }
                    None => self.give_up(line, depth, "a null move is illegal in check".to_owned()),
                },
                Token::Nag(nag) => match line.plies.last_mut() {
                    Some(ply) if !(nag.may_lead() && self.lexer.leads_move()) => ply.nags.push(nag),
                    _ => leading_nags.push((line.plies.len(), nag)),
                },
                Token::Comment(text) => add_comment(line, text),
                Token::Aside(text) => self.aside(line, text),
                Token::Open if depth == MAX_NESTING => {
                    return Err((offset, format!("variations are limited to {MAX_NESTING} levels")));
                }
                Token::Open => self.variation(line, before, depth + 1)?,
                Token::Close if depth == 0 => self.fault(offset, "this parenthesis closes no variation"),
                Token::Close => {
                    is_open = false;
                    break;
                }
                Token::Result(result) => own_result = result,
                Token::Tag(_) => self.aside(line, self.lexer.since(offset)),
                Token::UnclosedComment(text) => {
                    self.fault(offset, "this comment is never closed");
                    add_comment(line, text);
                }
            }
        }
        if (is_open || depth == 0) && own_result != GameResult::Unknown {
            self.result = own_result;
        }
        if is_open {
            self.fault(opening_offset, "this variation is never closed");
        }
        for (index, nag) in leading_nags {
            match line.plies.get_mut(index) {
                Some(ply) => ply.nags.push(nag),
                None => add_comment(line, &nag.to_string()),
            }
        }
        Ok(position)
    }

    fn variation(&mut self, line: &mut Line, start: Position, depth: usize) -> Result<(), Fault> {
        let (mut variation, offset, faults) = (Line::default(), self.lexer.start, self.faults.len());
        self.line(&mut variation, start, depth)?;
        // A repertoire has very many short variations.
        variation.plies.shrink_to_fit();
        match line.plies.last_mut() {
            // Such as a result in parentheses.
            _ if variation == Line::default() => add_comment(line, self.lexer.since(offset).trim_matches(['(', ')'])),
            Some(ply) if !variation.plies.is_empty() || self.faults.len() == faults => ply.variations.push(variation),
            _ => {
                if self.faults.len() == faults {
                    self.fault(offset, "a variation must follow the move that it replaces");
                }
                add_comment(line, self.lexer.since(offset));
            }
        }
        Ok(())
    }

    /// Keeps the rest of a line as a comment, from the last token and its move number.
    fn give_up(&mut self, line: &mut Line, depth: usize, cause: String) {
        let (start, mut nested) = (self.lexer.numbered_start(), 0_usize);
        self.fault(self.lexer.start, cause);
        self.is_cut |= depth == 0;
        for token in self.lexer.by_ref() {
            match token {
                Token::Close if nested == 0 && depth > 0 => break,
                Token::Result(_) if nested == 0 && depth == 0 => break,
                Token::Open => nested += 1,
                Token::Close => nested = nested.saturating_sub(1),
                _ => {}
            }
        }
        self.lexer.step_back();
        add_comment(line, self.lexer.since(start));
    }

    /// Whether the last word is a result, and not the castling or the glyph that is spelt the same.
    fn take_irregular_result(&mut self, line: &Line, position: &Position) -> bool {
        let (offset, word) = self.lexer.last_word(self.tags.get("Result").unwrap_or_default());
        self.irregular_result = usize::MAX;
        let tag = self.tags.get("Result").filter(|tag| !["", "?", "*"].contains(&tag.trim()));
        let (is_numbered, is_whites) = (self.lexer.numbered_start() < offset, position.side_to_move() == Color::White);
        let is_result = match word {
            "0-0" if is_numbered || (!is_whites && self.lexer.rest().starts_with("0-0 *")) => false,
            _ if tag == Some(word) || (line.plies.is_empty() && word != "0-0") => true,
            "0-0" => {
                let lacks_number = is_whites && self.lexer.has_numbers();
                tag.is_none_or(is_irregular) && (lacks_number || san::parse(position, word).is_err())
            }
            "--" | "+-" | "-+" | "+/-" | "-/+" | "+--" | "--+" => tag.is_some_and(is_irregular),
            _ => true,
        };
        if is_result {
            match tag {
                None => self.tags.set("Result", word),
                Some(tag) if is_irregular(tag) || tag == word => {}
                Some(tag) => self
                    .doubts
                    .push((offset, format!("the Result tag says {}, but the moves end in {word}", excerpt(tag)))),
            }
            self.lexer.skip_to(offset + word.len());
        }
        is_result
    }

    /// Text in square brackets is kept as a comment, which a command such as `[%clk 0:01]` is meant to be.
    fn aside(&mut self, line: &mut Line, text: &str) {
        if !text.starts_with("[%") && text != "[#]" {
            self.fault(self.lexer.start, format!("{} is no move, glyph or tag before the moves", excerpt(text)));
        }
        add_comment(line, text);
    }

    fn fault(&mut self, offset: usize, cause: impl Into<String>) {
        if self.faults.len() < MOST_DOUBTS {
            self.faults.push((offset, cause.into()));
        }
    }
}

fn add_comment(line: &mut Line, text: &str) {
    if !text.trim_ascii().is_empty() {
        line.add_comment(tidy_comment(text));
    }
}
