//! Commands that put the position into words.

use lossage_core::Searcher;
use lossage_engine::excerpt;
use lossage_tactics::{Analyst, SourceError};

use crate::console::{Console, Done, refusal};

/// About a second's work, whatever the level of play: a weak opponent should not give poor reasons.
const NODES: u64 = 300_000;
const TABLE_MEBIBYTES: usize = 8;

pub(super) fn explain(console: &mut Console, _: &str) -> Done {
    let game = console.game().clone();
    say(console, NODES, |analyst| Ok(analyst.explain(&game)?.to_string()))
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
    let mut searcher = Searcher::new(TABLE_MEBIBYTES).map_err(refusal)?;
    searcher.set_network(console.engine.options().network().map_err(refusal)?);
    let text = ask(&mut Analyst::new(&mut searcher, nodes)).map_err(refusal)?;
    Ok(console.screen.wrap(&text)?)
}
