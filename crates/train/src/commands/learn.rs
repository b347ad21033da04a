//! `lossage-train learn`: the whole loop. Its only state is the files in its folder, each of which appears whole.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Context;
use lossage_core::unstable::layout::Weights;
use lossage_files::{Output, Replace};

use super::{duel, play, train};
use crate::files;
use crate::self_play::Budget;
use crate::trainer::{Labelling, Schedule};

const GAMES_PER_DEEP_GAME: u64 = 50;
const DEEP: &str = "deep.games";
const PROMOTED: &str = "promoted";
/// Each seed of a run owns so many seeds of games, one for each generation.
const GENERATIONS_PER_SEED: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Holds the games, the network and the duel of each generation, and best.nnue
    folder: PathBuf,
    /// Decides the openings; give each run its own
    #[arg(long)]
    seed: u32,
    /// The network that a new run starts from [default: the built-in one]
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Stop after this generation [default: never]
    #[arg(long)]
    generations: Option<u64>,
    /// The games of each generation
    #[arg(long, default_value_t = 400_000)]
    games: u64,
    /// No new depth is begun after this many nodes in those games
    #[arg(long, default_value_t = play::NODES)]
    nodes: u64,
    /// Play up to so many plies of each search's line in those games
    #[arg(long, default_value_t = play::STRIDE)]
    stride: NonZeroUsize,
    /// The nodes in the deep games that calibrate a network after hasty games; one is played for every 50 of those
    #[arg(long, default_value_t = 700)]
    deep_nodes: u64,
    /// A network is trained on the games of so many generations
    #[arg(long, default_value = "4")]
    window: NonZeroU64,
    /// The openings of each duel
    #[arg(long, default_value_t = duel::PAIRS)]
    pairs: NonZeroU64,
    /// No new depth is begun after this many nodes in a duel
    #[arg(long, default_value_t = duel::NODES)]
    duel_nodes: u64,
    /// Replace best.nnue even if it is not a network
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    schedule: Schedule,
    #[command(flatten)]
    labelling: Labelling,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    fs::create_dir_all(&arguments.folder).with_context(|| arguments.folder.display().to_string())?;
    let (first, mut champion) = (arguments.file(0, "nnue"), 0);
    if !first.exists() {
        let start = arguments.from.as_deref().map(files::load_weights).transpose()?;
        Output::new(&first, Replace::Nothing)?.write(&start.unwrap_or_else(Weights::built_in).to_bytes())?;
    }
    arguments.publish(champion)?;
    for generation in 1..=arguments.generations.unwrap_or(GENERATIONS_PER_SEED - 1) {
        let verdict = arguments.verdict(generation, champion)?;
        writeln!(io::stdout(), "generation {generation}: {}", verdict.trim_end())?;
        if verdict.starts_with(PROMOTED) {
            champion = generation;
            arguments.publish(champion)?;
        }
    }
    Ok(())
}

impl Arguments {
    fn file(&self, generation: u64, extension: &str) -> PathBuf {
        self.folder.join(format!("{generation}.{extension}"))
    }

    fn publish(&self, generation: u64) -> anyhow::Result<()> {
        let best = files::network_output(&self.folder.join("best.nnue"), self.overwrite)?;
        Ok(best.write(&files::load_weights(&self.file(generation, "nnue"))?.to_bytes())?)
    }

    /// Does what is left to do of a generation, and gives the result of its duel with the network of `promoted`.
    fn verdict(&self, generation: u64, promoted: u64) -> anyhow::Result<String> {
        let (challenger, record) = (self.file(generation, "nnue"), self.file(generation, "duel"));
        match fs::read_to_string(&record) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            read => return read.with_context(|| record.display().to_string()),
        }
        let seed = u64::from(self.seed) * GENERATIONS_PER_SEED + generation;
        let champion = Some(self.file(promoted, "nnue"));
        if !challenger.exists() {
            let play = |extension, seed, games, nodes, stride| {
                let (file, games) = (self.file(generation, extension), Some(games));
                play::run(&play::Arguments { file, seed, games, nodes, stride, network: champion.clone() })
            };
            let is_hasty = Budget::PerMove(self.nodes).is_hasty();
            if is_hasty {
                // The deep games have openings of their own.
                play(
                    DEEP,
                    seed | (1 << 62),
                    self.games.div_ceil(GAMES_PER_DEEP_GAME),
                    self.deep_nodes,
                    NonZeroUsize::MIN,
                )?;
            }
            play("games", seed, self.games, self.nodes, self.stride)?;
            let recent = |extension| {
                let numbers = generation.saturating_sub(self.window.get()) + 1..=generation;
                numbers.map(|number| self.file(number, extension)).filter(|file| file.exists()).collect()
            };
            train::run(&train::Arguments {
                files: recent("games"),
                deep: if is_hasty { recent(DEEP) } else { Vec::new() },
                output: challenger.clone(),
                overwrite: false,
                from: champion.clone(),
                width: None,
                seed,
                schedule: self.schedule,
                labelling: self.labelling,
            })?;
        }
        // The duel's openings must not be those that the challenger has learnt from.
        let (pairs, nodes, seed) = (self.pairs, self.duel_nodes, !seed);
        let gain = duel::measure(&duel::Arguments { challenger, holder: champion, pairs, nodes, seed, keep: None })?;
        let verdict = format!("{}, {gain}\n", if gain.is_significant() { PROMOTED } else { "not promoted" });
        Output::new(&record, Replace::Nothing)?.write(verdict.as_bytes())?;
        Ok(verdict)
    }
}
