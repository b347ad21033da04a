//! Made-up tables, so that tests need no real ones.

use std::fs;

use tempfile::TempDir;

use super::Metric;
use super::checksum::checksum;

/// A folder whose tables say that a queen always beats a bare king, and on her move is one ply from zeroing the clock.
pub(crate) fn queen_tables() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (metric, lists) in [(Metric::Wdl, &[128, 4, 128, 0][..]), (Metric::Dtz, &[128, 0])] {
        let mut bytes = [&metric.magic()[..], &[1, 0, 0x66, 0x55, 0xee, 0], lists].concat();
        bytes.resize(64, 0);
        bytes.extend(checksum(&bytes));
        fs::write(folder.path().join("KQvK").with_extension(metric.extension()), bytes).unwrap();
    }
    folder
}
