//! OpenBench's words: `N seed S book None|FILE`, and whatever the test's author has added.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

const KEYWORDS: [&str; 3] = ["seed", "book", "plies"];
const MOST_PLIES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Order {
    pub(super) count: u64,
    pub(super) seed: u64,
    pub(super) book: Option<PathBuf>,
    pub(super) plies: Option<usize>,
}

impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split(' ').peekable();
        let count = number("the count", words.find(|word| !word.is_empty()).unwrap_or_default())?;
        let mut order = Self { count, ..Self::default() };
        while let Some(keyword) = words.find(|word| !word.is_empty()) {
            // A path may have blanks in it.
            let value: Vec<&str> = std::iter::from_fn(|| words.next_if(|word| !KEYWORDS.contains(word))).collect();
            match (keyword, value.join(" ").trim()) {
                ("seed", seed) => order.seed = number("seed", seed)?,
                ("book", "") => return Err("book must be None or a file".into()),
                ("book", book) => order.book = (book != "None").then(|| book.into()),
                ("plies", plies) => order.plies = Some(number("plies", plies)?),
                _ => return Err(format!("{keyword:.20} is none of {}", KEYWORDS.join(", "))),
            }
        }
        if order.plies > Some(MOST_PLIES) { Err(format!("plies is limited to {MOST_PLIES}")) } else { Ok(order) }
    }
}

fn number<T: FromStr>(name: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{name} must be a whole number, not \"{text:.30}\""))
}

/// OpenBench passes `"genfens WORDS" quit`, and a person may leave out the quotes. Either becomes `genfens "WORDS"`.
pub(crate) fn regroup(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let words: Option<Vec<&str>> = arguments.iter().skip(1).map(|argument| argument.to_str()).collect();
    let line = words.unwrap_or_default().join(" ");
    if let Some(order) = line.strip_suffix(" quit").unwrap_or(&line).strip_prefix("genfens ") {
        arguments.splice(1.., ["genfens".into(), order.into()]);
    }
    arguments
}
