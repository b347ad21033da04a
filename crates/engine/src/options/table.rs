//! The one table of options.

use std::str::FromStr;

use lossage_core::Elo;

use super::{Kind, OptionError, Value};
use crate::excerpt;

/// Names an option. It parses from the option's name, whatever its case and blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the table describes each")]
pub enum OptionId {
    Hash,
    Threads,
    ClearHash,
    Ponder,
    MultiPv,
    MoveOverhead,
    Chess960,
    ShowWdl,
    AnalyseMode,
    SyzygyPath,
    SyzygyProbeLimit,
    SyzygyProbeDepth,
    EvalFile,
    Contempt,
    TradeDown,
    LimitStrength,
    Elo,
    OwnBook,
    BookFile,
    BookLearn,
    Explain,
}

/// What a frontend needs to present an option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Declaration {
    /// Which option this is.
    pub id: OptionId,
    /// Its name in every frontend.
    pub name: &'static str,
    /// Its type, default and range.
    pub kind: Kind,
    /// What it does, in a few words.
    pub help: &'static str,
}

impl Declaration {
    /// Every option, in the order of [`OptionId`].
    pub const ALL: &[Self] = &[
        Self {
            id: OptionId::Hash,
            name: "Hash",
            kind: Kind::Number { default: 16, min: 1, max: 1 << 25 },
            help: "the size of the transposition table, in MiB",
        },
        Self {
            id: OptionId::Threads,
            name: "Threads",
            kind: Kind::Number { default: 1, min: 1, max: 1024 },
            help: "the number of threads that search",
        },
        Self {
            id: OptionId::ClearHash,
            name: "Clear Hash",
            kind: Kind::Button,
            help: "forgets what earlier searches found",
        },
        Self {
            id: OptionId::Ponder,
            name: "Ponder",
            kind: Kind::Switch { default: false },
            help: "allows thinking on the opponent's time",
        },
        Self {
            id: OptionId::MultiPv,
            name: "MultiPV",
            kind: Kind::Number { default: 1, min: 1, max: 256 },
            help: "the number of best lines to find",
        },
        Self {
            id: OptionId::MoveOverhead,
            name: "Move Overhead",
            kind: Kind::Number { default: 10, min: 0, max: 5000 },
            help: "the milliseconds that each move loses outside the engine",
        },
        Self {
            id: OptionId::Chess960,
            name: "UCI_Chess960",
            kind: Kind::Switch { default: false },
            help: "castles by the rules of Chess960",
        },
        Self {
            id: OptionId::ShowWdl,
            name: "UCI_ShowWDL",
            kind: Kind::Switch { default: false },
            help: "gives the chances of a win, a draw and a loss with each score",
        },
        Self {
            id: OptionId::AnalyseMode,
            name: "UCI_AnalyseMode",
            kind: Kind::Switch { default: false },
            help: "makes every search an analysis, without the book and at full strength",
        },
        Self {
            id: OptionId::SyzygyPath,
            name: "SyzygyPath",
            kind: Kind::File,
            help: "the folders of Syzygy endgame tables, separated by semicolons",
        },
        Self {
            id: OptionId::SyzygyProbeLimit,
            name: "SyzygyProbeLimit",
            kind: Kind::Number { default: 7, min: 0, max: 7 },
            help: "the most men in a position that is looked up in the tables",
        },
        Self {
            id: OptionId::SyzygyProbeDepth,
            name: "SyzygyProbeDepth",
            kind: Kind::Number { default: 1, min: 1, max: 100 },
            help: "the least remaining depth at which the largest tables are probed",
        },
        Self {
            id: OptionId::EvalFile,
            name: "EvalFile",
            kind: Kind::File,
            help: "a network to use in place of the built-in one",
        },
        Self {
            id: OptionId::Contempt,
            name: "Contempt",
            kind: Kind::Number { default: 0, min: -100, max: 100 },
            help: "the centipawns by which a draw is disliked in the opening",
        },
        Self {
            id: OptionId::TradeDown,
            name: "TradeDown",
            kind: Kind::Switch { default: false },
            help: "exchanges pieces when ahead, and avoids that when behind",
        },
        Self {
            id: OptionId::LimitStrength,
            name: "UCI_LimitStrength",
            kind: Kind::Switch { default: false },
            help: "plays at the level of UCI_Elo",
        },
        Self {
            id: OptionId::Elo,
            name: "UCI_Elo",
            kind: Kind::Number { default: 1500, min: Elo::MIN.points() as i32, max: Elo::MAX.points() as i32 },
            help: "the rating to play at, if UCI_LimitStrength is on",
        },
        Self {
            id: OptionId::OwnBook,
            name: "OwnBook",
            kind: Kind::Switch { default: false },
            help: "plays from BookFile in games, and never in analysis",
        },
        Self { id: OptionId::BookFile, name: "BookFile", kind: Kind::File, help: "a Lossage book or a Polyglot book" },
        Self {
            id: OptionId::BookLearn,
            name: "BookLearn",
            kind: Kind::Switch { default: false },
            help: "lets the book learn from the games that it plays",
        },
        Self {
            id: OptionId::Explain,
            name: "Explain",
            kind: Kind::Switch { default: false },
            help: "gives the reasons for each move that it chooses",
        },
    ];

    pub(crate) fn parse(&self, text: &str) -> Result<Value, OptionError> {
        let Self { name, kind, .. } = *self;
        kind.parse(text).ok_or_else(|| OptionError::BadValue { name, kind, text: excerpt(text) })
    }
}

impl OptionId {
    /// This option's row of the table.
    pub fn declaration(self) -> &'static Declaration {
        &Declaration::ALL[self as usize]
    }
}

impl FromStr for OptionId {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        let letters = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
        let wanted = letters(name);
        let found = Declaration::ALL.iter().find(|declaration| letters(declaration.name) == wanted);
        found.map(|declaration| declaration.id).ok_or_else(|| OptionError::Unknown(excerpt(name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_option_is_found_by_its_id_and_by_its_name() {
        for Declaration { id, name, .. } in Declaration::ALL {
            assert_eq!(id.declaration().name, *name);
            assert_eq!(name.to_uppercase().replace(' ', "").parse(), Ok(*id));
        }
        assert_eq!("Style".parse::<OptionId>(), Err(OptionError::Unknown("Style".into())));
    }
}
