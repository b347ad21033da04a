//! All that is said about one position.

use std::fmt;

use lossage_core::{Color, Position, Square};

use super::{Variation, Weakness, WeaknessKind, weaknesses};
use crate::Reason;
use crate::diagram::diagram;
use crate::finding::written;

const MARKS: [(WeaknessKind, char, &str); 3] = [
    (WeaknessKind::Hanging, '!', "hangs"),
    (WeaknessKind::Pinned, '*', "pinned"),
    (WeaknessKind::Trapped, '#', "trapped"),
];

/// A position explained. It is displayed as a marked board, the weaknesses, any threat, and a line with its reasons.
///
/// ```
/// use lossage_core::{Game, Searcher};
///
/// let game = Game::new("4k3/8/8/3n4/8/8/8/3RK3 w - -".parse()?);
/// let explanation = lossage_tactics::Analyst::new(&mut Searcher::new(1)?, 5_000).explain(&game)?;
/// assert!(explanation.to_string().contains("Black's knight on d5 hangs"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) weaknesses: Vec<Weakness>,
    /// Sentences on captures that the search rejects and on plans that it confirms.
    pub(super) remarks: Vec<String>,
    pub(super) threat: Option<Variation>,
    pub(super) variation: Variation,
    /// Those for the first move of the line.
    pub(super) reasons: Vec<Reason>,
}

/// Explains the first position of a line by what can be seen without a search.
impl From<Variation> for Explanation {
    fn from(variation: Variation) -> Self {
        let position = variation.start();
        let sides: [Color; 2] = [!position.side_to_move(), position.side_to_move()];
        let sides = sides.into_iter().filter(|_| position.has_legal_move());
        let weaknesses = sides.flat_map(|color| weaknesses(position, color)).collect();
        Self { weaknesses, remarks: Vec::new(), threat: None, variation, reasons: Vec::new() }
    }
}

impl Explanation {
    fn cell(&self, square: Square) -> String {
        let letter = self.variation.start().piece_at(square).map_or('.', lossage_core::Piece::letter);
        let applies = |kind| self.weaknesses.iter().any(|weakness| (weakness.square, weakness.kind) == (square, kind));
        let marks: String = MARKS.iter().filter(|&&(kind, ..)| applies(kind)).map(|&(_, mark, _)| mark).collect();
        format!(" {letter}{marks:2}")
    }

    fn legend(&self) -> String {
        let used = MARKS.iter().filter(|&&(kind, ..)| self.weaknesses.iter().any(|weakness| weakness.kind == kind));
        used.map(|(_, mark, meaning)| format!("{mark} {meaning}")).collect::<Vec<_>>().join("   ")
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.variation.start();
        writeln!(formatter, "{}", diagram(|square| self.cell(square)))?;
        if !self.weaknesses.is_empty() {
            writeln!(formatter, "   {}", self.legend())?;
        }
        writeln!(formatter, "\n{} {}.", position.side_to_move(), state(position))?;
        if !position.has_legal_move() {
            return Ok(());
        }
        if self.weaknesses.is_empty() && self.remarks.is_empty() {
            writeln!(formatter, "Nothing hangs, is pinned or is trapped.")?;
        }
        for sentence in self.weaknesses.iter().map(|weakness| &weakness.text).chain(&self.remarks) {
            writeln!(formatter, "{sentence}")?;
        }
        if let Some(threat) = &self.threat {
            writeln!(formatter, "\n{}", threat.paragraph(&format!("{} threatens", !position.side_to_move())))?;
        }
        writeln!(formatter, "\n{}", self.variation)?;
        let mv = written(self.variation.line(), 1);
        self.reasons.iter().try_for_each(|reason| writeln!(formatter, "  {}", reason.text.replacen("This", &mv, 1)))
    }
}

fn state(position: &Position) -> &'static str {
    match (position.has_legal_move(), position.in_check()) {
        (true, false) => "to move",
        (true, true) => "to move, in check",
        (false, false) => "is stalemated",
        (false, true) => "is checkmated",
    }
}
