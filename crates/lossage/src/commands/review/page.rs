//! The file that `--html` names.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, ensure};
use lossage_review::{HtmlReport, Review};

/// It is not touched until there is a game for it, so a wrong input costs no earlier report.
pub(super) struct Page<'a> {
    path: &'a Path,
    report: Option<HtmlReport<File>>,
}

impl<'a> Page<'a> {
    pub(super) fn new(path: &'a Path, input: &Path) -> anyhow::Result<Self> {
        let is_input =
            fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(input).is_ok_and(|input| input == path));
        let is_named = |ending: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
        // Descriptive scores have no usual ending, and standard input has no name.
        let is_games = is_named("pgn") || (!is_named("html") && holds_other_text(path));
        ensure!(!is_input && !is_games, "{}: a report is not written over games; name an HTML file", path.display());
        Ok(Self { path, report: None })
    }

    pub(super) fn open(&mut self) -> anyhow::Result<&mut HtmlReport<File>> {
        let report = self.report.take().map_or_else(|| File::create(self.path).and_then(HtmlReport::begin), Ok);
        let report = report.with_context(|| self.failure())?;
        Ok(self.report.insert(report))
    }

    pub(super) fn add(&mut self, review: &Review) -> anyhow::Result<()> {
        self.open()?.add(review).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

/// Whether a file has contents that are no earlier report.
fn holds_other_text(path: &Path) -> bool {
    const START: &[u8] = b"<!doctype html>";
    let mut start = [0; START.len()];
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
        && !(File::open(path).and_then(|mut file| io::Read::read_exact(&mut file, &mut start)).is_ok()
            && start == START)
}
