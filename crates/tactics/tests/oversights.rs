//! The sentences on what a move allows or misses, for lines that are given.

use lossage_core::{Game, Position};
use lossage_notation::san;
use lossage_tactics::Oversight;

/// `case` is a FEN, the previous move if it matters, the played line and the better line, parted by `|`.
fn lessons(case: &str) -> [Option<String>; 2] {
    let [fen, previous, played, better] = case.split('|').collect::<Vec<_>>()[..] else { panic!("{case}") };
    let line = |start: Position, moves: &str| {
        let mut line = Game::new(start);
        moves.split_whitespace().for_each(|text| line.play(san::parse(line.position(), text).expect(text)).unwrap());
        line
    };
    let before = line(format!("{fen} - -").parse().unwrap(), previous);
    let [played, better] = [played, better].map(|moves| line(*before.position(), moves));
    let oversight = Oversight::new(before.moves().last().copied(), &played, &better);
    [oversight.allowed(), oversight.missed()].map(|lesson| lesson.map(|lesson| lesson.text))
}

#[test]
fn what_is_allowed_is_told_by_its_cause() {
    for (case, expected) in [
        (
            "4k3/8/8/8/3p4/8/8/1N2K3 w||Nc3 dxc3|Nd2",
            "This puts the knight on c3 where it can be taken; 1... dxc3 wins it.",
        ),
        ("4k3/8/8/8/3p4/2N5/8/4K3 w||Kf1 dxc3|Ne4", "This leaves the knight on c3 hanging; 1... dxc3 wins it."),
        (
            "2r1k3/8/8/8/1b6/2N5/1P5P/4K3 w||h3 Bxc3+ bxc3 Rxc3|Kd1",
            "This leaves the knight on c3 pinned and attacked twice; 1... Bxc3+ 2. bxc3 Rxc3 wins a pawn.",
        ),
        (
            "4k3/8/8/3p4/1b6/2N5/1P5P/4K3 w||h3 d4 Kd1 dxc3 bxc3|Kd1",
            "This loses a knight: 1... d4 attacks the knight on c3, which is pinned to the king on e1.",
        ),
        (
            "4k3/6b1/8/8/8/8/1P6/R3K3 w||b3 Bxa1|Rb1",
            "This exposes the rook on a1 to the bishop on g7; 1... Bxa1 wins it.",
        ),
        (
            "2r1k3/8/8/8/8/2N5/3B4/4K3 w||Bg5 Rxc3|Ke2",
            "This takes the bishop on d2 away from the defence of the knight on c3; 1... Rxc3 wins it.",
        ),
        (
            "4k3/8/3p4/4p3/8/5N2/8/4K3 w||Nxe5 dxe5|Ke2",
            "This overlooks that the pawn on e5 is defended; 1... dxe5 wins a knight for a pawn.",
        ),
        (
            "3qk3/8/8/4P3/8/8/7P/4K2R w||h3 Qa5+ Kf1 Qxe5|Ke2",
            "This loses a pawn: 1... Qa5+ forks the king on e1 and the pawn on e5.",
        ),
        (
            "4r1k1/8/8/4b3/8/8/1P5P/2B1K3 w||h3 Bxb2+ Kd2 Bg7|Kd1",
            "This leaves the pawn on b2 open to a capture with discovered check; 1... Bxb2+ wins it.",
        ),
        (
            "3r2k1/3r4/8/8/8/3P4/7P/3R2K1 w||h3 Rxd3 Rxd3 Rxd3|Kf2",
            "This leaves the pawn on d3 attacked twice and defended only once; 1... Rxd3 2. Rxd3 Rxd3 wins it.",
        ),
        (
            "r4rk1/8/8/8/8/8/8/3QK3 w||Qe2 Rae8 Kd1 Rxe2 Kxe2|Kd2",
            "This loses the queen for a rook: 1... Rae8 pins the queen on e2 to the king on e1.",
        ),
        (
            "4k3/8/8/8/1n6/8/7P/R1R1K3 w||h3 Nd3+ Kd2 Nxc1 Rxc1|Kd2",
            "This loses the exchange: 1... Nd3+ forks the king on e1 and the rook on c1.",
        ),
        ("4k3/8/8/8/8/p7/8/2K5 w||Kd2 a2 Kc2 a1=Q|Kb1", "This lets Black promote: 1... a2 2. Kc2 a1=Q."),
        ("4r1k1/8/8/8/8/8/5PPP/R5K1 w||Ra7 Re1#|h3", "This allows a back-rank mate in 1: 1... Re1#."),
    ] {
        assert_eq!(lessons(case), [Some(expected.to_owned()), None], "{case}");
    }
}

