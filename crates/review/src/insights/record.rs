//! What is kept of each game: a few facts about each of the player's moves, and the moves that may be shown.

use std::sync::Arc;

use lossage_core::{Color, Key, Move, PieceKind, Position};
use lossage_notation::pgn::{GameResult, PgnGame, Ply, Tags};
use lossage_play::Ending;
use lossage_tactics::{Mark, Verdict, chances};
use serde::Serializer;
use serde_json::json;

use super::repertoire::{Departure, Repertoire};
use super::rounded;
use crate::Review;
use crate::annotation::argument;

/// With these chances a position is won. They are about those of a piece more.
pub(super) const WON: f64 = 80.0;
pub(super) const LAST_MOVE_OF_OPENING: u32 = 12;
/// An ending has no more queens, rooks, bishops and knights than this.
const PIECES_IN_ENDING: usize = 6;
/// The opening's name is sought among so many positions.
const NAMED_PLIES: usize = 20;

/// A reviewed game of the player.
#[derive(Clone, Debug)]
pub struct OwnGame {
    /// Its place in the input, from 1.
    pub number: usize,
    /// The player's.
    pub side: Color,
    /// The game and its review.
    pub review: Review,
}

/// A move that is pointed to.
#[derive(Debug)]
pub(crate) struct Example {
    pub(crate) game: usize,
    pub(crate) ply: usize,
    /// The side of the player, who need not be the one who moves.
    pub(crate) side: Color,
    /// The players and the date.
    pub(crate) occasion: Arc<str>,
    pub(crate) verdict: Verdict,
    /// The points that it gave away, where a win is 1.
    pub(crate) cost: f64,
}

