//! The games or positions of a file, numbered and not yet parsed.

use lossage_notation::epd::EpdReader;
use lossage_notation::{GameReader, GameText, InputError, TextReader};

pub(super) enum Item {
    /// A game and its number in the file.
    Game(u64, GameText),
    /// A record of EPD and the number of its line.
    Position(u64, String),
}

pub(super) enum Items {
    Games { reader: Box<GameReader>, count: u64 },
    Positions(Box<EpdReader>),
}

impl Items {
    /// A file is EPD if a line of it starts with a board before any line starts a game, and no moves follow that.
    pub(super) fn new(mut text: TextReader) -> Self {
        let verdict = |line: &str| {
            let is_board = line.split(' ').next().is_some_and(|board| board.matches('/').count() == 7);
            let starts_game = line.starts_with(['[', '{']) || line.starts_with("1.");
            (starts_game || is_board).then_some(!starts_game)
        };
        let first = (0..)
            .map_while(|index| Some(verdict(text.peek(index)?.trim()).map(|is_epd| (index, is_epd))))
            .flatten()
            .next();
        let is_numbered = |line: &str| line.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with('.');
        if first.is_some_and(|(index, is_epd)| is_epd && !text.peek_past_blanks(index + 1).is_some_and(is_numbered)) {
            Self::Positions(EpdReader::new(text).into())
        } else {
            Self::Games { reader: GameReader::new(text).into(), count: 0 }
        }
    }

    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Games { .. } => "game",
            Self::Positions(_) => "position",
        }
    }

    pub(super) fn text(&self) -> &TextReader {
        match self {
            Self::Games { reader, .. } => reader.text(),
            Self::Positions(reader) => reader.text(),
        }
    }
}

impl Iterator for Items {
    type Item = Result<Item, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self {
            Self::Games { reader, count } => {
                *count += 1;
                reader.next_text()?.map(|text| Item::Game(*count, text))
            }
            Self::Positions(reader) => {
                let line = reader.next_text()?.map(str::to_owned);
                line.map(|line| Item::Position(reader.text().line_number(), line))
            }
        })
    }
}