#[test]
fn what_is_missed_is_named() {
    for (case, expected) in [
        (
            "r3k3/8/8/3N4/8/8/8/4K3 w||Ke2|Nc7+ Kd7 Nxa8",
            "This misses the win of a rook: 1. Nc7+ forks the king on e8 and the rook on a8.",
        ),
        ("4k3/8/8/3n4/8/8/8/3RK3 w||Ke2|Rxd5", "This misses 1. Rxd5, which takes the undefended knight on d5."),
        ("4k3/8/8/8/1b6/2N5/1P6/6K1 b|Bxc3|Kg2 Bb4|bxc3", "This misses the recapture 2. bxc3."),
        (
            "4k3/8/2n5/1B2p3/8/5N2/8/4K3 w||Ke2|Nxe5",
            "This misses the win of a pawn: 1. Nxe5 takes the pawn on e5, since the knight on c6 is pinned to the king on e8.",
        ),
    ] {
        assert_eq!(lessons(case), [None, Some(expected.to_owned())], "{case}");
    }
}

#[test]
fn nothing_is_said_that_the_lines_do_not_bear_out() {
    for case in [
        // An even trade.
        "4k3/8/2p5/3n4/8/2N5/8/4K3 w||Nxd5 cxd5|Ke2",
        // The knight is lost either way.
        "2r1k3/8/8/8/1b1p4/2N5/7P/4K3 w||h3 dxc3|h4 dxc3",
        // The pawn is won back.
        "r3k3/7p/8/8/8/8/P7/4K2R w||Ke2 Rxa2+ Kd3 Kd8 Rxh7|a3",
        // Both moves take the same man.
        "4k3/8/8/3n4/4P3/8/8/3RK3 w||exd5|Rxd5",
        // A fork that wins nothing.
        "4k3/8/8/8/1n6/8/7P/R3K3 w||h3 Nc2+ Kd2 Kd7 Kxc2|Kd2",
    ] {
        assert_eq!(lessons(case), [None, None], "{case}");
    }
}

#[test]
fn a_pin_is_named_when_the_pinned_man_takes_its_pinner() {
    let [_, missed] = lessons("8/1pp2k1p/4qp1n/5b2/B3p3/P1B4P/3N1PP1/R3K2R w||Kd1 Kg7|Bb3 Qxb3 Nxb3 Kg7 Nd4 Bg6");
    assert!(missed.as_ref().is_some_and(|text| text.contains("pins the queen")), "{missed:?}");
}

#[test]
fn a_move_that_takes_a_man_has_not_missed_winning_it() {
    let case = "8/1p2k2p/2pR4/4B3/7P/q4R2/5PPK/4q3 w||Rxa3 Qxe5+ g3 Kxd6 Rb3 b5|Bf6+ Kxd6 Rxa3 Qxf2 Bg5 b5";
    assert_eq!(lessons(case)[1], None);
}

