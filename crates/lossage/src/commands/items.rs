//! The games or positions of a file, numbered and cut into chunks for the threads.

use lossage_notation::epd::{Epd, EpdReader};
use lossage_notation::pgn::{GameText, PgnReader};
use lossage_notation::{InputError, TextReader};

/// A chunk ends at so many items, or sooner at so much text.
const CHUNK_ITEMS: usize = 64;
const CHUNK_BYTES: u64 = 32 << 10;

pub(super) enum Item {
    /// A game, not yet parsed, and its number in the file.
    Game(u64, GameText),
    /// A record and the number of its line.
    Position(u64, Box<Epd>),
}

pub(super) type Chunk = Vec<Result<Item, InputError>>;

pub(super) enum Items {
    Games { reader: PgnReader, count: u64 },
    Positions(EpdReader),
}

impl Items {
    /// A file is EPD if a line of it starts with a board before any line starts a game.
    pub(super) fn new(mut text: TextReader) -> Result<Self, InputError> {
        let mut preview = text.preview()?;
        while let Some(line) = preview.next_line()?.map(str::trim)
            && !(line.starts_with(['[', '{']) || line.starts_with("1."))
        {
            if line.split(' ').next().is_some_and(|board| board.matches('/').count() == 7) {
                return Ok(Self::Positions(EpdReader::new(text)));
            }
        }
        Ok(Self::Games { reader: PgnReader::new(text), count: 0 })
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

    pub(super) fn next_chunk(&mut self) -> Option<Chunk> {
        let (mut chunk, end) = (Vec::new(), self.text().bytes_read() + CHUNK_BYTES);
        while chunk.len() < CHUNK_ITEMS
            && self.text().bytes_read() < end
            && let Some(item) = self.next_item()
        {
            chunk.push(item);
        }
        (!chunk.is_empty()).then_some(chunk)
    }

    pub(super) fn next_item(&mut self) -> Option<Result<Item, InputError>> {
        Some(match self {
            Self::Games { reader, count } => {
                *count += 1;
                reader.next()?.map(|text| Item::Game(*count, text))
            }
            Self::Positions(reader) => {
                reader.next()?.map(|record| Item::Position(reader.text().line_number(), record.into()))
            }
        })
    }
}
