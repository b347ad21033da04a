//! Solves king and pawn against king, so that start-up need not, and chooses the network to embed.

#[path = "build/king_and_pawn.rs"]
mod king_and_pawn;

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
    let wins: Vec<u8> = king_and_pawn::solve().into_iter().flat_map(u64::to_le_bytes).collect();
    fs::write(directory.join("king_and_pawn.bin"), wins)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
