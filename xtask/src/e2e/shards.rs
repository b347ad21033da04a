//! The recipes of `docs/scaling.md`, with two small shards.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

use super::Context;
use crate::context::{program, scratch};
use crate::process::Run;
use crate::workspace;

const SEEDS: [&str; 2] = ["1", "2"];

pub(super) fn check(context: &Context) -> Result<String> {
    let folder = scratch("shards")?;
    let trainer = path::absolute(context.options.trainer.clone().map_or_else(build_trainer, Ok)?)?;
    let games = self_play(&Tool { program: &trainer, folder: &folder })?;
    Ok(format!("{games}\n{}", books(&Tool { program: context.binary()?, folder: &folder })?))
}

/// The tests of the workspace build it, optimised well enough, so after them this costs nothing.
fn build_trainer() -> Result<PathBuf> {
    workspace::cargo().args(["test", "--workspace", "--no-run"]).text()?;
    Ok(workspace::target().join(format!("debug/lossage-train{EXE_SUFFIX}")))
}

fn self_play(trainer: &Tool) -> Result<String> {
    let play = |file, seed| format!("play {file} --seed {seed} --games 8 --nodes 300 --threads 1");
    trainer.for_each_seed(&play("{}.games", "{}"))?;
    fs::write(trainer.folder.join("all.games"), [trainer.read("1.games")?, trainer.read("2.games")?].concat())?;
    let listing = |file| trainer.run(&format!("show --positions {file}"));
    let (first, second, all) = (listing("1.games")?, listing("2.games")?, listing("all.games")?);
    ensure!(!first.is_empty() && first.lines().next() != second.lines().next(), "the shards begin with the same game");
    ensure!(all == format!("{first}{second}"), "the joined file does not hold the positions of both shards");
    trainer.run(&play("alone.games", "2"))?;
    ensure!(listing("alone.games")? == second, "a shard does not repeat");
    let [first, second, all] = [first, second, all].map(|listing| listing.lines().count());
    Ok(format!("self-play: {first} and {second} positions join to {all}"))
}

fn books(lossage: &Tool) -> Result<String> {
    const HEADER_BYTES: usize = 64;
    lossage.for_each_seed("book new {}.book --size 1M")?;
    lossage.for_each_seed("book learn {}.book --seed {} --games 4 --nodes 500 --threads 1")?;
    lossage.run("book merge all.book 1.book 2.book")?;
    let used_slots = |file| -> Result<BTreeSet<usize>> {
        let bytes = lossage.read(file)?;
        Ok((HEADER_BYTES..bytes.len()).filter(|&at| bytes[at] != 0).collect())
    };
    let (first, second, all) = (used_slots("1.book")?, used_slots("2.book")?, used_slots("all.book")?);
    ensure!(!first.is_subset(&second) && !second.is_subset(&first), "a shard has nothing of its own");
    ensure!(all == &first | &second, "the merged book does not hold just the positions of both shards");
    Ok(format!("books: {} and {} positions merge to {}", first.len(), second.len(), all.len()))
}

/// A program, and the folder that it works in.
struct Tool<'a> {
    program: &'a Path,
    folder: &'a Path,
}

impl Tool<'_> {
    fn run(&self, arguments: &str) -> Result<String> {
        Command::new(self.program).args(arguments.split(' ')).current_dir(self.folder).text()
    }

    /// GNU parallel puts the seed in the place of `{}`.
    fn for_each_seed(&self, arguments: &str) -> Result<()> {
        let mut parallel = Command::new(program("parallel")?);
        parallel.args(["--plain", "--jobs", "2", "--quote"]).arg(self.program).args(arguments.split(' '));
        parallel.arg(":::").args(SEEDS).current_dir(self.folder).text().map(drop)
    }

    fn read(&self, file: &str) -> Result<Vec<u8>> {
        fs::read(self.folder.join(file)).with_context(|| format!("cannot read {file}"))
    }
}
