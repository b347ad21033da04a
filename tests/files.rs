//! Every command that writes a file, against a foreign file at the target, a kill midway, and a second run.

#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;

const GAME: &str = "[White \"Mine\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const REVIEW: &str = "lossage review games.pgn --nodes 200 --threads 1";

struct Folder(tempfile::TempDir);

/// The exit code, unless a signal ended the run, and what it said on both outputs.
type Ended = (Option<i32>, String);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.pgn", GAME);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn names(&self) -> String {
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().map(|file| file.unwrap().file_name()).collect();
        names.sort();
        names.join(" ".as_ref()).into_string().unwrap()
    }

    /// Starts a line of the shell. `lossage` takes the shell's place, so that a kill reaches it.
    fn start(&self, line: &str) -> Child {
        let script = format!("lossage() {{ exec \"$0\" \"$@\"; }}; {line}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_lossage")]).current_dir(&self.0).env_remove("RUST_LOG");
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, line: &str) -> Ended {
        end(self.start(line))
    }

    fn succeed(&self, line: &str) -> String {
        let (code, said) = self.run(line);
        assert_eq!(code, Some(0), "{line}: {said}");
        said
    }

    /// Checks that the line exits with 1, names the file and the cause, and leaves the file as it was.
    fn refuse(&self, line: &str, name: &str, cause: &str) {
        let before = self.bytes(name);
        let (code, said) = self.run(line);
        assert!(code == Some(1) && said.contains(name) && said.contains(cause), "{line}: {code:?} {said}");
        assert!(self.bytes(name) == before, "{line}");
    }

    fn at_once(&self, lines: impl IntoIterator<Item = String>) -> Vec<Ended> {
        let children: Vec<_> = lines.into_iter().map(|line| self.start(&line)).collect();
        thread::scope(|scope| {
            let waits: Vec<_> = children.into_iter().map(|child| scope.spawn(|| end(child))).collect();
            waits.into_iter().map(|wait| wait.join().unwrap()).collect()
        })
    }

    fn protect(&self, name: &str) {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o444)).unwrap();
    }
}

fn end(child: Child) -> Ended {
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn console(script: &str) -> String {
    format!("printf 'force\\n{}\\n' | lossage", script.replace(';', "\\n"))
}

/// The system kills the program, or cuts its write short, where a file would pass so many blocks of 512 bytes.
fn with_files_up_to(blocks: usize, line: &str) -> String {
    format!("ulimit -c 0; ulimit -f {blocks}; {line}")
}

#[test]
fn a_report_replaces_only_a_report() {
    let folder = Folder::new();
    let review = format!("{REVIEW} --html index.html");
    folder.write("index.html", "<!doctype html>\n<title>Game review</title>\nMy own page");
    folder.refuse(&review, "index.html", "--overwrite");
    folder.succeed(&format!("{review} --overwrite"));
    folder.succeed(&review);
    folder.write("index.html", include_str!("files/report-0.1.html"));
    folder.succeed(&review);
    assert_eq!(folder.text("index.html").matches("</article>").count(), 1);
    folder.refuse(&format!("{review} >> index.html"), "index.html", "standard output");
    folder.protect("index.html");
    folder.refuse(&format!("{review} --overwrite"), "index.html", "read-only");
    assert_eq!(folder.names(), "games.pgn index.html");
}

#[test]
fn an_output_that_is_an_input_is_refused_under_any_name() {
    let folder = Folder::new();
    symlink("games.pgn", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("games.pgn"), folder.path("hard")).unwrap();
    for name in ["games.pgn", "soft", "hard"] {
        folder.refuse(&format!("{REVIEW} --overwrite --html {name}"), name, "also an input");
        folder.refuse(&format!("lossage review - --overwrite --html {name} < games.pgn"), name, "also an input");
    }
}

#[test]
fn a_review_that_is_killed_leaves_the_earlier_report_whole() {
    let folder = Folder::new();
    let review = format!("{REVIEW} --html report.html");
    let kill_midway = |signal: &str| {
        let mut child = folder.start(&review);
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.by_ref().filter(|line| line.as_ref().unwrap().starts_with("[White ")).nth(2).is_some());
        folder.succeed(&format!("kill -{signal} {}", child.id()));
        lines.for_each(drop);
        assert!(!child.wait().unwrap().success());
        assert_eq!(folder.names(), "games.pgn report.html");
    };
    folder.succeed(&review);
    let earlier = folder.bytes("report.html");
    folder.write("games.pgn", GAME.repeat(20_000));
    for signal in ["KILL", "TERM", "INT"] {
        kill_midway(signal);
        assert!(folder.bytes("report.html") == earlier, "{signal}");
    }
    fs::remove_file(folder.path("report.html")).unwrap();
    assert_eq!(folder.run(&with_files_up_to(earlier.len() / 400, &format!("{review} > /dev/null"))).0, None);
    let page = folder.text("report.html");
    assert!(page.matches("<article").count() > 1 && page.trim_end().ends_with("</article>"));
}

