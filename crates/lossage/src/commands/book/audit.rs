//! `lossage book audit`.

use std::io::{self, Write};
use std::path::PathBuf;

use lossage_book::{Access, Audit, AuditReport, Book, RankBits};

use super::{each_game, percent};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The book whose layout is measured; what it holds makes no difference
    book: PathBuf,
    /// Files of games; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let layout = Book::open(&arguments.book, Access::Read)?.layout();
    let (mut audit, mut games) = (Audit::new(layout), 0_u64);
    let verdict = each_game(&arguments.files, |game| {
        audit.add(&game.to_game());
        games += 1;
        Ok(())
    })?;
    if games > 0 {
        let mut output = io::stdout().lock();
        writeln!(output, "{:<26}{layout}\n{:<26}{games}", "layout", "games")?;
        print(&audit.finish(), &mut output)?;
    }
    verdict
}

fn print(report: &AuditReport, output: &mut impl Write) -> io::Result<()> {
    let share = |part: f64, whole| format!("{part:.0} ({:.3}%)", percent(part, whole));
    let mut row = |name: &str, value: String| writeln!(output, "{name:<26}{value}");
    row("distinct positions", report.positions.to_string())?;
    row("sharing a byte", share(report.sharing as f64, report.positions))?;
    row("  caught by the check", share(report.caught as f64, report.sharing))?;
    row("  with a perfect hash", share(report.sharing_if_perfect, report.positions))?;
    row("  with plain scaling", share(report.sharing_if_plain as f64, report.positions))?;
    row("  ratio to perfect", format!("{:.3}", report.sharing as f64 / report.sharing_if_perfect.max(f64::EPSILON)))?;
    row("transpositions", report.transpositions.to_string())?;
    row("  found", share(report.transpositions_found as f64, report.transpositions))?;
    row("moves played", report.moves.to_string())?;
    for (bits, count) in RankBits::ALL.into_iter().zip(report.within_ranks) {
        row(&format!("  in the top {}", bits.ranks()), share(count as f64, report.moves))?;
    }
    Ok(())
}
