//! The conversation with an interface.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use crossbeam_channel::Receiver;
use lossage_core::unstable::Parameter;
use lossage_core::{CastlingStyle, Game, Position};
use lossage_engine::{Engine, Event, Input, LineTooLong, OptionError, OptionId, Output, Wake, excerpt};
use vampirc_uci::UciMessage;

use crate::go::Go;
use crate::parse::{Command, parse};
use crate::position::{Placed, Placement, PositionError};
use crate::reply;

/// Speaks UCI until `quit` or the end of `input`. At the end of input, a search with a limit is finished first.
///
/// # Errors
/// The engine cannot be started, or `output` fails.
pub fn run(input: &Receiver<Input>, output: impl Write) -> io::Result<()> {
    let mut session = Session {
        engine: Engine::start()?,
        output: Output::new(output),
        game: Some(Game::default()),
        unanswered: VecDeque::new(),
        debug: false,
    };
    loop {
        match session.engine.wait(input) {
            Wake::Event(event) => session.announce(event)?,
            Wake::Input(Ok(line)) => {
                if session.obey(&line)?.is_break() {
                    break;
                }
            }
            Wake::Input(Err(error)) => session.refuse_line(&error)?,
            Wake::Closed => break,
        }
    }
    session.finish_searches()
}

/// How a search is reported, which its `go` has settled.
#[derive(Clone, Copy, Default)]
struct Format {
    style: CastlingStyle,
    /// Its position, if `UCI_ShowWDL` was on.
    wdl_root: Option<Position>,
}

/// What has become of a `go`.
enum Order {
    Search(Box<Format>),
    Refused(String),
}

struct Session<W> {
    engine: Engine,
    output: Output<W>,
    /// None from a refused position to the next good one.
    game: Option<Game>,
    /// Oldest first, since every `go` gets its `bestmove` in order.
    unanswered: VecDeque<Order>,
    debug: bool,
}

impl<W: Write> Session<W> {
    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        if self.debug {
            self.inform(format_args!("received: {}", excerpt(line)))?;
        }
        match parse(line) {
            Some(Command::Position(placement)) => self.set_position(placement)?,
            Some(Command::Go(go)) => self.go(&go)?,
            Some(Command::Plain(UciMessage::Quit)) => {
                self.engine.stop();
                return Ok(ControlFlow::Break(()));
            }
            Some(Command::Plain(message)) => self.obey_plain(message)?,
            None => self.inform(format_args!("not understood: {}", excerpt(line)))?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn obey_plain(&mut self, message: UciMessage) -> io::Result<()> {
        match message {
            UciMessage::Uci => reply::introduction().try_for_each(|line| self.output.line(line))?,
            UciMessage::Debug(on) => self.debug = on,
            UciMessage::IsReady => {
                self.settle()?;
                self.output.line(UciMessage::ReadyOk)?;
            }
            UciMessage::SetOption { name, value } => {
                let value = value.unwrap_or_default();
                let set_option = || name.parse().and_then(|option| self.engine.set_option(option, &value));
                match set_parameter(&name, &value).unwrap_or_else(set_option) {
                    Ok(()) => self.settle()?,
                    Err(error) => self.inform(error)?,
                }
            }
            UciMessage::UciNewGame => self.engine.new_game(),
            UciMessage::Stop => self.engine.stop(),
            UciMessage::PonderHit => self.engine.ponder_hit(),
            _ => {}
        }
        Ok(())
    }

    fn set_position(&mut self, placement: Result<Placement, PositionError>) -> io::Result<()> {
        match placement.and_then(|placement| placement.place(self.engine.options().castling_style())) {
            Ok(Placed { game, rights_dropped }) => {
                self.game = Some(game);
                if rights_dropped {
                    self.inform("castling rights that only Chess960 has are dropped, as UCI_Chess960 is false")?;
                }
                Ok(())
            }
            Err(error) => self.refuse_position(error),
        }
    }

    fn refuse_position(&mut self, reason: impl Display) -> io::Result<()> {
        self.game = None;
        self.inform(format_args!("position refused: {reason}"))
    }

    fn refuse_line(&mut self, error: &LineTooLong) -> io::Result<()> {
        match parse(&error.start) {
            Some(Command::Position(_)) => self.refuse_position(error),
            Some(Command::Go(_)) => self.refuse_search(error),
            _ => self.inform(error),
        }
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        let Some(game) = &self.game else { return self.refuse_search("the last position was refused") };
        let search = go.search(game);
        if search.root_moves.len() < go.control.search_moves.len() {
            self.inform("the illegal moves of searchmoves are ignored")?;
        }
        let options = self.engine.options();
        let wdl_root = options.is_on(OptionId::ShowWdl).then_some(*search.game.position());
        self.unanswered.push_back(Order::Search(Box::new(Format { style: options.castling_style(), wdl_root })));
        self.engine.search(search);
        Ok(())
    }

    fn refuse_search(&mut self, reason: impl Display) -> io::Result<()> {
        self.engine.stop_endless();
        self.unanswered.push_back(Order::Refused(reason.to_string()));
        self.answer_refused()
    }

    /// Answers the refused orders that no search is ahead of.
    fn answer_refused(&mut self) -> io::Result<()> {
        while let Some(Order::Refused(reason)) = self.unanswered.front() {
            self.inform(format!("no search: {reason}"))?;
            self.output.line(reply::NO_MOVE)?;
            self.unanswered.pop_front();
        }
        Ok(())
    }

    fn announce(&mut self, event: Event) -> io::Result<()> {
        let Format { style, wdl_root } = match self.unanswered.front() {
            Some(Order::Search(format)) => **format,
            _ => Format::default(),
        };
        match event {
            Event::Progress(progress) => {
                reply::progress(&progress, style, wdl_root.as_ref()).iter().try_for_each(|line| self.output.line(line))
            }
            Event::Finished(report) => {
                self.unanswered.pop_front();
                self.output.line(reply::best_move(&report, style))?;
                self.answer_refused()
            }
            Event::Notice(text) | Event::Explanation(text) => self.inform(text),
            Event::Refused(error) => self.inform(error),
            _ => Ok(()),
        }
    }

    fn inform(&mut self, text: impl Display) -> io::Result<()> {
        self.output.line(UciMessage::info_string(text.to_string()))
    }

    fn settle(&mut self) -> io::Result<()> {
        self.engine.settle().into_iter().try_for_each(|event| self.announce(event))
    }

    fn finish_searches(&mut self) -> io::Result<()> {
        self.engine.stop_endless();
        while self.engine.is_searching() {
            let event = self.engine.next_event();
            self.announce(event)?;
        }
        self.settle()
    }
}

/// None if no parameter of the search has this name.
fn set_parameter(name: &str, text: &str) -> Option<Result<(), OptionError>> {
    let parameter = Parameter::all().iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))?;
    let refusal = || OptionError::BadValue { name: parameter.name, kind: reply::kind(parameter), text: excerpt(text) };
    Some(text.trim().parse().is_ok_and(|value| parameter.set(value)).then_some(()).ok_or_else(refusal))
}
