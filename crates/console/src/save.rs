//! Writing a game to a file, so that no other game is lost and the file is never half written.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lossage_core::Game;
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

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("it already exists; choose another name, or use save --append or save --overwrite")]
    Taken,
    #[error("it is not a file that can be written")]
    NotWritable,
    #[error("it is not text in UTF-8 or Latin-1")]
    NotText,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// An earlier save of this game is replaced if it still ends the file, and the game has only gone on since.
pub(crate) fn save(pgn: &PgnGame, path: &Path, if_taken: IfTaken, earlier: Option<&Saved>) -> Result<Saved, SaveError> {
    let (text, game) = (format!("{pgn}\n"), pgn.to_game());
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            create(path, text.as_bytes())?;
            return Ok(Saved { path: path.canonicalize()?, text, game });
        }
        metadata => metadata?,
    };
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(SaveError::NotWritable);
    }
    let path = path.canonicalize()?;
    let earlier = earlier.filter(|earlier| earlier.path == path && game.moves().starts_with(earlier.game.moves()));
    let mut bytes = if metadata.len() == 0 { Vec::new() } else { kept_bytes(&path, if_taken, earlier)? };
    bytes.extend(text.as_bytes());
    let file = write_beside(&path, &bytes)?;
    file.as_file().set_permissions(metadata.permissions())?;
    file.persist(&path).map_err(io::Error::from)?;
    Ok(Saved { path, text, game })
}

/// Writes a new file whole, and fails if another program has made one of that name meanwhile.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_beside(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

/// What is to stand before the game.
fn kept_bytes(path: &Path, if_taken: IfTaken, earlier: Option<&Saved>) -> Result<Vec<u8>, SaveError> {
    let mut bytes = match (if_taken, earlier) {
        (IfTaken::Overwrite, _) => return Ok(Vec::new()),
        (IfTaken::Refuse, None) => return Err(SaveError::Taken),
        _ => fs::read(path)?,
    };
    match earlier.filter(|earlier| bytes.ends_with(earlier.text.as_bytes())) {
        Some(earlier) => bytes.truncate(bytes.len() - earlier.text.len()),
        None if if_taken == IfTaken::Refuse => return Err(SaveError::Taken),
        None if bytes.contains(&0) => return Err(SaveError::NotText),
        None if bytes.ends_with(b"\n\n") => {}
        None => bytes.extend(b"\n\n"),
    }
    Ok(bytes)
}

/// A finished file in the folder of `path`, ready to take its name in one step.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made this way it has the permissions of any new file, not the private ones of a temporary file.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
