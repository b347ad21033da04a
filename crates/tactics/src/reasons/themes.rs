//! What each kind of reason is called, in a summary and in a hint.

use super::{Reason, Role};

/// The name, the theme in words, and the heading for moves that concede it, unless that is `… allowed`.
const THEMES: [(&str, &str, &str); 38] = [
    ("mate", "mate", ""),
    ("backRankMate", "back-rank mate", ""),
    ("smotheredMate", "smothered mate", ""),
    ("mateThreat", "threat of mate", ""),
    ("hangingPiece", "hanging piece", "Piece left hanging"),
    ("material", "win of material", "Material lost"),
    ("recapture", "recapture", ""),
    ("fork", "fork", ""),
    ("pin", "pin", ""),
    ("skewer", "skewer", ""),
    ("discoveredAttack", "discovered attack", ""),
    ("doubleCheck", "double check", ""),
    ("trappedPiece", "trapped piece", "Piece trapped"),
    ("capturingDefender", "removal of a defender", ""),
    ("deflection", "deflection", ""),
    ("attraction", "attraction", ""),
    ("sacrifice", "sacrifice", ""),
    ("greekGift", "Greek gift", ""),
    ("stalemate", "stalemate", ""),
    ("perpetualCheck", "perpetual check", ""),
    ("opposition", "opposition", "Opposition or key squares lost"),
    ("zugzwang", "zugzwang", ""),
    ("kingActivity", "king activity", "King outplayed in the ending"),
    ("passedPawn", "passed pawn", ""),
    ("simplification", "trade", "Wrong trade"),
    ("development", "development", "Development neglected"),
    ("kingSafety", "king safety", "King exposed"),
    ("kingAttack", "attack on the king", ""),
    ("centre", "play in the centre", "Centre conceded"),
    ("space", "gain of space", "Space conceded"),
    ("openFile", "open line", "Open line conceded"),
    ("seventhRank", "seventh rank", "Seventh rank conceded"),
    ("outpost", "outpost", "Outpost conceded"),
    ("bishopPair", "bishop pair", "Bishop pair conceded"),
    ("badBishop", "bad bishop", "Bad bishop"),
    ("pieceActivity", "piece activity", "Piece made passive"),
    ("pawnBreak", "pawn break", ""),
    ("pawnWeakness", "pawn weakness", "Pawns weakened"),
];

impl Reason {
    fn row(&self) -> (&str, &str, &str) {
        THEMES.into_iter().find(|row| row.0 == self.name).unwrap_or((&self.name, &self.name, ""))
    }

    /// Its kind in a word or two, such as `back-rank mate`.
    pub fn theme(&self) -> &str {
        self.row().1
    }

    /// What moves with this reason are listed under: `Fork allowed`, `Piece left hanging`, `Outpost missed`.
    pub fn heading(&self) -> String {
        let (_, theme, conceded) = self.row();
        let mut letters = theme.chars();
        let theme: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        match self.role {
            Role::Achieved => theme,
            Role::Allowed if conceded.is_empty() => format!("{theme} allowed"),
            Role::Allowed => conceded.to_owned(),
            Role::Missed => format!("{theme} missed"),
        }
    }
}
