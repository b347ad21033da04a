//! `lossage perft` against the published counts.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use lossage_notation::TextReader;
use rayon::prelude::*;

use super::Context;
use crate::process::{Run, Speed};
use crate::suite::ensure_none;

/// The lines with a position that no game can reach, as python-chess judges them. Only these may be refused.
const IMPOSSIBLE: [(&str, &[u64]); 3] = [
    ("special-moves.epd", &[133]),
    ("standard.epd", &[51]),
    ("tricky.perft", &[121, 127, 133, 139, 145, 151, 157, 163, 169, 199]),
];

struct Case {
    file: String,
    line: u64,
    fen: String,
    counts: Vec<Count>,
}

#[derive(Clone, Copy)]
struct Count {
    depth: u8,
    leaves: u64,
}

enum Verdict {
    Exact(Vec<Count>),
    Refused(String),
}

pub(super) fn check(context: &Context) -> Result<String> {
    let cases = read_folder(&context.data("perft")?)?;
    context.binary()?;
    let (mut exact, mut counts, mut refusals, mut faults) = (0, Vec::new(), String::new(), Vec::new());
    let verdicts: Vec<_> = cases.par_iter().map(|case| judge(context, case)).collect();
    for (case, verdict) in cases.iter().zip(verdicts) {
        match verdict {
            Ok(Verdict::Exact(checked)) => {
                exact += 1;
                counts.extend(checked);
            }
            Ok(Verdict::Refused(reason)) => writeln!(refusals, "{}:{} is refused: {reason}", case.file, case.line)?,
            Err(fault) => faults.push(format!("{}:{}: {}: {fault:#}", case.file, case.line, case.fen)),
        }
    }
    ensure_none(&faults)?;
    let published: usize = cases.iter().map(|case| case.counts.len()).sum();
    let leaves: u64 = counts.iter().map(|count| count.leaves).sum();
    let (positions, counts) = (cases.len(), counts.len());
    Ok(format!("{refusals}{exact} of {positions} positions exact: {counts} of {published} counts, {leaves} leaves"))
}

fn judge(context: &Context, case: &Case) -> Result<Verdict> {
    let smallest = case.counts.iter().map(|count| count.leaves).min().context("no count is given")?;
    let budget = context.options.perft_budget.max(smallest);
    let counts: Vec<Count> = case.counts.iter().copied().filter(|count| count.leaves <= budget).collect();
    for Count { depth, leaves } in &counts {
        let output = context.lossage()?.args(["perft", &depth.to_string(), "--fen", &case.fen]).outcome()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let reason = complaint.trim().trim_start_matches("lossage: --fen: ");
        match output.status.code() {
            Some(0) => {}
            Some(1) if case.is_impossible() => return Ok(Verdict::Refused(reason.to_owned())),
            Some(1) => bail!("a valid position is refused: {reason}"),
            _ => bail!("{}: {reason}", output.status),
        }
        let found = Speed::from_last_line(&String::from_utf8_lossy(&output.stdout))?.nodes;
        ensure!(found == *leaves, "depth {depth} has {leaves} leaves, not {found}");
    }
    Ok(Verdict::Exact(counts))
}

impl Case {
    fn is_impossible(&self) -> bool {
        IMPOSSIBLE.iter().any(|(file, lines)| *file == self.file && lines.contains(&self.line))
    }
}

fn read_folder(folder: &Path) -> Result<Vec<Case>> {
    let mut files = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    files.sort_by_key(fs::DirEntry::file_name);
    let mut cases = Vec::new();
    for file in files {
        let mut text = TextReader::open(file.path())?;
        while text.next_line()?.is_some() {
            read_line(&file.file_name().to_string_lossy(), &text, &mut cases).map_err(|cause| text.error(cause))?;
        }
    }
    ensure!(!cases.is_empty(), "{} holds no position", folder.display());
    Ok(cases)
}

/// Reads `FEN; D1 20; D2 400`, or one of the lines `id NAME`, `epd FEN` and `perft DEPTH LEAVES`.
fn read_line(file: &str, text: &TextReader, cases: &mut Vec<Case>) -> Result<()> {
    let line = text.line().trim();
    if let Some(count) = line.strip_prefix("perft ") {
        cases.last_mut().context("a count comes before any position")?.counts.push(read_count(count)?);
    } else if !(line.is_empty() || line.starts_with('#') || line.starts_with("id ")) {
        let mut fields = line.trim_start_matches("epd ").split_terminator(';').map(str::trim);
        let fen = fields.next().unwrap_or_default().to_owned();
        let counts = fields.map(|field| read_count(field.trim_start_matches('D'))).collect::<Result<_>>()?;
        cases.push(Case { file: file.to_owned(), line: text.line_number(), fen, counts });
    }
    Ok(())
}

fn read_count(text: &str) -> Result<Count> {
    let (depth, leaves) = text.split_once(' ').context("expected a depth and a count")?;
    Ok(Count { depth: depth.parse()?, leaves: leaves.trim().parse()? })
}
