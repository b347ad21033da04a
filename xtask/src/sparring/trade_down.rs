//! What `TradeDown` does: to the exchanges from a piece up, and to strength from even positions.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context as _, Result, ensure};
use lossage_core::PieceKind::{Bishop, King, Knight, Pawn};
use lossage_core::{Color, Game, Limits, Move, Position, Request, Searcher, Setup};
use lossage_play::elo::{Z_95, half_points};

use super::series::{Player, Series};

/// The exchanges are counted after this many moves.
const MOVES: usize = 15;

struct FullStrength {
    searcher: Searcher,
    request: Request,
}

impl FullStrength {
    fn new(nodes: u64, trade_down: bool) -> Result<Self> {
        let mut request = Request::from(Limits::to_nodes(nodes));
        request.trade_down = trade_down;
        Ok(Self { searcher: Searcher::new(2)?, request })
    }
}

impl Player for FullStrength {
    fn new_game(&mut self) {
        self.searcher.clear();
    }

    fn choose(&mut self, game: &Game) -> Result<Move> {
        self.searcher.search(game, &self.request, |_| {}).best_move().context("no move")
    }
}

impl fmt::Display for FullStrength {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.request.trade_down { "TradeDown on" } else { "TradeDown off" })
    }
}

/// Each start is played with the option off and on for the side that is ahead, against a defender without it.
pub(super) fn measure(series: &mut Series, nodes: u64) -> Result<()> {
    let (mut defender, mut output) = (FullStrength::new(nodes, false)?, io::stdout());
    let mut leaders = [FullStrength::new(nodes, false)?, FullStrength::new(nodes, true)?];
    let (mut exchanged, mut first, mut points) = ([vec![], vec![]], [vec![], vec![]], [vec![], vec![]]);
    for leader in Color::ALL.into_iter().cycle().take(series.games) {
        let start = (0..100).find_map(|_| without_a_piece(&series.next_opening(), !leader));
        let start = start.context("the openings have no piece to spare")?;
        for (arm, player) in leaders.iter_mut().enumerate() {
            let mut players: [&mut dyn Player; 2] = [player, &mut defender];
            players.rotate_left(leader.index());
            let (game, ending) = series.play(start, players)?;
            let counts: Vec<_> = game.positions().iter().map(|position| exchanges(&start, position)).collect();
            exchanged[arm].push(counts[(2 * MOVES).min(counts.len() - 1)] as f64);
            first[arm].push(counts.iter().position(|&count| count >= 2).unwrap_or(counts.len()) as f64 / 2.0);
            points[arm].push(50.0 * half_points(ending.winner(), leader) as f64);
        }
    }
    writeln!(output, "{} games each way from a piece up", series.games)?;
    let is_sooner = compare(&format!("pairs of pieces exchanged in {MOVES} moves"), &exchanged)? > 0.0;
    compare("moves until two pairs are exchanged", &first)?;
    compare("score in percent", &points)?;
    let [off, on] = &mut leaders;
    writeln!(output, "from even positions, on against off: {}", series.play_match([on, off])?)?;
    ensure!(is_sooner, "the exchanges do not come measurably sooner");
    Ok(())
}

/// Prints both means and their difference, and gives the lower end of its 95% interval.
fn compare(what: &str, [off, on]: &[Vec<f64>; 2]) -> Result<f64> {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let differences: Vec<_> = on.iter().zip(off).map(|(on, off)| on - off).collect();
    let change = mean(&differences);
    let squares: f64 = differences.iter().map(|difference| (difference - change).powi(2)).sum();
    let error = Z_95 * (squares / (on.len() * (on.len() - 1)) as f64).sqrt();
    writeln!(io::stdout(), "{what}: {:.2} off, {:.2} on, {change:+.2} +/- {error:.2}", mean(off), mean(on))?;
    Ok(change - error)
}

/// The position less a knight or a bishop of `side`, if material was even and nothing hangs afterwards.
fn without_a_piece(position: &Position, side: Color) -> Option<Position> {
    let square = (position.pieces(side, Knight) | position.pieces(side, Bishop)).first()?;
    let mut setup = Setup::from(*position);
    setup.men[square.index()] = None;
    let start = Position::try_from(setup).ok()?;
    let is_even = position.by_color(side).len() == position.by_color(!side).len();
    (is_even && start.occupied().into_iter().all(|square| start.exchange_threat(square) == 0)).then_some(start)
}

/// The pieces that both sides have lost since `start`.
fn exchanges(start: &Position, position: &Position) -> usize {
    let pieces = |at: &Position, side| (at.by_color(side) & !at.by_kind(Pawn) & !at.by_kind(King)).len();
    let [white, black] = Color::ALL.map(|side| pieces(start, side).saturating_sub(pieces(position, side)));
    white.min(black)
}
