//! The console of the real program, in a pipe and on a pseudo-terminal.

mod files;
mod practice;
mod script;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// What the console says to some lines, which are parted by `;` here.
fn say(script: &str) -> String {
    say_in(Path::new("."), script)
}

fn say_in(folder: &Path, script: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lossage"));
    command.current_dir(folder).env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.replace(';', "\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{script}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_last(output: &str, expected: &str) {
    assert!(
        output.lines().last().is_some_and(|line| line.contains(expected)),
        "no {expected:?} at the end of\n{output}"
    );
}
