//! `lossage lisp`.

use std::io::{self, IsTerminal, Write};

use anyhow::ensure;
use lossage_files::printable;
use lossage_tactics::{Lisp, SourceError};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::input::Input;
use super::pattern_files::PatternFiles;
use super::position;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What to evaluate [default: read expressions from standard input]
    #[arg(value_name = "EXPR", allow_negative_numbers = true)]
    expression: Option<String>,
    /// The value of `position` [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    patterns: PatternFiles,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let position = position::from_option(arguments.fen.as_deref())?;
    let mut repl = Repl::new(Lisp::new(position, arguments.patterns.load()?));
    match arguments.expression.as_deref() {
        Some(text) if text != "-" => Ok(repl.evaluate("expression", text)??),
        _ if io::stdin().is_terminal() => converse(&mut repl),
        _ => follow_script(&mut repl, arguments.input),
    }
}

fn converse(repl: &mut Repl) -> anyhow::Result<()> {
    let mut editor = DefaultEditor::with_config(rustyline::Config::builder().auto_add_history(true).build())?;
    writeln!(io::stdout(), "ChessLisp. Try (PcBBMobility position g1) or (help). Ctrl-D ends it.")?;
    loop {
        match editor.readline(if repl.pending.is_empty() { "lisp> " } else { "  ... " }) {
            Ok(line) => repl.take(&line)?,
            Err(ReadlineError::Interrupted) => repl.discard(),
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

fn follow_script(repl: &mut Repl, input: Input) -> anyhow::Result<()> {
    let mut input = input.open("-")?;
    while let Some(line) = input.next_line()? {
        repl.take(line)?;
    }
    let rest = std::mem::take(&mut repl.pending);
    repl.evaluate(SOURCE, &rest)??;
    ensure!(repl.failures == 0, "{} of the expressions failed", repl.failures);
    Ok(())
}

const SOURCE: &str = "standard input";

/// Gathers lines until they make whole expressions, and goes on after an error.
struct Repl {
    lisp: Lisp,
    pending: String,
    /// The number of the first pending line.
    line: usize,
    /// The length that the pending text must reach before it is read again.
    next_try: usize,
    failures: usize,
}

impl Repl {
    fn new(lisp: Lisp) -> Self {
        Self { lisp, pending: String::new(), line: 1, next_try: 0, failures: 0 }
    }

    fn take(&mut self, line: &str) -> io::Result<()> {
        /// Reading a longer unfinished text again after every line would take quadratic time.
        const SHORT: usize = 8 << 10;
        self.pending.extend([line, "\n"]);
        if self.pending.len() < self.next_try {
            return Ok(());
        }
        match self.evaluate(SOURCE, &self.pending.clone())? {
            Err(error) if error.is_unfinished() => {
                self.next_try = if self.pending.len() < SHORT { 0 } else { 2 * self.pending.len() };
                return Ok(());
            }
            Err(error) => {
                self.failures += 1;
                writeln!(io::stderr(), "{}", printable(error))?;
            }
            Ok(()) => {}
        }
        self.discard();
        Ok(())
    }

    fn discard(&mut self) {
        self.line += std::mem::take(&mut self.pending).lines().count();
        self.next_try = 0;
    }

    /// Prints the value of a text. A failure to print is kept apart from a fault in the program.
    fn evaluate(&mut self, source: &str, text: &str) -> io::Result<Result<(), SourceError>> {
        let mut output = Output(Ok(()));
        let result = self.lisp.evaluate(source, self.line, text, &mut output);
        output.0?;
        if let Ok(Some(value)) = &result {
            writeln!(io::stdout(), "{value}")?;
        }
        io::stdout().flush()?;
        Ok(result.map(drop))
    }
}

/// Standard output, and why it failed if it did.
struct Output(io::Result<()>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).inspect_err(|error| self.0 = Err(error.kind().into()))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
