//! What is true of an error that neither loses nor misses material or a mate.

use lossage_core::{Color, Game, Outcome, Position, Score};
use lossage_notation::san;

use crate::analysis::{Finding, continued};

const CLEAR_LEAD: i32 = 100;
/// The least lead in centipawns for each way of saying who stands better.
const LEADS: [(i32, &str); 3] = [(250, "winning"), (CLEAR_LEAD, "clearly better"), (40, "slightly better")];

/// The draw by rule that the played line comes to, and its length, if the mover had hopes of more.
pub(crate) fn draw_allowed(game: &Game, played: &Finding, better: Score) -> Option<(String, usize)> {
    if played.score != Score::DRAW || better <= Score::DRAW {
        return None;
    }
    let line = continued(game.clone(), &played.moves);
    let replies = line.positions()[game.positions().len()..].iter().skip(1).step_by(2);
    let is_perpetual = played.moves.len() > 3 && replies.into_iter().all(Position::in_check);
    let draw = match line.outcome() {
        Some(Outcome::Stalemate) if played.moves.len() == 1 => return Some(("This is stalemate.".into(), 0)),
        Some(Outcome::Stalemate) => "stalemate",
        Some(Outcome::InsufficientMaterial) => "a draw by insufficient material",
        Some(Outcome::FiftyMoves) => "a draw by the fifty-move rule",
        _ if line.occurrences() < 2 => return None,
        _ if is_perpetual => "a perpetual check",
        // In a nearly level game the search repeats moves for want of anything better, and nobody is forced to.
        None if better.centipawns() < CLEAR_LEAD => return None,
        _ => "a draw by repetition",
    };
    Some((format!("This allows {draw}."), played.moves.len() - 1))
}

/// Who stood better before a move in `position`, and who does after the best reply.
pub(crate) fn turn_of_events(position: &Position, played: &Finding, better: Score) -> String {
    let mover = position.side_to_move();
    let (before, after) = (standing(better, mover), standing(played.score, mover));
    let when = match played.moves[..] {
        [mv, reply, ..] => format!("after {}", san::line(&position.after(mv), &[reply])),
        _ => "now".to_owned(),
    };
    match (before, after) {
        (None, None) => format!("The game is still about level {when}, but less easy for {mover}."),
        (Some((side, _)), _) if before == after && side == mover => {
            format!("{side} keeps only part of the advantage {when}.")
        }
        (Some((side, _)), _) if before == after => format!("{side}'s advantage grows {when}."),
        (Some((side, was)), Some((leader, is))) if side == leader => {
            let only = if side == mover { "only " } else { "" };
            format!("{side} was {was}, and {when} is {only}{is}.")
        }
        _ => format!("{}; {when} {}.", sentence_start(before), sentence_end(after)),
    }
}

/// The side that stands better, and by how much.
type Standing = Option<(Color, &'static str)>;

fn standing(score: Score, mover: Color) -> Standing {
    let leader = if score > Score::DRAW { mover } else { !mover };
    LEADS.into_iter().find(|&(lead, _)| score.centipawns().abs() >= lead).map(|(_, words)| (leader, words))
}

fn sentence_start(standing: Standing) -> String {
    standing.map_or_else(|| "The game was level".into(), |(side, words)| format!("{side} was {words}"))
}

fn sentence_end(standing: Standing) -> String {
    standing.map_or_else(|| "the game is level".into(), |(side, words)| format!("{side} is {words}"))
}
