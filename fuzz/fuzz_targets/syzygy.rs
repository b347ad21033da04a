//! Syzygy tables, read as large ones are: with no checksum. The input stands for each ending in turn.

#![no_main]

use std::fs;

use lossage_core::unstable::open_unverified;

/// No capture is legal in these, so each needs one table alone.
const ENDINGS: [(&str, [&str; 2]); 5] = [
    ("KRvK", ["8/8/8/4k3/8/8/8/KR6", "r6k/8/8/8/8/8/1K6/8"]),
    ("KPvK", ["8/8/8/4k3/8/8/1P6/K7", "8/6k1/8/4p3/8/8/8/K7"]),
    ("KNNvK", ["8/8/8/4k3/8/8/8/KNN5", "n6n/8/5k2/8/8/2K5/8/8"]),
    ("KNvKN", ["7n/8/8/4k3/8/8/8/KN6", "n7/8/5k2/8/8/2K5/8/7N"]),
    ("KPvKP", ["8/7p/8/4k3/8/8/1P6/K7", "8/6k1/8/4p3/8/2P5/8/K7"]),
];
/// The start of a `KRvK.rtbw` in which the rook always wins. Without one no distance is looked up.
const WON: [u8; 14] = [0x71, 0xe8, 0x23, 0x5d, 1, 0, 0x66, 0x44, 0xee, 0, 128, 4, 128, 0];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, extension: &str, bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        bytes.resize(bytes.len().saturating_sub(16).next_multiple_of(64) + 16, 0);
        fs::write(folder.path().join(name).with_extension(extension), bytes).unwrap();
    };
    if bytes.first() == WON.first() {
        ENDINGS.iter().for_each(|(name, _)| write(name, "rtbw", bytes));
    } else {
        write("KRvK", "rtbw", &[&WON[..], &[0; 64]].concat());
        write("KRvK", "rtbz", bytes);
    }
    let (tables, _) = open_unverified([&folder]);
    for board in ENDINGS.iter().flat_map(|(_, boards)| boards) {
        for side in ["w", "b"] {
            let position = format!("{board} {side} - -").parse().unwrap();
            assert!(tables.wdl(&position).is_some() || tables.dtz(&position).is_none());
            tables.dtz(&position);
        }
    }
});
