//! How well a layout would hold a collection of games.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use lossage_core::{Game, Key};

use crate::book::Visit;
use crate::frozen::{Evaluation, Ranking};
use crate::layout::Address;
use crate::{Layout, RankBits};

/// Measures the index and the ranker on games. It keeps about 100 bytes for each distinct position.
///
/// ```
/// use lossage_book::{Audit, Layout};
/// use lossage_core::Game;
///
/// let mut game = Game::default();
/// game.play(game.position().parse_coordinates("e2e4")?)?;
/// let mut audit = Audit::new(Layout::default());
/// audit.add(&game);
/// let report = audit.finish();
/// assert_eq!((report.positions, report.sharing, report.within_ranks), (2, 0, [1, 1, 1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Audit {
    layout: Layout,
    seen: HashMap<Key, FirstVisit>,
    report: AuditReport,
}

struct FirstVisit {
    address: Address,
    plain_slot: u64,
    parent: Option<Key>,
}

/// What an [`Audit`] found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AuditReport {
    /// The distinct positions.
    pub positions: u64,
    /// Those that share their byte with another.
    pub sharing: u64,
    /// Those of them whose check bits differ from all others' in that byte.
    pub caught: u64,
    /// How many would be expected to share a byte under a perfect hash.
    pub sharing_if_perfect: f64,
    /// How many would share a byte if the evaluation were scaled and not spread.
    pub sharing_if_plain: u64,
    /// The visits to a known position from another parent than the first.
    pub transpositions: u64,
    /// Those in which the check bits still agree.
    pub transpositions_found: u64,
    /// The moves played.
    pub moves: u64,
    /// Those that each of [`RankBits::ALL`] can name.
    pub within_ranks: [u64; 3],
}

impl Audit {
    /// An audit of no games yet.
    pub fn new(layout: Layout) -> Self {
        Self { layout, seen: HashMap::new(), report: AuditReport::default() }
    }

    /// Counts the positions and moves of a game.
    pub fn add(&mut self, game: &Game) {
        (0..game.positions().len()).for_each(|ply| self.visit(Visit::at(game, ply)));
        for (position, &mv) in game.positions().iter().zip(game.moves()) {
            let rank = Ranking::of(position).rank_of(mv);
            self.report.moves += 1;
            for (count, bits) in self.report.within_ranks.iter_mut().zip(RankBits::ALL) {
                *count += u64::from(rank.is_some_and(|rank| rank.index() < bits.ranks()));
            }
        }
    }

    fn visit(&mut self, visit: Visit) {
        let (address, parent) = (self.layout.address(visit), visit.parent.map(lossage_core::Position::key));
        match self.seen.entry(visit.position.key()) {
            Entry::Vacant(vacant) => {
                let plain_slot = Evaluation::of(visit.position).plain_slot(self.layout.size.bytes());
                vacant.insert(FirstVisit { address, plain_slot, parent });
            }
            Entry::Occupied(first) if first.get().parent != parent => {
                self.report.transpositions += 1;
                self.report.transpositions_found += u64::from(first.get().address.check == address.check);
            }
            Entry::Occupied(_) => {}
        }
    }

    /// The figures for all games so far.
    pub fn finish(self) -> AuditReport {
        let (positions, size) = (self.seen.len() as f64, self.layout.size.bytes() as f64);
        let sharing = self.sharing(|first| (first.address.slot, 0));
        AuditReport {
            positions: self.seen.len() as u64,
            sharing,
            caught: sharing - self.sharing(|first| (first.address.slot, first.address.check)),
            sharing_if_perfect: positions * (1.0 - (1.0 - 1.0 / size).powf((positions - 1.0).max(0.0))),
            sharing_if_plain: self.sharing(|first| (first.plain_slot, 0)),
            ..self.report
        }
    }

    /// The positions that are not alone in their place.
    fn sharing(&self, place: fn(&FirstVisit) -> (u64, u8)) -> u64 {
        let mut places: Vec<_> = self.seen.values().map(place).collect();
        places.sort_unstable();
        places.chunk_by(PartialEq::eq).map(|crowd| crowd.len() as u64).filter(|&crowd| crowd > 1).sum()
    }
}
