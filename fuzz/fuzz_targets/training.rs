//! Files of self-play games. The trainer is a program and no library, so its reader is included as source.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/train/src/files.rs"]
mod files;
#[allow(dead_code)]
#[path = "../../crates/train/src/record.rs"]
mod record;

use files::Contents;
use record::Record;

const HEADER_BYTES: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for bytes in [bytes, &with_right_checksums(bytes)] {
        let Ok(contents) = Contents::read(lossage_fuzz::file(bytes).path()) else { continue };
        for record in contents.records().filter_map(Record::from_bytes) {
            assert!(record.plies().all(|(position, mv, _)| position.is_legal(mv)));
            assert_eq!(Record::from_bytes(&record.to_bytes()), Some(record));
        }
    }
});

fn with_right_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let mut rest = bytes.get_mut(HEADER_BYTES..).unwrap_or_default();
    while let Some((length, after)) = rest.split_first_chunk_mut()
        && let Some((record, after)) = after.split_at_mut_checked(u16::from_le_bytes(*length).into())
        && let Some((checksum, after)) = after.split_first_chunk_mut()
    {
        *checksum = crc32fast::hash(record).to_le_bytes();
        rest = after;
    }
    bytes
}
