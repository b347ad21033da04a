//! What each command does.

use std::io::{self, Write};
use std::ops::ControlFlow;

use lossage_core::Position;
use lossage_engine::{OptionError, OptionId};
use lossage_notation::{MoveError, san};

use super::activity::Activity;
use super::{Role, Session};
use crate::board::{END_OF_EDIT, Editor};
use crate::command::{self, Command, NOT_NOW, UNKNOWN};
use crate::reply;

impl<W: Write> Session<W> {
    pub(super) fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        if let Some(editor) = self.editor.take_if(|_| line == END_OF_EDIT) {
            self.set_up(editor.finish())?;
        } else if self.editor.as_mut().and_then(|editor| editor.obey(line)).is_none() {
            match command::parse(line) {
                Ok(Command::Quit) => return Ok(ControlFlow::Break(())),
                Ok(command) => self.carry_out(&command, line)?,
                Err(fault) => self.output.line(reply::error(fault, line))?,
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn carry_out(&mut self, command: &Command, line: &str) -> io::Result<()> {
        match *command {
            Command::Ignored | Command::Quit => {}
            Command::Protover => reply::features(self.engine.options()).try_for_each(|line| self.output.line(line))?,
            Command::Comments(accepted) => self.comments = accepted,
            Command::Post(on) => self.post = on,
            Command::Set(option, value) => self.set_option(Ok(option), value)?,
            Command::Memory(total) => {
                let set = self.engine.set_memory(total);
                self.follow_setting(set)?;
            }
            Command::Option { name, value } => self.set_option(name.parse(), value)?,
            Command::Timing(setting) => self.timing.set(setting, self.board.game().ply()),

            Command::Go | Command::Hint | Command::Book if self.is_refused => {
                self.output.line(reply::error(NOT_NOW, line))?;
            }
            Command::New => self.new_game()?,
            Command::Variant { fischer_random } => self.set_variant(fischer_random)?,
            Command::SetBoard(fen) => self.set_up(fen.parse::<Position>())?,
            Command::Edit => {
                self.stop_clocks();
                self.editor = Some(Editor::new(self.board.position()));
            }
            Command::Bare(word) if self.is_no_move(word) => self.output.line(reply::error(UNKNOWN, line))?,
            Command::Bare(text) | Command::UserMove(text) => self.receive_move(text)?,
            Command::TakeBack { plies } if plies > self.board.game().ply() => {
                self.output.line(reply::error(NOT_NOW, line))?;
            }
            Command::TakeBack { plies } => self.take_back(plies),
            Command::Turn(side) => self.give_turn(side),
            Command::Draw => self.receive_draw_offer()?,
            Command::Result { result, comment } => self.receive_result(result, comment),

            Command::Go if matches!(self.activity, Activity::Thinking { .. }) => {}
            Command::Go => self.take_role(Role::OnMove),
            Command::PlayOther => self.take_role(Role::Waiting),
            Command::Force => self.take_role(Role::Force),
            Command::Analyze => self.take_role(Role::Analyst),
            Command::Exit => self.end_analysis(),
            Command::Consider { moves, included } => self.consider(moves, included)?,

            Command::MoveNow => self.move_now()?,
            Command::Ping(number) => self.pongs.push(format!("pong {number}")),
            Command::Hint => self.hint_wanted = self.editor.is_none() && self.board.position().has_legal_move(),
            Command::Book => self.show_book()?,
            Command::Status => self.show_status()?,
        }
        Ok(())
    }

    fn is_no_move(&self, word: &str) -> bool {
        word != super::game::NULL_MOVE && self.board.read_move(word) == Err(MoveError::Malformed)
    }

    pub(super) fn set_option(&mut self, option: Result<OptionId, OptionError>, value: &str) -> io::Result<()> {
        let set = option.and_then(|option| self.engine.set_option(option, value));
        self.follow_setting(set)
    }

    /// A move in progress is finished with the old value. Any other search begins again with the new one.
    fn follow_setting(&mut self, set: Result<(), OptionError>) -> io::Result<()> {
        if let Err(error) = set {
            return self.output.line(reply::error_dialog(error));
        }
        if !matches!(self.activity, Activity::Thinking { .. }) {
            self.interrupt();
        }
        self.settle()
    }

    fn end_analysis(&mut self) {
        if self.role == Role::Analyst {
            // python-chess never takes its exclusions back.
            self.board.consider(None, true);
            self.take_role(Role::Force);
        }
    }

    fn consider(&mut self, moves: &str, included: bool) -> io::Result<()> {
        match (moves != "all").then(|| self.board.read_move(moves)).transpose() {
            Ok(only) => {
                self.board.consider(only, included);
                self.suggestion = None;
                self.interrupt();
                Ok(())
            }
            // `Illegal move` would make xboard take back the last move of the game.
            Err(_) => self.output.line(reply::error("no such move", moves)),
        }
    }

    fn move_now(&mut self) -> io::Result<()> {
        if matches!(self.activity, Activity::Thinking { .. }) {
            self.engine.stop();
            self.settle()?;
        }
        Ok(())
    }

    /// Each line of the answer begins with a blank, and an empty line ends it.
    fn show_book(&mut self) -> io::Result<()> {
        let entries = self.engine.book_entries(self.board.game());
        match entries.as_deref() {
            Ok([]) => self.output.line(" No book move")?,
            Ok(entries) => entries.iter().try_for_each(|entry| {
                self.output.line(format_args!(" {} ({})", san::write(self.board.position(), entry.mv), entry.merit))
            })?,
            Err(error) => self.output.line(format_args!(" {error}"))?,
        }
        self.output.line("")
    }

    fn show_status(&mut self) -> io::Result<()> {
        let Activity::Analysing(status) = &self.activity else { return Ok(()) };
        self.output.line(status.line(self.style()))
    }
}
