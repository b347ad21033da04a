//! Commands search on the main thread, and Windows gives it 1 MiB of stack unless the program asks for more.

use std::env;

/// What Linux and macOS give.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    let target = |property: &str| env::var(format!("CARGO_CFG_TARGET_{property}")).unwrap_or_default();
    if target("OS") == "windows" {
        let flag = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
