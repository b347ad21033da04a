//! `lossage book merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use lossage_book::{Access, Book, Merged};

use crate::commands::batch::progress_bar;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The book to add to; if there is none, it is made with the layout of the shards
    book: PathBuf,
    /// Books of the same size, rank bits and check
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    // One shard is open at a time, since there may be more of them than a process can open.
    let open = |path: &PathBuf| Book::open(path, Access::Read);
    let layouts = arguments.shards.iter().map(|path| Ok(open(path)?.layout())).collect::<anyhow::Result<Vec<_>>>()?;
    // Making it comes first, since another merge may do so at any moment.
    let book = match Book::create(&arguments.book, layouts[0]) {
        Err(_) if arguments.book.exists() => Book::open(&arguments.book, Access::Write),
        made => made,
    }?;
    arguments.shards.iter().try_for_each(|path| book.accepts(&open(path)?))?;
    for path in &arguments.shards {
        let bar = progress_bar(book.layout().size.bytes())?;
        let Merged { added, disputed, .. } = book.merge(&open(path)?, move |done| bar.set_position(done))?;
        writeln!(io::stdout(), "{}: {} added, {disputed} disputed", path.display(), super::positions(added))?;
    }
    Ok(())
}
