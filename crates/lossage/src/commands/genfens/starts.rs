//! The positions that a book of openings offers.

use std::path::Path;

use lossage_core::Position;
use lossage_notation::TextReader;

use crate::commands::items::{Item, Items};

/// Books have millions of lines, and every core of a worker reads its own copy.
const MOST_KEPT: usize = 1 << 16;

/// A fair sample of a file's positions, or of the ends of its games. It is never empty.
pub(super) fn sample(path: &Path, random: &mut fastrand::Rng) -> anyhow::Result<Vec<Position>> {
    let mut items = Items::new(TextReader::open(path)?)?;
    let (mut kept, mut seen) = (Vec::new(), 0);
    while let Some(item) = items.next_item() {
        let position = match item? {
            Item::Position(_, record) => *record.position(),
            Item::Game(_, text) => *text.parse()?.to_game().position(),
        };
        seen += 1;
        if kept.len() < MOST_KEPT {
            kept.push(position);
        } else if let Some(slot) = kept.get_mut(random.usize(..seen)) {
            *slot = position;
        }
    }
    anyhow::ensure!(seen > 0, "{}: found no position and no game", items.text().name());
    Ok(kept)
}
