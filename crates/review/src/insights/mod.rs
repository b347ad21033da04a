//! What keeps costing one player points, over many games.

mod record;
mod repertoire;
pub(crate) mod sections;
mod weakness;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use lossage_core::Color;
use lossage_notation::san;
use serde::Serialize;

pub(crate) use record::Example;
pub use record::OwnGame;
use record::{OwnMove, Phase, Record};
pub use repertoire::Repertoire;
use repertoire::{Departure, Leaver};
use weakness::{Comparison, LEAST_GAMES, TELLING, Weakness};

/// The seconds at which one range of times ends and the next begins.
const TIMES_LEFT: [u16; 4] = [30, 60, 120, 300];
const TIMES_SPENT: [u16; 4] = [2, 5, 15, 30];
/// A rate of errors in fewer moves says nothing.
const LEAST_MOVES: usize = 20;
const MOST_PERIODS: usize = 12;
const LEAST_GAMES_IN_A_PERIOD: usize = 5;

/// Takes in one player's games, and keeps only what [`Insights`] needs of each.
///
/// ```
/// use lossage_core::{Color, Signals};
/// use lossage_review::{Effort, OwnGame, Reviewer, Survey};
///
/// let reviewer = Reviewer::new(Effort::Nodes(5_000), std::num::NonZeroUsize::MIN)?;
/// let review = reviewer.review("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#".parse()?, &Signals::default(), |_| {});
/// let mut survey = Survey::new(None);
/// survey.add(&OwnGame { number: 1, side: Color::Black, review: review.expect("nobody stopped it") });
/// assert!(survey.finish("Ann", None).to_string().contains("Mate allowed"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Survey {
    repertoire: Option<Repertoire>,
    records: Vec<Record>,
}

/// One player's games, added up. It is displayed as text, serialised as `insights --json` prints it, and can be
/// [written as a page](Self::write_page).
#[derive(Debug, Serialize)]
pub struct Insights {
    pub(crate) player: String,
    #[serde(flatten)]
    total: Tally,
    /// How the number of all mistakes and blunders compares with the usual one.
    overall: Comparison,
    /// The mean rating of those whom the player is compared with.
    compared_at: Option<u16>,
    #[serde(skip)]
    is_of_chess_com: bool,
    weaknesses: Vec<Weakness>,
    colours: Vec<Group>,
    /// A game's result counts for the phase in which it ended.
    phases: Vec<Group>,
    openings: Vec<Group>,
    won_positions: Conversion,
    lost_positions: Conversion,
    losses_on_time: usize,
    time_left: Vec<Group>,
    time_spent: Vec<Group>,
    pub(crate) trend: Vec<Group>,
    /// The earlier and the later half of the games.
    #[serde(skip)]
    halves: Option<[Tally; 2]>,
    positions: Vec<Recurrence>,
    repertoire: Option<Vec<Exit>>,
}

/// Some games, and some of the player's moves.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    /// In percent.
    pub(crate) score: Option<f64>,
    pub(crate) accuracy: Option<f64>,
    pub(crate) rating: Option<f64>,
    moves: usize,
    /// Mistakes and blunders, and their number in 100 moves.
    errors: usize,
    pub(crate) error_rate: Option<f64>,
    /// Of every error.
    cost: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Group {
    pub(crate) name: String,
    /// Openings are told apart by the player's colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<String>,
    #[serde(flatten)]
    pub(crate) tally: Tally,
}

/// The finished games in which one side had a won position.
#[derive(Debug, Serialize)]
struct Conversion {
    games: usize,
    /// In each game that it did not win, the move that cost it most.
    #[serde(serialize_with = "Example::list")]
    turned: Vec<Arc<Example>>,
}

/// A position in which the player has gone wrong in several games.
#[derive(Debug, Serialize)]
struct Recurrence {
    fen: String,
    /// How the first of them got there.
    line: String,
    reached: usize,
    wrong: usize,
    cost: f64,
    #[serde(serialize_with = "Example::list")]
    examples: Vec<Arc<Example>>,
}

/// Where one game left the repertoire.
#[derive(Debug, Serialize)]
struct Exit {
    game: usize,
    ply: Option<usize>,
    left_by: Leaver,
    /// The game, up to and with that move.
    line: String,
    expected: Vec<String>,
    #[serde(skip)]
    example: Option<Arc<Example>>,
}

impl Survey {
    /// With a repertoire, it also finds where each game left it.
    pub fn new(repertoire: Option<Repertoire>) -> Self {
        Self { repertoire, records: Vec::new() }
    }

    /// The games may come in any order.
    pub fn add(&mut self, game: &OwnGame) {
        self.records.push(Record::of(game, self.repertoire.as_ref()));
    }

