//! `lossage-train play`.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::files::{self, Appender};
use crate::record::GameId;
use crate::self_play::{self, Budget, Player, Style};
use crate::{strides, takebacks};

pub(super) const NODES: u64 = 700;
pub(super) const STRIDE: NonZeroUsize = NonZeroUsize::new(5).unwrap();
/// One hasty game in so many has no takebacks, since a search meets many positions that follow a blunder.
const KEEPING_BLUNDERS: u64 = 3;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to add games to
    pub(super) file: PathBuf,
    /// Decides the openings; give each machine and each generation its own
    #[arg(long)]
    pub(super) seed: u64,
    /// Stop when the file has this many games of this seed [default: never]
    #[arg(long)]
    pub(super) games: Option<u64>,
    /// No new depth is begun after this many nodes; below 200, the search is a hastier one, and most games take back its mistakes
    #[arg(long, default_value_t = NODES)]
    pub(super) nodes: u64,
    /// Play up to so many plies of each search's line, all with its score; hasty games search at every ply
    #[arg(long, default_value_t = STRIDE)]
    pub(super) stride: NonZeroUsize,
    /// The network to play with [default: the built-in one]
    #[arg(long)]
    pub(super) network: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let network = files::load_network(arguments.network.as_deref())?;
    let (appender, present) = Appender::open(&arguments.file)?;
    let present: HashSet<GameId> = present.into_iter().filter(|id| id.seed == arguments.seed).collect();
    let bar = super::progress_bar(arguments.games)?.with_position(present.len() as u64);
    let ids = (0..arguments.games.unwrap_or(u64::MAX)).map(|number| GameId { seed: arguments.seed, number });
    let missing = ids.filter(|id| !present.contains(id)).par_bridge();
    let budget = Budget::PerMove(arguments.nodes);
    let player = || Player::new(&network, budget);
    missing.try_for_each_init(player, |player, id| {
        let player = player.as_mut().map_err(|error| anyhow::anyhow!("{error}"))?;
        let style = if id.random().fork().bool() { Style::Random } else { Style::Plausible };
        let start = player.opening(id, style);
        let record = if !budget.is_hasty() {
            strides::play(id, start, player, arguments.stride)
        } else if id.number.is_multiple_of(KEEPING_BLUNDERS) {
            self_play::play(id, start, &mut [player])
        } else {
            takebacks::play(id, start, player)
        };
        bar.inc(1);
        appender.append(&record)
    })
}
