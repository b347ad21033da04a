//! Finds where each score of a file starts.

use super::scanner::{Run, Setting, runs};
use crate::games::{MAX_GAME_BYTES, descriptive_lead};
use crate::pgn::{GameResult, RawTag, bare_fen_as_tag, is_whites_first_move};
use crate::{GameText, InputError, TextReader};

/// Reads scores one at a time. A game starts at its tags, or at the paragraph before its first move.
pub(crate) struct ScoreReader {
    pub(crate) text: TextReader,
    game: Draft,
}

/// The lines of the game under way.
#[derive(Default)]
struct Draft {
    text: String,
    tags: Tagging,
    has_moves: bool,
    /// The offset and the line of the last paragraph, if it has no moves: the title of the next game, perhaps.
    title: Option<(usize, u64)>,
    /// The ply after the last row.
    next_ply: Option<usize>,
    first_move_line: Option<u64>,
    after_blank: bool,
    first_line: u64,
    /// It has passed the limit of size, and the user has been told.
    is_refused: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tagging {
    #[default]
    Absent,
    /// A game with tags goes on to its result, whatever its comments hold.
    Open {
        in_comment: bool,
    },
    Closed,
}

impl ScoreReader {
    pub(crate) fn new(text: TextReader) -> Self {
        Self { text, game: Draft { first_line: 1, after_blank: true, ..Draft::default() } }
    }

    pub(crate) fn next_text(&mut self) -> Result<Option<GameText>, InputError> {
        let finished = loop {
            if self.text.next_line()?.is_none() {
                break std::mem::take(&mut self.game);
            }
            // Before any later move, a FEN is a diagram of the game under way.
            let tag = bare_fen_as_tag(self.text.line())
                .filter(|_| self.text.peek_past_blanks(0).is_some_and(is_whites_first_move));
            if let Some(finished) = self.game.add(tag.as_deref().unwrap_or(self.text.line()), self.text.line_number()) {
                break finished;
            }
            if self.game.is_game() {
                GameText::check_size(self.text.name(), self.game.first_line, &self.game.text)
                    .inspect_err(|_| self.game.is_refused = true)?;
            }
        };
        finished.is_game().then(|| GameText::new(self.text.name(), finished.first_line, finished.text)).transpose()
    }
}

impl Draft {
    fn is_game(&self) -> bool {
        (self.tags != Tagging::Absent || self.has_moves) && !self.is_refused
    }

    /// Adds a line, and gives the game that it ends by starting another.
    fn add(&mut self, line: &str, number: u64) -> Option<Self> {
        let is_blank = line.trim().is_empty();
        let mut finished = None;
        let unindented = if self.tags == (Tagging::Open { in_comment: true }) { line } else { line.trim_start() };
        if RawTag::read(unindented, false).is_some() {
            if self.has_moves || !matches!(self.tags, Tagging::Open { .. }) {
                self.title = None;
                finished = Some(self.restart(number));
            }
            self.tags = Tagging::Open { in_comment: false };
        } else if let Tagging::Open { in_comment } = self.tags {
            self.has_moves |= !is_blank;
            let in_comment = line.rmatches(['{', '}']).next().map_or(in_comment, |brace| brace == "{");
            let has_ended = !in_comment && line.split_whitespace().last().and_then(GameResult::from_text).is_some();
            self.tags = if has_ended { Tagging::Closed } else { Tagging::Open { in_comment } };
        } else if is_whites_first_move(unindented) && descriptive_lead(line) < 0 {
            finished = Some(self.restart(number));
            self.has_moves = true;
        } else if !is_blank {
            finished = self.add_untagged(line, number);
        }
        self.after_blank = is_blank;
        if self.text.len() <= MAX_GAME_BYTES {
            self.text.extend([line, "\n"]);
        }
        finished.filter(Self::is_game)
    }

    /// Whether a run is the start of another game, and not a note or Black's first move in a row of its own.
    fn is_ended_by(&self, run: &Run) -> bool {
        if run.first_ply != Some(0) || (self.next_ply == Some(1) && run.entries.len() == 1) {
            return false;
        }
        match run.setting {
            Setting::LineStart => true,
            Setting::Wrapped if run.ends_line => true,
            Setting::Wrapped | Setting::InProse => run.is_like_game(),
            Setting::Supposed => false,
        }
    }

    /// Takes note of a line outside tagged games. It is read with the one above, where a move may have begun.
    fn add_untagged(&mut self, line: &str, number: u64) -> Option<Self> {
        let above = self.text.lines().next_back().filter(|_| self.text.len() <= MAX_GAME_BYTES).unwrap_or_default();
        let (line_start, above_start) = (above.len() + 1, self.text.len().saturating_sub(above.len() + 1));
        let mut runs = runs(&format!("{above}\n{line}"), 0);
        let began_above = self.first_move_line == Some(number - 1);
        runs.retain(|run| run.start() >= line_start || (run.entries[0].text.end > line_start && !began_above));

        let first = runs.iter().find(|run| self.is_ended_by(run));
        if first.is_some_and(|run| run.start() < line_start) {
            self.title.get_or_insert((above_start, number - 1));
        }
        let finished = first.map(|_| self.restart(number));
        if first.is_some() {
            self.first_move_line = Some(number);
        }
        if first.is_some() || runs.iter().any(|run| run.ends_line && run.setting > Setting::InProse) {
            (self.has_moves, self.title, self.next_ply) = (true, None, runs.last().and_then(Run::next_ply));
        } else if self.after_blank || (self.title.is_none() && line.starts_with('#')) {
            self.title = Some((self.text.len(), number));
        }
        finished
    }

    /// Starts the next game, with its title, and gives this one.
    fn restart(&mut self, line: u64) -> Self {
        let (offset, first_line) = self.title.unwrap_or((self.text.len(), line));
        let next = Self { text: self.text.split_off(offset), first_line, ..Self::default() };
        std::mem::replace(self, next)
    }
}
