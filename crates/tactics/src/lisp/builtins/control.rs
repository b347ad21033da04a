//! Functions that act on the interpreter itself.

use std::path::Path;

use super::{ANY, Arguments, Body, Builtin, quick, stateful};
use crate::SourceError;
use crate::lisp::expression::Expression;
use crate::lisp::machine::{Machine, Next};
use crate::lisp::scope::Scope;
use crate::lisp::value::{Outcome, Value};
use crate::source_error::Place;
use crate::syntax;

/// What opening a file counts for, so that a file which loads itself is soon stopped.
const STEPS_PER_FILE: usize = 1_000;

pub(super) const ALL: &[Builtin] = &[
    Builtin { name: "apply", least: 2, most: ANY, body: Body::Control(apply) },
    Builtin { name: "load", least: 1, most: 1, body: Body::Control(load) },
    stateful("display", 1, 1, |machine, arguments| write(machine, &arguments.0[0].displayed())),
    stateful("print", 0, ANY, |machine, arguments| {
        machine.charge_for(arguments.0)?;
        write(machine, &(arguments.0.iter().map(Value::displayed).collect::<Vec<_>>().join(" ") + "\n"))
    }),
    stateful("help", 0, 1, help),
    quick("error", 1, 1, |arguments| Err(arguments.0[0].displayed())),
    quick("procedure?", 1, 1, |arguments| Ok(matches!(arguments.0[0], Value::Closure(..) | Value::Builtin(_)).into())),
];

fn apply(machine: &mut Machine, arguments: Arguments) -> Result<Next, SourceError> {
    let last = arguments.0.len() - 1;
    let spread = arguments.items(last).and_then(|items| machine.charge(items.len()).map(|()| items));
    let spread = spread.map_err(|cause| machine.place().error(format!("apply: {cause}")))?;
    Ok(Next::Apply([&arguments.0[..last], &spread].concat()))
}

fn load(machine: &mut Machine, arguments: Arguments) -> Result<Next, SourceError> {
    let (path, text) =
        read_file(machine, arguments).map_err(|cause| machine.place().error(format!("load: {cause}")))?;
    let program = Expression::begin(&syntax::read(&text, Place::start_of(&path, 1))?)?;
    Ok(Next::Evaluate(program, Scope::default()))
}

/// A file that a file loads is looked for beside it.
fn read_file(machine: &mut Machine, arguments: Arguments) -> Outcome<(String, String)> {
    let folder = Path::new(&*machine.place().source).parent().unwrap_or(Path::new(""));
    let path = folder.join(arguments.text(0)?);
    let text = crate::read_source(&path).map_err(|error| error.to_string())?;
    machine.charge(STEPS_PER_FILE + text.len())?;
    Ok((path.display().to_string(), text))
}

/// Prints all that there is, or the lines that show one name.
fn help(machine: &mut Machine, arguments: Arguments) -> Outcome {
    let names = machine.lisp.patterns.names().collect::<Vec<_>>().join(" ");
    let all =
        format!("{}{}{names}: the named patterns\n", include_str!("../help.txt"), crate::pattern::words_by_kind());
    let name = match arguments.0 {
        [] => return write(machine, &all),
        [Value::Builtin(builtin)] => builtin.name,
        _ => arguments.text(0)?,
    };
    let shows_it = |line: &&str| {
        let usages = line.split_once(": ").map_or("", |(usages, _)| usages);
        // Inside parentheses only the first word is a name.
        let mut names = usages.split(')').flat_map(|part| {
            let (bare, call) = part.split_once('(').unwrap_or((part, ""));
            bare.split(' ').chain(call.split(' ').take(1))
        });
        names.any(|shown| shown.eq_ignore_ascii_case(name))
    };
    let lines: Vec<_> = all.lines().filter(shows_it).collect();
    if lines.is_empty() {
        return Err(format!("nothing built in is called {name:.40}"));
    }
    write(machine, &(lines.join("\n") + "\n"))
}

fn write(machine: &mut Machine, text: &str) -> Outcome {
    machine.charge(text.len() / 4)?;
    machine.output.write_all(text.as_bytes()).map_err(|error| error.to_string())?;
    Ok(Value::Nothing)
}
