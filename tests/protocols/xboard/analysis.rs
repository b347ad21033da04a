//! The analysis mode, and thinking output.

use super::{is_black_move, last_thought, start, word};
use crate::MATE_IN_ONE;
use crate::process::{Process, starting};

impl Process {
    /// The first move of a line that is found after `commands`.
    fn analyses(&mut self, commands: &str) -> String {
        // The empty line that ends the answer to `bk` comes after all that the old search said.
        self.send(&format!("{commands}\nbk")).until_line(str::is_empty);
        word(last_thought(&self.until_line(|line| !word(line, 4).is_empty())), 4).to_owned()
    }
}

#[test]
fn analysis_follows_the_position_and_never_moves() {
    let mut engine = start();
    for (commands, black) in [("post\nanalyze", false), ("e2e4", true), ("undo", false), ("d2d4", true), ("new", false)]
    {
        assert_eq!(is_black_move(&engine.analyses(commands)), black, "{commands}");
    }
    engine.send(&format!("setboard {MATE_IN_ONE}")).until("3 100001 ");
    engine.wait_until_asleep();
    let lines = engine.says("hint\n.\nexit");
    assert!(starting(&lines, "move").is_empty());
    assert_eq!(starting(&lines, "Hint"), ["Hint: a1a8"]);
    assert_eq!(word(starting(&lines, "stat01: ")[0], 5), "15");
    engine.obeys_silently(".\na1a2");
}

#[test]
fn exclusions_last_until_the_position_changes() {
    let mut engine = start();
    assert_eq!(engine.analyses("exclude all\ninclude h2h3\nanalyze"), "h2h3");
    assert_eq!(engine.analyses("exclude h2h3\ninclude a2a3"), "a2a3");
    engine.send(&format!("setboard {MATE_IN_ONE}")).until("3 100001 ");
    engine.says("exclude a1a8");
    engine.says("exclude all");
    engine.wait_until_asleep();
    engine.obeys_silently("");
    assert_ne!(engine.analyses("include all\nexclude a1a8"), "a1a8");
}

#[test]
fn mate_scores_count_moves_and_the_best_line_comes_last() {
    let mut engine = start();
    let lines = engine.says(&format!("force\nsetboard {MATE_IN_ONE}\noption MultiPV=2\npost\nsd 2\ngo"));
    assert_eq!(starting(&lines, "2 ").len(), 2);
    assert_eq!([1, 4].map(|index| word(last_thought(&lines), index)), ["100001", "a1a8"]);
    assert_eq!(word(last_thought(&engine.says("setboard k7/8/1K6/8/8/8/8/7R b - -\nsd 6\ngo")), 1), "-100001");
    assert_eq!(engine.says("new\nnopost\nsd 2\ngo").len(), 1);
}
