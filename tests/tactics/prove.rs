//! `lossage prove`: its JSON, its exit codes and the examples of its manual.

use std::path::Path;

use serde_json::{Value, json};

const MANUAL: &str = include_str!("../../docs/prove.md");

fn run(arguments: &[&str], input: &str) -> (i32, String) {
    super::run(Path::new("."), arguments, input.as_bytes())
}

#[test]
fn each_line_gets_an_object_and_no_proof_is_no_error() {
    let input = "r5k1/5ppp/8/8/8/8/4R3/4RK2 w - - 0 1\nstartpos moves e4\n2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1\n";
    let (code, printed) = run(&["prove", "-", "--mate", "2", "--json"], input);
    let objects: Vec<Value> = printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    assert_eq!((code, objects.len()), (0, 3), "{printed}");
    let tree = json!({"uci": "e2e8", "defences": [{"moves": ["a8e8"], "then": {"uci": "e1e8", "defences": []}}]});
    assert_eq!((&objects[0]["keys"], &objects[0]["proof"], &objects[0]["mate"]), (&json!(["e2e8"]), &tree, &json!(2)));
    assert_eq!(
        (&objects[1]["keys"], &objects[1]["proof"], &objects[1]["stopped"]),
        (&json!([]), &Value::Null, &json!(false))
    );
    assert_eq!(objects[2]["proof"]["uci"], "b1a1");
}

#[test]
fn bad_input_and_wrong_usage_have_their_exit_codes() {
    assert_eq!(run(&["prove", "startpos", "moves", "e5"], "").0, 1);
    assert_eq!(run(&["prove", "startpos", "--mate", "0"], "").0, 2);
}

#[test]
fn the_examples_print_what_the_manual_says() {
    let sessions: Vec<_> = MANUAL.split("```console\n$ lossage ").skip(1).collect();
    assert!(sessions.len() > 1);
    for session in sessions {
        let (command, expected) = session.split_once("```").and_then(|(block, _)| block.split_once('\n')).unwrap();
        let words: Vec<_> = command.split_whitespace().map(|word| word.trim_matches('\'')).collect();
        assert_eq!(run(&words, ""), (0, expected.to_owned()));
    }
}
