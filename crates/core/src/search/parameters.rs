//! Every number that tunes the search, grouped by the step that uses it. Margins are in centipawns.

pub(super) mod aspiration {
    pub const MIN_DEPTH: i32 = 4;
    pub const FIRST_WINDOW: i32 = 16;
    /// Large scores swing more: the window grows by the square of the score over this.
    pub const SQUARE_DIVISOR: i32 = 12_000;
    pub const GROWTH_PERCENT: i32 = 145;
    /// Each fail-high is searched again one ply shallower, up to this many.
    pub const MAX_REDUCTION: i32 = 3;
}

pub(super) mod hindsight {
    /// A move that was reduced by this much and turns out well is given a ply back.
    pub const REGRETTED_REDUCTION: i32 = 3;
    pub const CONFIRMED_REDUCTION: i32 = 1;
    pub const CONFIRMING_MARGIN: i32 = 90;
}

pub(super) mod reverse_futility {
    pub const MAX_DEPTH: i32 = 6;
    pub const PER_PLY: i32 = 75;
    pub const IMPROVING: i32 = 65;
    pub const LEAST_MARGIN: i32 = 20;
}

pub(super) mod razoring {
    pub const MAX_DEPTH: i32 = 2;
    pub const BASE: i32 = 200;
    pub const PER_PLY_SQUARED: i32 = 250;
}

pub(super) mod null_move {
    pub const MIN_DEPTH: i32 = 3;
    pub const BASE_REDUCTION: i32 = 3;
    pub const DEPTH_DIVISOR: i32 = 3;
    pub const SURPLUS_PER_PLY: i32 = 200;
    pub const MAX_SURPLUS_PLIES: i32 = 2;
    /// From this depth a cutoff is confirmed by real moves, which finds zugzwang.
    pub const VERIFY_DEPTH: i32 = 12;
}

pub(super) mod probcut {
    pub const MIN_DEPTH: i32 = 5;
    pub const REDUCTION: i32 = 4;
    pub const MARGIN: i32 = 220;
    pub const IMPROVING: i32 = 50;
}

pub(super) mod internal_reduction {
    pub const MIN_DEPTH: i32 = 4;
}

pub(super) mod late_moves {
    pub const BASE: i32 = 3;
}

pub(super) mod futility {
    pub const MAX_DEPTH: i32 = 5;
    pub const BASE: i32 = 110;
    pub const PER_PLY: i32 = 100;
    pub const HISTORY_DIVISOR: i32 = 256;
}

pub(super) mod history_pruning {
    pub const MAX_DEPTH: i32 = 5;
    pub const PER_PLY: i32 = -3_500;
}

pub(super) mod exchange_pruning {
    pub const QUIET_PER_PLY_SQUARED: i32 = -22;
    pub const NOISY_PER_PLY: i32 = -95;
    pub const HISTORY_DIVISOR: i32 = 128;
}

pub(super) mod singular {
    pub const MIN_DEPTH: i32 = 6;
    /// How much shallower than the node its table entry may be.
    pub const ENTRY_SLACK: i32 = 3;
    pub const MARGIN_SIXTEENTHS_PER_PLY: i32 = 18;
    pub const DOUBLE_MARGIN: i32 = 14;
    pub const TRIPLE_MARGIN: i32 = 90;
}

pub(super) mod check_extension {
    /// Nearer the horizon than this, a check that loses no material is extended.
    pub const MAX_DEPTH: i32 = 1;
}

/// In 1024ths of a ply.
pub(super) mod reduction {
    pub const UNIT: i32 = 1024;
    pub const MIN_DEPTH: i32 = 2;
    pub const QUIET_BASE: i32 = 400;
    /// Times the binary logarithms of the depth and the move's number.
    pub const QUIET_SLOPE: i32 = 205;
    pub const NOISY_BASE: i32 = -500;
    pub const NOISY_SLOPE: i32 = 160;
    pub const NOT_PV: i32 = 600;
    pub const WAS_PV: i32 = -900;
    pub const CUT_NODE: i32 = 1_200;
    pub const NOT_IMPROVING: i32 = 600;
    pub const GIVES_CHECK: i32 = -1_400;
    pub const NOISY_TABLE_MOVE: i32 = 800;
    pub const KILLER: i32 = -700;
    /// The replies to earlier moves have cut off this often, so the later moves are likely to fail too.
    pub const MANY_CUTOFFS: u8 = 3;
    pub const AFTER_MANY_CUTOFFS: i32 = 700;
    pub const HISTORY_DIVISOR: i32 = 12;
    pub const PER_CENTIPAWN_CORRECTED: i32 = -6;
    /// A reduced move that beats the best score by this many centipawns is searched again a ply deeper.
    pub const DEEPER_MARGIN: i32 = 45;
    pub const SHALLOWER_MARGIN: i32 = 8;
}

