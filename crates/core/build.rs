//! Computes the tables that start-up would otherwise have to, and chooses the network to embed.

#[path = "build/king_and_pawn.rs"]
mod king_and_pawn;
#[path = "build/magics.rs"]
mod magics;

use std::path::PathBuf;
use std::{env, fs, io};

/// `LOSSAGE_NETWORK` may name another network than the default, by its absolute path.
fn choose_network() -> io::Result<()> {
    let chosen = env::var_os("LOSSAGE_NETWORK").filter(|path| !path.is_empty());
    // The default is relative to the file that embeds it, so that it stays right when a built checkout is moved.
    let path = chosen.map_or_else(|| Ok("../../../networks/default.nnue".into()), std::path::absolute)?;
    println!("cargo::rustc-env=BUILT_IN_NETWORK={}", path.display());
    println!("cargo::rerun-if-env-changed=LOSSAGE_NETWORK");
    Ok(())
}

fn main() -> io::Result<()> {
    choose_network()?;
    let directory = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let (source, sliders) = magics::find();
    fs::write(directory.join("magics.rs"), source)?;
    fs::write(directory.join("sliders.bin"), little_endian(sliders))?;
    fs::write(directory.join("king_and_pawn.bin"), little_endian(king_and_pawn::solve()))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

fn little_endian(words: impl IntoIterator<Item = u64>) -> Vec<u8> {
    words.into_iter().flat_map(u64::to_le_bytes).collect()
}
