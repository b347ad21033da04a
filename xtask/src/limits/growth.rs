//! How the cost grows with input that is below the limits.

use std::fmt::Write;

use anyhow::{Result, ensure};

use super::capped::{Caps, Cost};
use super::{
    AUDIT, CONVERT, Context, DESCRIBE, DESCRIPTIVE_SHUFFLE, FIND, INSIGHTS, LEARN, LISP, PATTERNS, RECORD, REVIEW,
    SHUFFLE, SOLVE,
};

const CAPS: Caps = Caps { mebibytes: 1024, seconds: 10 };
/// Ten would be linear, and a hundred quadratic. Caches and other load account for the rest.
const MOST_TIME_RATIO: f64 = 20.0;
/// `time` counts in hundredths of a second.
const TIME_SLACK: f64 = 0.2;
const MEMORY_SLACK_MEBIBYTES: f64 = 2.0;

const GAME: &str = "[Event \"?\"]\n\n1. e4 e5 2. Bc4 {Eyes f7.} Nc6 (2... Nf6 3. d3) 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const REVIEWED_GAME: &str = "[Round \"name#\"]\n\n{[%lossage start=0]} 1. f3 {[%lossage eval=-1]} e5 {[%lossage eval=-1]} \
    2. g4 {[%lossage eval=#-1 mark=blunder why=allowed:mate text=0,0]} Qh4# 0-1\n\n";
const SCORE: &str = "A short game.\n1 P-K4 P-K4\n2 B-B4 N-QB3\n3 Q-R5 N-B3\n4 QxBP mate\n\n";
const GAME_READERS: &[&str] = &[CONVERT, DESCRIBE, FIND, REVIEW, LEARN, AUDIT];
const WRITERS: &[&str] = &[CONVERT, REVIEW];

/// A text of a start, a part that is repeated, and an end.
struct Shape {
    name: &'static str,
    commands: &'static [&'static str],
    parts: [&'static str; 3],
    /// How often the part stands in the smaller text.
    count: usize,
}

const fn shape(name: &'static str, commands: &'static [&'static str], parts: [&'static str; 3], count: usize) -> Shape {
    Shape { name, commands, parts, count }
}

const MANY_ITEMS: &[Shape] = &[
    shape("games", &[CONVERT, DESCRIBE, FIND, AUDIT], ["", GAME, ""], 10_000),
    shape("games", &[REVIEW, LEARN], ["", GAME, ""], 50),
    shape("scores", &[CONVERT], ["", SCORE, ""], 5_000),
    shape("records", &[SOLVE, FIND], ["", "7k/8/8/8/8/8/8/K6R b - - bm Kg8; pv Kg8;\n", ""], 300),
    shape(
        "expressions",
        &[LISP],
        ["", "(let loop ((n 3)) (if (> n 0) (loop (- n 1)) (LegalMoves position)))\n", ""],
        5_000,
    ),
];

const LARGE_ITEMS: &[Shape] = &[
    shape("plies", &[CONVERT, DESCRIBE, FIND, LEARN, AUDIT], ["", SHUFFLE, ""], 500),
    shape("plies", &[REVIEW], ["", SHUFFLE, ""], 200),
    shape("a player's games", &[INSIGHTS], ["", REVIEWED_GAME, ""], 2_000),
    shape("tags", GAME_READERS, ["", "[Name \"value\"]\n", "1. e4"], 30_000),
    shape("a tag", GAME_READERS, ["[White \"", "{name} ", "\"]\n1. e4"], 3_000),
    shape("a comment", GAME_READERS, ["1. e4 {", "word [%clk 1] ", "}"], 100_000),
    shape("comments and glyphs", WRITERS, ["1. e4 ", "{word} $1 ", ""], 50_000),
    shape("variations", GAME_READERS, ["1. e4 ", "(1. d4 d5) ", ""], 5_000),
    shape("games on a line", &[CONVERT, FIND], ["", "1. e4 e5 * ", ""], 10_000),
    shape("figures on a line", &[CONVERT], ["", "1,", "\n1. e4"], 10_000),
    shape("descriptive plies", &[CONVERT, DESCRIBE], ["1. ", DESCRIPTIVE_SHUFFLE, ""], 500),
    shape("descriptive prose", &[CONVERT], ["1. P-K4 P-K4\n\n", "If 2. N-KB3 (or so\n", ""], 10_000),
    shape("descriptive variations", &[CONVERT], ["1. P-K4 ", "(1. P-Q4 P-Q4) ", "P-K4"], 5_000),
    shape("descriptive misprints", &[CONVERT], ["1. P-K4 P-K4\n\nIf 2. ", "P-K9 ", ""], 10_000),
    shape("descriptive without blanks", &[CONVERT], ["1. P-K4 P-K4\n\nIf ", "P-K4,so()", ""], 10_000),
    shape("operations", &[SOLVE, FIND], [RECORD, " c0 word;", ""], 50_000),
    shape("a list on many lines", &[LISP], ["(length '(", "word\n", "))"], 15_000),
    shape("definitions", &[LISP, PATTERNS], ["", "(Production name# (InstVar $M IkMan (IsRook)))\n", ""], 300),
];

pub(super) fn many_items(context: &Context) -> Result<String> {
    compare(context, MANY_ITEMS, |small, large| large.mebibytes <= small.mebibytes + MEMORY_SLACK_MEBIBYTES)
}

pub(super) fn large_items(context: &Context) -> Result<String> {
    compare(context, LARGE_ITEMS, |small, large| large.mebibytes <= 10.0 * small.mebibytes)
}

fn compare(context: &Context, shapes: &[Shape], is_memory_right: fn(&Cost, &Cost) -> bool) -> Result<String> {
    let (mut table, mut is_met) = (String::new(), true);
    for shape in shapes {
        let inputs = [shape.text(1), shape.text(10)];
        for command in shape.commands {
            let (small, large) = (CAPS.run(context, command, &inputs[0])?, CAPS.run(context, command, &inputs[1])?);
            let verdict = match large.exit_code.max(small.exit_code) {
                0 if large.seconds > MOST_TIME_RATIO * small.seconds + TIME_SLACK => "TOO SLOW".into(),
                0 if !is_memory_right(&small, &large) => "TOO LARGE".into(),
                0 => String::new(),
                code => format!("EXIT CODE {code}: {:?}", large.last_words),
            };
            is_met &= verdict.is_empty();
            writeln!(
                table,
                "{:<28}{command:<32.30}{:5.2} to {:5.2} s {:4.0} to {:4.0} MiB  {verdict}",
                shape.name, small.seconds, large.seconds, small.mebibytes, large.mebibytes
            )?;
        }
    }
    ensure!(is_met, table);
    Ok(table)
}

impl Shape {
    /// `name#` in the part becomes a name of its own each time.
    fn text(&self, times: usize) -> String {
        let [start, part, end] = self.parts;
        let middle = (0..times * self.count).map(|number| part.replace("name#", &format!("name{number}")));
        [start, &middle.collect::<String>(), end].concat()
    }
}
