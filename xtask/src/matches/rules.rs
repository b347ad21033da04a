//! What holds for every game of a match.

use std::fmt;
use std::num::{NonZeroU16, NonZeroU64};
use std::time::Duration;

use lossage_core::{CastlingStyle, Position};
use lossage_play::{Clock, Referee, Streak, TimeControl};

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) limit: Limit,
    /// How far a move may overstep the clock.
    pub(super) margin: Duration,
    /// How long to wait for an answer where no clock runs.
    pub(super) patience: Duration,
    pub(super) adjudication: Adjudication,
    pub(super) is_chess960: bool,
    pub(super) ponder: bool,
}

impl Rules {
    pub(super) fn referee(&self, opening: Position) -> Referee {
        let mut referee = Referee::new(opening);
        if let Limit::Clock(control) = self.limit {
            referee.clocks = Some([Clock::new(control); 2]);
        }
        let Adjudication { resign_score, resign_moves, draw_score, draw_moves, draw_from } = self.adjudication;
        let streak = |score: Option<u16>, moves: NonZeroU16| {
            score.map(|score| Streak { centipawns: score.into(), plies: 2 * usize::from(moves.get()) })
        };
        referee.adjudication.win = streak(resign_score, resign_moves);
        referee.adjudication.draw = streak(draw_score, draw_moves);
        let moves_before = draw_from.saturating_sub(opening.fullmove_number()) as usize;
        referee.adjudication.earliest_draw = (2 * moves_before).saturating_sub(opening.side_to_move().index());
        referee
    }

    pub(super) fn style(&self) -> CastlingStyle {
        if self.is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
    }

    pub(super) fn fen(&self, position: &Position) -> String {
        if self.is_chess960 { position.shredder_fen() } else { position.to_string() }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Clock(TimeControl),
    Nodes(NonZeroU64),
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock(control) => control.fmt(formatter),
            Self::Nodes(nodes) => write!(formatter, "{nodes} nodes a move"),
        }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Adjudication {
    /// End a game once both engines have the same side ahead by this much [default: never]
    #[arg(long, value_name = "CENTIPAWNS", value_parser = clap::value_parser!(u16).range(1..))]
    resign_score: Option<u16>,
    /// The moves in a row for which each engine must say so
    #[arg(long, value_name = "N", default_value = "3", requires = "resign_score")]
    resign_moves: NonZeroU16,
    /// Draw a game once both engines have it level to within this much [default: never]
    #[arg(long, value_name = "CENTIPAWNS")]
    draw_score: Option<u16>,
    /// The moves in a row for which each engine must say so
    #[arg(long, value_name = "N", default_value = "8", requires = "draw_score")]
    draw_moves: NonZeroU16,
    /// The first move number at which a game may be drawn
    #[arg(long, value_name = "N", default_value_t = 40, requires = "draw_score")]
    draw_from: u32,
}

impl fmt::Display for Adjudication {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { resign_score, resign_moves, draw_score, draw_moves, draw_from } = self;
        let rules = [
            resign_score.map(|score| format!("win at {score} cp for {resign_moves} moves")),
            draw_score.map(|score| format!("draw within {score} cp for {draw_moves} moves from move {draw_from}")),
        ];
        match rules.into_iter().flatten().collect::<Vec<_>>().as_slice() {
            [] => formatter.write_str("none"),
            rules => write!(formatter, "{}, by both engines", rules.join(", ")),
        }
    }
}
