//! The tactical primitives, patterns and the search.

use lossage_core::{Bitboard, Game, Limits, PieceKind, Position, Searcher, Square};

use super::{Arguments, Builtin, quick, stateful};
use crate::lisp::machine::{Machine, STEPS_PER_PATTERN};
use crate::lisp::value::{Outcome, Value};
use crate::{Analyst, Patterns, PinStatus, Sight, structure, trap_attacks};

const TABLE_MEBIBYTES: usize = 16;
const NODES_PER_STEP: usize = 10;

pub(super) const ALL: &[Builtin] = &[
    quick("Lossage", 2, 2, |arguments| of_man(arguments, |sight, square| sight.lossage(square).into())),
    quick("Swapper", 3, 3, |arguments| {
        let (to, from) = (arguments.square(1)?, arguments.square(2)?);
        let gain = Sight::new(&arguments.position(0)?).swapper(to, from);
        gain.map(Value::from).ok_or_else(|| format!("no man can go from {from} to {to}"))
    }),
    quick("PinStat", 2, 2, |arguments| {
        of_man(arguments, |sight, square| match sight.pin_status(square) {
            PinStatus::Unpinned => Value::Integer(0),
            PinStatus::Frozen => Value::Integer(1),
            PinStatus::Restricted => Value::Integer(2),
        })
    }),
    quick("PinFroResBB", 1, 2, |arguments| {
        let position = arguments.position(0)?;
        let pins = position.pins(arguments.optional(1, Arguments::color)?.unwrap_or(position.side_to_move()));
        Value::list([pins.pinned, pins.frozen, pins.restricted])
    }),
    quick("PcBBDestinations", 2, 2, |arguments| of_man(arguments, |sight, square| sight.destinations(square).into())),
    quick("PcBBMobility", 2, 2, |arguments| of_man(arguments, |sight, square| sight.mobility(square).into())),
    quick("IsPassed", 2, 2, |arguments| is_among(arguments, structure::passed)),
    quick("IsIsolated", 2, 2, |arguments| is_among(arguments, structure::isolated)),
    quick("IsDoubled", 2, 2, |arguments| is_among(arguments, structure::doubled)),
    quick("IsBackward", 2, 2, |arguments| is_among(arguments, structure::backward)),
    quick("OpenFiles", 1, 2, |arguments| {
        let position = arguments.position(0)?;
        let side = arguments.optional(1, Arguments::color)?.map_or(position.occupied(), |side| position.by_color(side));
        Ok(structure::files_without(position.by_kind(PieceKind::Pawn) & side).into())
    }),
    quick("Outposts", 2, 2, |arguments| Ok(structure::outposts(&arguments.position(0)?, arguments.color(1)?).into())),
    stateful("Match", 2, 3, matches),
    stateful("Motifs", 1, 2, |machine, arguments| {
        let motifs = machine.matching(&arguments.line(0)?, Patterns::motifs_in)?;
        rows(motifs.into_iter().map(|motif| [motif.name, motif.text]))
    }),
    stateful("Search", 2, 2, search),
    stateful("TrapAttacks", 1, 2, traps),
];

fn of_man(arguments: Arguments, attribute: fn(&Sight, Square) -> Value) -> Outcome {
    Ok(attribute(&Sight::new(&arguments.position(0)?), arguments.square(1)?))
}

fn is_among(arguments: Arguments, men: fn(&Position) -> Bitboard) -> Outcome {
    Ok(men(&arguments.position(0)?).contains(arguments.square(1)?).into())
}

fn rows<Row: IntoIterator<Item: Into<Value>>>(rows: impl IntoIterator<Item = Row>) -> Outcome {
    Value::list(rows.into_iter().map(Value::list).collect::<Outcome<Vec<_>>>()?)
}

fn matches(machine: &mut Machine, arguments: Arguments) -> Outcome {
    let pattern = machine.lisp.patterns.named(arguments.text(0)?)?;
    rows(machine.matching(&arguments.line(1)?, |_, line| pattern.bindings(line))?)
}

/// A searcher with no memory of earlier calls, so that each gives the same answer, and the nodes that it may spend.
fn prepare_search(machine: &mut Machine, arguments: Arguments) -> Outcome<(Searcher, u64)> {
    /// What making the table counts for.
    const STEPS_PER_SEARCH: usize = 1_000;
    let nodes = arguments.count(1)?.max(1);
    machine.charge(STEPS_PER_SEARCH + nodes / NODES_PER_STEP)?;
    let mebibytes = (nodes >> 16).min(TABLE_MEBIBYTES);
    Ok((Searcher::new(mebibytes).map_err(|error| error.to_string())?, nodes as u64))
}

fn search(machine: &mut Machine, arguments: Arguments) -> Outcome {
    let game = Game::new(arguments.position(0)?);
    let (mut searcher, nodes) = prepare_search(machine, arguments)?;
    let report = searcher.search(&game, &Limits::to_nodes(nodes).into(), |_| {});
    let score = match report.score().mate_moves() {
        Some(moves) => Value::list([Value::from_name("mate"), moves.into()])?,
        None => report.score().centipawns().into(),
    };
    let line = Value::list(report.lines.iter().flat_map(|line| line.moves.iter().copied()))?;
    Value::list([report.best_move().into(), score, line])
}

fn traps(machine: &mut Machine, arguments: Arguments) -> Outcome {
    let game = Game::new(arguments.position(0)?);
    let attacks = if arguments.0.len() == 1 {
        machine.charge(STEPS_PER_PATTERN)?;
        trap_attacks(game.position())
    } else {
        let (mut searcher, nodes) = prepare_search(machine, arguments)?;
        Analyst::new(&mut searcher, nodes).confirmed_trap_attacks(&game)
    };
    rows(attacks.into_iter().map(|attack| [Value::from(attack.target), attack.mv.into()]))
}
