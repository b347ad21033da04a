//! `lossage explain`, `lossage lisp` and `lossage find`, as they are run.

mod commands;
mod likely;
mod manual;
mod prove;

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Command;

/// The exit code of a command that is run in `folder` and given `input`, and all that it prints, errors included.
fn run(folder: &Path, arguments: &[&str], input: &[u8]) -> (i32, String) {
    let [mut source, mut sink] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    source.write_all(input).unwrap();
    source.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lossage"));
    command.current_dir(folder).args(arguments).stdin(source);
    let status = command.stdout(sink.try_clone().unwrap()).stderr(sink.try_clone().unwrap()).status().unwrap();
    let mut printed = String::new();
    sink.rewind().unwrap();
    sink.read_to_string(&mut printed).unwrap();
    (status.code().unwrap(), printed)
}