#[test]
fn two_reviews_at_once_leave_the_whole_report_of_one() {
    let folder = Folder::new();
    let review = |name: &str, page: &str| format!("lossage review {name} --nodes 200 --threads 1 --html {page}");
    let pages = ["Mine", "Yours"].map(|name| {
        folder.write(name, GAME.replace("Mine", name).repeat(5));
        folder.succeed(&review(name, "alone.html"));
        folder.bytes("alone.html")
    });
    let ends = folder.at_once(["Mine", "Yours"].map(|name| review(name, "both.html")));
    assert!(ends.iter().all(|(code, _)| *code == Some(0)), "{ends:?}");
    assert!(pages.contains(&folder.bytes("both.html")));
}

#[test]
fn a_log_goes_only_into_a_log() {
    const OF_0_1: &str = "2026-12-29T16:20:01.123456Z  INFO lossage: lossage 0.1.0 process=7\n";
    let folder = Folder::new();
    folder.refuse("lossage --log games.pgn", "games.pgn", "other than a log");
    folder.refuse("lossage convert --to pgn games.pgn --log games.pgn", "games.pgn", "other than a log");
    folder.write("log", OF_0_1);
    folder.succeed("echo uci | lossage --log log");
    assert!(folder.text("log").starts_with(OF_0_1) && folder.text("log").contains(">> uciok"));
    folder.refuse("lossage --log log < log", "log", "also an input");
    assert!(folder.succeed("echo uci | lossage --log /dev/stderr").contains(">> uciok"));
    folder.protect("log");
    folder.refuse("lossage --log log", "log", "read-only");
}

#[test]
fn a_log_keeps_whole_lines_from_many_engines_and_on_a_full_disk() {
    let folder = Folder::new();
    folder.write("script", "isready\n".repeat(200));
    folder.succeed(&with_files_up_to(1, "trap '' XFSZ; lossage --log log < script"));
    assert!(folder.text("log").ends_with('\n'));
    let before = folder.text("log").matches(">> readyok\n").count();
    folder.at_once(vec!["lossage --log log < script".to_owned(); 4]);
    assert_eq!(folder.text("log").matches(">> readyok\n").count(), before + 800);
    assert!(folder.text("log").lines().all(|line| line.matches(" lossage").count() == 1 || line.contains("process=")));
}

#[test]
fn a_save_keeps_a_file_that_is_not_its_to_change() {
    let folder = Folder::new();
    folder.write("notes", "Buy milk\n");
    folder.write("kept.pgn", GAME);
    folder.protect("kept.pgn");
    for (save, cause) in [
        ("save games.pgn", "--overwrite"),
        ("review games.pgn", "already exists"),
        ("save --append notes", "other than games"),
        ("save new.pgn.gz", "does not compress"),
        ("save --append new.pgn.zst", "does not compress"),
        ("save --append kept.pgn", "read-only"),
        ("save --overwrite kept.pgn", "read-only"),
    ] {
        assert!(folder.run(&console(&format!("e4;{save}"))).1.contains(cause), "{save}");
    }
    assert_eq!(["games.pgn", "kept.pgn", "notes"].map(|name| folder.text(name)), [GAME, GAME, "Buy milk\n"]);
}

