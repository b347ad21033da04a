//! Commands that put the position into words.

use lossage_core::Searcher;
use lossage_engine::{Search, excerpt};
use lossage_tactics::{Analyst, Finding, SourceError};

use crate::console::{Console, Done, Failure, refusal};

/// About a second's work, whatever the level of play: a weak opponent should not give poor reasons.
const NODES: u64 = 300_000;
const TABLE_MEBIBYTES: usize = 8;

pub(super) fn explain(console: &mut Console, _: &str) -> Done {
    let game = console.game().clone();
    say(console, NODES, |analyst| Ok(analyst.explain(&game)?.to_string()))
}

/// On a terminal each call in a position gives away more: the theme, the man, the move.
pub(super) fn hint(console: &mut Console, _: &str) -> Done {
    console.require_game_on()?;
    let game = console.game().clone();
    if console.hints.0 != game.position().key() || console.hints.1.is_empty() {
        let report = console.think(Search::advice(game.clone(), console.level.limits_for_advice()), false)?;
        let (line, mv) =
            report.lines.first().zip(report.best_move()).ok_or_else(|| refusal("There is no legal move."))?;
        let mut steps = Vec::new();
        if console.is_attended {
            let line = Finding { score: line.score, moves: line.moves.clone() };
            steps = consult(console, Analyst::QUICK_NODES, |analyst| analyst.verdict_on_line(&game, &line))?.hints();
        }
        let steps = steps.into_iter().map(|step| format!("{step} Type hint again for more."));
        console.hints = (game.position().key(), steps.chain([console.notation.write(&game, mv)]).collect());
    }
    Ok(console.screen.say(format_args!("Hint: {}", console.hints.1.remove(0)))?)
}

pub(super) fn why(console: &mut Console, text: &str) -> Done {
    let mut game = console.game().clone();
    let read = |error| refusal(format_args!("{} is {error}.", excerpt(text)));
    let mv = if text.is_empty() { game.undo() } else { Some(console.notation.read(&game, text).map_err(read)?) };
    say(console, Analyst::QUICK_NODES, |analyst| match mv {
        Some(mv) => analyst.why(&game, mv),
        None => Ok(analyst.best_line(&game)?.to_string()),
    })
}

fn say(console: &mut Console, nodes: u64, ask: impl FnOnce(&mut Analyst) -> Result<String, SourceError>) -> Done {
    let text = consult(console, nodes, ask)?;
    Ok(console.screen.wrap(&text)?)
}

fn consult<T>(
    console: &Console,
    nodes: u64,
    ask: impl FnOnce(&mut Analyst) -> Result<T, SourceError>,
) -> Result<T, Failure> {
    let mut searcher = Searcher::new(TABLE_MEBIBYTES).map_err(refusal)?;
    searcher.set_network(console.engine.options().network().map_err(refusal)?);
    ask(&mut Analyst::new(&mut searcher, nodes)).map_err(refusal)
}
