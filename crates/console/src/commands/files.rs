//! `load` and `save`.

use std::path::{Path, PathBuf};

use lossage_files::Fault;
use lossage_notation::{GameReader, ReadGame};

use crate::console::{Console, Done, Failure, refusal};
use crate::record::Record;
use crate::save::{self, IfTaken};
use crate::screen::Tone;

pub(super) fn load(console: &mut Console, arguments: &str) -> Done {
    let (arguments, encoding) = match arguments.split_once("--encoding ") {
        Some((before, rest)) => {
            let (name, after) = rest.trim_start().split_once(' ').unwrap_or((rest.trim_start(), ""));
            (format!("{before}{after}"), Some(name))
        }
        None => (arguments.to_owned(), None),
    };
    let (name, number) = numbered(arguments.trim())?;
    let (path, before) = (path(name)?, number - 1);

    let mut games = GameReader::open(&path, encoding.map(str::parse).transpose().map_err(refusal)?).map_err(refusal)?;
    let read = games.nth(before).ok_or_else(|| refusal(format_args!("{} has no game {number}.", path.display())))?;
    let ReadGame { game, doubts, .. } = read.map_err(refusal)?;
    doubts.iter().try_for_each(|doubt| console.screen.say_in(Tone::Alert, doubt))?;

    let [white, black] = ["White", "Black"].map(|side| game.tags.get(side).unwrap_or("?"));
    let (plies, result) = (game.line.plies.len(), game.result);
    console.screen.say(format_args!("Loaded {white} - {black}, {result}, {plies} half-moves."))?;
    if games.next().is_some() {
        let flag = encoding.map(|name| format!(" --encoding {name}")).unwrap_or_default();
        console.screen.say(format_args!("For the next game, type load {name} {}{flag}", number + 1))?;
    }
    console.begin(Record::loaded(game));
    Ok(console.show_board()?)
}

pub(super) fn save(console: &mut Console, arguments: &str) -> Done {
    let flags = [("--append", IfTaken::Append), ("--overwrite", IfTaken::Overwrite)];
    let flagged = flags
        .into_iter()
        .find_map(|(flag, if_taken)| Some((arguments.strip_prefix(flag).or(arguments.strip_suffix(flag))?, if_taken)));
    let (name, if_taken) = flagged.unwrap_or((arguments, IfTaken::Refuse));
    let path = path(name)?;
    let saved = save::save(&console.record.to_pgn(), &path, if_taken, console.record.saved.as_ref());
    let saved = saved.map_err(|error| match error.fault {
        Fault::Foreign => "it already exists; choose another name, or use save --append or save --overwrite".to_owned(),
        fault => fault.to_string(),
    });
    console.record.saved =
        Some(saved.map_err(|cause| refusal(format_args!("Not saved to {}: {cause}.", path.display())))?);
    Ok(console.screen.say(format_args!("Saved to {}.", path.display()))?)
}

/// A file's name, and the number from 1 that may follow it.
pub(super) fn numbered(arguments: &str) -> Result<(&str, usize), Failure> {
    let numbered = arguments.rsplit_once(' ').filter(|_| !Path::new(arguments).exists());
    let numbered = numbered.and_then(|(name, number)| Some((name, number.parse::<usize>().ok()?)));
    Some(numbered.unwrap_or((arguments, 1))).filter(|&(_, number)| number > 0).ok_or(Failure::Usage)
}

/// A file's name as a shell, a file manager or the Tab key would give it.
pub(super) fn path(name: &str) -> Result<PathBuf, Failure> {
    let name = name.trim().trim_matches(['"', '\'']);
    if name.is_empty() || name.starts_with('-') {
        return Err(Failure::Usage);
    }
    let name = rustyline::completion::unescape(name, cfg!(unix).then_some('\\'));
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok(in_home.unwrap_or_else(|| name.as_ref().into()))
}
