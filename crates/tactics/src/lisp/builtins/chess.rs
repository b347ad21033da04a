//! Positions and moves.

use lossage_core::{Bitboard, Move, PieceKind, Position};
use lossage_notation::san;

use super::{Arguments, Builtin, quick, thorough};
use crate::geometry::{bearing_on, destination, reach};
use crate::lisp::value::{Outcome, Value};

pub(super) const ALL: &[Builtin] = &[
    quick("PosFromFEN", 1, 1, |arguments| Ok(arguments.position(0)?.into())),
    quick("FEN", 1, 1, |arguments| Ok(arguments.position(0)?.to_string().into())),
    quick("SideToMove", 1, 1, |arguments| Ok(arguments.position(0)?.side_to_move().into())),
    quick("InCheck?", 1, 1, |arguments| Ok(arguments.position(0)?.in_check().into())),
    quick("Checkmate?", 1, 1, |arguments| Ok(arguments.position(0)?.is_checkmate().into())),
    quick("PieceAt", 2, 2, |arguments| {
        Ok(arguments.position(0)?.piece_at(arguments.square(1)?).map(|piece| piece.letter().to_string()).into())
    }),
    quick("Men", 1, 3, men),
    quick("Attacks", 2, 2, |arguments| Ok(reach(&arguments.position(0)?, arguments.square(1)?).into())),
    quick("Attackers", 2, 3, |arguments| {
        let position = arguments.position(0)?;
        Ok((bearing_on(&position, arguments.square(1)?) & side(arguments, 2, &position)?).into())
    }),
    thorough("LegalMoves", 1, 1, |arguments| {
        let mut moves = arguments.position(0)?.legal_moves();
        moves.sort_by_key(|mv| (mv.from(), mv.to(), mv.promotion()));
        Value::list(moves)
    }),
    quick("Move", 2, 2, |arguments| with_move(arguments, |_, mv| mv.into())),
    quick("Play", 2, 2, |arguments| with_move(arguments, |position, mv| position.after(mv).into())),
    quick("SAN", 2, 2, |arguments| with_move(arguments, |position, mv| san::write(position, mv).as_str().into())),
    quick("Pass", 1, 1, |arguments| Ok(arguments.position(0)?.after_pass().into())),
    quick("MoveFrom", 1, 1, |arguments| Ok(any_move(arguments)?.from().into())),
    quick("MoveTo", 1, 1, |arguments| Ok(destination(any_move(arguments)?).into())),
    quick("Capture?", 1, 1, |arguments| Ok(any_move(arguments)?.is_capture().into())),
];

/// The men of the colour at `index`, or of both if it is left out.
fn side(arguments: Arguments, index: usize, position: &Position) -> Outcome<Bitboard> {
    Ok(arguments.optional(index, Arguments::color)?.map_or(position.occupied(), |color| position.by_color(color)))
}

fn men(arguments: Arguments) -> Outcome {
    let position = arguments.position(0)?;
    let kind = arguments.optional(2, |arguments, index| {
        let name = arguments.text(index).unwrap_or_default();
        arguments.convert(index, "a kind of man, such as 'knight", |_| {
            PieceKind::ALL.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(name))
        })
    })?;
    Ok((side(arguments, 1, &position)? & kind.map_or(Bitboard::FULL, |kind| position.by_kind(kind))).into())
}

fn with_move(arguments: Arguments, result: fn(&Position, Move) -> Value) -> Outcome {
    let position = arguments.position(0)?;
    Ok(result(&position, arguments.legal_move(1, &position)?))
}

fn any_move(arguments: Arguments) -> Outcome<Move> {
    arguments.convert(0, "a move", |value| if let Value::Move(mv) = value { Some(*mv) } else { None })
}