pub(super) mod quiescence {
    pub const FUTILITY_MARGIN: i32 = 160;
    pub const LEAST_EXCHANGE: i32 = -40;
    /// After this many captures only recaptures and checks are tried.
    pub const MAX_MOVES: i32 = 2;
    /// From this depth past the horizon checks are not followed either, or many queens would never finish a ply.
    pub const ONLY_RECAPTURES: i32 = -5;
}

pub(super) mod ordering {
    pub const PER_CENTIPAWN_TAKEN: i32 = 16;
    /// A capture counts as good if it loses no more than its history over this.
    pub const EXCHANGE_DIVISOR: i32 = 64;
    /// For leaving the attack of a lesser man, and against walking into one, by kind.
    pub const THREAT: [i32; 6] = [0, 7_000, 7_000, 10_000, 14_000, 0];
    pub const SAFE_CHECK: i32 = 12_000;
    pub const CONTESTED_CHECK: i32 = 6_000;
}

pub(super) mod history {
    pub const LIMIT: i32 = 16_384;
    pub const BONUS_PER_PLY: i32 = 280;
    pub const BONUS_BASE: i32 = -120;
    pub const MAX_BONUS: i32 = 2_200;
    pub const MALUS_PER_PLY: i32 = 280;
    pub const MALUS_BASE: i32 = -140;
    pub const MAX_MALUS: i32 = 1_700;
    /// The quarters of the quiet history that outlive a search.
    pub const KEPT_QUARTERS: i32 = 3;
    /// How much a quiet move gains for each centipawn that it improved the static evaluation.
    pub const PER_CENTIPAWN_GAINED: i32 = 6;
    pub const MAX_EVAL_BONUS: i32 = 500;
}

pub(super) mod correction {
    pub const LIMIT: i32 = 1_024;
    pub const DEPTH_DIVISOR: i32 = 8;
    /// For the pawns, White's pieces, Black's pieces and the minor pieces.
    pub const STRUCTURE_WEIGHTS: [i32; 4] = [56, 44, 44, 36];
    pub const CONTINUATION_WEIGHT: i32 = 48;
    pub const WEIGHT_UNIT: i32 = 512;
    /// The evaluation fades to nothing as the halfmove clock nears this.
    pub const FADE_PLIES: i32 = 240;
}

/// The value of both sides' pieces, pawns aside.
pub(super) mod contempt {
    pub const OPENING_MATERIAL: i32 = 6_200;
    pub const ENDGAME_MATERIAL: i32 = 2_200;
}

pub(super) mod time {
    /// The moves that the clock is shared among, unless a time control comes sooner.
    pub const HORIZON: f64 = 24.0;
    pub const HARD_SHARES: f64 = 4.5;
    /// Counting on only part of the increments leaves a reserve of about ten of them, against a stall of the machine.
    pub const INCREMENT_PART: f64 = 0.6;
    /// The most of the clock that one move may take, and the most for the last move before a time control.
    pub const LARGEST_PART: f64 = 0.4;
    pub const LAST_MOVE_PART: f64 = 0.7;
    pub const STABLE: f64 = 0.75;
    pub const UNSTABLE_EXTRA: f64 = 0.8;
    pub const SHARE_BASE: f64 = 1.9;
    pub const SHARE_SLOPE: f64 = 1.35;
    pub const PER_CENTIPAWN_LOST: f64 = 0.01;
    pub const CALM: f64 = 0.85;
    pub const PANIC: f64 = 1.5;
    /// A mate is trusted to be the shortest once the depth is this far beyond it.
    pub const DEPTHS_PAST_MATE: i32 = 10;
}
