//! What an output replaces and keeps, and what an appender leaves of others' work.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lossage_files::{Appender, Fault, Output, Replace, start_of};
use tempfile::TempDir;

const OWN: Replace = Replace::Own(|path| start_of(path).starts_with(b"own"));

fn place() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    (folder, path)
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_that_appears_during_the_work_is_judged_too() {
    for (replace, left) in [(Replace::Nothing, "theirs"), (OWN, "theirs"), (Replace::Anything, "")] {
        let (folder, path) = place();
        let written = Output::new(&path, replace).unwrap().write_with(|_| fs::write(&path, "theirs"));
        assert_eq!((written.is_ok(), text(&path).as_str()), (left.is_empty(), left));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let (folder, path) = place();
    fs::write(&path, "own 1").unwrap();
    let output = Output::new(&path, OWN).unwrap();
    assert!(output.write_with(|file| file.write_all(b"ow").and(Err(io::Error::other("full")))).is_err());
    assert_eq!((text(&path).as_str(), fs::read_dir(&folder).unwrap().count()), ("own 1", 1));
    assert!(matches!(Output::new(folder.path(), Replace::Anything).unwrap_err().fault, Fault::NotAFile));
    assert!(Output::new(&folder.path().join("no/file"), OWN).unwrap_err().to_string().ends_with("does not exist"));
}

#[test]
#[cfg(unix)]
fn links_permissions_and_devices_stay() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    let (folder, path) = place();
    let [link, twin, null] = ["link", "twin", "null"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    Output::new(&link, OWN).unwrap().write(b"own 1").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    Output::new(&link, OWN).unwrap().write(b"own 2").unwrap();
    assert!(link.is_symlink() && text(&path) == "own 2");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::hard_link(&path, &twin).unwrap();
    let output = Output::new(&link, Replace::Anything).unwrap();
    assert!(matches!(output.apart_from(&twin).unwrap_err().fault, Fault::IsInput));

    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(matches!(Output::new(&link, Replace::Anything).unwrap_err().fault, Fault::ReadOnly));
    assert!(matches!(Appender::open(&link, "", |_| true).unwrap_err().fault, Fault::ReadOnly));

    assert!(std::process::Command::new("mkfifo").arg(&null).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| text(&null));
        Output::new(&null, OWN).unwrap().write(b"through").unwrap();
        assert_eq!(reader.join().unwrap(), "through");
    });
    assert!(null.metadata().unwrap().file_type().is_fifo());
}

#[test]
fn an_appender_keeps_what_others_add_and_follows_a_new_file() {
    let (folder, path) = place();
    let mut appender = Appender::open_games(&path).unwrap();
    let mut other = File::options().append(true).open(&path).unwrap();
    appender.append_paragraph("1. e4 *\n\n").unwrap();
    let longer = appender.revise_paragraph("1. e4 *\n\n", "1. e4 e5 *\n\n").unwrap().unwrap();
    let shorter = appender.revise_paragraph(&longer, "1. e4 c5*\n\n").unwrap().unwrap();
    other.write_all(b"1. d4 *").unwrap();
    assert_eq!(appender.revise_paragraph(&shorter, "lost").unwrap(), None);
    appender.append_paragraph("1. c4 *").unwrap();
    assert_eq!(text(&path), "1. e4 c5*\n\n\n1. d4 *\n\n1. c4 *");

    fs::rename(&path, folder.path().join("old")).unwrap();
    appender.append(b"notes").unwrap();
    assert_eq!(text(&path), "notes");
    assert!(matches!(Appender::open_games(&path).unwrap_err().fault, Fault::Unlike(_)));

    let _claimed = appender.claim().unwrap();
    assert!(matches!(Appender::open(&path, "", |_| true).unwrap().claim().unwrap_err().fault, Fault::Busy));
}
