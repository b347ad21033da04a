//! Where lines come from: a line editor on a terminal, or else standard input as it is.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::commands::{COMMANDS, Command, Takes};
use crate::console::Console;

pub(crate) struct Input {
    editor: Option<Editor<Completion, MemHistory>>,
    /// The lines of a paste, which the editor gives all at once.
    waiting: VecDeque<String>,
}

impl Input {
    pub(crate) fn open() -> io::Result<Self> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let editor = is_terminal.then(|| Editor::with_history(config, MemHistory::new()));
        Ok(Self { editor: editor.transpose().map_err(into_io)?, waiting: VecDeque::new() })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// The next line that is not blank, or none at the end of input.
    pub(crate) fn next_line(&mut self, console: Option<&mut Console>) -> io::Result<Option<lossage_engine::Input>> {
        let (Some(editor), Some(console)) = (&mut self.editor, console) else {
            return lossage_engine::read_stdin();
        };
        while self.waiting.is_empty() {
            editor.set_helper(Some(Completion { moves: console.notation.legal_moves(console.game()) }));
            match editor.readline(&console.prompt()) {
                Ok(text) => {
                    self.waiting.extend(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from));
                }
                Err(ReadlineError::Interrupted) => console.screen.say("Type quit to leave.")?,
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    console.screen.say("The console reads UTF-8, and that was not.")?;
                }
                Err(error) => return Err(into_io(error)),
            }
        }
        console.screen.width = editor.dimensions().map(|(columns, _)| columns.into());
        Ok(self.waiting.pop_front().map(Ok))
    }
}

fn into_io(error: ReadlineError) -> io::Error {
    if let ReadlineError::Io(error) = error { error } else { io::Error::other(error) }
}

/// What the Tab key offers: commands and legal moves, and then a command's arguments.
struct Completion {
    moves: Vec<String>,
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..cursor].trim_start();
        let (begun, words) = match typed.split_once(' ') {
            None => (typed, COMMANDS.iter().map(|command| command.name.to_owned()).chain(self.moves.clone()).collect()),
            Some((name, rest)) => match Command::named(name).map(|command| command.takes) {
                Some(Takes::File) => return FilenameCompleter::new().complete_path(line, cursor),
                Some(Takes::Word(words)) => (rest.trim_start(), words().into_iter().map(String::from).collect()),
                _ => (rest, Vec::new()),
            },
        };
        let fits = |word: &String| word.get(..begun.len()).is_some_and(|head| head.eq_ignore_ascii_case(begun));
        let offers = words.into_iter().filter(fits).map(|word| Pair { display: word.clone(), replacement: word });
        Ok((cursor - begun.len(), offers.collect()))
    }
}

impl Helper for Completion {}
impl Highlighter for Completion {}
impl Validator for Completion {}
impl Hinter for Completion {
    type Hint = String;
}
