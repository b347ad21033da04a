//! `lossage book new`, `merge`, `import` and `export`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lossage_book::{Access, Book, Check, Imported, Layout, Merged, PolyglotBook, RankBits, Size};
use lossage_files::printable;

use super::checked;
use crate::commands::batch::progress_bar;

#[derive(clap::Args)]
pub(crate) struct New {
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

pub(super) fn new(arguments: &New) -> anyhow::Result<()> {
    let mut layout = Layout::default();
    (layout.size, layout.rank_bits, layout.check) = (arguments.size, arguments.rank_bits, arguments.check);
    Book::create(&arguments.book, layout)?;
    Ok(writeln!(io::stdout(), "{}: an empty book with {layout}", printable(arguments.book.display()))?)
}

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// The book to add to; if there is none, it is made with the layout of the shards
    book: PathBuf,
    /// Books of the same size, rank bits and check
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
}

pub(super) fn merge(arguments: &Merge) -> anyhow::Result<()> {
    // One shard is open at a time, since there may be more of them than a process can open.
    let open = |path: &PathBuf| anyhow::Ok(Book::open(checked(path)?, Access::Read)?);
    let layouts = arguments.shards.iter().map(|path| Ok(open(path)?.layout())).collect::<anyhow::Result<Vec<_>>>()?;
    // Making it comes first, since another merge may do so at any moment.
    let book = match Book::create(&arguments.book, layouts[0]) {
        Err(_) if arguments.book.exists() => Book::open(checked(&arguments.book)?, Access::Write),
        made => made,
    }?;
    arguments.shards.iter().try_for_each(|path| anyhow::Ok(book.accepts(&open(path)?)?))?;
    for path in &arguments.shards {
        let bar = progress_bar(book.layout().size.bytes())?;
        let Merged { added, disputed, .. } = book.merge(&open(path)?, move |done| bar.set_position(done))?;
        writeln!(
            io::stdout(),
            "{}: {} added, {disputed} disputed",
            printable(path.display()),
            super::positions(added)
        )?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub(crate) struct Polyglot {
    /// The one-byte book
    book: PathBuf,
    /// The Polyglot book
    #[arg(value_name = "FILE.bin")]
    file: PathBuf,
    /// Walk no further from the start position than this [default: no limit]
    #[arg(long)]
    plies: Option<usize>,
}

#[derive(clap::Args)]
pub(crate) struct Export {
    #[command(flatten)]
    files: Polyglot,
    /// Replace FILE.bin even if it holds anything that the new file will not
    #[arg(long)]
    overwrite: bool,
}

pub(super) fn import(arguments: &Polyglot) -> anyhow::Result<()> {
    let (book, source) =
        (Book::open(checked(&arguments.book)?, Access::Write)?, PolyglotBook::open(checked(&arguments.file)?)?);
    let bar = counter()?;
    let Imported { positions, reached, stored, .. } =
        book.import(&source, arguments.plies.unwrap_or(usize::MAX), move || bar.inc(1))?;
    Ok(writeln!(io::stdout(), "{}, {reached} reached from the start, {stored} stored", super::positions(positions))?)
}

pub(super) fn export(Export { files: arguments, overwrite }: &Export) -> anyhow::Result<()> {
    let (book, bar) = (Book::open(checked(&arguments.book)?, Access::Read)?, counter()?);
    let positions =
        book.export(&arguments.file, arguments.plies.unwrap_or(usize::MAX), *overwrite, move || bar.inc(1))?;
    Ok(writeln!(io::stdout(), "{} exported", super::positions(positions))?)
}

/// How far a walk will go is not known until it ends.
fn counter() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner} {pos} positions")?;
    Ok(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
}
