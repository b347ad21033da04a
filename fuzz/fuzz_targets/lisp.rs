//! ChessLisp: any program ends, and data that is printed reads as the same data.

#![no_main]

use std::io;

use lossage_tactics::{Lisp, Patterns};

const POSITION: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lisp = Lisp::new(POSITION.parse().unwrap(), Patterns::default());
    let mut evaluate = |text: &str| {
        // `load` would read whatever file the input names.
        let is_harmless = !text.to_lowercase().contains("load");
        is_harmless.then(|| lisp.evaluate("input", 1, text, &mut io::sink()).ok()).flatten().flatten()
    };
    // Without parentheses and quotes of its own, nothing in the text can escape the quotation.
    let atoms = text.replace(['(', ')', '\''], " ");
    if let Some(printed) = evaluate(&format!("'({atoms}\n)")) {
        assert_eq!(evaluate(&format!("'{printed}")), Some(printed));
    }
    evaluate(text);
});
