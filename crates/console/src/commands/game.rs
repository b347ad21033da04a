//! Commands that start a game, go back in it or end it.

use lossage_core::{Color, Game, Position};
use lossage_engine::{Search, accepts_draw};
use lossage_play::Ending;

use crate::console::{Console, Done, Failure, refusal};
use crate::record::Record;

const CHESS960_POSITIONS: u16 = 960;

pub(super) fn new(console: &mut Console, arguments: &str) -> Done {
    let (mut side, mut start, mut is_chess960) = (Color::White, Some(Position::default()), false);
    for word in arguments.to_lowercase().split_whitespace() {
        match word {
            "white" => side = Color::White,
            "black" => side = Color::Black,
            number if is_chess960 => start = number.parse().ok().and_then(Position::chess960),
            "960" => (start, is_chess960) = (Position::chess960(fastrand::u16(..CHESS960_POSITIONS)), true),
            _ => return Err(Failure::Usage),
        }
    }
    console.begin(Record::new(&Game::new(start.ok_or(Failure::Usage)?)));
    (console.viewer, console.is_forced) = (side, false);
    if side == Color::Black { console.play_for_engine() } else { Ok(console.show_board()?) }
}

pub(super) fn setboard(console: &mut Console, fen: &str) -> Done {
    if fen.is_empty() {
        return Err(Failure::Usage);
    }
    let position =
        fen.trim_matches('"').parse().map_err(|error| refusal(format_args!("That is no position: {error}.")))?;
    console.begin(Record::new(&Game::new(position)));
    Ok(console.show_board()?)
}

pub(super) fn go(console: &mut Console, _: &str) -> Done {
    console.require_game_on()?;
    console.is_forced = false;
    console.play_for_engine()
}

pub(super) fn force(console: &mut Console, _: &str) -> Done {
    (console.is_forced, console.record.engine_side) = (true, None);
    Ok(console.screen.say("You move for both sides. Type go to have Lossage play again.")?)
}

pub(super) fn undo(console: &mut Console, _: &str) -> Done {
    // Someone who is looking back through a game must not lose the rest of it.
    let was_at_end = console.record.is_at_end();
    if !console.record.is_declared_over() {
        let last = console.game().ply().checked_sub(1).ok_or_else(|| refusal("There is no move to take back."))?;
        let is_engines = console.record.engine_side == Some(!console.game().position().side_to_move());
        console.record.go_to(last.saturating_sub(is_engines.into()));
    }
    if was_at_end {
        console.record.forget_ahead();
    }
    console.level.stop_clock();
    Ok(console.show_board()?)
}

pub(super) fn goto(console: &mut Console, place: &str) -> Done {
    let whole = console.record.whole_game();
    let (last, place) = (whole.ply(), place.to_lowercase());
    let before_move = |number: &str, side| {
        let wanted = (number.trim().parse().map_err(|_| Failure::Usage)?, side);
        let is_wanted = |position: &Position| (position.fullmove_number(), position.side_to_move()) == wanted;
        Ok::<_, Failure>((0..=last).find(|&ply| is_wanted(whole.position_at(ply))))
    };
    let plies = match (place.strip_suffix('w'), place.strip_suffix('b')) {
        (Some(number), _) => before_move(number, Color::White)?,
        (_, Some(number)) => before_move(number, Color::Black)?,
        _ if place == "end" => Some(last),
        _ => Some(place.parse().map_err(|_| Failure::Usage)?).filter(|&plies| plies <= last),
    };
    console.record.go_to(plies.ok_or_else(|| refusal(format_args!("This game has only half-moves 0 to {last}.")))?);
    console.level.stop_clock();
    Ok(console.show_board()?)
}

pub(super) fn resign(console: &mut Console, _: &str) -> Done {
    console.require_game_on()?;
    console.declare(Ending::Resignation(users_side(console)))
}

pub(super) fn draw(console: &mut Console, _: &str) -> Done {
    console.require_game_on()?;
    if !console.is_forced {
        let search = Search::advice(console.game().clone(), console.level.limits_for_advice());
        let (score, position) = (console.think(search, false)?.score(), console.game().position());
        if !accepts_draw(if position.side_to_move() == users_side(console) { -score } else { score }, position) {
            return Ok(console.screen.say("Lossage declines the draw.")?);
        }
    }
    console.declare(Ending::Agreement)
}

fn users_side(console: &Console) -> Color {
    console.record.engine_side.map_or(console.game().position().side_to_move(), |side| !side)
}
