//! ChessLisp: a small Lisp with squares, bitboards, moves and positions among its values.

mod builtins;
mod expression;
mod list;
mod machine;
mod scope;
mod value;

use std::collections::HashMap;
use std::io::{self, Write};

use lossage_core::Position;

use crate::source_error::Place;
use crate::syntax;
use crate::{Patterns, SourceError};
use machine::Machine;
use value::{Name, Value};

const PRELUDE: &str = "<prelude>";
#[allow(unexpected_cfgs, reason = "`cargo fuzz` sets it, and would spend its time in loops")]
const MAX_STEPS: usize = if cfg!(fuzzing) { 20_000 } else { 10_000_000 };

/// A ChessLisp interpreter, which keeps its definitions from one text to the next.
///
/// ```
/// use lossage_tactics::{Lisp, Patterns};
///
/// let mut lisp = Lisp::new("4k3/8/8/8/1b6/2N5/8/4K3 w - -".parse()?, Patterns::default());
/// let value = lisp.evaluate("example", 1, "(list (Lossage position c3) (PinStat position c3))", &mut std::io::sink())?;
/// assert_eq!(value.as_deref(), Some("(-300 1)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Lisp {
    globals: HashMap<Name, Value>,
    patterns: Patterns,
    max_steps: usize,
}

impl Lisp {
    /// An interpreter with `position` bound, that knows these patterns.
    #[expect(clippy::missing_panics_doc, reason = "every test runs the prelude")]
    pub fn new(position: Position, patterns: Patterns) -> Self {
        let functions = builtins::all().map(|builtin| (builtin.name.to_lowercase().into(), Value::Builtin(builtin)));
        let globals = functions.chain([("position".into(), position.into())]).collect();
        let mut lisp = Self { globals, patterns, max_steps: MAX_STEPS };
        lisp.evaluate(PRELUDE, 1, include_str!("prelude.lisp"), &mut io::sink()).expect("the prelude runs");
        lisp
    }

    /// Evaluates each expression of a text that begins on `line` of `source`, and gives the last one's value as it is
    /// printed. A definition has none. What the program itself prints goes to `output`.
    ///
    /// # Errors
    /// The text cannot be read, and then none of it is evaluated; or an expression fails or passes a limit.
    pub fn evaluate(
        &mut self,
        source: &str,
        line: usize,
        text: &str,
        output: &mut dyn Write,
    ) -> Result<Option<String>, SourceError> {
        let mut value = Value::Nothing;
        for datum in syntax::read(text, Place::start_of(source, line))? {
            value = Machine::run(self, &datum, output)?;
        }
        Ok((value != Value::Nothing).then(|| value.shown()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_loop_is_stopped_and_the_interpreter_lives_on() {
        let mut lisp = Lisp { max_steps: 20_000, ..Lisp::new(Position::default(), Patterns::default()) };
        for body in [
            "1",
            "(length long)",
            "(print long)",
            "(apply + long)",
            "(Motifs position)",
            "(Search position 1000000000)",
        ] {
            let program = format!("(define long (range 5000)) (let loop () {body} (loop))");
            let error = lisp.evaluate("test", 1, &program, &mut io::sink()).unwrap_err();
            assert!(error.to_string().ends_with("stopped at the limit of 20000 steps"), "{error}");
        }
        assert_eq!(lisp.evaluate("test", 1, "(length long)", &mut io::sink()), Ok(Some("5000".into())));
    }

    #[test]
    fn work_that_makes_few_calls_is_counted_too() {
        let mut lisp = Lisp { max_steps: 20_000, ..Lisp::new(Position::default(), Patterns::default()) };
        let mut output = Vec::new();
        for program in [
            format!("(let loop ((n 1000)) {} (when (> n 0) (loop (- n 1))))", "1 ".repeat(1000)),
            format!("(let ((long (range 5000))) (print {}))", "long ".repeat(100_000)),
            format!("(let ((long (range 5000))) (zip {}))", "long ".repeat(100_000)),
        ] {
            let error = lisp.evaluate("test", 1, &program, &mut output).unwrap_err();
            assert!(error.to_string().ends_with("stopped at the limit of 20000 steps"), "{error}");
        }
    }

    #[test]
    fn loops_and_inner_functions_leave_nothing_behind() {
        let mut lisp = Lisp::new(Position::default(), Patterns::default());
        let program = r#"(define word (string "held"))
            (let loop ((n 2) (kept word)) (when (> n 0) (loop (- n 1) kept)))
            (let ((kept word)) (let loop () kept))
            (length (sort (list word word) string<?))"#;
        assert_eq!(lisp.evaluate("test", 1, program, &mut io::sink()), Ok(Some("2".into())));
        assert!(matches!(&lisp.globals["word"], Value::Text(text) if std::rc::Rc::strong_count(text) == 1));
    }

    #[test]
    fn help_knows_every_function_and_the_words_of_patterns() {
        let mut lisp = Lisp::new(Position::default(), Patterns::default());
        let names: Vec<_> = lisp.globals.keys().map(ToString::to_string).collect();
        let mut help = |argument: &str| {
            let mut output = Vec::new();
            lisp.evaluate("test", 1, &format!("(help {argument})"), &mut output)
                .map(|_| String::from_utf8(output).unwrap())
        };
        let all = help("").unwrap();
        for name in names.iter().map(String::as_str).chain(["IsOutpost", "Lasting", "openFile"]) {
            let lines = help(&format!("\"{name}\"")).unwrap();
            assert!(
                lines.lines().all(|line| all.contains(line)) && lines.to_lowercase().contains(&name.to_lowercase())
            );
        }
        assert_eq!(help("PinStat").unwrap(), "(PinStat position sq): 0 unpinned, 1 frozen, 2 restricted\n");
        assert!(help("'colour").unwrap_err().to_string().ends_with("nothing built in is called colour"));
    }

    #[test]
    fn the_manual_names_every_function() {
        let manual = include_str!("../../../../docs/tactics.md").to_lowercase();
        let words: Vec<_> = manual.split(['`', '(', ')', ' ', '\n']).collect();
        let lisp = Lisp::new(Position::default(), Patterns::default());
        let missing: Vec<_> = lisp.globals.keys().filter(|name| !words.contains(&&***name)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
