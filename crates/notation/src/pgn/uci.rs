//! A game as the arguments of the UCI command `position`.

use lossage_core::{CastlingStyle, Move};

use super::PgnGame;

impl PgnGame {
    /// The main line as `startpos moves …` or `fen … moves …`. A null move is `0000`.
    ///
    /// ```
    /// let game: lossage_notation::pgn::PgnGame = "1. e4 -- 2. Nf3".parse()?;
    /// assert_eq!(game.to_uci(), "startpos moves e2e4 0000 g1f3");
    /// # Ok::<(), lossage_notation::InputError>(())
    /// ```
    pub fn to_uci(&self) -> String {
        let is_usual = self.has_standard_start() && !self.is_chess960();
        let mut text = if is_usual { "startpos moves".to_owned() } else { format!("fen {} moves", self.start()) };
        text.reserve(" e7e8q".len() * self.line.plies.len());
        let style = self.castling_style();
        for ply in &self.line.plies {
            text.push(' ');
            match ply.mv {
                Some(mv) => push_coordinates(&mut text, mv, style),
                None => text.push_str("0000"),
            }
        }
        text
    }
}

/// Formatting a move takes longer than reading one, so the common kind is spelt directly.
fn push_coordinates(text: &mut String, mv: Move, style: CastlingStyle) {
    if mv.castling().is_some() || mv.promotion().is_some() {
        text.push_str(&mv.coordinates(style).to_string());
    } else {
        for square in [mv.from(), mv.to()] {
            text.push(square.file().letter());
            text.push(square.rank().digit());
        }
    }
}
