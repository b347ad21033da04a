//! Files of EPD, in any encoding.

#![no_main]

use lossage_notation::epd::EpdReader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in EpdReader::new(lossage_fuzz::text(bytes)).flatten() {
        for opcode in ["bm", "am"] {
            assert!(record.moves(opcode).into_iter().flatten().all(|mv| record.position().is_legal(mv)));
        }
        assert_eq!(record.to_string().parse(), Ok(record));
    }
});
