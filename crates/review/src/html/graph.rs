//! The evaluation graph, in percent of its width and height.

use lossage_core::Score;

use super::game::kind;
use crate::Review;

/// The lead in centipawns that fills three quarters of the height on its side.
const SCALE: f64 = 350.0;

pub(super) struct Graph {
    /// The points of White's area.
    pub(super) outline: String,
    pub(super) dots: Vec<Dot>,
}

/// An error.
pub(super) struct Dot {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) kind: &'static str,
}

impl Graph {
    pub(super) fn of(review: &Review) -> Self {
        let plies = review.turns.len().max(1) as f64;
        let point = |index: usize, score| (tidy(100.0 * index as f64 / plies), tidy(100.0 - whites_share(score)));
        let scores = [review.start_score].into_iter().chain(review.turns.iter().map(|turn| turn.score));
        let points = scores.enumerate().map(|(index, score)| point(index, score)).chain([(100.0, 100.0), (0.0, 100.0)]);
        let dots = review.turns.iter().enumerate().filter_map(|(index, turn)| {
            let (x, y) = point(index + 1, turn.score);
            Some(Dot { x, y, kind: kind(turn.error()?) })
        });
        Self { outline: points.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" "), dots: dots.collect() }
    }
}

/// White's part of the height. Expected score would be flat from two pawns on, where a club game is far from over.
pub(super) fn whites_share(score: Score) -> f64 {
    tidy(50.0 + 46.0 * (f64::from(score.centipawns()) / SCALE).tanh())
}

fn tidy(percent: f64) -> f64 {
    (percent * 100.0).round() / 100.0
}
