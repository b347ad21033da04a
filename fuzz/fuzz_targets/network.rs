//! Network files. One that is accepted must be searched alike by every instruction set.

#![no_main]

use lossage_core::{InstructionSet, Network, NetworkError};
use lossage_fuzz::{search, with_searcher};

const CHECKSUM_AT: usize = 16;
const HEADER_BYTES: usize = 20;
/// Wider networks have no code of their own, and would only slow the fuzzer.
const MOST_BYTES: usize = 250_000;
const POSITION: &str = "r3k2r/1P1n1p2/8/1B2p3/3p4/2N5/4P3/R3K2R w KQkq -";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Err(NetworkError::WrongSize { expected: size @ ..MOST_BYTES, .. }) = Network::from_bytes(bytes) else { return };
    let Ok(network) = Network::from_bytes(&grown(bytes, size)) else { return };
    with_searcher(|searcher| {
        let lines = InstructionSet::available().map(|set| {
            searcher.set_network(network.clone());
            searcher.set_instruction_set(set);
            search(searcher, POSITION.parse().unwrap(), 50)
        });
        let lines: Vec<_> = lines.collect();
        assert!(lines.iter().all(|line| *line == lines[0]));
    });
});

/// A whole file from a header and some runs of equal numbers, placed from the end, with the checksum that it needs.
fn grown(bytes: &[u8], size: usize) -> Vec<u8> {
    let (header, runs) = bytes.split_at(HEADER_BYTES);
    let mut file = header.to_vec();
    file.resize(size, 0);
    for run in runs.as_chunks::<6>().0 {
        let [start, length] = [0, 2].map(|at| usize::from(u16::from_le_bytes([run[at], run[at + 1]])));
        let numbers = file[HEADER_BYTES..].as_chunks_mut().0;
        let (end, number) = (numbers.len().saturating_sub(start), [run[4], run[5]]);
        numbers[end.saturating_sub(length)..end].fill(number);
    }
    let checksum = crc32fast::hash(&file[HEADER_BYTES..]);
    file[CHECKSUM_AT..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
    file
}