impl Example {
    pub(super) fn list<S: Serializer>(examples: &[Arc<Self>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(examples.iter().map(|example| {
            let Self { game, ply, verdict, cost, .. } = &**example;
            let mark = verdict.mark.map(Mark::name);
            json!({ "game": game, "ply": ply, "move": verdict.name(), "mark": mark, "cost": rounded(*cost) })
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Opening,
    Middlegame,
    Ending,
}

impl Phase {
    fn of(position: &Position) -> Self {
        let pieces = position.occupied() & !(position.by_kind(PieceKind::Pawn) | position.by_kind(PieceKind::King));
        match (pieces.into_iter().count(), position.fullmove_number()) {
            (..=PIECES_IN_ENDING, _) => Self::Ending,
            (_, ..=LAST_MOVE_OF_OPENING) => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

pub(super) struct OwnMove {
    /// Of the position before it.
    pub(super) key: Key,
    pub(super) phase: Phase,
    /// In seconds, before the move.
    pub(super) time_left: Option<f64>,
    pub(super) time_spent: Option<f64>,
    pub(super) error: Option<Arc<Example>>,
}

impl OwnMove {
    pub(super) fn is_grave(&self) -> bool {
        self.error.as_ref().is_some_and(|error| error.verdict.mark >= Some(Mark::Mistake))
    }
}

pub(super) struct Record {
    pub(super) number: usize,
    pub(super) side: Color,
    pub(super) moment: Vec<u16>,
    pub(super) rating: Option<u16>,
    /// The rating of the players that the game is compared with.
    pub(super) peers: Option<u16>,
    pub(super) is_of_chess_com: bool,
    /// The player's half points, if the game was finished.
    pub(super) halves: Option<u8>,
    pub(super) is_lost_on_time: bool,
    pub(super) accuracy: Option<u8>,
    pub(super) opening: String,
    pub(super) last_phase: Phase,
    /// The main line, up to any null move.
    pub(super) start: Position,
    pub(super) line: Vec<Move>,
    pub(super) moves: Vec<OwnMove>,
    /// If the player had a won position, the worst of their moves from then on; and the same for the opponent.
    pub(super) winning: Option<Arc<Example>>,
    pub(super) losing: Option<Arc<Example>>,
    pub(super) departure: Option<Departure>,
}

impl Record {
    pub(super) fn of(own: &OwnGame, repertoire: Option<&Repertoire>) -> Self {
        let (OwnGame { number, side, review }, game) = (own, &own.review.game);
        let (number, side, tags) = (*number, *side, &game.tags);
        let [white, black] = ["White", "Black"].map(|side| tags.known(side).unwrap_or(side));
        let date = tags.known("Date").map(|date| format!(", {date:.20}")).unwrap_or_default();
        let occasion: Arc<str> = format!("{white:.60} – {black:.60}, {}{date}", game.result).into();
        let example = |index: usize| {
            let verdict = review.turns.get(index)?.verdict.clone()?;
            let (cost, occasion) = (verdict.loss() / 100.0, Arc::clone(&occasion));
            Some(Arc::new(Example { game: number, ply: index + 1, side, occasion, verdict, cost }))
        };

        let (increment, mut time_left, mut moves) = (increment(tags), None, Vec::new());
        for (index, (turn, ply)) in review.turns.iter().zip(&game.line.plies).enumerate() {
            if turn.before.side_to_move() != side || turn.verdict.is_none() {
                continue;
            }
            let after = increment.and_then(|_| clock(ply));
            // Where a new period begins, the clock does not tell how long the move took.
            let time_spent = || Some(time_left? + increment? - after?).filter(|&spent| spent > -1.0);
            let (key, phase, error) =
                (turn.before.key(), Phase::of(&turn.before), turn.error().and_then(|_| example(index)));
            moves.push(OwnMove { key, phase, time_left, time_spent: time_spent(), error });
            time_left = after;
        }

        let halves = match game.result {
            GameResult::Win(winner) => Some(if winner == side { 2 } else { 0 }),
            GameResult::Draw => Some(1),
            GameResult::Unknown => None,
        };
        let ending = Ending::reported(Some(!side), tags.get("Termination").unwrap_or_default());
        Self {
            number,
            side,
            moment: tags.moment(),
            rating: tags.rating(side),
            peers: None,
            is_of_chess_com: tags.get("Site").is_some_and(|site| site.to_lowercase().contains("chess.com")),
            halves,
            is_lost_on_time: halves == Some(0) && matches!(ending, Ending::Time { .. }),
            accuracy: review.summaries()[side.index()].accuracy,
            opening: opening(review),
            last_phase: Phase::of(review.turns.last().map_or(game.start(), |turn| &turn.before)),
            start: *game.start(),
            line: game.line.plies.iter().map_while(|ply| ply.mv).collect(),
            moves,
            winning: worst_once_won(review, side).and_then(example),
            losing: worst_once_won(review, !side).and_then(example),
            departure: repertoire.and_then(|repertoire| repertoire.departure(own, example)),
        }
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &Arc<Example>> {
        self.moves.iter().filter_map(|own| own.error.as_ref())
    }
}

/// A chance that lasts for one move is no won position: the side must have kept it with a move of its own. If it then
/// made no error, as where its time ran out, this is its last move.
fn worst_once_won(review: &Review, side: Color) -> Option<usize> {
    let own = review.turns.iter().enumerate().filter(|(_, turn)| turn.before.side_to_move() == side);
    let verdicts = own.filter_map(|(index, turn)| Some((index, turn.verdict.as_ref()?)));
    let since = verdicts.skip_while(|(_, verdict)| chances(verdict.played.score, &verdict.before) < WON);
    let loss = |verdict: &Verdict| verdict.mark.map_or(0.0, |_| verdict.loss());
    since.max_by(|one, other| loss(one.1).total_cmp(&loss(other.1))).map(|(index, _)| index)
}

/// The family, such as `Sicilian Defense`. Single variations would have too few games each.
fn opening(review: &Review) -> String {
    let game: &PgnGame = &review.game;
    let name_of = |position: &Position| esca::openings::lookup(&esca::Position::from_fen(&position.to_string()).ok()?);
    let by_moves = || {
        let last = review.turns.last().zip(game.line.plies.last()).and_then(|(turn, ply)| ply.after(&turn.before));
        let positions: Vec<_> = review.turns.iter().map(|turn| turn.before).chain(last).take(NAMED_PLIES).collect();
        positions.iter().rev().find_map(name_of).map(|opening| opening.name)
    };
    let name = if game.is_chess960() { Some("Chess960") } else { game.tags.known("Opening").or_else(by_moves) };
    format!("{:.60}", name.and_then(|name| name.split([':', ',']).next()).unwrap_or("No named opening").trim())
}

/// In seconds. There is none for games that have days for a move.
fn increment(tags: &Tags) -> Option<f64> {
    let control = tags.get("TimeControl").unwrap_or_default().trim();
    let seconds = control.split(':').next().and_then(|period| period.split_once('+')?.1.parse::<u16>().ok());
    (control != "-" && !control.starts_with("1/")).then(|| seconds.unwrap_or(0).into())
}

/// The seconds that are left after a move. Lichess's database has also had hundredths, in `[%clkc]`.
fn clock(ply: &Ply) -> Option<f64> {
    let sexagesimal =
        |text: &str| text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?));
    let hundredths = || Some(sexagesimal(argument(&ply.comments, "[%clkc ")?)? / 100.0);
    argument(&ply.comments, "[%clk ").and_then(sexagesimal).or_else(hundredths).filter(|left| (0.0..1e6).contains(left))
}
