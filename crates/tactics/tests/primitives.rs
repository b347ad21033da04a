//! The primitives against a slow reference that plays every capture out with the move generator.

use lossage_core::{Bitboard, Color, Move, Piece, PieceKind, Position, Setup, Square};
use lossage_tactics::{PinStatus, Sight};

/// Random games, which castle and capture en passant, and random crowds, which pin, promote and stack sliders.
fn positions(seed: u64) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut positions = Vec::new();
    for game in 0..60 {
        let (mut position, plies) = match game % 6 {
            0 => (Position::chess960(random.u16(..960)).unwrap(), 60),
            _ => (crowd(&mut random), 4),
        };
        for _ in 0..plies {
            positions.push(position);
            let Some(mv) = random.choice(position.legal_moves().to_vec()) else { break };
            position = position.after(mv);
        }
    }
    positions
}

fn crowd(random: &mut fastrand::Rng) -> Position {
    loop {
        let mut setup = Setup::default();
        setup.castling_rooks = Bitboard::BACK_RANKS;
        let men: Vec<_> = (0..random.usize(8..26)).map(|_| Piece::ALL[random.usize(..10)]).collect();
        for piece in men.into_iter().chain([Piece::WhiteKing, Piece::BlackKing]) {
            setup.men[random.usize(..64)] = Some(piece);
        }
        if let Ok(position) = Position::try_from(setup) {
            return position;
        }
    }
}

fn with_turn(position: &Position, color: Color) -> Option<Position> {
    if position.side_to_move() == color { Some(*position) } else { position.after_pass() }
}

fn takes(position: &Position, mv: Move, square: Square) -> bool {
    let victim = position.piece_at(square);
    mv.is_capture() && mv.from() != square && position.after(mv).piece_at(square) != victim
}

/// What the side to move gains by taking the man on `square`, in the best way or not at all.
fn best_capture(position: &Position, square: Square) -> i32 {
    let captures = position.legal_moves().into_iter().filter(|&mv| takes(position, mv, square));
    captures.map(|mv| played_out(position, mv)).fold(0, i32::max)
}

fn played_out(position: &Position, mv: Move) -> i32 {
    let described = position.describe(mv);
    let taken = described.captured.map_or(0, |piece| piece.kind().value());
    let promoted = mv.promotion().map_or(0, |kind| kind.value() - PieceKind::Pawn.value());
    taken + promoted - best_capture(&position.after(mv), described.to)
}

/// Calls `check` with each man that can be given the move, the position in which it has it, and its square.
fn for_each_man(seed: u64, mut check: impl FnMut(&Sight, &Position, Square)) {
    for position in positions(seed) {
        let sight = Sight::new(&position);
        for turned in Color::ALL.into_iter().filter_map(|color| with_turn(&position, color)) {
            turned.by_color(turned.side_to_move()).into_iter().for_each(|square| check(&sight, &turned, square));
        }
    }
}

#[test]
fn lossage_is_the_best_exchange_played_out() {
    let mut en_prise = 0;
    for position in positions(1).iter().filter(|position| !position.in_check()) {
        let sight = Sight::new(position);
        for square in position.occupied() {
            let turned = with_turn(position, !position.piece_at(square).unwrap().color()).unwrap();
            assert_eq!(sight.lossage(square), -best_capture(&turned, square), "{square} in {position}");
        }
        en_prise += sight.en_prise(Bitboard::FULL).len();
    }
    assert!(en_prise > 1_000, "{en_prise}");
}

#[test]
fn destinations_swapper_and_mobility_follow_the_legal_moves() {
    let mut losing = 0;
    for_each_man(2, |sight, turned, from| {
        let (mut destinations, mut mobility) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for mv in turned.legal_moves().into_iter().filter(|mv| mv.from() == from) {
            let (to, value) = (turned.describe(mv).to, played_out(turned, mv));
            assert_eq!(turned.exchange_value(mv), value, "{mv:?} in {turned}");
            if to != from && mv.promotion().is_none_or(|kind| kind == PieceKind::Queen) {
                assert_eq!(sight.swapper(to, from), Some(value), "{mv:?} in {}", sight.position());
                destinations |= to.bitboard();
                mobility |= if value < 0 { Bitboard::EMPTY } else { to.bitboard() };
            }
        }
        assert_eq!(sight.destinations(from), destinations, "{from} in {}", sight.position());
        assert_eq!(sight.mobility(from), mobility, "{from} in {}", sight.position());
        assert_eq!(sight.trapped(from.bitboard()).any(), mobility.is_empty());
        losing += (destinations ^ mobility).len();
    });
    assert!(losing > 5_000, "{losing}");
}

#[test]
fn a_man_is_pinned_if_lifting_it_uncovers_its_king() {
    let mut pinned = 0;
    for_each_man(3, |sight, turned, square| {
        let (us, kind) = (turned.side_to_move(), turned.piece_at(square).unwrap().kind());
        let home = turned.king(us);
        let uncovered = turned.attackers(home, turned.occupied() ^ square.bitboard()) & turned.by_color(!us);
        let is_straight = home.file() == square.file() || home.rank() == square.rank();
        let expected = match kind {
            _ if uncovered == turned.checkers() => PinStatus::Unpinned,
            PieceKind::Knight => PinStatus::Frozen,
            PieceKind::Bishop if is_straight => PinStatus::Frozen,
            PieceKind::Rook if !is_straight => PinStatus::Frozen,
            PieceKind::Pawn if home.rank() == square.rank() => PinStatus::Frozen,
            _ => PinStatus::Restricted,
        };
        assert_eq!(sight.pin_status(square), expected, "{square} in {turned}");
        pinned += usize::from(expected != PinStatus::Unpinned);
    });
    assert!(pinned > 50, "{pinned}");
}

#[test]
fn a_check_on_the_board_hides_nothing_about_the_other_men() {
    let position: Position = "r3k2r/8/8/3p4/1b6/5B2/8/R3K3 w kq -".parse().unwrap();
    let sight = Sight::new(&position);
    assert_eq!(
        [Square::A1, Square::A8, Square::D5, Square::E1].map(|square| sight.lossage(square)),
        [-500, -500, -100, 0]
    );
    assert!(sight.destinations(Square::E8).contains(Square::G8) && sight.destinations(Square::E8).contains(Square::C8));
    assert!(!sight.destinations(Square::B4).contains(Square::E1));
    assert_eq!(sight.destinations(Square::A1), Bitboard::EMPTY);
}

#[test]
fn en_passant_counts() {
    let position: Position = "4k3/8/8/8/3pP3/8/8/4K3 b - e3".parse().unwrap();
    let sight = Sight::new(&position);
    assert_eq!((sight.lossage(Square::E4), sight.swapper(Square::E3, Square::D4)), (-100, Some(100)));
}

#[test]
fn a_board_full_of_queens_is_no_trouble() {
    let position: Position = "kr1q3Q/1r1Q2q1/1q1q1Q2/2QQq3/1QqpQqQ1/2qQQ3/1Q1q1q1R/q2Q2QK w - -".parse().unwrap();
    assert!(Sight::new(&position).lossage(Square::D4) >= -100);
}