#[test]
fn a_save_that_is_cut_off_leaves_the_file_as_it_was() {
    let folder = Folder::new();
    let games = format!("{GAME:\n<500}");
    folder.write("games.pgn", &games);
    for (blocks, save) in [(1, "save --append games.pgn"), (0, "save --overwrite games.pgn"), (0, "save new.pgn")] {
        let (_, said) = folder.run(&with_files_up_to(blocks, &console(&format!("e4;{save}"))));
        assert!(!said.contains("Saved") && folder.text("games.pgn") == games, "{save}: {said}");
        assert!(!folder.path("new.pgn").exists());
    }
}

#[test]
fn of_consoles_that_save_under_one_new_name_only_one_does() {
    let folder = Folder::new();
    let moves = ["a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3"];
    let ends = folder.at_once(moves.map(|mv| console(&format!("{mv};save new.pgn"))));
    let saved: Vec<_> = moves.iter().zip(ends).filter(|(_, (_, said))| said.contains("Saved")).collect();
    assert!(matches!(saved[..], [(mv, _)] if folder.text("new.pgn").contains(&format!("1. {mv} *"))), "{saved:?}");
}

#[test]
fn consoles_and_another_program_append_at_once_and_lose_no_game() {
    const ROUNDS: usize = 10;
    let folder = Folder::new();
    let mut other = File::options().append(true).open(folder.path("games.pgn")).unwrap();
    let moves = ["a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3"];
    let round = |mv| format!("new;force;{mv};save --append games.pgn;e5;save --append games.pgn;");
    let mut others = 1;
    thread::scope(|scope| {
        let consoles = scope.spawn(|| folder.at_once(moves.map(|mv| console(&round(mv).repeat(ROUNDS)))));
        while !consoles.is_finished() {
            other.write_all(GAME.as_bytes()).unwrap();
            others += 1;
            thread::sleep(std::time::Duration::from_millis(2));
        }
    });
    let games = folder.text("games.pgn");
    assert_eq!(games.matches(GAME).count(), others);
    assert_eq!(moves.map(|mv| games.matches(&format!("\n1. {mv} e5 *\n")).count()), [ROUNDS; 8]);
    folder.succeed("lossage convert --to pgn games.pgn");
}

