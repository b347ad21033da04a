//! The course of a game: moves, replies, the board and the end.

use std::io;

use lossage_core::{Move, Outcome};
use lossage_engine::{GameEnd, OptionId, Search};
use lossage_notation::move_number;
use lossage_notation::pgn::GameResult;
use lossage_play::Ending;

use crate::board;
use crate::console::{Console, Done, Failure, refusal};
use crate::record::Record;
use crate::screen::Tone;

impl Console {
    /// Puts another game on the board.
    pub(crate) fn begin(&mut self, record: Record) {
        self.record = record;
        self.engine.new_game();
        self.level.reset_clocks();
    }

    pub(crate) fn require_game_on(&self) -> Done {
        self.record.ending().map(announcement).map_or(Ok(()), |ending| {
            Err(refusal(format_args!("The game is over. {ending}. Type new for another, or undo to go back.")))
        })
    }

    pub(crate) fn play_for_user(&mut self, mv: Move) -> Done {
        if !self.is_forced {
            self.record.engine_side = Some(!self.game().position().side_to_move());
        }
        self.play(mv)?;
        if self.is_forced || self.record.ending().is_some() { self.show_move_made() } else { self.play_for_engine() }
    }

    pub(crate) fn play_for_engine(&mut self) -> Done {
        let (game, side) = (self.game().clone(), self.game().position().side_to_move());
        (self.record.engine_side, self.record.engine_elo) = (Some(side), self.engine.options().strength_limit());
        self.level.restart_turn();
        let report = self.think(Search::new(game.clone(), self.level.limits_for_move(side)), self.shows_thinking)?;
        let mv = report.best_move().ok_or_else(|| refusal("There is no legal move."))?;
        if self.play(mv)? {
            let boast = match report.score().mate_moves() {
                Some(moves @ 2..) => format!(" and announces mate in {moves}"),
                _ => String::new(),
            };
            let (number, text) = (move_number(game.position()), self.notation.write(&game, mv));
            self.screen.say_in(Tone::Strong, format_args!("Lossage plays {number} {text}{boast}"))?;
        }
        self.show_move_made()
    }

    /// Plays a move, and says whether it was in time.
    fn play(&mut self, mv: Move) -> Result<bool, Failure> {
        let side = self.game().position().side_to_move();
        let is_in_time = self.level.press_clock(side);
        if is_in_time {
            self.record.play(mv).map_err(refusal)?;
        } else {
            self.record.declare(Ending::on_time(side, self.game().position()));
        }
        Ok(is_in_time)
    }

    /// Ends the game in a way that the board does not show.
    pub(crate) fn declare(&mut self, ending: Ending) -> Done {
        self.record.declare(ending);
        self.tell_engine_of_end();
        self.show_state()?;
        self.follow_result()
    }

    fn show_move_made(&mut self) -> Done {
        self.tell_engine_of_end();
        self.show_board()?;
        self.follow_result()
    }

    /// Under `level auto`, moves the level once a game against it has ended.
    fn follow_result(&mut self) -> Done {
        let Record { engine_side: Some(side), engine_elo: Some(level), .. } = self.record else { return Ok(()) };
        if let Some(ending) = self.record.ending()
            && !std::mem::replace(&mut self.record.has_counted, true)
            && let Some(ladder) = &mut self.ladder
        {
            let next = ladder.after(level, side, ending.winner());
            self.engine.set_option(OptionId::Elo, &next.to_string()).map_err(refusal)?;
            self.screen.say(format_args!("Your next game is at level {next}."))?;
        }
        Ok(())
    }

    fn tell_engine_of_end(&mut self) {
        if let (Some(ending), Some(engine_side)) = (self.record.ending(), self.record.engine_side) {
            self.engine.end_game(GameEnd { game: self.game().clone(), engine_side, ending });
        }
    }

    pub(crate) fn show_board(&mut self) -> io::Result<()> {
        let diagram = board::draw(self.record.game(), self.viewer, self.screen.has_colour());
        self.screen.draw(&diagram)?;
        self.show_state()
    }

    /// Whose turn it is, or how the game has ended.
    fn show_state(&mut self) -> io::Result<()> {
        if let Some(ending) = self.record.ending().map(announcement) {
            return self.screen.say_in(Tone::Strong, format_args!("Game over: {ending}."));
        }
        let position = self.game().position();
        let (side, check) = (position.side_to_move(), if position.in_check() { ", in check" } else { "" });
        let clocks = self.level.clocks().map(|clocks| format!("   {clocks}")).unwrap_or_default();
        self.screen.say(format_args!("{side} to move{check}.{clocks}"))
    }
}

pub(crate) fn result(ending: Ending) -> GameResult {
    ending.winner().map_or(GameResult::Draw, GameResult::Win)
}

pub(crate) fn announcement(ending: Ending) -> String {
    match ending {
        Ending::Rules(Outcome::Checkmate { winner }) => format!("{winner} wins by checkmate, {}", result(ending)),
        _ => format!("{ending}, {}", result(ending)),
    }
}
