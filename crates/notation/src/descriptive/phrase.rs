//! What a descriptive move says, apart from any position, and how that is spelt.

use lossage_core::{Bitboard, CastlingSide, Color, File, PieceKind, Rank};

use crate::MoveText;

/// A half of the board, named as in castling.
pub(super) type Wing = CastlingSide;

/// One descriptive move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Phrase {
    pub(super) action: Action,
    pub(super) promotion: Option<PieceKind>,
    pub(super) en_passant: bool,
    pub(super) check: Option<Check>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Go(Man, Place),
    Take(Man, Man),
    Castle(Option<Wing>),
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Check {
    Plain,
    Mate,
}

/// A man as it is named: `R`, `QR`, `KBP`, `N(Q2)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Man {
    /// A pawn's file, or the king or queen on whose side a piece started.
    pub(super) prefix: Option<FileName>,
    pub(super) kind: PieceKind,
    pub(super) place: Place,
}

/// As much of a square as is given. Ranks count from the side that moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) file: Option<FileName>,
    pub(super) rank: Option<Rank>,
}

/// A file by the piece that starts on it. Without a wing, `R`, `N` and `B` each name two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FileName {
    pub(super) wing: Option<Wing>,
    pub(super) piece: PieceKind,
}

pub(super) fn wing_of(file: File) -> Wing {
    if file >= File::E { Wing::Kingside } else { Wing::Queenside }
}

impl FileName {
    /// `B` for the c-file.
    pub(super) fn short(file: File) -> Self {
        use PieceKind::{Bishop, King, Knight, Queen, Rook};
        Self { wing: None, piece: [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook][file.index()] }
    }

    /// `QB` for the c-file.
    pub(super) fn full(file: File) -> Self {
        Self { wing: (!matches!(file, File::D | File::E)).then(|| wing_of(file)), ..Self::short(file) }
    }

    /// The `K` or `Q` before a piece.
    pub(super) fn of_wing(wing: Wing) -> Self {
        Self::short(if wing == Wing::Kingside { File::E } else { File::D })
    }

    pub(super) fn names(self, file: File) -> bool {
        self == Self::short(file) || self == Self::full(file)
    }

    pub(super) fn squares(self) -> Bitboard {
        File::ALL.into_iter().filter(|&file| self.names(file)).fold(Bitboard::EMPTY, |set, file| set | file.bitboard())
    }

    fn spell(self, text: &mut MoveText) {
        if let Some(wing) = self.wing {
            Self::of_wing(wing).spell(text);
        }
        text.push(self.piece.letter());
    }
}

impl Place {
    pub(super) fn squares(self, mover: Color) -> Bitboard {
        self.file.map_or(Bitboard::FULL, FileName::squares)
            & self.rank.map_or(Bitboard::FULL, |rank| rank.relative_to(mover).bitboard())
    }

    fn spell(self, text: &mut MoveText) {
        if let Some(file) = self.file {
            file.spell(text);
        }
        if let Some(rank) = self.rank {
            text.push(rank.digit());
        }
    }
}

impl Man {
    pub(super) fn plain(kind: PieceKind) -> Self {
        Self { prefix: None, kind, place: Place::default() }
    }

    fn spell(self, text: &mut MoveText) {
        if let Some(prefix) = self.prefix {
            prefix.spell(text);
        }
        text.push(self.kind.letter());
        if self.place != Place::default() {
            text.push('(');
            self.place.spell(text);
            text.push(')');
        }
    }
}

impl Phrase {
    /// How a null move is spelt. The `--` of PGN would read as the dash that stands for a move printed earlier.
    pub(super) const PASS: &str = "Z0";

    pub(super) fn new(action: Action) -> Self {
        Self { action, promotion: None, en_passant: false, check: None }
    }

    pub(super) fn spell(&self) -> MoveText {
        let mut text = MoveText::default();
        match self.action {
            Action::Go(man, place) => {
                man.spell(&mut text);
                text.push('-');
                place.spell(&mut text);
            }
            Action::Take(man, victim) => {
                man.spell(&mut text);
                text.push('x');
                victim.spell(&mut text);
            }
            Action::Castle(wing) => text.push_str(if wing == Some(Wing::Queenside) { "O-O-O" } else { "O-O" }),
            Action::Pass => text.push_str(Self::PASS),
        }
        if let Some(kind) = self.promotion {
            text.push('=');
            text.push(kind.letter());
        }
        if self.en_passant {
            text.push_str(" e.p.");
        }
        text.push_str(self.check.map_or("", |check| if check == Check::Mate { " mate" } else { "ch" }));
        text
    }
}
