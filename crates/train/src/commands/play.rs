//! `lossage-train play`.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use lossage_core::Position;
use rayon::prelude::*;

use crate::files::{self, Appender};
use crate::openings::{FAMILY, Family};
use crate::record::{GameId, Record};
use crate::self_play::{Budget, Player};
use crate::{strides, takebacks};

pub(super) const NODES: u64 = 1_300;
pub(super) const STRIDE: NonZeroUsize = NonZeroUsize::new(7).unwrap();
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
    let (games, budget) = (arguments.games.unwrap_or(u64::MAX), Budget::PerMove(arguments.nodes));
    let id = |number| GameId { seed: arguments.seed, number };
    let firsts = (0..games.div_ceil(FAMILY)).map(|family| family * FAMILY).par_bridge();
    let player = || Player::new(&network, budget);
    firsts.try_for_each_init(player, |player, first| {
        let player = player.as_mut().map_err(|error| anyhow::anyhow!("{error}"))?;
        let mut family = None;
        (first..games.min(first + FAMILY)).map(id).filter(|game| !present.contains(game)).try_for_each(|game| {
            let start = family.get_or_insert_with(|| Family::new(id(first), player)).opening(game, player);
            let record = arguments.play(game, start, player);
            bar.inc(1);
            appender.append(&record)
        })
    })
}

impl Arguments {
    fn play(&self, id: GameId, start: Position, player: &mut Player) -> Record {
        if !Budget::PerMove(self.nodes).is_hasty() {
            strides::play(id, start, player, self.stride)
        } else if id.number.is_multiple_of(KEEPING_BLUNDERS) {
            strides::play(id, start, player, NonZeroUsize::MIN)
        } else {
            takebacks::play(id, start, player)
        }
    }
}
