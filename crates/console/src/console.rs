//! The state of the console, what it does with a line, and the ways in which a command stops short.

use std::fmt::Display;
use std::io;
use std::ops::ControlFlow;

use lossage_core::{Color, Game, Move};
use lossage_engine::{Engine, Input, NAME, excerpt};
use lossage_notation::MoveError;

use crate::commands::Command;
use crate::commands::help::unknown;
use crate::commands::practice::{self, Practice};
use crate::interrupt::Interrupt;
use crate::ladder::Ladder;
use crate::level::Level;
use crate::notation::Notation;
use crate::record::Record;
use crate::screen::{Screen, Tone};

pub(crate) struct Console {
    pub(crate) engine: Engine,
    pub(crate) screen: Screen,
    pub(crate) interrupt: Interrupt,
    pub(crate) record: Record,
    /// While there is one, `record` holds its position.
    pub(crate) practice: Option<Practice>,
    pub(crate) level: Level,
    /// There is one under `level auto`.
    pub(crate) ladder: Option<Ladder>,
    pub(crate) notation: Notation,
    /// The side at the bottom of the board.
    pub(crate) viewer: Color,
    /// The user moves for both sides.
    pub(crate) is_forced: bool,
    pub(crate) shows_thinking: bool,
    /// Somebody is there to press Ctrl-C.
    pub(crate) is_attended: bool,
    /// The steps of a hint that are still to be given, and the position that they are for.
    pub(crate) hints: (lossage_core::Key, Vec<String>),
}

impl Console {
    pub(crate) fn start(is_attended: bool) -> io::Result<Self> {
        Ok(Self {
            engine: Engine::start()?,
            screen: Screen::new(),
            interrupt: Interrupt::install(!is_attended)?,
            record: Record::new(&Game::default()),
            practice: None,
            level: Level::default(),
            ladder: None,
            notation: Notation::Algebraic,
            viewer: Color::White,
            is_forced: false,
            shows_thinking: true,
            is_attended,
            hints: (Game::default().position().key(), Vec::new()),
        })
    }

    pub(crate) fn game(&self) -> &Game {
        self.record.game()
    }

    pub(crate) fn greet(&mut self) -> io::Result<()> {
        self.screen.say_in(Tone::Strong, NAME)?;
        self.show_board()?;
        self.screen.say("You have White. Type a move, such as e4, or help. level 1200 makes it easier.")
    }

    pub(crate) fn prompt(&self) -> String {
        let position = self.game().position();
        match (&self.practice, self.record.ending()) {
            (Some(practice), _) => practice.prompt(),
            (None, Some(_)) => "game over> ".to_owned(),
            (None, None) => format!("{} {}> ", position.side_to_move(), position.fullmove_number()),
        }
    }

    /// Whether a line is the console's even if a protocol knows it too: it names a command, and a game is under way.
    pub(crate) fn keeps(&self, line: &str) -> bool {
        let is_command = line.split_whitespace().next().and_then(Command::named).is_some();
        if self.practice.is_some() {
            is_command || line == "stop"
        } else {
            is_command && *self.game() != Game::default()
        }
    }

    /// Carries out a command or plays a move.
    pub(crate) fn obey(&mut self, line: Input) -> io::Result<ControlFlow<()>> {
        match line.map_err(refusal).and_then(|line| self.dispatch(&line)) {
            Ok(()) => {}
            Err(Failure::Quit) => return Ok(ControlFlow::Break(())),
            Err(Failure::Output(error)) => return Err(error),
            Err(refused) => self.screen.say_in(Tone::Alert, refused)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn dispatch(&mut self, line: &str) -> Done {
        let (word, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(done) = practice::obey(self, word, line) {
            return done;
        }
        if let Some(command) = Command::named(word) {
            return command.run(self, arguments.trim());
        }
        let mv = self.read_move(word, line)?;
        self.play_for_user(mv)
    }

    /// The move that a line names. `word` is its first.
    pub(crate) fn read_move(&self, word: &str, line: &str) -> Result<Move, Failure> {
        let number = self.game().position().fullmove_number().to_string();
        let text = line.strip_prefix(&number).map_or(line, |rest| rest.trim_start_matches(['.', '…', '-', ' ']));
        let read = self.notation.read(self.game(), text);
        if !matches!(read, Err(MoveError::Malformed)) {
            self.require_game_on()?;
        }
        match read {
            Err(MoveError::Malformed) if self.is_several_moves(text) => Err(refusal("Type one move at a time.")),
            Err(MoveError::Malformed) => Err(unknown(word)),
            Ok(mv) => Ok(mv),
            Err(MoveError::Ambiguous(candidates)) => {
                let names: Vec<String> = candidates.moves().map(|mv| self.notation.write(self.game(), mv)).collect();
                Err(refusal(format_args!("{} is ambiguous: {}?", excerpt(text), names.join(" or "))))
            }
            Err(error) => Err(refusal(format_args!("{} is {error}.", excerpt(text)))),
        }
    }

    fn is_several_moves(&self, text: &str) -> bool {
        text.split_once(' ').is_some_and(|(first, _)| self.notation.read(self.game(), first).is_ok())
    }
}

/// What every command returns.
pub(crate) type Done = Result<(), Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// The user is told why, and nothing has changed.
    #[error("{0}")]
    Refused(String),
    /// The user is shown how the command is used.
    #[error("the command is used wrongly")]
    Usage,
    #[error("the user has quit")]
    Quit,
    /// The screen cannot be written to. A fault in a user's file is a refusal.
    #[error(transparent)]
    Output(#[from] io::Error),
}

pub(crate) fn refusal(reason: impl Display) -> Failure {
    Failure::Refused(reason.to_string())
}
