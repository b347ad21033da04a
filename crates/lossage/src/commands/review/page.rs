//! The file that `--html` names.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use anyhow::Context;
use lossage_files::{Output, Replace, start_of};
use lossage_review::{HtmlReport, Review};

/// A new page is written again when it has grown by so small a part, which bounds the cost of all those copies.
const GROWTH_PARTS: u64 = 16;

/// An earlier report stays whole until this one is. A new page appears with its first game, and grows by whole games.
pub(super) struct Page {
    output: Output,
    is_new: bool,
    report: HtmlReport<File>,
    /// The file that the report writes to. It has no name, so a kill leaves nothing behind.
    spool: File,
    published_bytes: u64,
    is_behind: bool,
}

impl Page {
    pub(super) fn new(path: &Path, input: &Path, overwrite: bool) -> anyhow::Result<Self> {
        // This comes first, so that nobody is told to overwrite the games.
        Output::new(path, Replace::Anything)?.apart_from(input)?;
        let output = Output::new(path, Replace::Own(is_report).or_overwrite(overwrite))?;
        let spool = output.spool()?;
        let report = spool.try_clone().and_then(HtmlReport::begin).with_context(|| failure(path))?;
        Ok(Self { output, is_new: !path.exists(), report, spool, published_bytes: 0, is_behind: false })
    }

    pub(super) fn add(&mut self, review: &Review) -> anyhow::Result<()> {
        let added = self.report.add(review).and_then(|()| self.spool.stream_position());
        let bytes = added.with_context(|| failure(self.output.path()))?;
        self.is_behind = true;
        if self.is_new && bytes >= self.published_bytes + self.published_bytes / GROWTH_PARTS {
            self.publish()?;
        }
        Ok(())
    }

    /// A run that is cut short takes the place of nothing.
    pub(super) fn finish(mut self, is_cut_short: bool) -> anyhow::Result<()> {
        let would_lose = is_cut_short && !self.is_new && self.output.path().metadata().is_ok_and(|old| old.len() > 0);
        if self.is_behind && !would_lose { self.publish() } else { Ok(()) }
    }

    fn publish(&mut self) -> anyhow::Result<()> {
        self.output.write_with(|file| {
            self.spool.rewind()?;
            self.published_bytes = io::copy(&mut self.spool, file)?;
            Ok(())
        })?;
        self.is_behind = false;
        Ok(())
    }
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub(crate) fn is_report(path: &Path) -> bool {
    const GENERATOR: &str = r#"<meta name="generator" content="Lossage">"#;
    /// Release 0.1 names no generator.
    const FIRST_HEAD: &str =
        "img-src data:\">\n<link rel=\"icon\" href=\"data:,\">\n<title>Game review</title>\n<style>";
    let start = String::from_utf8_lossy(&start_of(path)).replace('\r', "");
    start.starts_with("<!doctype html>") && [GENERATOR, FIRST_HEAD].iter().any(|mark| start.contains(mark))
}
