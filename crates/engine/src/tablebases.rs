//! `SyzygyPath`: opening the endgame tables, and telling the user about them.

use std::env;
use std::path::{Path, PathBuf};

use lossage_core::{Searcher, TableFault, Tablebases};
use tracing::warn;

use crate::resources::Error;
use crate::{Event, OptionError, OptionId, excerpt};

/// A broken download can have hundreds of faults, and under xboard each message is a dialog.
const NAMED: usize = 4;

/// Gives the searcher the tables on a path, or none, and says what was found. A path without any is refused.
pub(crate) fn configure(searcher: &mut Searcher, path: Option<&Path>) -> Result<Vec<Event>, Error> {
    let folders = path.map(folders).unwrap_or_default();
    let (tables, faults) = Tablebases::open(&folders);
    if tables.max_men() == 0 && !faults.is_empty() {
        return Err(Error::NoTables(describe(&faults)));
    }
    let found = (!folders.is_empty()).then(|| match tables.missing().as_slice() {
        [] => format!("found {tables}"),
        missing => format!("found {tables}; missing: {}", first_few(missing, ", ", String::clone)),
    });
    searcher.set_tablebases(tables);
    Ok(found.map(Event::Notice).into_iter().chain(impairment(&faults)).collect())
}

/// The damage that searches have come upon, and that the user has not been told of.
pub(crate) fn take_news(searcher: &Searcher) -> Option<Event> {
    impairment(&searcher.tablebases().take_faults())
}

/// Folders are separated as in the system's `PATH`. A semicolon serves everywhere, as settings move between systems.
fn folders(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return vec![path.to_owned()];
    }
    let text = path.to_string_lossy();
    let folders = text.split(';').flat_map(env::split_paths).map(|folder| folder.to_string_lossy().trim().into());
    folders.filter(|folder: &PathBuf| !folder.as_os_str().is_empty()).collect()
}

fn impairment(faults: &[TableFault]) -> Option<Event> {
    let cause = (!faults.is_empty()).then(|| describe(faults))?;
    warn!(cause, "tables set aside");
    Some(Event::Refused(OptionError::Impaired { name: OptionId::SyzygyPath.declaration().name, cause }))
}

fn describe(faults: &[TableFault]) -> String {
    first_few(faults, "; ", |fault| format!("{}: {}", excerpt(&fault.path().to_string_lossy()), fault.cause()))
}

fn first_few<T>(items: &[T], separator: &str, name: impl Fn(&T) -> String) -> String {
    let rest = (items.len() > NAMED).then(|| format!("and {} more", items.len() - NAMED));
    items.iter().take(NAMED).map(name).chain(rest).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_are_split_and_blanks_inside_them_stay() {
        let joined = env::join_paths(["my tables", "", "six"]).unwrap();
        for path in [Path::new(&joined), Path::new("my tables; six;")] {
            assert_eq!(folders(path), ["my tables", "six"].map(PathBuf::from));
        }
    }
}
