//! `save` and `load`, and a network from a file.

use std::fs;

use lossage_core::unstable::layout::Weights;

use crate::{assert_last, say_in};

#[test]
fn a_save_replaces_only_an_earlier_state_of_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let say = |script| say_in(folder.path(), script);
    let games = || {
        let text = fs::read_to_string(folder.path().join("my game.pgn")).unwrap();
        text.lines().filter(|line| line.starts_with("1.")).collect::<Vec<_>>().join(" | ")
    };
    assert_last(&say("force;e4;save my game.pgn;e5;save \"my game.pgn\""), "Saved");
    assert_last(&say("force;d4;save my game.pgn"), "already exists");
    assert_eq!(games(), "1. e4 e5 *");

    assert_last(&say("force;d4;save --append my game.pgn;d5;save my game.pgn;goto 0;c4;save my game.pgn"), "exists");
    assert_eq!(games(), "1. e4 e5 * | 1. d4 d5 *");
    assert_last(&say("load my game.pgn 2;history"), "1. d4 d5");
    assert_last(&say("load my game.pgn 3"), "has no game 3");

    say("force;c4;resign;save --overwrite my game.pgn");
    assert_eq!(games(), "1. c4 {Black resigns, 1-0} 1-0");
    assert_last(&say("save no-such-folder/a.pgn"), "Not saved");
    assert_last(&say("save --overwrite ."), "Not saved");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_loaded_game_keeps_its_tags_and_notes_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.txt"), "[White \"A\x1b[2JB\"]\n1 P-K4 {Best.} P-K4").unwrap();
    fs::write(folder.path().join("bad.pgn"), "\n1. e5").unwrap();
    let output = say_in(folder.path(), "load old.txt;load bad.pgn;force;Nf3;save new.pgn");
    assert!(output.contains("bad.pgn:2: 1. e5 is illegal") && !output.contains('\x1b'), "{output}");
    let saved = fs::read_to_string(folder.path().join("new.pgn")).unwrap();
    assert!(saved.contains("[White \"A [2JB\"]") && saved.contains("1. e4 {Best.} 1... e5 2. Nf3 *"), "{saved}");
}

#[test]
fn a_game_is_loaded_in_the_encoding_that_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a b.pgn"), b"[White \"\xf4\xc1\xcc\xd8\"]\n\n1. e4 *\n\n".repeat(3)).unwrap();
    for script in ["load a b.pgn 2 --encoding koi8-r", "load --encoding koi8-r a b.pgn 2"] {
        let said = say_in(folder.path(), script);
        assert!(said.contains("Loaded Таль - ") && said.contains("load a b.pgn 3 --encoding koi8-r"), "{said}");
    }
    assert_last(&say_in(folder.path(), "load a b.pgn --encoding klingon"), "the name of an encoding is needed");
}

#[test]
fn a_game_with_a_null_move_is_kept_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.pgn"), "1. e4 {a} e5 (1... c5 {c}) 2. Nf3 -- 3. Bc4 {b} Nc6 *").unwrap();
    let say = |script| say_in(folder.path(), &format!("load old.pgn;force;{script}"));
    assert_last(&say("history"), "1. e4 e5  2. Nf3  2... --  3. Bc4 Nc6");
    assert_eq!(say("goto 2b;fen").lines().last(), say("undo;undo;undo;fen").lines().last());
    assert_last(&say("goto 2b;fen"), "/5N2/PPPP1PPP/RNBQKB1R b");
    say("save new.pgn");
    let saved = fs::read_to_string(folder.path().join("new.pgn")).unwrap();
    assert!(saved.contains("1. e4 {a} 1... e5 (1... c5 {c}) 2. Nf3 -- 3. Bc4 {b} 3... Nc6 *"), "{saved}");
    // Another game is no revision of one that was saved just after a null move.
    assert!(say("undo;undo;save passed.pgn;goto 0;d4;save passed.pgn").contains("already exists"));
}

#[test]
fn a_review_is_shown_and_written_to_a_new_file_only() {
    let folder = tempfile::tempdir().unwrap();
    let say = |script| say_in(folder.path(), script);
    assert_last(&say("review"), "no move to review");
    let output = say("setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - -;force;Rb1;review game.html;review game.html");
    assert!(output.contains("This misses a back-rank mate in 1: 1. Ra8#."), "{output}");
    assert_last(&output, "already exists");
    assert!(fs::read_to_string(folder.path().join("game.html")).unwrap().contains("a back-rank mate in 1"));
}

#[test]
fn advice_comes_from_the_network_that_is_set() {
    let mut weights = Weights::from_bytes(include_bytes!("../../crates/core/networks/default.nnue")).unwrap();
    weights.output.fill(0);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("blind"), weights.to_bytes()).unwrap();
    for command in ["eval", "why"] {
        let said = say_in(folder.path(), &format!("{command};set EvalFile blind;{command}"));
        let (built_in, rest) = said.split_once("using network").unwrap();
        assert_ne!(built_in, rest.split_once("\"blind\".\n").unwrap().1);
    }
}