    /// Whether it has no game.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Adds up the games. They are compared with those of players of `rating`, or else of that in their tags.
    pub fn finish(mut self, player: &str, rating: Option<u16>) -> Insights {
        let repertoire = self.repertoire.map(|_| self.records.iter().filter_map(Exit::of).collect());
        self.records.sort_by(|one, other| one.moment.cmp(&other.moment));
        // A game with no rating has that of the one before it.
        let mut latest = self.records.iter().find_map(|record| record.rating);
        for record in &mut self.records {
            latest = record.rating.or(latest);
            record.peers = rating.or(latest).map(weakness::measured);
        }
        let records = &self.records[..];
        let (earlier, later) = records.split_at(records.len() / 2);
        let by_colour = |side: Color| Group::new(side, Tally::of(records.iter().filter(|game| game.side == side)));
        let by_phase = |phase| {
            let ended = Tally::of_results(&records.iter().filter(|game| game.last_phase == phase));
            let moves = records.iter().flat_map(|game| &game.moves).filter(|own| own.phase == phase);
            Group::new(format!("{phase:?}"), Tally { accuracy: None, ..ended.with_moves(moves) })
        };
        Insights {
            player: player.to_owned(),
            total: Tally::of(records),
            overall: Comparison::of(records, None),
            compared_at: mean(records.iter().filter_map(|game| game.peers)).map(|it| 50 * (it / 50.0).round() as u16),
            is_of_chess_com: rating.is_none() && records.iter().any(|game| game.is_of_chess_com),
            weaknesses: weakness::weaknesses(records),
            colours: Color::ALL.map(by_colour).into(),
            phases: [Phase::Opening, Phase::Middlegame, Phase::Ending].map(by_phase).into(),
            openings: openings(records),
            won_positions: Conversion::of(records, 2, |game| game.winning.as_ref()),
            lost_positions: Conversion::of(records, 0, |game| game.losing.as_ref()),
            losses_on_time: records.iter().filter(|game| game.is_lost_on_time).count(),
            time_left: by_time(records, &TIMES_LEFT, |own| own.time_left),
            time_spent: by_time(records, &TIMES_SPENT, |own| own.time_spent),
            trend: trend(records),
            halves: (earlier.len() >= LEAST_GAMES).then(|| [earlier, later].map(Tally::of)),
            positions: recurrences(records),
            repertoire,
        }
    }
}

impl Tally {
    fn of<'a>(games: impl IntoIterator<Item = &'a Record, IntoIter: Clone>) -> Self {
        let games = games.into_iter();
        Self::of_results(&games).with_moves(games.flat_map(|game| &game.moves))
    }

    fn of_results<'a>(games: &(impl Iterator<Item = &'a Record> + Clone)) -> Self {
        let [losses, draws, wins] = [0, 1, 2].map(|n| games.clone().filter(|game| game.halves == Some(n)).count());
        let mean = |of: fn(&Record) -> Option<u16>| mean(games.clone().filter_map(of));
        Self {
            games: games.clone().count(),
            wins,
            draws,
            losses,
            score: mean(|game| game.halves.map(|halves| 50 * u16::from(halves))),
            accuracy: mean(|game| game.accuracy.map(u16::from)),
            rating: mean(|game| game.rating).map(f64::round),
            ..Self::default()
        }
    }

    fn with_moves<'a>(mut self, moves: impl Iterator<Item = &'a OwnMove>) -> Self {
        for own in moves {
            (self.moves, self.errors) = (self.moves + 1, self.errors + usize::from(own.is_grave()));
            self.cost += own.error.as_ref().map_or(0.0, |error| error.cost);
        }
        let error_rate = (self.moves > 0).then(|| rounded(100.0 * self.errors as f64 / self.moves as f64));
        Self { error_rate, cost: rounded(self.cost), ..self }
    }

    /// Whether errors are more frequent here than there, by more than chance. They come in bunches, which about
    /// doubles the variance of their number.
    fn errs_more_than(&self, other: &Self) -> bool {
        let (here, there) = (self.moves as f64, other.moves as f64);
        let pooled = (self.errors + other.errors) as f64 / (here + there);
        let gap = self.errors as f64 / here - other.errors as f64 / there;
        self.moves.min(other.moves) >= LEAST_MOVES
            && gap > TELLING * (2.0 * pooled * (here.recip() + there.recip())).sqrt()
    }
}

impl Group {
    fn new(name: impl std::fmt::Display, tally: Tally) -> Self {
        Self { name: name.to_string(), colour: None, tally }
    }
}

impl Conversion {
    /// `due` is the player's half points if the won position is won.
    fn of(records: &[Record], due: u8, worst: impl Fn(&Record) -> Option<&Arc<Example>>) -> Self {
        let games: Vec<_> = records.iter().filter_map(|game| Some((game.halves?, worst(game)?))).collect();
        let turned = games.iter().filter(|game| game.0 != due).map(|game| Arc::clone(game.1));
        Self { games: games.len(), turned: by_cost(turned.collect()) }
    }
}

