//! One run of Lossage under caps on memory and processor time, with what it cost.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context as _, Result};

use super::Context;
use crate::context::{program, scratch};
use crate::process::Run;

#[derive(Clone, Copy)]
pub(super) struct Caps {
    pub(super) mebibytes: u64,
    pub(super) seconds: u64,
}

pub(super) struct Cost {
    /// It is 128 or more if a cap ended the run.
    pub(super) exit_code: i32,
    /// The end of standard output, and that of standard error.
    pub(super) last_words: String,
    pub(super) seconds: f64,
    pub(super) mebibytes: f64,
}

impl Caps {
    pub(super) fn run(self, context: &Context, command: &str, input: &str) -> Result<Cost> {
        let folder = scratch("limits")?;
        fs::write(folder.join("FILE"), input)?;
        context.lossage()?.args(["book", "new", "BOOK", "--size", "64K"]).current_dir(&folder).text()?;
        let status = Command::new(program("time")?)
            .args(["--format=%U %S %M", "--output=cost"])
            .arg(program("prlimit")?)
            .args([format!("--data={}", self.mebibytes << 20), format!("--cpu={}", self.seconds), "--core=0".into()])
            .arg(context.binary()?)
            .args(command.split_whitespace())
            .current_dir(&folder)
            .stdin(File::open(folder.join("FILE"))?)
            .stdout(File::create(folder.join("output"))?)
            .stderr(File::create(folder.join("errors"))?)
            .status()?;
        let cost = fs::read_to_string(folder.join("cost"))?;
        let figures: Vec<f64> = cost.lines().last().unwrap_or_default().split(' ').flat_map(str::parse).collect();
        let [user, system, kibibytes] = figures.try_into().ok().context("`time` is not GNU time")?;
        let end = |name| {
            fs::read_to_string(folder.join(name))
                .map(|text| text[text.floor_char_boundary(text.len().saturating_sub(300))..].to_owned())
        };
        Ok(Cost {
            exit_code: status.code().context("`time` was killed")?,
            last_words: end("output")? + &end("errors")?,
            seconds: user + system,
            mebibytes: kibibytes / 1024.0,
        })
    }
}
