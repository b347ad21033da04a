//! Lines of xboard's protocol: the engine always comes back to rest.

#![no_main]

use lossage_fuzz::Protocol;

const CECP: Protocol = Protocol {
    run: |input, output| lossage_xboard::run(input, output),
    opening: &["xboard", "memory 1"],
    closing: &[".", "exit", "easy", "nopost", "new", "ping finis"],
    last_answer: "pong finis",
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    CECP.converse(bytes);
});
