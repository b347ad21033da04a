//! Solves king and pawn against king, backwards from the promotion. White has the pawn.

/// By the side to move and White's king: the squares of Black's king on which White wins.
type Wins = [[u64; 64]; 2];

const NOT_FILE_A: u64 = !0x0101_0101_0101_0101;
const NOT_FILE_H: u64 = NOT_FILE_A.rotate_right(1);

/// The wins for a pawn on each square of the queen's wing, file by file and from the second rank.
pub fn solve() -> Vec<u64> {
    let mut table = Vec::new();
    for file in 0..4 {
        let mut by_rank = [promoted(1 << (56 + file)); 8];
        for rank in (1..7).rev() {
            by_rank[rank] = with_pawn(1 << (8 * rank + file), &by_rank[rank + 1..][..if rank == 1 { 2 } else { 1 }]);
        }
        table.extend(by_rank[1..7].as_flattened().as_flattened());
    }
    table
}

fn beside(squares: u64) -> u64 {
    (squares & NOT_FILE_A) >> 1 | (squares & NOT_FILE_H) << 1
}

fn around(squares: u64) -> u64 {
    let row = squares | beside(squares);
    beside(squares) | row << 8 | row >> 8
}

/// Where Black's king can stand.
fn room(king: u64, pawn: u64) -> u64 {
    if king == pawn { 0 } else { !(king | around(king) | pawn) }
}

/// A new queen wins unless she is taken at once. Where she would stalemate, a rook or a waiting move does as well.
fn promoted(queen: u64) -> Wins {
    let safe = |king: u64| room(king, queen) & if around(king) & queen == 0 { !around(queen) } else { !0 };
    [[0; 64], std::array::from_fn(|king| safe(1 << king))]
}

/// `pushed` has the wins after each step that the pawn can take.
fn with_pawn(pawn: u64, pushed: &[Wins]) -> Wins {
    let attacked = beside(pawn) << 8;
    let mut wins = [[0; 64]; 2];
    loop {
        let before = wins;
        for square in 0..64 {
            let king = 1 << square;
            let steps = (0..64).filter(|to| around(king) >> to & 1 != 0);
            let mut by_move = steps.fold(0, |set, to| set | wins[1][to]);
            for (after, passed) in pushed.iter().zip([0, pawn << 8]).filter(|&(_, passed)| passed != king) {
                by_move |= after[1][square] & !passed;
            }
            wins[0][square] = by_move & room(king, pawn) & !attacked;

            let open = !(king | around(king) | attacked);
            wins[1][square] = room(king, pawn) & around(open) & !around(open & !wins[0][square]);
        }
        if wins == before {
            return wins;
        }
    }
}
