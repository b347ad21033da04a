//! Made-up tables, so that tests need no real ones.

use std::fs;

use tempfile::TempDir;

use super::checksum::checksum;
use super::{Metric, Wdl};

/// A folder whose tables say that a queen always beats a bare king, and on her move is one ply from zeroing the clock.
pub(crate) fn queen_tables() -> TempDir {
    let folder = TempDir::new().unwrap();
    let men = [0, 0x66, 0x55, 0xee, 0];
    write(&folder, "KQvK", Metric::Wdl, &[&men, &[128, 4, 128, 0]]);
    write(&folder, "KQvK", Metric::Dtz, &[&men, &[128, 0]]);
    folder
}

/// Tables in which pawn against pawn has this result for the side to move, and taking the pawn is a blessed loss.
/// Zeroing is 11 plies away in a loss, and 121 in a blessed one.
pub(super) fn pawn_tables(wdl: Wdl) -> TempDir {
    let folder = TempDir::new().unwrap();
    let (one_pawn, two_pawns) = ([0, 0x11, 0x66, 0xee].repeat(4), [0, 0x11, 0x11, 0x99, 0x66, 0xee].repeat(4));
    let constant = |wdl: Wdl| [128, (wdl as i8 + 2) as u8];
    write(&folder, "KPvK", Metric::Wdl, &[&one_pawn, &[0], &constant(Wdl::CursedWin).repeat(8)]);
    write(&folder, "KPvKP", Metric::Wdl, &[&two_pawns, &[0], &constant(wdl).repeat(4)]);
    let legends = [1, 0, 1, 5, 1, 0, 1, 10];
    write(&folder, "KPvKP", Metric::Dtz, &[&two_pawns, &[0], &[130, 0].repeat(4), &legends.repeat(4)]);
    folder
}

fn write(folder: &TempDir, ending: &str, metric: Metric, parts: &[&[u8]]) {
    let mut bytes = [&metric.magic()[..], &[1], &parts.concat()].concat();
    bytes.resize(bytes.len().next_multiple_of(64), 0);
    bytes.extend(checksum(&bytes));
    fs::write(folder.path().join(ending).with_extension(metric.extension()), bytes).unwrap();
}
