//! The men that change hands between two positions, and what they are called.

use std::fmt;

use lossage_core::{Color, PieceKind, Position};

use crate::wording::{and_list, so_many};

const KINDS: [PieceKind; 5] =
    [PieceKind::Pawn, PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen];

/// What one side has won and given. Even trades are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spoils {
    /// For each of the [`KINDS`], how many more were won than lost.
    net: [i8; 5],
    has_queened: bool,
    /// Either of two lines may have traded a bishop for a knight, so their difference does not say which piece fell.
    is_of_two_lines: bool,
}

impl Spoils {
    /// For `us`, from one position of a line to a later one.
    pub(crate) fn between(start: &Position, end: &Position, us: Color) -> Self {
        let queens = |position: &Position| position.pieces(us, PieceKind::Queen).len();
        Self { has_queened: queens(end) > queens(start), is_of_two_lines: false, ..Self::difference(start, end, us) }
    }

    /// What `us` has more of in `better` than in `worse`, where neither need lead to the other.
    pub(crate) fn difference(worse: &Position, better: &Position, us: Color) -> Self {
        let growth = |color, kind| better.pieces(color, kind).len() as i8 - worse.pieces(color, kind).len() as i8;
        Self { net: KINDS.map(|kind| growth(us, kind) - growth(!us, kind)), has_queened: false, is_of_two_lines: true }
    }

    pub(crate) fn value(self) -> i32 {
        KINDS.into_iter().zip(self.net).map(|(kind, count)| kind.value() * i32::from(count)).sum()
    }

    /// Whether nothing was given for them.
    pub(crate) fn is_outright(self) -> bool {
        self.net.iter().all(|&count| count >= 0)
    }

    /// Whether the pieces that change hands are even.
    pub(crate) fn are_pawns(self) -> bool {
        let [_, knights, bishops, rooks, queens] = self.net;
        [knights + bishops, rooks, queens] == [0; 3]
    }

    /// `it` if the spoils are one man of this kind and no more.
    pub(crate) fn or_it(self, kind: PieceKind) -> String {
        if self.net == KINDS.map(|other| i8::from(other == kind)) { "it".to_owned() } else { self.to_string() }
    }
}

/// `a knight and a pawn`, `the exchange for a pawn`, `the queen for a rook`, `a new queen`.
impl fmt::Display for Spoils {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pawns, knights, bishops, rooks, queens] = self.net;
        let promoted = i8::from(self.has_queened && queens > 0);
        let (pawns, minors, queens) = (pawns + promoted, knights + bishops, queens - promoted);
        let is_the_exchange = (rooks, minors, queens) == (1, -1, 0);
        let list = |sign: i8| {
            let some = |count: i8| usize::try_from(sign * count).ok().filter(|&count| count > 0);
            let named = |count, kind| some(count).map(|count| so_many(count, kind));
            let queens = if sign * queens == 1 { Some("the queen".into()) } else { named(queens, PieceKind::Queen) };
            let minors = some(minors).map(|count| match (sign * knights, sign * bishops) {
                _ if self.is_of_two_lines => so_many(count, "piece"),
                (_, ..=0) => so_many(count, PieceKind::Knight),
                (..=0, _) => so_many(count, PieceKind::Bishop),
                _ => so_many(count, "piece"),
            });
            let pieces = if is_the_exchange {
                [(sign > 0).then(|| "the exchange".into()), None, None]
            } else {
                [queens, named(rooks, PieceKind::Rook), minors]
            };
            let new_queen = some(promoted).map(|_| "a new queen".to_owned());
            let men = [new_queen].into_iter().chain(pieces).chain([named(pawns, PieceKind::Pawn)]);
            and_list(&men.flatten().collect::<Vec<_>>())
        };
        match (list(1), list(-1)) {
            (won, given) if given.is_empty() => formatter.write_str(&won),
            (won, given) => write!(formatter, "{won} for {given}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(men: &str) -> Position {
        format!("{men} w - -").parse().unwrap()
    }

    #[test]
    fn men_are_named_as_players_name_them() {
        let start = position("rnbqk3/pp6/8/8/8/8/PP6/RNBQK3");
        for (end, words, value) in [
            ("r1bqk3/p7/8/8/8/8/PP6/RNBQK3", "a knight and a pawn", 400),
            ("1nbqk3/pp6/8/8/8/8/P7/R1BQK3", "the exchange for a pawn", 100),
            ("rnb1k3/pp6/8/8/8/8/PP6/1NBQK3", "the queen for a rook", 400),
            ("r2qk3/pp6/8/8/8/8/PP6/1NBQK3", "two pieces for a rook", 100),
            ("r1bqk3/p7/8/8/8/8/PP6/RN1QK3", "a pawn", 100),
            ("rnbqk3/pp6/8/8/8/Q7/P7/RNBQK3", "a new queen", 800),
        ] {
            let spoils = Spoils::between(&start, &position(end), Color::White);
            assert_eq!((spoils.to_string().as_str(), spoils.value()), (words, value));
        }
    }

    #[test]
    fn two_lines_differ_by_pieces_of_no_certain_kind() {
        let [traded, gave_two] = ["1n2k3/8/8/8/8/8/8/R1B1K3", "4k3/8/8/8/8/8/8/1NB1K3"].map(position);
        assert_eq!(Spoils::difference(&traded, &gave_two, Color::Black).to_string(), "a rook for two pieces");
    }

    #[test]
    fn a_queen_that_one_line_keeps_is_not_new() {
        let [lost, kept] = ["3qk3/8/8/8/8/8/8/4K3", "3qk3/8/8/8/8/8/8/3QK3"].map(position);
        assert_eq!(Spoils::difference(&lost, &kept, Color::White).to_string(), "the queen");
    }
}
