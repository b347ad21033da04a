//! Network files.

use lossage_core::unstable::evaluate_unscaled;
use lossage_core::{Network, NetworkError, Position};

const VERSION_1: &[u8] = include_bytes!("files/version-1.nnue");

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let network = Network::from_bytes(VERSION_1).unwrap();
    let knight_up: Position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR b - -".parse().unwrap();
    assert_eq!(network.to_string(), "64-cf37bee7");
    assert_eq!(evaluate_unscaled(&network, &knight_up).centipawns(), 320);
}

/// Two plies from these positions switch on every term of the relation layer, with many values.
fn totals(network: &Network) -> [i32; 3] {
    [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -",
        "8/2p5/3p4/KP2n2r/1R3p1k/P7/4P1PN/8 w - -",
    ]
    .map(|fen| {
        let children = |position: Position| position.legal_moves().into_iter().map(move |mv| position.after(mv));
        let leaves = children(fen.parse().unwrap()).flat_map(children);
        leaves.map(|leaf| evaluate_unscaled(network, &leaf).centipawns()).sum::<i32>()
    })
}

#[test]
fn a_file_of_version_2_keeps_its_meaning() {
    let network = Network::from_bytes(include_bytes!("files/version-2.nnue")).unwrap();
    assert_eq!(network.to_string(), "64-aa53a17d");
    assert_eq!(totals(&network), [71_248, 3_131, 44_010]);
}

#[test]
fn a_file_of_version_3_keeps_its_meaning() {
    let network = Network::from_bytes(include_bytes!("files/version-3.nnue")).unwrap();
    assert_eq!(network.to_string(), "64-a6f79502");
    assert_eq!(totals(&network), [287_872, 28_532, 85_745]);
}

#[test]
fn a_file_of_version_4_keeps_its_meaning() {
    let network = Network::from_bytes(include_bytes!("files/version-4.nnue")).unwrap();
    assert_eq!(totals(&network), [-148_844, -45_282, 141_542]);
    assert_eq!(network.to_string(), "32-9f1b806d");
}

#[test]
fn a_file_of_version_5_keeps_its_meaning() {
    let network = Network::from_bytes(include_bytes!("files/version-5.nnue")).unwrap();
    assert_eq!(totals(&network), [-227_818, -35_579, 113_901]);
    assert_eq!(network.to_string(), "32-158ee0c8");
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let altered = |at: usize| {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 8;
        Network::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(altered(0), NetworkError::Foreign);
    assert_eq!(altered(8), NetworkError::UnknownVersion(9));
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
    .map(|fen| evaluate_unscaled(&network, &fen.parse().unwrap()));
    assert!(scores[0].centipawns() > 200);
    assert_eq!(scores, [scores[0]; 3]);
}
