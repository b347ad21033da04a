//! Installs, each into a folder outside the checkout.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use lossage_core::{Network, Position};

use super::{Context, builds, ensure_plays};
use crate::context::{program, scratch};
use crate::process::Run;
use crate::race::{Race, Runner};
use crate::{dist, workspace};

/// Leaves room for the noise of a measurement.
const LEAST_SHARE_OF_SPEED: f64 = 0.95;
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) fn from_git(context: &Context) -> Result<String> {
    let prefix = tempfile::tempdir()?;
    let repository = format!("file://{}", workspace::root().display());
    // In a shared folder, cargo would take the crates of another commit for this one's.
    let mut install = install_into(prefix.path(), &prefix.path().join("target"));
    install.args(["--locked", "--git", &repository, "lossage"]).text()?;
    judge(context, prefix.path())
}

/// A package does not carry the workspace's release profile, so this build has no link-time optimisation.
pub(super) fn from_packages(context: &Context) -> Result<String> {
    let (prefix, packages) = (tempfile::tempdir()?, builds()?.join("package"));
    if packages.exists() {
        fs::remove_dir_all(&packages)?;
    }
    let mut package = workspace::cargo();
    package.args(["package", "--workspace", "--allow-dirty", "--no-verify", "--target-dir"]).arg(builds()?).text()?;

    let mut install = install_into(prefix.path(), &builds()?);
    for file in fs::read_dir(packages)? {
        let file = file?;
        if let Some(name) = file.file_name().to_string_lossy().strip_suffix(&format!("-{VERSION}.crate")) {
            let source = prefix.path().join(name);
            unpack(&file.path(), &source)?;
            match name {
                "lossage" => install.arg("--path").arg(source),
                // The packages stand in for a registry.
                _ => install.arg(format!("--config=patch.crates-io.{name}.path='{}'", source.display())),
            };
        }
    }
    install.text()?;
    judge(context, prefix.path())
}

pub(super) fn from_archive(context: &Context) -> Result<String> {
    let prefix = tempfile::tempdir()?;
    unpack(&dist::build(&dist::Arguments::default())?[0], prefix.path())?;
    let share = prefix.path().join("share");
    for file in ["doc/lossage/LICENSE", "doc/lossage/THIRD-PARTY", "games/plugins/xboard/lossage.eng"] {
        ensure!(share.join(file).is_file(), "the archive lacks share/{file}");
    }
    Command::new(program("bash")?).arg(share.join("bash-completion/completions/lossage")).text()?;
    let page =
        Command::new(program("man")?).args(["--warnings", "-M"]).arg(share.join("man")).arg("lossage").outcome()?;
    ensure!(page.status.success() && page.stderr.is_empty(), "man: {}", String::from_utf8_lossy(&page.stderr));
    judge(context, prefix.path())
}

/// The three commands that an OpenBench worker runs.
pub(super) fn by_openbench(_: &Context) -> Result<String> {
    const OPENINGS: usize = 10;
    let folder = scratch("open bench")?;
    let (engine, network_file) = (folder.join("Lossage-0123ABCD"), folder.join("89ABCDEF"));
    fs::copy(workspace::root().join("crates/core/tests/files/version-1.nnue"), &network_file)?;
    let network = Network::from_bytes(&fs::read(&network_file)?)?;

    let mut make = Command::new(program("make")?);
    make.current_dir(workspace::root()).env("CARGO_TARGET_DIR", builds()?).args(["-j", "CC=cargo"]);
    make.arg(format!("EXE={}", engine.display())).arg(format!("EVALFILE={}", network_file.display())).text()?;
    fs::remove_file(network_file)?;

    let version = Command::new(&engine).arg("--version").text()?;
    ensure!(network != Network::default() && version.contains(&network.to_string()), "{network} is not in {version}");
    let nodes = Command::new(&engine).arg("bench").speed()?.nodes;
    let output = Command::new(&engine).args([&format!("genfens {OPENINGS} seed 1 book None "), "quit"]).text()?;
    let openings =
        output.lines().filter_map(|line| line.strip_prefix("info string genfens ")?.parse::<Position>().ok());
    ensure!(openings.count() == OPENINGS, "genfens printed:\n{output}");
    Ok(format!("{version}{nodes} nodes, {OPENINGS} openings"))
}

fn install_into(prefix: &Path, builds: &Path) -> Command {
    let mut cargo = workspace::cargo();
    cargo.current_dir(prefix).args(["install", "--root"]).arg(prefix).arg("--target-dir").arg(builds);
    cargo
}

/// The one folder of an archive becomes `folder`.
fn unpack(archive: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    Command::new(program("tar")?)
        .args(["--strip-components=1", "-xf"])
        .arg(archive)
        .arg("-C")
        .arg(folder)
        .text()
        .map(drop)
}

fn judge(context: &Context, prefix: &Path) -> Result<String> {
    let installed = prefix.join(format!("bin/lossage{EXE_SUFFIX}"));
    ensure_plays(&installed, prefix)?;
    let runners = [("installed", installed.as_path()), ("checkout", context.binary()?)].map(|(name, program)| {
        let mut bench = Command::new(program);
        bench.arg("bench").current_dir(prefix);
        Runner::new(name, bench)
    });
    let race = Race::run(context.options.rounds, runners)?.with_equal_counts()?;
    ensure!(race.ratio_by_cpu_time().unwrap_or(race.ratio()) >= LEAST_SHARE_OF_SPEED, "the install is slower:\n{race}");
    Ok(race.to_string())
}
