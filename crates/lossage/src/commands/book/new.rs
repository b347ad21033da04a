//! `lossage book new`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lossage_book::{Book, Check, Layout, RankBits, Size};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to make
    book: PathBuf,
    /// The room for positions, a byte each, such as 16M or 4G; the file takes disk space only as it fills
    #[arg(long, default_value_t = Layout::default().size)]
    size: Size,
    /// The bits that name a move: 4, 5 or 6; the rest check against aliases
    #[arg(long, value_name = "BITS", value_parser = rank_bits, default_value = "6")]
    rank_bits: RankBits,
    /// Take the check bits from the position that we came from, or from the position itself
    #[arg(long, value_parser = check(), default_value_t = Layout::default().check)]
    check: Check,
}

fn rank_bits(text: &str) -> Result<RankBits, &'static str> {
    text.parse().ok().and_then(RankBits::new).ok_or("it must be 4, 5 or 6")
}

fn check() -> impl TypedValueParser<Value = Check> {
    PossibleValuesParser::new(["parent", "position"])
        .map(|name| if name == "parent" { Check::Parent } else { Check::Position })
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut layout = Layout::default();
    (layout.size, layout.rank_bits, layout.check) = (arguments.size, arguments.rank_bits, arguments.check);
    Book::create(&arguments.book, layout)?;
    Ok(writeln!(io::stdout(), "{}: an empty book with {layout}", arguments.book.display())?)
}
