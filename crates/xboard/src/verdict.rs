//! The end of a game: claims, and the result that the interface gives.

use lossage_core::{Game, Outcome};
use lossage_engine::Ending;
use lossage_notation::pgn::GameResult;

/// The line that claims the end of a game.
pub(crate) fn claim(outcome: Outcome) -> String {
    format!("{} {{{outcome}}}", GameResult::from(outcome))
}

/// Whether the players may go on if neither of them claims.
pub(crate) fn is_optional(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Repetition | Outcome::FiftyMoves)
}

/// How a game ended. Off the board only the comment tells, in words that each interface chooses for itself.
pub(crate) fn ending(game: &Game, result: GameResult, comment: &str) -> Ending {
    match result {
        GameResult::Unknown => Ending::Forfeit,
        _ if game.outcome().map(GameResult::from) == Some(result) => Ending::Rules,
        _ => Ending::for_reason(comment),
    }
}

#[cfg(test)]
mod tests {
    use lossage_core::Color;

    use super::*;

    #[test]
    fn the_board_or_else_the_comment_tells_how_a_game_ended() {
        let win = GameResult::Win(Color::White);
        let mated = Game::new("R5k1/5ppp/8/8/8/8/8/4K3 b - -".parse().unwrap());
        assert_eq!(ending(&mated, win, "{in time}"), Ending::Rules);
        for (comment, expected) in [
            ("{White wins on time}", Ending::Time),
            ("{Lossage forfeits on time}", Ending::Time),
            ("{Lossage forfeits by disconnection}", Ending::Forfeit),
            ("{False win claim: 'Black mates'}", Ending::Forfeit),
            ("{Timea resigns}", Ending::Judgement),
            ("{Xboard adjudication}", Ending::Judgement),
            ("", Ending::Judgement),
        ] {
            assert_eq!(ending(&Game::default(), win, comment), expected, "{comment}");
        }
    }
}
