//! Input past each limit, and input that is merely large. These measure processor time, so they are no part of CI.

mod capped;
mod growth;
mod refusals;

use crate::suite::Check;

type Context = crate::context::Context<Options>;

pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("refusals", "input past each limit is refused by name, in little time and memory", refusals::check),
    Check::new("many", "ten times the items take ten times as long, and no more memory", growth::many_items),
    Check::new("large", "an item ten times as large takes ten times as long, whatever its shape", growth::large_items),
];

#[derive(clap::Args)]
pub(crate) struct Options {}

// In these commands FILE is the input, which is also standard input, and BOOK is an empty book.
const CONVERT: &str = "convert FILE --to pgn";
const DESCRIBE: &str = "convert FILE --to descriptive";
const FIND: &str = "find fork FILE --threads 1 --nodes 100";
const REVIEW: &str = "review FILE --threads 1 --nodes 100 --html report.html";
const INSIGHTS: &str = "insights FILE --threads 1 --player White --html insights.html";
const LEARN: &str = "book learn BOOK --from FILE --threads 1";
const AUDIT: &str = "book audit BOOK FILE";
const SOLVE: &str = "solve FILE --nodes 100 --hash 1";
const LISP: &str = "lisp";
const PATTERNS: &str = "lisp 1 --patterns FILE";
const PROTOCOL: &str = "";

/// Four plies that lead back to the start position.
const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";
const DESCRIPTIVE_SHUFFLE: &str = "N-KB3 N-KB3 N-N1 N-N1 ";
const RECORD: &str = "r3k3/8/8/3N4/8/8/8/4K3 w - - bm Nc7+;";
