//! What Lossage's own trainer, tuning build and checks need of the engine's insides. **Any of it may change or go in
//! any release**, so that the network and the search are free to improve.

use std::path::Path;

pub use crate::evaluation::layout;
pub use crate::search::policy;
pub use crate::search::quiet_order::plain_merits;
pub use crate::tuning::Parameter;
pub use crate::wdl::WinModel;
use crate::{Move, Network, Position, Request, Score, TableFault, Tablebases};

/// [`Network::evaluate`] in the network's own units.
pub fn evaluate_unscaled(network: &Network, position: &Position) -> Score {
    Score::unscaled(network.evaluate_unscaled(position))
}

/// [`evaluate_unscaled`] for each position of a line, which comes with the move that leads to the next.
pub fn evaluate_line(network: &Network, line: impl Iterator<Item = (Position, Move)>) -> Vec<Score> {
    let (positions, moves): (Vec<_>, Vec<_>) = line.unzip();
    network.evaluate_line(&positions, &moves).into_iter().map(Score::unscaled).collect()
}

/// Makes a search report its scores in the network's own units, as training needs them.
pub fn leave_scores_unscaled(request: &mut Request) {
    request.unscaled = true;
}

/// Suits a search to a hundred nodes or so. It may then overlook any quiet move, even one that mates.
pub fn make_hasty(request: &mut Request) {
    request.hasty = true;
}

/// Treats every file as [`Tablebases::open`] treats a large one, so that this can be checked with small tables.
pub fn open_unverified(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> (Tablebases, Vec<TableFault>) {
    Tablebases::open_verifying(folders, 0)
}

/// The model of people's choices, and its inputs.
pub mod human {
    pub use crate::sparring::features::{Features, MEMORY_PLIES};
    pub use crate::sparring::model::*;
    pub use crate::sparring::scores::Scored;
}
