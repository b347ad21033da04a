//! Players' names: whom `--player` means, and whose games a file holds.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::{Context, bail};
use lossage_core::Color;
use lossage_notation::pgn::Tags;

/// Names that stand for anybody.
const NOBODY: [&str; 9] = ["white", "black", "nn", "n.n.", "anonymous", "guest", "opponent", "unknown", "computer"];
const MOST_LISTED: usize = 5;

/// A side with no name goes by its colour.
fn name(tags: &Tags, side: Color) -> String {
    let tag = side.to_string();
    tags.known(&tag).map_or_else(|| tag.clone(), str::to_owned)
}

fn words(name: &str) -> Vec<String> {
    name.split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether each word that was asked for is a word of the name, in any case and order: `tal` is in `Tal, Mihail`.
pub(super) fn is_in(asked: &str, name: &str) -> bool {
    let (asked, own) = (words(asked), words(name));
    !asked.is_empty() && asked.iter().all(|word| own.contains(word))
}

/// One person, who may have a name on each site.
pub(super) struct Player {
    names: Vec<String>,
    /// Another name that is in as many games, and might as well have been meant.
    pub(super) rival: Option<String>,
}

#[derive(Default)]
struct Entry {
    name: String,
    games: usize,
    rating: Option<u16>,
    /// How far the rating moves from game to game, in all.
    swings: u64,
}

impl Player {
    /// The one who has the names that were asked for, or else is in most games.
    pub(super) fn among<'a>(games: impl Iterator<Item = &'a Tags>, asked: &[String]) -> anyhow::Result<Self> {
        let (mut entries, mut places) = (Vec::new(), HashMap::new());
        for (tags, side) in games.flat_map(|tags| Color::ALL.map(|side| (tags, side))) {
            let (name, rating) = (name(tags, side), tags.rating(side));
            let place = *places.entry(words(&name)).or_insert_with(|| {
                entries.push(Entry { name, ..Entry::default() });
                entries.len() - 1
            });
            let entry = &mut entries[place];
            entry.swings += rating.zip(entry.rating).map_or(0, |(new, old)| u64::from(new.abs_diff(old)));
            (entry.games, entry.rating) = (entry.games + 1, rating);
        }
        // Where the opponents have all been given one name, its rating jumps about.
        let rank = |entry: &Entry| (NOBODY.contains(&entry.name.to_lowercase().as_str()), Reverse(entry.games));
        entries.sort_by_key(|entry| (rank(entry), entry.swings));
        let first = entries.first().context("found no game")?;
        if asked.is_empty() {
            let rival = entries.get(1).filter(|second| rank(second) == rank(first)).map(|second| second.name.clone());
            return Ok(Self { names: vec![first.name.clone()], rival });
        }
        let names = asked.iter().map(|asked| meant(asked, &entries)).collect::<Result<_, _>>()?;
        Ok(Self { names, rival: None })
    }

    pub(super) fn name(&self) -> &str {
        &self.names[0]
    }

    pub(super) fn side(&self, tags: &Tags) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.names.iter().any(|own| words(own) == words(&name(tags, side))))
    }
}

fn meant(asked: &str, entries: &[Entry]) -> anyhow::Result<String> {
    let list = |entries: &[&Entry]| {
        let names = entries.iter().take(MOST_LISTED).map(|entry| format!("{:.60} ({})", entry.name, entry.games));
        names.collect::<Vec<_>>().join("; ")
    };
    let exact = entries.iter().find(|entry| words(&entry.name) == words(asked));
    let fitting: Vec<_> = entries.iter().filter(|entry| is_in(asked, &entry.name)).collect();
    match (exact, &fitting[..]) {
        (Some(entry), _) | (None, &[entry]) => Ok(entry.name.clone()),
        (None, []) => bail!("{asked:.60} is in no game; most are of {}", list(&entries.iter().collect::<Vec<_>>())),
        (None, _) => bail!("{asked:.60} is in several names: {}. Give --player once for each", list(&fitting)),
    }
}
