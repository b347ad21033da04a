//! A line of play, and the reasons for it.

use std::fmt;

use lossage_core::{Color, Game, Move, Position, Score};
use lossage_notation::san;

use super::material::{achievement, plies_to_profit};
use crate::finding::{continued, part};
use crate::{Motif, Patterns, SourceError};

/// How much is shown of a line that wins nothing.
const QUIET_PLIES: usize = 6;

/// A line with its motifs. It is displayed as the moves, and under them a sentence for each motif and for the result.
///
/// ```
/// use lossage_core::Game;
/// use lossage_tactics::{Patterns, Variation};
///
/// let mut line = Game::new("4k3/8/2p5/3r4/8/4N3/8/4K3 w - -".parse()?);
/// line.play(line.position().parse_coordinates("e3d5")?)?;
/// let variation = Variation::given(line, &Patterns::default())?;
/// assert_eq!(variation.to_string(), "Line: 1. Nxd5\n  White wins the exchange.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Variation {
    line: Game,
    score: Option<Score>,
    motifs: Vec<Motif>,
    /// What the line achieves, if anything: `wins a rook`.
    pub(super) achievement: Option<String>,
}

impl Variation {
    /// A line that is taken as it is given, with no search.
    ///
    /// # Errors
    /// One of the patterns passes the limit of steps.
    pub fn given(line: Game, patterns: &Patterns) -> Result<Self, SourceError> {
        Ok(Self { score: None, motifs: patterns.motifs(&line)?, achievement: achievement(&line), line })
    }

    /// A line from the search, cut where it has made its point. It has no motifs yet.
    pub(super) fn searched(start: &Position, moves: &[Move], score: Score) -> Self {
        let whole = continued(Game::new(*start), moves);
        let is_mated = score.mate_moves().is_some_and(|moves| moves <= 0);
        let profit = plies_to_profit(&whole).filter(|_| !is_mated);
        let shown = if is_mated { moves.len() } else { profit.unwrap_or(QUIET_PLIES) };
        let line = part(&whole, 0, shown);
        Self { score: Some(score), motifs: Vec::new(), achievement: profit.and_then(|_| achievement(&line)), line }
    }

    /// A line that wins nothing bears out no tactic, so then only the patterns of its first position are looked for.
    pub(super) fn with_motifs(self, patterns: &Patterns) -> Result<Self, SourceError> {
        let borne_out = if self.achievement.is_some() { &self.line } else { &Game::new(*self.start()) };
        Ok(Self { motifs: patterns.motifs(borne_out)?, ..self })
    }

    /// The moves and positions.
    pub const fn line(&self) -> &Game {
        &self.line
    }

    /// What the search makes of it, for the side that starts it, if it was searched.
    pub const fn score(&self) -> Option<Score> {
        self.score
    }

    /// The motifs, in the order of play.
    pub fn motifs(&self) -> &[Motif] {
        &self.motifs
    }

    pub(super) fn start(&self) -> &Position {
        &self.line.positions()[0]
    }

    pub(super) fn mates(&self) -> bool {
        self.achievement.is_some() && self.line.position().is_checkmate()
    }

    /// The numbered moves, and any score from White's side: `1. Nc7+ Kd7 2. Nxa8 (+3.10)`.
    pub(super) fn notation(&self) -> String {
        let moves = san::line(self.start(), self.line.moves());
        let for_white = |score: Score| match self.start().side_to_move() {
            Color::White => score,
            Color::Black => -score,
        };
        self.score.map_or_else(|| moves.clone(), |score| format!("{moves} ({})", for_white(score)))
    }

    /// A heading with the moves, and under it the sentences.
    pub(super) fn paragraph(&self, heading: &str) -> String {
        format!("{heading} {}{}", self.notation(), self.indented_sentences())
    }

    fn indented_sentences(&self) -> String {
        self.sentences().flat_map(|sentence| ["\n  ".to_owned(), sentence]).collect()
    }

    fn sentences(&self) -> impl Iterator<Item = String> {
        let result = self.achievement.as_ref().map(|what| format!("{} {what}.", self.start().side_to_move()));
        self.motifs.iter().map(|motif| motif.text.clone()).chain(result)
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line.moves(), self.score) {
            ([], _) => write!(formatter, "The line has no moves.{}", self.indented_sentences()),
            (_, Some(_)) => formatter.write_str(&self.paragraph("Best line:")),
            (_, None) => formatter.write_str(&self.paragraph("Line:")),
        }
    }
}
