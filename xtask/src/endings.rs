//! Won endings, which an engine without tables must convert against a defender with them.

use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use lossage_core::{CastlingStyle, Color, Game, Move, Piece, Position, Setup, Tablebases, Wdl};
use lossage_play::Referee;

use crate::client::PATIENCE;
use crate::client::uci::Engine;
use crate::context::program;
use crate::suite::Check;

type Context = crate::context::Context<Options>;

/// Where the test data has its tables.
pub(crate) const FOLDER: &str = "syzygy";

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
    let (tables, Options { positions, seed, movetime, .. }) = (open_tables(context)?, &context.options);
    let go = nodes.map_or_else(|| format!("go movetime {movetime}"), |nodes| format!("go nodes {nodes}"));
    let mut engine = Engine::introduced(command)?;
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
    engine.new_game(PATIENCE)?;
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

pub(crate) fn open_tables<Options>(context: &crate::context::Context<Options>) -> Result<Tablebases> {
    let (tables, faults) = Tablebases::open([context.data(FOLDER)?]);
    ensure!(faults.is_empty(), "{}", faults[0]);
    ensure!(tables.max_men() >= 4 && tables.missing().is_empty(), "some tables are missing: there are {tables}");
    Ok(tables)
}

/// A legal position with the men of a name such as `KQvKR`, and either side to move. The first side is `first`.
pub(crate) fn random_position(name: &str, first: Color, random: &mut fastrand::Rng) -> Position {
    let (ours, theirs) = name.split_once('v').unwrap_or((name, ""));
    let (white, black) = if first == Color::White { (ours, theirs) } else { (theirs, ours) };
    let men: Vec<Piece> = (white.to_owned() + &black.to_lowercase()).chars().filter_map(Piece::from_letter).collect();
    loop {
        let mut setup = Setup::default();
        setup.side_to_move = if random.bool() { Color::White } else { Color::Black };
        for &man in &men {
            setup.men[random.usize(..64)] = Some(man);
        }
        if let Some(position) = Position::try_from(setup).ok().filter(|legal| legal.occupied().len() == men.len()) {
            return position;
        }
    }
}

/// A move of the side that is losing: it takes any draw, and else puts off the next capture, pawn move or mate.
fn best_defence(tables: &Tablebases, game: &Game) -> Result<Move> {
    let merit = |mv: Move| {
        let mut game = game.clone();
        game.play(mv).ok()?;
        let position = game.position();
        let delay = if position.halfmove_clock() == 0 { 0 } else { tables.dtz(position)? };
        Some((game.outcome().is_some(), -tables.wdl(position)?, delay))
    };
    let moves = game.position().legal_moves();
    moves.iter().copied().max_by_key(|&mv| merit(mv)).context("the defender has no move")
}
