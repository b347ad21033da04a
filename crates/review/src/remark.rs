//! What is said about one move.

use lossage_core::{Game, Move, PieceKind, Position};
use lossage_notation::san;
use lossage_tactics::{Lesson, Oversight, Theme};

use crate::analysis::{Finding, Minimax, continued, game_at};
use crate::judgement::Judgement;
use crate::outcome_words::{draw_allowed, turn_of_events};

/// A line is shown for at least so many plies, and further only to make its point or to finish an exchange.
const SHOWN_PLIES: usize = 6;
const MOST_SHOWN_PLIES: usize = 16;
/// A tactic is plain if it mates or wins a piece within so many plies.
const PLAIN_PLIES: usize = 3;
const PIECE: i32 = PieceKind::Knight.value();
/// In a decided game, a plain win of material is remarked on if the score bears it out by so many centipawns.
const TELLING_GAP: i32 = 150;
/// Beyond this score the search gives men away to simplify, so its lines prove no win of material.
const ROUT: i32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lapse {
    Allowed,
    Missed,
}

#[derive(Clone, Debug)]
pub(crate) struct Remark {
    /// None for a plain tactic that hardly changes the expected score, since the game is decided.
    pub(crate) judgement: Option<Judgement>,
    /// Whole sentences.
    pub(crate) text: String,
    pub(crate) themes: Vec<(Lapse, Theme)>,
    pub(crate) better: Finding,
    /// It starts with the move that was played.
    pub(crate) refutation: Option<Finding>,
}

impl Remark {
    /// The remark on the move that was played in a position, if it deserves one.
    pub(crate) fn on(minimax: &Minimax, index: usize) -> Option<Self> {
        let game = minimax.game();
        let (position, better) = (game.position_at(index), minimax.alternative(index)?);
        let played = minimax.played_line(index).filter(|played| played.score < better.score)?;
        let judgement = minimax.judgement(index);

        let [played_line, better_line] = [&played, better].map(|line| continued(Game::new(*position), &line.moves));
        let previous = index.checked_sub(1).and_then(|index| game.move_at(index));
        let oversight = Oversight::new(previous, &played_line, &better_line);
        let gap = better.score.centipawns() - played.score.centipawns();
        let is_rout = played.score.centipawns() >= ROUT || better.score.centipawns() <= -ROUT;
        let is_worth_saying =
            |lesson: &Lesson| is_worth_saying(lesson, judgement, gap) && !(is_rout && lesson.material.is_some());
        let draw = judgement.and_then(|_| draw_allowed(&game_at(game, index), &played, better.score));
        let [allowed, missed] = [oversight.allowed(), oversight.missed()].map(|lesson| lesson.filter(is_worth_saying));
        let (allowed, missed) = chief_lessons(allowed.filter(|_| draw.is_none()), missed);

        let consequence = draw.or_else(|| allowed.as_ref().map(|lesson| (lesson.text.clone(), lesson.plies)));
        let better_move = san::line(position, better.moves.get(..1)?);
        let text = match (&consequence, &missed) {
            (Some((text, _)), Some(missed)) => format!("{text} {}", missed.text.replacen("This", "It also", 1)),
            (Some((text, _)), None) => format!("{text} Better was {better_move}."),
            (None, Some(missed)) => missed.text.clone(),
            (None, None) if judgement? == Judgement::Inaccuracy => format!("Better was {better_move}."),
            (None, None) => format!("{} Better was {better_move}.", turn_of_events(position, &played, better.score)),
        };
        let is_refuted = played.moves.len() > 1 && (consequence.is_some() || judgement >= Some(Judgement::Mistake));
        let lessons = [(Lapse::Allowed, &allowed), (Lapse::Missed, &missed)];
        Some(Self {
            judgement,
            text,
            themes: lessons.into_iter().filter_map(|(lapse, lesson)| Some((lapse, lesson.as_ref()?.theme))).collect(),
            better: shown(position, better, missed.as_ref().map_or(0, |lesson| lesson.plies)),
            refutation: is_refuted.then(|| shown(position, &played, 1 + consequence.map_or(0, |(_, plies)| plies))),
        })
    }

    /// What the remark is headed with.
    pub(crate) fn label(judgement: Option<Judgement>) -> String {
        judgement.map_or_else(|| "Oversight".to_owned(), |judgement| judgement.to_string())
    }
}

/// `gap` is how many centipawns the better move is better by. Material that it does not reflect is paid for somehow.
fn is_worth_saying(lesson: &Lesson, judgement: Option<Judgement>, gap: i32) -> bool {
    match (judgement, lesson.material) {
        // A gambit is not an oversight.
        (Some(Judgement::Inaccuracy), Some(material)) => 3 * gap >= 2 * material,
        (Some(_), material) => lesson.plies <= PLAIN_PLIES || material.is_none_or(|material| 3 * gap >= material),
        (None, None) if lesson.plies == 1 => true,
        (None, _) => is_plain(lesson) && gap >= TELLING_GAP,
    }
}

fn is_plain(lesson: &Lesson) -> bool {
    lesson.plies <= PLAIN_PLIES && lesson.material.is_none_or(|material| material >= PIECE)
}

/// Of two lessons the lesser is dropped, unless it is plain.
fn chief_lessons(allowed: Option<Lesson>, missed: Option<Lesson>) -> (Option<Lesson>, Option<Lesson>) {
    let weight = |lesson: &Option<Lesson>| lesson.as_ref().map(|lesson| lesson.material.unwrap_or(i32::MAX));
    if weight(&allowed) >= weight(&missed) {
        (allowed, missed.filter(is_plain))
    } else {
        (allowed.filter(is_plain), missed)
    }
}

/// As much of a line as is worth reading, given the plies that make its point.
fn shown(position: &Position, line: &Finding, point: usize) -> Finding {
    let is_short_mate = line.score.mate_moves().is_some() && line.moves.len() <= MOST_SHOWN_PLIES;
    let least = if is_short_mate { line.moves.len() } else { point.max(SHOWN_PLIES) };
    let positions = continued(Game::new(*position), &line.moves);
    let is_unfinished =
        |&(plies, mv): &(usize, &Move)| plies < least || !mv.is_quiet() || positions.positions()[plies].in_check();
    let moves = line.moves.iter().enumerate().take_while(is_unfinished).take(MOST_SHOWN_PLIES);
    Finding { score: line.score, moves: moves.map(|(_, &mv)| mv).collect() }
}