/// Two books that have learnt 1. e4 and 1. d4, each with a file of its game and an export.
fn with_books() -> Folder {
    let folder = Folder::new();
    folder.write("d.pgn", "1. d4 d5 2. c4 e6 3. Nc3 Nf6 *\n");
    folder.write("e.pgn", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n");
    for name in ["d", "e"] {
        for command in ["new @ --size 64K", "learn @ --from @.pgn", "export @ @.bin"] {
            folder.succeed(&format!("lossage book {}", command.replace('@', name)));
        }
    }
    folder
}

const BOOK_CHANGES: [&str; 5] = [
    "learn @ --from e.pgn",
    "import @ e.bin",
    "merge @ e",
    "learn @ --games 2 --nodes 50",
    "curve @ --games 1 --nodes 50",
];

#[test]
fn an_export_replaces_only_what_it_writes_again() {
    let folder = with_books();
    symlink("games.pgn", folder.path("link")).unwrap();
    for name in ["games.pgn", "link", "d.bin"] {
        folder.refuse(&format!("lossage book export e {name}"), name, "--overwrite");
    }
    folder.refuse("lossage book export e e.bin --plies 2", "e.bin", "--overwrite");
    for book in ["d", "e"] {
        folder.refuse(&format!("lossage book export e {book} --overwrite"), book, "never replaced");
    }
    folder.refuse("lossage book export e e.bin >> e.bin", "e.bin", "standard output");
    folder.succeed("lossage book export e link --overwrite");
    assert!(folder.path("link").is_symlink() && folder.bytes("games.pgn") == folder.bytes("e.bin"));
    folder.succeed("lossage book learn e --from d.pgn");
    folder.succeed("lossage book export e e.bin");
    assert!(folder.bytes("e.bin").len() > folder.bytes("games.pgn").len());
    folder.protect("e.bin");
    folder.refuse("lossage book export e e.bin --overwrite", "e.bin", "read-only");
}

#[test]
fn only_a_writable_book_is_changed_and_none_gets_text_at_its_end() {
    let folder = with_books();
    folder.succeed("cp d kept");
    folder.protect("kept");
    for command in BOOK_CHANGES.map(|command| format!("lossage book {command}")) {
        folder.refuse(&command.replace('@', "kept"), "kept", "read-only");
        folder.refuse(&command.replace('@', "d >> d"), "d", "also an input");
        folder.refuse(&command.replace('@', "games.pgn"), "games.pgn", "Lossage book");
    }
    folder.refuse("lossage book new games.pgn", "games.pgn", "already exists");
    folder.refuse("lossage book learn d --from e.pgn >> e.pgn", "e.pgn", "also an input");
    for command in ["show d", "stats d", "audit d e.pgn", "export d new.bin", "merge e d"] {
        folder.refuse(&format!("lossage book {command} >> d"), "d", "also an input");
    }
}

#[test]
fn a_book_command_that_is_killed_loses_nothing() {
    let folder = with_books();
    let kill = |blocks, command: &str| {
        assert_eq!(folder.run(&with_files_up_to(blocks, &format!("lossage book {command}"))).0, None, "{command}");
    };
    let (book, export) = (folder.bytes("d"), folder.bytes("d.bin"));
    kill(1, "new new");
    kill(1, "merge new d");
    kill(0, "export e d.bin --overwrite");
    assert!(!folder.path("new").exists() && folder.bytes("d.bin") == export);
    for command in BOOK_CHANGES {
        folder.write("cut", &book);
        kill(64, &command.replace('@', "cut"));
        folder.succeed(&format!("lossage book {}", command.replace('@', "cut")));
        // Learning only ever raises a byte.
        assert!(book.iter().zip(folder.bytes("cut")).skip(64).all(|(&old, new)| new >= old), "{command}");
        assert!(book[64..] != folder.bytes("cut")[64..], "{command}");
    }
}

#[test]
fn book_commands_at_once_lose_nothing() {
    let folder = with_books();
    let successes = |commands: &[&str]| {
        let ends = folder.at_once(commands.iter().map(|command| format!("lossage book {command}")));
        ends.iter().filter(|(code, _)| *code == Some(0)).count()
    };
    assert_eq!(successes(&["new new --size 64K"; 4]), 1);
    assert_eq!(successes(&["export d new.bin", "export e new.bin"]), 1);
    assert!([folder.bytes("d.bin"), folder.bytes("e.bin")].contains(&folder.bytes("new.bin")));
    assert_eq!(successes(&["merge both d", "merge both e", "learn new --from d.pgn", "import new e.bin"]), 4);
    for book in ["both", "new"] {
        assert!(folder.succeed(&format!("lossage book stats {book}")).contains(" 11 ("), "{book}");
    }
    let [one, other] = [1, 2].map(|seed| format!("learn new --games 3 --nodes 50 --seed {seed}"));
    assert_eq!(successes(&[&one, &other, "curve new --games 1 --nodes 50"]), 3);
    assert!(folder.succeed("lossage book stats new").contains("self-play games  6"));
}

#[test]
fn escape_bytes_reach_no_error_log_or_protocol_line() {
    const NAME: &str = "a\x1b[2J\u{9b}\x07b";
    let folder = Folder::new();
    folder.write("uci", format!("uci\n{NAME}\nsetoption name EvalFile value {NAME}\nposition fen {NAME}\n"));
    folder.write("xboard", format!("xboard\n{NAME}\noption BookFile={NAME}\n"));
    folder.write("console", format!("{NAME}\nload {NAME}\nsave no/{NAME}\n"));
    for line in [
        format!("lossage review '{NAME}'"),
        format!("lossage review games.pgn --html 'no/{NAME}'"),
        format!("CLICOLOR_FORCE=1 lossage bench '{NAME}'"),
        format!("lossage --log 'no/{NAME}'"),
        format!("lossage book new '{NAME}.book' --size 1K"),
        format!("lossage book merge all '{NAME}.book'"),
        "lossage --log log < uci".to_owned(),
        "RUST_LOG=debug lossage < xboard".to_owned(),
        "lossage < console".to_owned(),
        "cat log".to_owned(),
    ] {
        let (_, said) = folder.run(&line);
        assert!(
            said.contains("[2J") && !said.contains("\x1b[2J") && !said.contains(['\u{9b}', '\x07']),
            "{line}: {said}"
        );
    }
}
