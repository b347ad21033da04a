//! Network files.

use lossage_core::{Network, NetworkError, Position};

const VERSION_1: &[u8] = include_bytes!("files/version-1.nnue");

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let network = Network::from_bytes(VERSION_1).unwrap();
    let knight_up: Position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR b - -".parse().unwrap();
    assert_eq!(network.to_string(), "64-cf37bee7");
    assert_eq!(network.evaluate(&knight_up).centipawns(), 320);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let altered = |at: usize| {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 2;
        Network::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(altered(0), NetworkError::Foreign);
    assert_eq!(altered(8), NetworkError::UnknownVersion(3));
    assert_eq!(altered(15), NetworkError::Damaged);
    assert_eq!(altered(5_000), NetworkError::Damaged);
    let cut = Network::from_bytes(&VERSION_1[..100]);
    assert_eq!(cut, Err(NetworkError::WrongSize { found: 100, expected: VERSION_1.len() }));
    assert!((0..40).all(|length| Network::from_bytes(&VERSION_1[..length]).is_err()));
}

#[test]
fn colours_and_wings_are_judged_alike() {
    let network = Network::default();
    let scores = [
        "6k1/2r2pp1/8/3N4/8/1P6/P4P2/3R2K1 w - -",
        "3r2k1/p4p2/1p6/8/3n4/8/2R2PP1/6K1 b - -",
        "1k6/1pp2r2/8/4N3/8/6P1/2P4P/1K2R3 w - -",
    ]
    .map(|fen| network.evaluate(&fen.parse().unwrap()));
    assert!(scores[0].centipawns() > 200);
    assert_eq!(scores, [scores[0]; 3]);
}
