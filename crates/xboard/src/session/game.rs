//! The course of a game: its start, the moves of both sides, and its end.

use std::fmt::Display;
use std::io::{self, Write};
use std::mem;
use std::time::Duration;

use lossage_core::{CastlingStyle, Color, Game, Move, Outcome, Position, Report};
use lossage_engine::{GameEnd, OptionId, accepts_draw};
use lossage_notation::MoveError;
use lossage_notation::pgn::GameResult;
use lossage_play::Ending;

use super::{Part, Role, Session};
use crate::board::Board;
use crate::reply;

pub(super) const NULL_MOVE: &str = "@@@@";
const OFFER_DRAW: &str = "offer draw";

impl<W: Write> Session<W> {
    pub(super) fn new_game(&mut self) -> io::Result<()> {
        self.start_from(Position::default());
        if self.role == Role::Force {
            self.role = Role::Ready;
        }
        self.timing.new_game();
        self.engine.new_game();
        self.set_variant(false)
    }

    pub(super) fn set_variant(&mut self, fischer_random: bool) -> io::Result<()> {
        self.set_option(Ok(OptionId::Chess960), &fischer_random.to_string())
    }

    pub(super) fn set_up(&mut self, position: Result<Position, impl Display>) -> io::Result<()> {
        match (position, self.style()) {
            (Ok(position), CastlingStyle::Chess960) => self.start_from(position),
            (Ok(position), CastlingStyle::Standard) => self.start_from(position.without_chess960_castling()),
            (Err(reason), _) => {
                // The men stay where they were, for an `edit` to begin from.
                self.start_from(*self.board.position());
                self.is_refused = true;
                self.output.line(reply::error_dialog(format_args!("Illegal position: {reason}")))?;
            }
        }
        Ok(())
    }

    fn start_from(&mut self, position: Position) {
        (self.board, self.editor, self.is_refused, self.part) = (Board::new(position), None, false, Part::default());
        self.timing.new_position();
        self.stop_clocks();
    }

    pub(super) fn take_back(&mut self, plies: usize) {
        self.board.take_back(plies);
        self.part.score = None;
        self.stop_clocks();
    }

    pub(super) fn give_turn(&mut self, side: Color) {
        self.board.give_turn(side);
        self.stop_clocks();
        if self.role == Role::Force {
            self.role = Role::Ready;
        }
    }

    /// The position is changed by other means than a move, so nobody is on move until `go` or a move comes.
    pub(super) fn stop_clocks(&mut self) {
        self.forget_position();
        self.take_role(if matches!(self.role, Role::OnMove | Role::Waiting) { Role::Ready } else { self.role });
    }

    fn forget_position(&mut self) {
        (self.suggestion, self.hint_wanted) = (None, false);
    }

    pub(super) fn receive_move(&mut self, text: &str) -> io::Result<()> {
        let mv = match self.play_text(text) {
            Ok(mv) => mv,
            Err(reason) => return self.output.line(reply::illegal_move(reason, text)),
        };
        self.forget_position();
        match self.role {
            Role::Analyst => self.interrupt(),
            Role::Force => {
                self.interrupt();
                // A game that is only being replayed may well go on past a draw that could be claimed.
                if let Some(outcome) = self.board.game().outcome().filter(|&outcome| !is_optional(outcome)) {
                    self.claim(outcome)?;
                }
            }
            Role::Ready | Role::OnMove | Role::Waiting => self.answer(mv),
        }
        Ok(())
    }

    /// Gives the move, which is none for a pass, or the reason why it was not played.
    fn play_text(&mut self, text: &str) -> Result<Option<Move>, String> {
        if self.editor.is_some() {
            return Err("a position is being edited".to_owned());
        }
        if self.is_refused {
            return Err("the position was refused".to_owned());
        }
        if self.role == Role::OnMove {
            return Err("not your turn".to_owned());
        }
        let mv = (text != NULL_MOVE).then(|| self.board.read_move(text)).transpose().map_err(|error| match error {
            MoveError::Illegal(reason) => reason.to_string(),
            other => other.to_string(),
        })?;
        self.board.play(mv).map(|()| mv).map_err(|error| error.to_string())
    }

    /// Plays the result of the engine's own search, which took `elapsed` of its clock.
    pub(super) fn make_move(&mut self, report: &Report, elapsed: Duration) -> io::Result<()> {
        let (side, ply) = (self.board.position().side_to_move(), self.board.game().ply());
        let Some(mv) = report.best_move().filter(|&mv| self.board.play(Some(mv)).is_ok()) else {
            self.role = Role::Force;
            return self.output.line(reply::error_dialog(lossage_core::PlayError::TooLong));
        };
        self.timing.charge(ply, elapsed, report.nodes);
        self.forget_position();
        // A limited level's own idea of the reply would be a poor hint.
        let reply = report.ponder_move().filter(|_| self.engine.options().strength_limit().is_none());
        (self.role, self.suggestion) = (Role::Waiting, reply);
        (self.part.side, self.part.score) = (Some(side), Some(report.score()));

        let outcome = self.board.game().outcome();
        let accepts = mem::take(&mut self.part.draw_offered) && self.draw_suits();
        // A draw that the move creates is claimed before it, or the opponent's reply might come first.
        if outcome.map_or(accepts, is_optional) {
            self.output.line(OFFER_DRAW)?;
        }
        self.output.line(format_args!("move {}", reply::written(mv, self.style())))
    }

    pub(super) fn claim(&mut self, outcome: Outcome) -> io::Result<()> {
        self.stop_clocks();
        self.output.line(format_args!("{} {{{outcome}}}", GameResult::from(outcome)))
    }

    pub(super) fn receive_draw_offer(&mut self) -> io::Result<()> {
        // On its own move the engine is about to know better.
        let accepts = self.role == Role::Waiting && self.draw_suits();
        self.part.draw_offered = !accepts;
        if accepts { self.output.line(OFFER_DRAW) } else { Ok(()) }
    }

    fn draw_suits(&self) -> bool {
        self.part.score.is_some_and(|score| accepts_draw(score, self.board.position()))
    }

    pub(super) fn receive_result(&mut self, result: GameResult, comment: &str) {
        self.take_role(Role::Force);
        let Some(engine_side) = mem::take(&mut self.part).side else { return };
        let game = self.board.game().clone();
        self.engine.end_game(GameEnd { ending: ending(&game, result, comment), game, engine_side });
    }
}

/// Whether the players may go on if neither of them claims.
fn is_optional(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Repetition | Outcome::FiftyMoves)
}

/// Off the board only the comment tells how a game ended, in words that each interface chooses for itself.
fn ending(game: &Game, result: GameResult, comment: &str) -> Ending {
    match (game.outcome(), result) {
        (Some(outcome), _) if result == outcome.into() => Ending::Rules(outcome),
        (_, GameResult::Win(winner)) => Ending::reported(Some(winner), comment),
        (_, GameResult::Draw) => Ending::reported(None, comment),
        (_, GameResult::Unknown) => Ending::Abandoned,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_or_else_the_comment_tells_how_a_game_ended() {
        let win = GameResult::Win(Color::White);
        let mated = Game::new("R5k1/5ppp/8/8/8/8/8/4K3 b - -".parse().unwrap());
        assert!(matches!(ending(&mated, win, "{White wins on time}"), Ending::Rules(_)));
        for (comment, counts) in [
            ("{Lossage forfeits on time}", false),
            ("{False win claim: 'Black mates'}", false),
            ("{Xboard adjudication}", true),
            ("", true),
        ] {
            assert_eq!(ending(&Game::default(), win, comment).is_over_the_board(), counts, "{comment}");
        }
    }
}