#[test]
fn what_the_loser_gives_up_by_choice_is_not_lost() {
    let cases = [
        // The pawn could be taken back, at once or after a check.
        "4k3/8/8/2p5/3P4/4P3/7P/4K3 w||h3 cxd4 h4 Kd7 h5 Kd6|Kd2",
        "4k3/8/8/2p5/3P4/4P3/7P/R3K3 w||h3 cxd4 Ra8+ Kd7 h4 Kd6 h5 Kc6|Kd2",
        // Its defender need not leave.
        "1r2k3/8/8/8/8/8/1P5P/2B1K3 w||h3 Kd7 Bg5 Rxb2 h4 Kc6 h5 Kb6|Kd1",
        // A quiet move would keep it.
        "5bk1/8/2p5/8/8/8/1P3PPP/3Q2K1 w||Qd4 Bg7 Qd8+ Kf7 h3 Bxb2 g3 Bg7|b3",
        // The line passes over a fork that would win more back.
        "3r2k1/8/8/3P4/4N3/8/7P/6K1 w||h3 Rxd5 h4 Kg7 Kg2 Kg6|d6",
        // The second pawn is thrown in.
        "1r2k3/8/8/7p/8/8/1P4P1/6K1 w||Kh1 Kd7 Kg1 Kd6 Kh1 Kd5 Kg1 Rxb2 g4 hxg4 Kh1 Kd4|b3",
        // There are too many turns at which to play otherwise.
        "1r2k3/8/8/8/8/8/1N6/6K1 w||Kh1 Kd7 Kg1 Kd6 Kh1 Kd5 Kg1 Kd4 Kh1 Ke4 Kg1 Rxb2 Kh1 Kd4|Nd3",
    ];
    assert_eq!(cases.map(|case| lessons(case)[0].clone()), [const { None }; 7]);
}

#[test]
fn a_gift_after_a_win_does_not_add_to_it() {
    let [_, missed] = lessons("r3k3/8/2p2b2/1B1N4/8/6P1/8/4K3 w||Kf1|Nc7+ Kd7 Nxa8 cxb5 Kf1 Bh4 gxh4 Kd6 Kg2 Kd5");
    assert!(missed.as_ref().is_some_and(|text| text.contains("the win of the exchange:")), "{missed:?}");
}

#[test]
fn a_trade_is_not_told_as_the_loss_of_a_man() {
    let [allowed, _] = lessons("6k1/1pq5/2n5/8/8/3Q4/8/1RR3K1 b||Nb4 Rxc7 Nxd3 Rbxb7 Kf8 Kh2 Kg8|Kh8");
    assert!(allowed.as_ref().is_some_and(|text| text.starts_with("This loses a pawn")), "{allowed:?}");
    assert_eq!(lessons("4k3/8/8/2p5/3P4/5N2/8/4K3 b||cxd4 Nxd4 Kd7 Kd2|Kd7 Ng1 cxd4 Kd1 Kd6 Kc1 Kd5")[0], None);
}

#[test]
fn a_motif_is_not_named_if_its_target_is_not_what_falls() {
    let case = "r1b2bk1/pppnqp1p/6p1/4N3/1n1P4/3B2Q1/PPP2PPP/RN2K2R w\
                ||c3 Nxe5 dxe5 Qxe5+ Kd2 Nxd3 Qxd3 Bh6+ Kd1 Bf5 Qe2 Qd5+|Kf1 Nxe5 dxe5 Nxd3 cxd3 Be6 Nc3 Bg7 f4 Rd8";
    assert_eq!(lessons(case)[0].as_deref(), Some("This loses a pawn to 1... Nxe5 2. dxe5 Qxe5+."));
}

#[test]
fn a_move_that_takes_as_much_has_missed_no_pawn() {
    let case = "6k1/r7/8/1p5p/8/8/P7/1R2K2R w||Rxh5 Kg7 Kf1 Rxa2 Kg1 Kg6|Rxb5 Kg7 Rb2 Kg6 Kf1 Kg7";
    assert_eq!(lessons(case)[1], None);
}

#[test]
fn a_man_that_the_better_move_leaves_hanging_too_is_not_blamed() {
    assert_eq!(lessons("1r4k1/7p/8/8/8/8/1P6/6KR w||Kg2 Rxb2+ Kg3 Kg7|Rh6 Rxb2 Rxh7 Kf8 Kf1 Kg8")[0], None);
}