impl Exit {
    fn of(record: &Record) -> Option<Self> {
        let Departure { left_by, example, expected } = record.departure.clone()?;
        let ply = example.as_ref().map(|example| example.ply);
        let line = record.line_to(ply.unwrap_or(usize::MAX));
        Some(Self { game: record.number, ply, left_by, line, expected, example })
    }
}

impl Record {
    fn line_to(&self, plies: usize) -> String {
        san::line(&self.start, &self.line[..plies.min(self.line.len())])
    }
}

/// The most played comes first.
fn openings(records: &[Record]) -> Vec<Group> {
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for record in records {
        games.entry((record.side.index(), &record.opening)).or_default().push(record);
    }
    let group = |games: Vec<&Record>| Group {
        colour: Some(games[0].side.to_string()),
        ..Group::new(&games[0].opening, Tally::of(games.iter().copied()))
    };
    let mut groups: Vec<_> = games.into_values().map(group).collect();
    groups.sort_by_key(|group| Reverse(group.tally.games));
    groups
}

/// The shortest time comes first.
fn by_time(records: &[Record], bounds: &[u16], time: fn(&OwnMove) -> Option<f64>) -> Vec<Group> {
    let words = |seconds: u16| if seconds < 60 { format!("{seconds} s") } else { format!("{} min", seconds / 60) };
    let group = |index: usize| {
        let name = match (index.checked_sub(1).map(|index| words(bounds[index])), bounds.get(index).copied()) {
            (Some(from), Some(to)) => format!("{from} to {}", words(to)),
            (Some(from), None) => format!("{from} or more"),
            (None, _) => format!("under {}", words(bounds[0])),
        };
        let is_within = |time: f64| bounds.partition_point(|&bound| f64::from(bound) <= time) == index;
        let moves = records.iter().flat_map(|game| &game.moves).filter(|own| time(own).is_some_and(is_within));
        Group::new(name, Tally::default().with_moves(moves))
    };
    (0..=bounds.len()).map(group).filter(|group| group.tally.moves > 0).collect()
}

/// Periods of equally many games, each named by its first day.
fn trend(records: &[Record]) -> Vec<Group> {
    let periods = (records.len() / LEAST_GAMES_IN_A_PERIOD).min(MOST_PERIODS);
    let period = |index: usize| {
        let games = &records[index * records.len() / periods..(index + 1) * records.len() / periods];
        let date: Vec<_> = games[0].moment.iter().take(3).map(|number| format!("{number:02}")).collect();
        Group::new(if date.is_empty() { format!("game {}", games[0].number) } else { date.join("-") }, Tally::of(games))
    };
    (0..periods).map(period).collect()
}

/// The costliest comes first. A position counts once in a game, however often it is repeated there.
fn recurrences(records: &[Record]) -> Vec<Recurrence> {
    let mut wrong = BTreeMap::<_, Vec<(&Record, &Arc<Example>)>>::new();
    let mut reached = HashMap::<_, (usize, usize)>::new();
    for (record, own) in records.iter().flat_map(|record| record.moves.iter().map(move |own| (record, own))) {
        let (games, latest) = reached.entry(own.key).or_default();
        *games += usize::from(std::mem::replace(latest, record.number) != record.number);
        if let Some(error) = &own.error {
            let errors = wrong.entry(own.key).or_default();
            errors.extend(errors.last().is_none_or(|last| last.0.number != record.number).then_some((record, error)));
        }
    }
    let recurrence = |(key, errors): (_, Vec<(&Record, &Arc<Example>)>)| {
        let examples: Vec<_> = errors.iter().map(|error| Arc::clone(error.1)).collect();
        Recurrence {
            fen: examples[0].verdict.before.to_string(),
            line: errors[0].0.line_to(examples[0].ply - 1),
            reached: reached[&key].0,
            wrong: examples.len(),
            cost: cost_of(&examples),
            examples: by_cost(examples),
        }
    };
    let mut found: Vec<_> = wrong.into_iter().filter(|(_, errors)| errors.len() > 1).map(recurrence).collect();
    found.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    found
}

fn by_cost(mut examples: Vec<Arc<Example>>) -> Vec<Arc<Example>> {
    examples.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    examples
}

fn cost_of(examples: &[Arc<Example>]) -> f64 {
    rounded(examples.iter().map(|example| example.cost).sum())
}

fn mean(numbers: impl Iterator<Item = u16>) -> Option<f64> {
    let (sum, count) = numbers.fold((0.0, 0), |(sum, count), number| (sum + f64::from(number), count + 1));
    (count > 0).then(|| rounded(sum / f64::from(count)))
}

/// To two decimals.
fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
