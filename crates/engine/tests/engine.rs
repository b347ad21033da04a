//! The engine as a frontend sees it.

use std::time::Duration;

use lossage_core::{Depth, Game, Limits, Report};
use lossage_engine::{Engine, Event, Mode, OptionId, Search, Value};

fn to_depth(plies: u32) -> Search {
    Search::new(Game::default(), Limits::to_depth(Depth::new(plies)))
}

fn result(engine: &mut Engine) -> Report {
    loop {
        if let Event::Finished(report) = engine.next_event() {
            return report;
        }
    }
}

#[test]
fn nothing_is_heard_of_an_abandoned_search() {
    let mut engine = Engine::start().unwrap();
    engine.search(Search::infinite(Game::default()));
    engine.abandon();
    assert!(!engine.is_searching());
    assert!(engine.settle().is_empty());
    engine.search(to_depth(2));
    assert_eq!(result(&mut engine).lines[0].depth, Depth::new(2));
}

#[test]
fn a_pondered_result_waits_for_the_hit() {
    let mut engine = Engine::start().unwrap();
    let mut search = to_depth(1);
    search.mode = Mode::Ponder;
    engine.search(search);
    assert!(matches!(engine.next_event(), Event::Progress(_)));
    assert!(engine.next_event_within(Duration::from_millis(50)).is_none());
    engine.ponder_hit();
    assert!(matches!(engine.next_event(), Event::Finished(_)));
}

#[test]
fn an_option_waits_for_the_search_before_it() {
    let mut engine = Engine::start().unwrap();
    engine.search(to_depth(5));
    engine.set_option(OptionId::MultiPv, "3").unwrap();
    engine.search(to_depth(2));
    assert_eq!([result(&mut engine).lines.len(), result(&mut engine).lines.len()], [1, 3]);
}

#[test]
fn a_refused_option_keeps_its_value() {
    let mut engine = Engine::start().unwrap();
    engine.set_option(OptionId::Hash, "2").unwrap();
    engine.set_option(OptionId::Hash, "33554432").unwrap();
    assert!(engine.set_option(OptionId::Hash, "0").is_err());
    assert!(matches!(engine.settle()[..], [Event::Refused(_)]));
    assert_eq!(*engine.options().get(OptionId::Hash), Value::Number(2));
}

#[test]
fn a_total_of_memory_leaves_room_for_the_threads() {
    let mut engine = Engine::start().unwrap();
    let table = |engine: &mut Engine| {
        assert!(engine.settle().is_empty());
        engine.options().get(OptionId::Hash).to_string()
    };
    engine.set_memory("64").unwrap();
    assert_eq!(table(&mut engine), "46");
    engine.set_option(OptionId::Threads, "3").unwrap();
    assert_eq!(table(&mut engine), "30");
    engine.set_memory("4").unwrap();
    assert_eq!(table(&mut engine), "1");
    engine.set_option(OptionId::Hash, "20").unwrap();
    engine.set_option(OptionId::Threads, "1").unwrap();
    assert_eq!(table(&mut engine), "20");
}
