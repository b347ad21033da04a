//! Every number that tunes the search, grouped by the step that uses it. Margins are in the units of a
//! [`Value`](crate::value::Value), and thresholds of exchanges in those of material.
//!
//! A line gives the value, the range for SPSA, and sometimes the value that switches the step off.

crate::tuning::parameters! {
    mod aspiration {
        min_depth = 4, 2..=8, off 128;
        first_window = 20, 6..=32;
        /// Large scores swing more: the window grows by the square of the score over this.
        square_divisor = 12_000, 4_000..=30_000;
        growth_percent = 145, 120..=220;
        /// Each fail-high is searched again one ply shallower, up to this many.
        max_reduction = 4, 1..=6;
    }

    /// For the tiny searches of self-play, which the root and the first depths would use up. They also prune at the root,
    /// have no aspiration windows, and do not age the history.
    mod haste {} and {
        pub const FIRST_DEPTH: i32 = 3;
        pub const DEPTH_STEP: usize = 2;
        /// This replaces that of quiet pruning, except at the root.
        pub const SPARED_ON_PV: i32 = 2;
        pub const QUIET_REDUCTION: i32 = 550;
        /// On every bonus and malus, since the histories have so little to learn from.
        pub const HISTORY_FACTOR: i32 = 2;
    }

    mod tt {
        /// An entry answers a node's question if it is this much deeper.
        cutoff_extra_depth = 0, 0..=1, off 256;
        /// From this depth its move is tried first.
        move_min_depth = 1, 1..=2, off 256;
    }

    mod hindsight {
        /// A move that was reduced by this much and turns out well is given a ply back.
        regretted_reduction = 3, 1..=6;
        confirmed_reduction = 1, 1..=3;
        confirming_margin = 135, 45..=225;
    }

    mod reverse_futility {
        max_depth = 8, 3..=12, off 0;
        base = -28, -80..=40;
        per_ply = 62, 10..=110;
        per_ply_squared = 7, 0..=15;
        improving = 45, 0..=110;
        /// Large evaluations swing more, up to a point.
        eval_divisor = 8, 4..=16;
        tt_pv = 40, 0..=120;
        least_margin = 22, 0..=44;
    } and {
        pub const LARGEST_EVAL: i32 = 1_000;
    }

    mod null_move {
        min_depth = 3, 2..=6, off 128;
        base_reduction = 4, 2..=7;
        depth_divisor = 3, 1..=6;
        surplus_per_ply = 180, 80..=400;
        max_surplus_plies = 2, 1..=4;
        /// The evaluation must be so far above beta, less so much for each ply of depth.
        least_surplus = 130, 0..=260, off -100_000;
        slack_per_ply = 12, 4..=24;
    } and {
        /// From this depth a cutoff is confirmed by real moves, which finds zugzwang.
        pub const VERIFY_DEPTH: i32 = 12;
    }

    mod iir {
        min_depth = 6, 2..=10, off 128;
        /// A node whose entry is this much shallower is reduced too, though the entry's move is still tried first.
        stale_plies = 5, 3..=8, off 256;
    }

    /// Between these depths, the moves after one that raised alpha are searched a ply less.
    mod after_alpha {
        min_depth = 3, 2..=6, off 128;
        max_depth = 11, 6..=16;
    }

    /// The logarithm of the odds that a quiet move is worth its search, in 256ths. Below zero it is pruned.
    mod quiet_pruning {
        base = -20, -400..=300, off 100_000;
        /// This ends all pruning at some depth.
        per_ply_squared = 11, 2..=20;
        per_depth_doubling = 230, 0..=500;
        per_number_doubling = -150, -300..=0;
        /// For the distance from the evaluation to alpha, which is doubled from 32.
        per_deficit_doubling = -142, -300..=0;
        per_deficit_doubling_of_check = -30, -200..=0;
        per_surplus_doubling = 75, 0..=200;
        merit_divisor = 68, 30..=130, off 1_000_000;
        cut_node = 130, 0..=300;
        /// Its moves are reduced less, and so cost more.
        tt_pv = -120, -400..=200;
        pv = 400, 0..=800;
        /// Neither the evaluation nor the policy says anything there.
        in_check = 200, -200..=600;
        /// On a principal variation no quiet move this early in the order is pruned.
        spared_on_pv = 7, 1..=16, off 0;
    }

    /// The most that a quiet move will gain in the plies that are left. It bounds the score of a node that prunes one.
    mod futility {
        base = 110, 0..=220;
        per_ply = 70, 0..=200;
        /// The same for a capture that loses its exchange, which is pruned up to this depth if it falls short.
        capture_base = 60, 0..=160;
        capture_per_ply = 110, 50..=220;
        capture_max_depth = 6, 1..=10, off 0;
    }

    mod mating_attack {
        /// Quiet moves that join an attack are not pruned, given this depth, this pressure, and so few flights.
        min_depth = 3, 1..=6, off 128;
        pressure = 2, 1..=6;
        flights = 2, 0..=3;
        /// A mate in one is looked for given a safe check, this pressure, and so few flights.
        mate_pressure = 3, 0..=6, off 16;
        mate_flights = 1, 0..=3;
    }

    mod decided {
        least_lead = 900, 500..=2_000, off 32_001;
        /// These replace the loser's limit on reverse futility, and the winner's on extending checks.
        reverse_futility_max_depth = 4, 1..=8;
        check_extension_max_depth = 4, 1..=8;
    }

    mod see_pruning {
        noisy_per_ply = -110, -200..=0, off -2_000;
        history_divisor = 128, 42..=320;
    }

    mod singular {
        min_depth = 6, 4..=12, off 128;
        /// How much shallower than the node its table entry may be.
        entry_slack = 3, 1..=6;
        margin_sixteenths_per_ply = 22, 0..=44;
        double_margin = 14, 7..=28;
        pv_double_margin = 150, 50..=350;
        triple_margin = 90, 0..=180;
        /// Below the least depth, a move that has cut off counts as singular if the evaluation is this far from doing so.
        shallow_deficit = 40, 10..=120, off 100_000;
    }

    mod check_extension {
        /// Nearer the horizon than this, a check that loses no material is extended.
        max_depth = 1, 1..=3, off 0;
    }

    /// In 1024ths of a ply.
    mod lmr {
        min_depth = 2, 2..=4, off 128;
        quiet_base = 370, -400..=1_400;
        /// Times the binary logarithms of the depth and the move's number.
        quiet_slope = 202, 0..=410;
        noisy_base = -600, -1_200..=600;
        noisy_slope = 125, 0..=320;
        not_pv = 600, 0..=1_200;
        tt_pv = -1_200, -2_200..=0;
        cut_node = 1_350, 0..=2_400;
        not_improving = 650, 0..=1_200;
        gives_check = -600, -2_800..=0;
        noisy_tt_move = 900, 0..=1_600;
        king_move = -350, -1_000..=300;
        winning = 1_000, 0..=2_000;
        tt_fails_low = 600, 0..=1_200;
        after_many_cutoffs = 750, 0..=1_400;
        noisy_merit_divisor = 15, 6..=24;
        quiet_merit_divisor = 25, 12..=40;
        per_unit_corrected = -5, -12..=0;
        /// For what a quiet move adds to the evaluation, beyond the usual loss of passing the turn.
        per_unit_gained = -5, -10..=0, off 0;
        usual_loss = 60, 0..=120;
        /// A reduction may be negative by this many plies.
        max_extension = 1, 0..=1;
        /// A reduced move that beats the best score by this much is searched again a ply deeper.
        deeper_margin = 55, 0..=110;
        shallower_margin = 11, 4..=16;
    } and {
        pub const UNIT: i32 = 1024;
        /// The replies to earlier moves have cut off this often, so the later moves are likely to fail too.
        pub const MANY_CUTOFFS: u8 = 3;
        /// A larger change of the evaluation is a tactic, which it cannot judge.
        pub const GAINS: [i32; 2] = [-250, 200];
    }

    mod qsearch {
        futility_margin = 185, 0..=320;
        /// The most that a capture gains besides the man that it takes.
        delta_margin = 440, 150..=700, off 100_000;
        see_threshold = -35, -120..=0, off -2_000;
        /// After this many captures only recaptures and checks are tried.
        max_moves = 2, 1..=4;
    } and {
        /// From this depth past the horizon checks are not followed either, or many queens would never finish a ply.
        pub const ONLY_RECAPTURES: i32 = -5;
    }

    mod ordering {
        per_centipawn_taken = 16, 0..=32, off 0;
        /// A capture counts as good if it wins this much, less its history over the divisor.
        see_base = -20, -100..=100, off -4_000;
        see_divisor = 64, 21..=160;
        // The rest is the merit of a quiet move. 12,000 of it multiply the odds that the move raises alpha by about e.
        killer = 15_000, 0..=26_000, off 0;
        check = 24_000, 0..=36_000;
        threatening = 9_500, 0..=26_000, off 0;
        pressing = 5_500, 0..=13_000, off 0;
        guarding = 8_500, 0..=36_000, off 0;
        pawn_move = 3_000, 0..=10_000;
    } and {
        /// For leaving a square where the man would be lost, and for entering one, by kind.
        pub const FLEEING: [i32; 6] = [12_000, 15_000, 15_000, 23_000, 29_000, 0];
        pub const LOSING: [i32; 6] = [-15_000, -27_000, -32_000, -45_000, -52_000, 0];
    }

    mod policy {
        /// The merit of a logit of one, in 256s. The histories know part of what the policy does, so it counts by half.
        weight = 28, 8..=48, off 0;
        /// Logits count from a point between their mean and their greatest: a fine move makes the others less needed.
        top_sixteenths = 6, 0..=16;
        base = 700, -6_000..=8_000;
    }

    mod history {
        bonus_per_ply = 450, 0..=900;
        bonus_base = -120, -240..=0;
        max_bonus = 2_600, 0..=4_400, off 0;
        malus_per_ply = 380, 0..=760;
        malus_base = -140, -280..=0;
        max_malus = 1_850, 0..=4_200, off 0;
        /// Each earlier failure adds this many sixteenths to the divisor of a malus: late moves were never expected to do well.
        malus_decay = 3, 0..=10;
        /// The sixteenths of a bonus for a move that no reply refutes: if one was expected to, and if it gains so much.
        surprise_sixteenths = 14, 0..=24;
        gain_sixteenths = 4, 0..=16;
        gain_margin = 80, 20..=160;
        /// The weight of what a move did after the same earlier moves.
        continuation_sixteenths = 19, 8..=28, off 0;
        /// That of what it did with the same pawns.
        pawn_sixteenths = 11, 2..=16, off 0;
        /// The sixteenths of the quiet history that outlive a search.
        kept_sixteenths = 10, 4..=16;
        /// How much a quiet move gains for each unit that it improved the static evaluation.
        per_unit_gained = 5, 2..=10;
        max_eval_bonus = 400, 0..=1_000;
    } and {
        pub const LIMIT: i32 = 16_384;
        /// The continuations of a move saturate together, at this sum.
        pub const CONTINUATION_LIMIT: i32 = LIMIT * 4 / 3;
    }

    mod correction {
        depth_divisor = 8, 4..=16;
        max_bonus = 256, 0..=512, off 0;
        /// For the last move with the one before it, with the one three plies before it, and with what it took or left.
        reply_weight = 48, 0..=96;
        distant_weight = 35, 0..=80, off 0;
        origin_weight = 32, 0..=80, off 0;
        /// The evaluation fades to nothing as the halfmove clock nears this.
        fade_plies = 240, 120..=480;
    } and {
        pub const LIMIT: i32 = 1_024;
        /// For the pawns, White's pieces, Black's pieces and the minor pieces.
        pub const STRUCTURE_WEIGHTS: [i32; 4] = [56, 44, 44, 36];
        pub const WEIGHT_UNIT: i32 = 448;
    }

    /// The value of both sides' pieces, pawns aside.
    mod contempt {} and {
        pub const OPENING_MATERIAL: i32 = 6_200;
        pub const ENDGAME_MATERIAL: i32 = 2_200;
    }

    mod time {} and {
        /// The moves that the clock is shared among, unless a time control comes sooner. Fewer remain as men are taken.
        pub const HORIZON_BASE: f64 = 13.0;
        pub const HORIZON_PER_MAN: f64 = 0.55;
        pub const HARD_SHARES: f64 = 10.0;
        /// Counting on only part of the increments leaves a long game some time for its hard moves.
        pub const INCREMENT_PART: f64 = 0.9;
        /// Against a stall of the machine.
        pub const RESERVE_SECONDS: f64 = 0.15;
        /// The most of the clock that one move may take.
        pub const LARGEST_PART: f64 = 0.7;
        pub const STABLE: f64 = 0.715;
        pub const UNSTABLE_EXTRA: f64 = 0.5;
        pub const PER_CHANGE: f64 = 0.2;
        pub const MOST_CHANGES: f64 = 4.0;
        pub const SHARE_BASE: f64 = 2.52;
        pub const SHARE_SLOPE: f64 = 2.24;
        pub const PER_UNIT_LOST: f64 = 0.005;
        /// What was lost since the last move counts for less than what was lost in this search.
        pub const PER_UNIT_LOST_SINCE_LAST_MOVE: f64 = 0.002;
        pub const CALM: f64 = 0.85;
        pub const PANIC: f64 = 1.5;
        /// The factors above suit searches of so many nodes. A larger one looks more settled, and overruns its limit by
        /// less, so it would leave time on the clock. A power of its size makes up for that.
        pub const TUNED_NODES: f64 = 30_000.0;
        pub const SIZE_EXPONENT: f64 = 0.14;
        pub const MOST_FOR_SIZE: f64 = 1.7;
        /// A mate is trusted to be the shortest once the depth is this far beyond it.
        pub const DEPTHS_PAST_MATE: i32 = 10;
    }
}
