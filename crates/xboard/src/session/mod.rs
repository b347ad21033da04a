//! The conversation with an interface. A command only changes the state, in `obey` and `game`; after each command and
//! each event, `activity` starts the search that the state calls for.

mod activity;
mod game;
mod obey;

use std::io::{self, Write};

use crossbeam_channel::Receiver;
use lossage_core::{CastlingStyle, Color, Move, Score};
use lossage_engine::{Engine, Input, OptionId, Output, Wake};

use self::activity::Activity;
use crate::board::{Board, Editor};
use crate::reply;
use crate::timing::Timing;

/// Speaks the protocol until `quit` or the end of `input`. At the end of input, a move in progress is made first.
///
/// An interface of version 1 sends SIGINT, which the caller should ignore.
///
/// # Errors
/// The engine cannot be started, or `output` fails.
pub fn run(input: &Receiver<Input>, output: impl Write) -> io::Result<()> {
    let mut session = Session::new(Engine::start()?, Output::new(output));
    loop {
        match session.engine.wait(input) {
            Wake::Event(event) => session.hear(event)?,
            Wake::Input(Ok(line)) => {
                if session.obey(&line)?.is_break() {
                    return Ok(());
                }
            }
            Wake::Input(Err(error)) => session.output.line(reply::error(&error, &error.start))?,
            Wake::Closed => break,
        }
        session.proceed()?;
    }
    while session.owes_answer() {
        let event = session.engine.next_event();
        session.hear(event)?;
        session.proceed()?;
    }
    Ok(())
}

/// What the engine is meant to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// It plays neither side.
    Force,
    Analyst,
    /// It will answer the next move, and the clocks stand still until then.
    Ready,
    OnMove,
    /// The opponent's clock runs.
    Waiting,
}

/// What the engine knows of its own part in this game.
#[derive(Default)]
struct Part {
    /// The side that it last moved for.
    side: Option<Color>,
    /// What it thought of that move.
    score: Option<Score>,
    /// The opponent's offer stands until the engine's next move.
    draw_offered: bool,
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
struct Session<W> {
    engine: Engine,
    output: Output<W>,
    board: Board,
    editor: Option<Editor>,
    /// The last position was illegal, so there is no game until another comes.
    is_refused: bool,
    timing: Timing,
    role: Role,
    activity: Activity,
    part: Part,
    /// The best move that is known in the current position: the hint, and the move to ponder on.
    suggestion: Option<Move>,
    hint_wanted: bool,
    /// The `pong` lines that wait for a move or a hint.
    pongs: Vec<String>,
    post: bool,
    comments: bool,
}

impl<W: Write> Session<W> {
    fn new(engine: Engine, output: Output<W>) -> Self {
        Self {
            engine,
            output,
            board: Board::default(),
            editor: None,
            is_refused: false,
            timing: Timing::default(),
            role: Role::Ready,
            activity: Activity::Idle,
            part: Part::default(),
            suggestion: None,
            hint_wanted: false,
            pongs: Vec::new(),
            post: false,
            comments: false,
        }
    }

    fn style(&self) -> CastlingStyle {
        self.engine.options().castling_style()
    }

    fn ponders(&self) -> bool {
        self.engine.options().is_on(OptionId::Ponder)
    }
}
