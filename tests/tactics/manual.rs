//! Runs the examples of the manual. A block that starts with `; NAME` is a file, and a `console` block is a session.

use std::fs;
use std::path::Path;

const MANUAL: &str = include_str!("../../docs/tactics.md");
const PROMPTS: [&str; 2] = ["lisp> ", "  ... "];

#[test]
fn every_example_prints_what_the_manual_says() {
    let folder = tempfile::tempdir().unwrap();
    let mut commands = 0;
    for block in MANUAL.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "console" {
            let text = format!("\n{text}");
            commands += text.split("\n$ lossage ").skip(1).map(|session| check(folder.path(), session)).count();
        } else {
            let (name, content) = text.strip_prefix("; ").and_then(|text| text.split_once('\n')).unwrap();
            fs::write(folder.path().join(name), content).unwrap();
        }
    }
    assert!(commands > 10, "{commands}");
}

fn check(folder: &Path, session: &str) {
    let (command, transcript) = session.split_once('\n').unwrap();
    let typed = |line: &'_ str| PROMPTS.iter().find_map(|prompt| line.strip_prefix(prompt).map(str::to_owned));
    let input: Vec<_> = transcript.lines().filter_map(typed).collect();
    let expected: Vec<_> = transcript.lines().filter(|line| typed(line).is_none()).collect();
    let (_, printed) = super::run(folder, &words(command), input.join("\n").as_bytes());
    let printed = printed.replace("lossage: 1 of the expressions failed", "");
    assert!(fits(printed.trim_end(), &expected.join("\n")), "$ lossage {session}\nprinted:\n{printed}");
}

/// Splits a command as a shell does, given single quotes alone.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// Whether `text` is `expected`, in which `…` stands for anything.
fn fits(text: &str, expected: &str) -> bool {
    let Some((head, tail)) = expected.split_once('…') else { return text == expected };
    text.strip_prefix(head)
        .is_some_and(|rest| (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|rest| fits(rest, tail)))
}
