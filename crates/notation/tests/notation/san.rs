use lossage_core::{CastlingStyle, Position};
use lossage_notation::san;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
const PROMOTING: &str = "3r3k/4P3/8/3pP3/8/8/8/4K3 w - d6";

fn read(fen: &str, text: &str) -> String {
    let position: Position = fen.parse().unwrap();
    san::parse(&position, text).map_or_else(|error| error.to_string(), |mv| san::write(&position, mv).to_string())
}

#[test]
fn every_move_reads_back_in_every_form() {
    for game in crate::random_games(8) {
        for position in game.positions().iter().step_by(3) {
            for mv in position.legal_moves() {
                let coordinates =
                    [CastlingStyle::Standard, CastlingStyle::Chess960].map(|style| mv.coordinates(style).to_string());
                let written = [san::write(position, mv), san::write_long(position, mv)].map(|text| text.to_string());
                for text in written.iter().chain(&coordinates) {
                    assert_eq!(san::parse(position, text), Ok(mv), "{text} in {position}");
                }
            }
        }
    }
}

#[test]
fn a_move_is_told_apart_by_file_then_rank_then_both_and_never_from_a_pinned_man() {
    let queens = "6k1/8/8/8/Q6Q/8/8/1K5Q w - -";
    assert_eq!(["a4e4", "h1e4", "h4e4"].map(|text| read(queens, text)), ["Qae4", "Q1e4", "Qh4e4"]);
    assert_eq!(read("4k3/8/8/8/1b6/2N5/8/4K1N1 w - -", "g1e2"), "Ne2");
}

#[test]
fn loose_forms_are_read() {
    let cases = [
        (KIWIPETE, "nxf7 NF7 ♘×f7 Ne5:f7 e5-f7 Nf7!?", "Nxf7"),
        (KIWIPETE, "0-0 oo o-o e1g1 e1h1 Ke1-g1", "O-O"),
        (KIWIPETE, "0-0-0 OOO E1C1", "O-O-O"),
        (KIWIPETE, "de de6 dxe Pxe6 xe6 DxE6", "dxe6"),
        (KIWIPETE, "bb5 BB5", "Bb5"),
        (KIWIPETE, "bxa6 ba6", "Bxa6"),
        (KIWIPETE, "b3 B3 Pb3", "b3"),
        (PROMOTING, "e8Q e8q e8=q e8(Q) e8/Q e7e8q", "e8=Q+"),
        (PROMOTING, "ed8b exd8=B", "exd8=B"),
        (PROMOTING, "exd6e.p. ed6ep", "exd6"),
        ("4k3/8/8/8/2p5/1P6/4B3/4K3 w - -", "bxc4 bc4", "bxc4"),
    ];
    for (fen, texts, expected) in cases {
        texts.split(' ').for_each(|text| assert_eq!(read(fen, text), expected, "{text}"));
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    let start = Position::default().to_string();
    let cases = [
        (start.as_str(), "hello", "not a move"),
        (&start, "e5", "illegal: no pawn can go there"),
        (&start, "Ne2", "illegal: White's own pawn stands on e2"),
        (&start, "exd3", "illegal: there is nothing to capture on d3"),
        (&start, "e3e4", "illegal: White has no man on e3"),
        (&start, "Ra4", "illegal: the rook on a1 is blocked by the man on a2"),
        (&start, "O-O", "illegal: castling is blocked by the man on f1"),
        (PROMOTING, "e8", "ambiguous: e8=B, e8=N, e8=Q+ or e8=R+"),
        (PROMOTING, "Qd1", "illegal: White has no queen"),
        (PROMOTING, "O-O", "illegal: White has no castling right on that side"),
        ("4k3/8/8/8/8/5N2/8/1N2K3 w - -", "Nd2", "ambiguous: Nbd2 or Nfd2"),
        ("4k3/8/8/8/1b6/2N5/8/4K3 w - -", "Nd5", "illegal: the knight on c3 is pinned to the king"),
        ("4k3/8/8/8/1b6/8/8/4K2R w K -", "Rh2", "illegal: the king is in check from b4"),
        ("4k3/8/8/8/1b6/8/8/4K2R w K -", "Kd2", "illegal: the king would be in check on d2"),
        ("4k3/8/8/8/2b5/8/8/4K2R w K -", "O-O", "illegal: the king would pass through check on f1"),
    ];
    for (fen, text, expected) in cases {
        assert_eq!(read(fen, text), expected);
    }
    assert!(read(PROMOTING, "e8=K").contains("promoted"));
}
