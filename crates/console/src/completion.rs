//! What the Tab key offers: commands and legal moves, and then a command's arguments.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::{Context, Helper, highlight::Highlighter, hint::Hinter, validate::Validator};

use crate::commands::{COMMANDS, Command, Takes};

pub(crate) struct Completion {
    moves: Vec<String>,
}

impl Completion {
    pub(crate) fn new(moves: Vec<String>) -> Self {
        Self { moves }
    }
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
