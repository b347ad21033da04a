//! Won endings, which an engine without tables must convert against a defender with them.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use lossage_core::{CastlingStyle, Color, Position, Tablebases, Wdl};
use lossage_play::Referee;

use crate::client::uci::Engine;
use crate::context::program;
use crate::suite::Check;
use crate::tablebases::{self, best_defence, random_position};

type Context = crate::context::Context<Options>;

pub(crate) const PATIENCE: Duration = Duration::from_mins(1);

pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("KQvK", "all are won", |context| wins_at_least(context, "KQvK", 100)),
    Check::new("KRvK", "all are won", |context| wins_at_least(context, "KRvK", 100)),
    Check::new("KBBvK", "all are won", |context| wins_at_least(context, "KBBvK", 100)),
    Check::new("KBNvK", "at least 90% are won", |context| wins_at_least(context, "KBNvK", 90)),
    Check::new("KPvK", "all are won", |context| wins_at_least(context, "KPvK", 100)),
    Check::new("KQvKR", "as many are won as by Stockfish", |context| wins_as_stockfish(context, "KQvKR")),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The random won positions of each ending
    #[arg(long, value_name = "N", default_value_t = 50)]
    positions: usize,
    /// The seed of those positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The time for a move
    #[arg(long, value_name = "MS", default_value_t = 100)]
    movetime: u64,
    /// The nodes for a move, in place of the time
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// The nodes for a move of Stockfish [default: the same]
    #[arg(long, value_name = "N", requires = "nodes")]
    stockfish_nodes: Option<u64>,
}

/// The games of one engine.
#[derive(Default)]
struct Tally {
    won: usize,
    moves_in_wins: usize,
    missed: Vec<Position>,
}

impl Tally {
    fn describe(&self, engine: &str) -> String {
        let (games, mean) = (self.won + self.missed.len(), self.moves_in_wins as f64 / self.won.max(1) as f64);
        let missed = self.missed.iter().map(|start| format!("\n  not won: {start}"));
        format!(
            "{engine} won {} of {games}, in {mean:.1} moves on average{}",
            self.won,
            missed.collect::<Vec<_>>().concat()
        )
    }
}

fn wins_at_least(context: &Context, ending: &str, percent: usize) -> Result<String> {
    let tally = play_all(context, ending, context.lossage()?, context.options.nodes)?;
    let summary = tally.describe("Lossage");
    ensure!(100 * tally.won >= percent * context.options.positions, summary);
    Ok(summary)
}

fn wins_as_stockfish(context: &Context, ending: &str) -> Result<String> {
    let (Options { nodes, stockfish_nodes, .. }, stockfish) = (&context.options, program("stockfish")?);
    let ours = play_all(context, ending, context.lossage()?, *nodes)?;
    let theirs = play_all(context, ending, Command::new(stockfish), stockfish_nodes.or(*nodes))?;
    let summary = format!("{}\n{}", ours.describe("Lossage"), theirs.describe("Stockfish"));
    ensure!(ours.won >= theirs.won, summary);
    Ok(summary)
}

fn play_all(context: &Context, ending: &str, command: Command, nodes: Option<u64>) -> Result<Tally> {
    let (tables, Options { positions, seed, movetime, .. }) = (tablebases::open(context)?, &context.options);
    let go = nodes.map_or_else(|| format!("go movetime {movetime}"), |nodes| format!("go nodes {nodes}"));
    let mut engine = Engine::start(command, crossbeam_channel::never())?;
    engine.introduce(PATIENCE)?;
    let (mut random, mut tally) = (fastrand::Rng::with_seed(*seed), Tally::default());
    for winner in Color::ALL.into_iter().cycle().take(*positions) {
        let start = loop {
            let start = random_position(ending, winner, &mut random);
            if start.side_to_move() == winner && tables.wdl(&start) == Some(Wdl::Win) {
                break start;
            }
        };
        match play(&mut engine, &go, &tables, start)? {
            Some(moves) => (tally.won, tally.moves_in_wins) = (tally.won + 1, tally.moves_in_wins + moves),
            None => tally.missed.push(start),
        }
    }
    Ok(tally)
}

/// The moves that the engine takes to mate from a won position. The game is given up once the win has gone.
pub(crate) fn play(engine: &mut Engine, go: &str, tables: &Tablebases, start: Position) -> Result<Option<usize>> {
    engine.send("ucinewgame")?;
    engine.synchronise(PATIENCE)?;
    let mut referee = Referee::new(start);
    let ending = referee.play(|game, _| {
        let position = game.position();
        if position.side_to_move() != start.side_to_move() {
            return Ok(Some(best_defence(tables, game)?.into()));
        }
        if tables.dtz(position).is_none_or(|dtz| dtz <= 0 || dtz + i32::from(position.halfmove_clock()) > 100) {
            return Ok(None);
        }
        let moves: Vec<_> = game.moves().iter().map(|mv| mv.coordinates(CastlingStyle::Standard).to_string()).collect();
        let answer = engine.search(&format!("position fen {start} moves {}", moves.join(" ")), go, PATIENCE)?;
        anyhow::Ok(Some(position.parse_coordinates(&answer.text)?.into()))
    })?;
    Ok((ending.winner() == Some(start.side_to_move())).then(|| referee.game.moves().len().div_ceil(2)))
}
