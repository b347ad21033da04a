//! `lossage genfens`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, ensure};
use lossage_core::{Game, Limits, Position, Searcher};
use lossage_notation::InputError;
use lossage_notation::epd::Epd;
use lossage_play::random_opening;

use super::input::Input;
use super::items::{Item, Items};

const TABLE_MEBIBYTES: usize = 1;
const NODES: u64 = 5_000;
/// An opening that favours one side by more centipawns than this is dropped.
const LOPSIDED: i32 = 300;
const PLIES_FROM_START: usize = 8;
const PLIES_FROM_BOOK: usize = 4;
/// A book of decided positions must not keep the search going for ever.
const MOST_TRIES: usize = 1_000;
/// Books have millions of lines, and every core of a worker reads its own copy.
const MOST_KEPT: usize = 1 << 16;
const KEYWORDS: [&str; 3] = ["seed", "book", "plies"];
const MOST_PLIES: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// How many, and from where: a book is EPD or PGN, and each opening has P or P + 1 random plies [default: seed 0,
    /// no book, 8 plies or 4 after a book]
    #[arg(value_name = "N [seed S] [book None|FILE] [plies P]")]
    order: Order,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(Arguments { order, input }: &Arguments) -> anyhow::Result<()> {
    let mut random = fastrand::Rng::with_seed(order.seed);
    let (starts, usual_plies) = match &order.book {
        Some(book) => (sample(book, *input, &mut random)?, PLIES_FROM_BOOK),
        None => (vec![Position::default()], PLIES_FROM_START),
    };
    let plies = order.plies.unwrap_or(usual_plies);
    let (mut searcher, request) = (Searcher::new(TABLE_MEBIBYTES)?, Limits::to_nodes(NODES).into());
    let mut is_open = |game: &Game| {
        game.outcome().is_none() && searcher.search(game, &request, |_| {}).score().centipawns().abs() <= LOPSIDED
    };
    for _ in 0..order.count {
        let mut tries = (0..MOST_TRIES).filter_map(|_| {
            let start = starts[random.usize(..starts.len())];
            // The extra ply gives both sides the move.
            random_opening(start, random.usize(plies..=plies + 1), &mut random, |at| at.legal_moves().to_vec())
                .map(Game::new)
        });
        let game = tries.find(&mut is_open).with_context(|| format!("{MOST_TRIES} openings in a row were decided"))?;
        writeln!(io::stdout(), "info string genfens {}", game.position())?;
    }
    Ok(())
}

/// A fair sample of a file's positions, or of the ends of its games. It is never empty. Only the sample is parsed,
/// since OpenBench gives up after 15 seconds of silence.
fn sample(path: &Path, input: Input, random: &mut fastrand::Rng) -> anyhow::Result<Vec<Position>> {
    let (mut items, mut kept) = (Items::new(input.open(path)?), Vec::new());
    for (seen, item) in items.by_ref().enumerate() {
        let item = item?;
        if seen < MOST_KEPT {
            kept.push(item);
        } else if let Some(slot) = kept.get_mut(random.usize(..=seen)) {
            *slot = item;
        }
    }
    let name = items.text().name();
    ensure!(!kept.is_empty(), "{name}: found no position and no game");
    let start = |item| match item {
        Item::Position(line, text) => {
            Ok(*text.parse::<Epd>().map_err(|error| InputError::new(name.clone(), Some(line), error))?.position())
        }
        Item::Game(_, text) => Ok(*text.parse()?.to_game().position()),
    };
    kept.into_iter().map(start).collect()
}

/// OpenBench's words: `N seed S book None|FILE`, and whatever the test's author has added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Order {
    count: u64,
    seed: u64,
    book: Option<PathBuf>,
    plies: Option<usize>,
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
    let mut words = words.unwrap_or_default();
    let flag = words.iter().position(|word| word.starts_with("--encoding"));
    let flag = flag.map_or(0..0, |at| at..words.len().min(at + if words[at].contains('=') { 1 } else { 2 }));
    let flag: Vec<OsString> = words.drain(flag).map(OsString::from).collect();
    let line = words.join(" ");
    if let Some(order) = line.strip_suffix(" quit").unwrap_or(&line).strip_prefix("genfens ") {
        arguments.splice(1.., ["genfens".into(), order.into()].into_iter().chain(flag));
    }
    arguments
}
