//! Input that is past a limit.

use anyhow::Result;

use super::capped::Caps;
use super::{
    AUDIT, CONVERT, Context, DESCRIPTIVE_SHUFFLE, FIND, LEARN, LISP, PATTERNS, PROTOCOL, RECORD, REVIEW, SHUFFLE, SOLVE,
};
use crate::suite::ensure_none;

/// The longest inputs are larger than this, so they cannot be held whole.
const CAPS: Caps = Caps { mebibytes: 128, seconds: 2 };
const HUGE: usize = 150 << 20;
const GAME_READERS: &[&str] = &[CONVERT, FIND, REVIEW, LEARN, AUDIT];

/// The commands, their input, and the words that name the limit.
type Case = (&'static [&'static str], fn() -> String, &'static str);

const CASES: &[Case] = &[
    (&[PROTOCOL], || format!("uci\nposition startpos moves {}\n", "e2e4 ".repeat(HUGE / 5)), "limited to 1 MiB"),
    (&[PROTOCOL], || format!("xboard\nsetboard {}\n", "8/".repeat(HUGE / 2)), "limited to 1 MiB"),
    (&[PROTOCOL], || format!("uci\nposition startpos moves {}\n", "g1f3 g8f6 f3g1 f6g8 ".repeat(5001)), "20000 plies"),
    (&[PROTOCOL], || format!("xboard\nforce\n{}g1f3\n", "g1f3\ng8f6\nf3g1\nf6g8\n".repeat(5000)), "20000 plies"),
    (GAME_READERS, || SHUFFLE.repeat(5001), "limited to 20000 plies"),
    (GAME_READERS, || SHUFFLE.repeat(900_000), "limited to 20000 plies"),
    (GAME_READERS, || format!("1. e4 ({})", SHUFFLE.repeat(5001)), "limited to 20000 plies"),
    (GAME_READERS, || format!("1. e4 {}{}", "(e4 ".repeat(257), ")".repeat(257)), "limited to 256 levels"),
    (GAME_READERS, || format!("1. e4 {}", "(e4 ".repeat(3_000_000)), "limited to 256 levels"),
    (GAME_READERS, || format!("1. e4 {{{}}}", lines_of_words(HUGE)), "limited to 16 MiB of text"),
    (GAME_READERS, || format!("1. e4 {{{}}}", "x".repeat(HUGE)), "a line is limited to 16 MiB"),
    (&[CONVERT], || format!("1. {}", DESCRIPTIVE_SHUFFLE.repeat(5001)), "limited to 20000 plies"),
    (&[CONVERT], || format!("1. P-K4 P-K4\n{}", lines_of_words(17 << 20)), "limited to 16 MiB of text"),
    (&[SOLVE, FIND], || format!("{RECORD}\n{RECORD} c0 {}", "x".repeat(HUGE)), "a line is limited to 16 MiB"),
    (&[LISP, PATTERNS], || format!("{}{}", "(".repeat(257), ")".repeat(257)), "the limit of 256"),
    (&[LISP, PATTERNS], || "(".repeat(1_000_000), "the limit of 256"),
    (&[PATTERNS], || lines_of_words(HUGE), "the limit of 1 MiB"),
    (&[LISP], || format!("'({})", lines_of_words(1 << 20).replace('\n', " ")), "the limit of 1 MiB"),
];

fn lines_of_words(bytes: usize) -> String {
    ("word ".repeat(15) + "word\n").repeat(bytes.div_ceil(80))
}

pub(super) fn check(context: &Context) -> Result<String> {
    let (mut faults, mut runs, mut seconds, mut mebibytes) = (Vec::new(), 0, 0.0_f64, 0.0_f64);
    for &(commands, input, limit) in CASES {
        let input = input();
        for &command in commands {
            let cost = CAPS.run(context, command, &input)?;
            // An engine goes on after a line that it refuses.
            if cost.exit_code != i32::from(command != PROTOCOL) || !cost.last_words.contains(limit) {
                let start = &input[..20];
                faults.push(format!("`{command}` on {start:?}…: exit code {}, {:?}", cost.exit_code, cost.last_words));
            }
            (runs, seconds, mebibytes) = (runs + 1, seconds.max(cost.seconds), mebibytes.max(cost.mebibytes));
        }
    }
    ensure_none(&faults)?;
    Ok(format!("{runs} refusals, in at most {seconds:.2} s and {mebibytes:.0} MiB"))
}
