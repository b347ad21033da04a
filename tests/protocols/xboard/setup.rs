//! Features, options, positions and errors.

use super::{is_black_move, start};
use crate::MATE_IN_ONE;
use crate::process::{Process, lossage, piped};

#[test]
fn features_are_given_only_to_version_2() {
    assert!(piped("xboard\nnew\nrandom\nlevel 40 5 0\nhard\ncomputer\nname A B\nrating 1 2").is_empty());
    let lines = piped("xboard\nprotover 3");
    assert!(lines.iter().all(|line| line.starts_with("feature ")) && lines.last().unwrap() == "feature done=1");
    for feature in [
        "variants=\"normal,fischerandom\"",
        "sigint=0",
        "egt=\"syzygy\"",
        "\"MoveOverhead -spin 10 0 5000\"",
        "ClearHash -button",
    ] {
        assert!(lines.iter().any(|line| line.contains(feature)), "{feature}");
    }
}

#[test]
fn options_are_set_or_refused_in_a_dialog() {
    let mut engine = start();
    engine.obeys_silently("memory 4\ncores 2\noption ClearHash\noption Move Overhead=20\noption EvalFile=");
    engine.obeys_silently("egtpath syzygy /EGT/Syzygy");
    engine.moves("sd 4\ngo");
    for command in
        ["memory 33554432", "cores 0", "option Style=1", "option EvalFile=not found", "egtpath syzygy not found"]
    {
        let said = engine.says(command);
        assert!(said[0].starts_with("tellusererror ") && !said[0].contains("not found"), "{said:?}");
    }
}

#[test]
fn an_error_changes_nothing() {
    let mut engine = start();
    engine.obeys_silently(&format!("force\nsetboard {MATE_IN_ONE}\nsd 3"));
    for mv in ["a1b2", "g8h8", "O-O-O", "junk"] {
        engine.refuses_move(mv);
    }
    for (command, error) in [
        ("e1e3", "Illegal move ("),
        ("frobnicate", "Error (unknown command): frobnicate"),
        ("level 1 2 3 4", "Error (bad parameter): level 1 2 3 4"),
        ("variant shogi", "Error (unsupported variant): variant shogi"),
        (&"x".repeat(2 << 20), "Error (a line is limited to 1 MiB): xx"),
    ] {
        let said = engine.says(command);
        assert!(said.len() == 1 && said[0].starts_with(error), "{said:?}");
    }
    assert_eq!(engine.moves("go"), "a1a8");
}

#[test]
fn after_a_refused_position_nothing_is_played_until_another_comes() {
    let mut engine = start();
    for (refused, cause, accepted) in [
        ("setboard 8/8/8/4k3/8/8/4P3/8 w - - 0 1", "White has no king", "new".to_owned()),
        ("edit\n#\nKe1\n.", "Black has no king", format!("setboard {}", lossage_core::Position::default())),
        ("setboard 8/8/8/4k3/8/8/4P3/8 w - - 0 1", "White has no king", "edit\n.".to_owned()),
    ] {
        engine.obeys_silently("new\npost\nsd 1");
        assert_eq!(engine.says(refused), [format!("tellusererror Illegal position: {cause}")]);
        engine.refuses_move("e2e4");
        engine.refuses_move("@@@@");
        for command in ["go", "hint", "bk", "undo"] {
            assert_eq!(engine.says(command), [format!("Error (command not legal now): {command}")]);
        }
        // An analysis would answer the dot with its state.
        engine.obeys_silently("analyze\n.\nexit");
        assert!(is_black_move(&engine.moves(&format!("{accepted}\nforce\nusermove e2e4\nsd 1\ngo"))));
    }
}

#[test]
fn castling_follows_the_variant() {
    const SETUP: &str = "force\nsetboard 4k3/8/8/8/8/8/8/5K1R w H - 0 1";
    let mut engine = start();
    engine.obeys_silently(&format!("variant fischerandom\n{SETUP}\nO-O\ne8d8\nf1f7"));
    assert_eq!(engine.moves(&format!("{SETUP}\nsd 1\nexclude all\ninclude O-O\ngo")), "O-O");
    engine.send(&format!("new\n{SETUP}")).refuses_move("O-O");
    assert_eq!(engine.moves("setboard 4k3/8/8/8/8/8/8/4K2R w K -\nsd 1\nexclude all\ninclude O-O\ngo"), "e1g1");
}

#[test]
fn version_1_sets_up_a_position_with_edit() {
    let mut engine = Process::start(&mut lossage());
    let men = "#\nKg1\nPf2\nPg2\nPh2\nQd4\nxd4\nc\nKe8\nRa8\n.";
    engine.obeys_silently(&format!("xboard\nnew\nforce\na2a3\nedit\n{men}\ne8c8\nundo"));
    assert_eq!(engine.says("sd 3\nblack\ngo"), ["move a8a1", "0-1 {Black mates}"]);
}

#[test]
fn white_and_black_give_the_turn_and_keep_the_history() {
    let mut engine = start();
    assert!(is_black_move(&engine.moves("sd 1\nblack\ngo")));
    engine.obeys_silently("new\nforce\ne2e4\na7a6\ne4e5\nd7d5\nblack\ntime 100\notim 100\nwhite");
    assert_eq!(engine.moves("sd 1\nexclude all\ninclude e5d6\ngo"), "e5d6");
}
