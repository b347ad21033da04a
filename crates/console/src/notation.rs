//! The notation that moves are shown in. Both are always read.

use lossage_core::{Game, Move};
use lossage_notation::{MoveError, descriptive, move_number, san};

#[derive(Clone, Copy)]
pub(crate) enum Notation {
    Algebraic,
    Descriptive,
}

impl Notation {
    pub(crate) const ALL: [Self; 2] = [Self::Algebraic, Self::Descriptive];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Algebraic => "algebraic",
            Self::Descriptive => "descriptive",
        }
    }

    /// A legal move of the game's current position.
    pub(crate) fn write(self, game: &Game, mv: Move) -> String {
        match self {
            Self::Algebraic => san::write(game.position(), mv).to_string(),
            Self::Descriptive => descriptive::write(game, mv).to_string(),
        }
    }

    /// Numbered moves that go on from the game.
    pub(crate) fn line(self, game: &Game, moves: &[Move]) -> String {
        match self {
            Self::Algebraic => san::line(game.position(), moves),
            Self::Descriptive => descriptive::line(game, moves),
        }
    }

    /// The numbered moves of a whole game, with `--` for a null move.
    pub(crate) fn history(self, game: &Game) -> String {
        let (mut before, mut parts) = (game.clone(), Vec::new());
        loop {
            let moves = before.moves().to_vec();
            before.truncate(before.ply() - moves.len());
            parts.extend((!moves.is_empty()).then(|| self.line(&before, &moves)));
            let Some(pass) = before.ply().checked_sub(1) else { break };
            before.truncate(pass);
            parts.push(format!("{} --", move_number(before.position())));
        }
        parts.reverse();
        parts.join(" ")
    }

    /// Every legal move, in alphabetical order.
    pub(crate) fn legal_moves(self, game: &Game) -> Vec<String> {
        let mut moves: Vec<String> = game.position().legal_moves().iter().map(|&mv| self.write(game, mv)).collect();
        moves.sort();
        moves
    }

    /// `B` is a file in both notations, so the shape of a text decides between them, never which one is legal:
    /// `N-B3` is descriptive, `b2-b3` is algebraic, and `N-b3` is whichever is in use.
    pub(crate) fn read(self, game: &Game, text: &str) -> Result<Move, MoveError> {
        let is_from_b_file = |head: &str| matches!(head.as_bytes(), [.., b'b' | b'B', b'1'..=b'8']);
        let is_mixed_case = text.starts_with(char::is_uppercase) && text.contains('b');
        let looks_algebraic = text.split_once(['-', 'x', 'X']).is_some_and(|(head, _)| is_from_b_file(head))
            || (is_mixed_case && matches!(self, Self::Algebraic));
        match (san::parse(game.position(), text), descriptive::parse(game, text)) {
            (only, Err(MoveError::Malformed)) | (Err(MoveError::Malformed), only) => only,
            (algebraic, _) if looks_algebraic => algebraic,
            (_, descriptive) => descriptive,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_fits_both_notations_goes_by_its_shape() {
        let game = Game::new("4k3/8/8/8/8/8/1P1N4/4K3 w - -".parse().unwrap());
        let read = |text| Notation::Algebraic.read(&game, text).map(|mv| Notation::Algebraic.write(&game, mv)).unwrap();
        assert_eq!(
            ["N-B3", "n-b3", "N-b3", "b2-b4", "B2-B4", "P-N4"].map(read),
            ["Nf3", "Nf3", "Nb3", "b4", "b4", "b4"]
        );
    }
}
