//! One game between two running engines.

use std::time::Duration;

use lossage_core::{Color, Game, Position};
use lossage_notation::pgn::GameResult;
use lossage_play::{Clock, Ending, Turn};

use super::player::{Player, Seat};
use super::rules::Rules;
use super::standings::{MemorySample, TimeUse};
use crate::client::{Answer, NoAnswer};

/// Why an engine forfeits a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offence {
    Time,
    IllegalMove,
    Crash,
    /// No answer came, even to an order to move.
    Hang,
}

impl Offence {
    pub(super) const ALL: [Self; 4] = [Self::Time, Self::IllegalMove, Self::Crash, Self::Hang];

    pub(super) fn name(self) -> &'static str {
        ["time", "illegal move", "crash", "hang"][self as usize]
    }
}

/// As much of a game as counts in the standings.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) winner: Option<Color>,
    pub(super) is_adjudicated: bool,
    pub(super) forfeit: Option<(Color, Offence)>,
}

impl Verdict {
    pub(super) fn result(self) -> GameResult {
        self.winner.map_or(GameResult::Draw, GameResult::Win)
    }
}

/// A finished game.
pub(super) struct Record {
    pub(super) game: Game,
    /// One for each move of the game.
    pub(super) answers: Vec<Answer>,
    pub(super) verdict: Verdict,
    /// How it ended, in words.
    pub(super) reason: String,
    /// White's and Black's.
    pub(super) time: [TimeUse; 2],
    pub(super) memory: [Option<MemorySample>; 2],
}

/// Why a side has given no move that counts.
enum Failure {
    NoAnswer(NoAnswer),
    Late(Duration),
    Illegal(String),
}

/// Plays a game between White and Black, unless the match is cancelled first.
pub(super) fn play(rules: &Rules, opening: Position, mut players: [&mut Player<'_>; 2]) -> Option<Record> {
    let mut referee = rules.referee(opening);
    let mut turns = Turns { rules, answers: Vec::new(), time: Default::default() };
    let played = seats(&mut players, &opening)
        .and_then(|mut seats| referee.play(|game, clocks| turns.next(&mut seats, game, clocks).map(Some)));
    let plain = |ending: Ending| (ending, None, ending.to_string());
    let forfeit = |side, offence, deed: &str| {
        let is_time = offence == Offence::Time;
        let ending = if is_time { Ending::on_time(side, referee.game.position()) } else { Ending::Forfeit(side) };
        (ending, Some((side, offence)), format!("{side} {deed}"))
    };
    let (ending, forfeit, reason) = match played {
        Ok(ending) => plain(ending),
        Err((_, Failure::NoAnswer(NoAnswer::Cancelled))) => return None,
        Err((side, Failure::NoAnswer(NoAnswer::Resigned))) => plain(Ending::Resignation(side)),
        Err((side, Failure::NoAnswer(NoAnswer::Exited))) => forfeit(side, Offence::Crash, "crashes"),
        Err((side, Failure::NoAnswer(NoAnswer::Silent))) => forfeit(side, Offence::Hang, "hangs"),
        Err((side, Failure::Late(late))) => forfeit(side, Offence::Time, &format!("oversteps the time by {late:.1?}")),
        Err((side, Failure::Illegal(text))) => {
            let deed = format!("plays the illegal move \"{:.20}\"", text.escape_debug().to_string());
            forfeit(side, Offence::IllegalMove, &deed)
        }
    };
    let verdict =
        Verdict { winner: ending.winner(), is_adjudicated: matches!(ending, Ending::Adjudication(_)), forfeit };
    if let Some((offender, _)) = forfeit {
        players[offender.index()].dismiss();
    }
    for player in &mut players {
        player.end_game(verdict.result(), &reason);
    }
    let Turns { answers, mut time, .. } = turns;
    time.iter_mut().zip(referee.clocks.iter().flatten()).for_each(|(time, clock)| time.unused = clock.remaining);
    Some(Record { game: referee.game, answers, verdict, reason, time, memory: players.map(|player| player.memory()) })
}

fn seats<'a>(
    [white, black]: &'a mut [&mut Player<'_>; 2],
    opening: &Position,
) -> Result<[&'a mut dyn Seat; 2], (Color, Failure)> {
    Ok([white.new_game(opening).map_err(blame(Color::White))?, black.new_game(opening).map_err(blame(Color::Black))?])
}

fn blame(side: Color) -> impl Fn(NoAnswer) -> (Color, Failure) {
    move |fault| (side, Failure::NoAnswer(fault))
}

/// The answers so far, and the time that each side took for them.
struct Turns<'a> {
    rules: &'a Rules,
    answers: Vec<Answer>,
    time: [TimeUse; 2],
}

impl Turns<'_> {
    fn next(
        &mut self,
        seats: &mut [&mut dyn Seat; 2],
        game: &Game,
        clocks: Option<&[Clock; 2]>,
    ) -> Result<Turn, (Color, Failure)> {
        let side = game.position().side_to_move();
        if let Some(last) = self.answers.last().filter(|_| self.rules.ponder) {
            seats[(!side).index()].ponder(game, clocks, last).map_err(blame(!side))?;
        }
        let remaining = clocks.map(|clocks| clocks[side.index()].remaining);
        let allowed = remaining.map_or(self.rules.patience, |remaining| remaining + self.rules.margin);
        let answer = seats[side.index()].choose(game, clocks, allowed).map_err(blame(side))?;

        let last_move = game.moves().last().map(|mv| mv.coordinates(self.rules.style()).to_string());
        let (elapsed, is_hit) = (answer.elapsed, answer.pondered_on.is_some() && answer.pondered_on == last_move);
        let lowest_clock = remaining.map(|remaining| remaining.saturating_sub(elapsed));
        self.time[side.index()] +=
            TimeUse { moves: 1, ponder_hits: is_hit.into(), used: elapsed, lowest_clock, ..TimeUse::default() };
        if let Some(late) = elapsed.checked_sub(allowed) {
            return Err((side, Failure::Late(late)));
        }
        let Ok(mv) = game.position().parse_coordinates(&answer.text) else {
            return Err((side, Failure::Illegal(answer.text)));
        };
        let score = answer.evaluation.map(|evaluation| evaluation.score);
        self.answers.push(answer);
        Ok(Turn { mv, score, elapsed, nodes: 0 })
    }
}
