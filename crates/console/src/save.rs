//! Writing a game to a file, so that no other game is lost and the file is never half written.

use std::io;
use std::path::{Path, PathBuf};

use lossage_core::Game;
use lossage_files::{Appender, Error, Fault, Output, Replace};
use lossage_notation::pgn::PgnGame;

/// What to do with a file that holds something else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfTaken {
    Refuse,
    Append,
    Overwrite,
}

/// Where a game was last saved, and as what.
pub(crate) struct Saved {
    path: PathBuf,
    text: String,
    game: Game,
}

/// An earlier save of this game is replaced if it still ends the file, and the game has only gone on since.
pub(crate) fn save(pgn: &PgnGame, path: &Path, if_taken: IfTaken, earlier: Option<&Saved>) -> Result<Saved, Error> {
    let (text, game) = (format!("{pgn}\n"), pgn.to_game());
    // A pipe would hold the console up, and a device keeps no game.
    if path.exists() && !path.is_file() {
        return Err(Error { path: path.to_owned(), fault: Fault::NotAFile });
    }
    let is_revised = |earlier: &&Saved| {
        let has_gone_on = game.history().take(earlier.game.ply()).eq(earlier.game.history());
        has_gone_on && path.canonicalize().is_ok_and(|path| path == earlier.path)
    };
    if let Some(earlier) = earlier.filter(|_| if_taken != IfTaken::Overwrite).filter(is_revised)
        && let Some(text) = Appender::open(path, "games", |_| true)?.revise_paragraph(&earlier.text, &text)?
    {
        return Ok(Saved { path: earlier.path.clone(), text, game });
    }
    match if_taken {
        IfTaken::Append => Appender::open_games(path)?.append_paragraph(&text)?,
        // A game cannot be made again, so none is replaced unasked.
        IfTaken::Refuse => Output::new(path, Replace::Own(|_| false))?.write(text.as_bytes())?,
        IfTaken::Overwrite => Output::new(path, Replace::Anything)?.write(text.as_bytes())?,
    }
    Ok(Saved { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()), text, game })
}

/// Writes a new file whole, and fails if another program has made one of that name meanwhile.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Output::new(path, Replace::Nothing)
        .and_then(|file| file.write(bytes))
        .map_err(|error| io::Error::other(error.fault))
}
