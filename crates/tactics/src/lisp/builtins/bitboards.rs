//! Squares and the algebra of bitboards.

use std::ops::{BitAnd, BitOr, BitXor};

use lossage_core::{Bitboard, attacks};

use super::{ANY, Arguments, Builtin, quick, thorough};
use crate::lisp::value::{Outcome, Value};

pub(super) const ALL: &[Builtin] = &[
    thorough("SqListFromBB", 1, 1, |arguments| Value::list(arguments.bitboard(0)?)),
    thorough("BBFromSqList", 1, 1, |arguments| {
        Ok(Arguments(&arguments.items(0)?).each(Arguments::square)?.into_iter().collect::<Bitboard>().into())
    }),
    quick("BBAnd", 0, ANY, |arguments| combine(arguments, Bitboard::FULL, Bitboard::bitand)),
    quick("BBOr", 0, ANY, |arguments| combine(arguments, Bitboard::EMPTY, Bitboard::bitor)),
    quick("BBXor", 0, ANY, |arguments| combine(arguments, Bitboard::EMPTY, Bitboard::bitxor)),
    quick("BBNot", 1, 1, |arguments| Ok((!arguments.bitboard(0)?).into())),
    quick("BBMinus", 2, 2, |arguments| Ok((arguments.bitboard(0)? & !arguments.bitboard(1)?).into())),
    quick("BBCount", 1, 1, |arguments| Ok(arguments.bitboard(0)?.len().into())),
    quick("BBEmpty?", 1, 1, |arguments| Ok(arguments.bitboard(0)?.is_empty().into())),
    quick("BBHas?", 2, 2, |arguments| Ok(arguments.bitboard(0)?.contains(arguments.square(1)?).into())),
    quick("BBBetween", 2, 2, |arguments| Ok(attacks::between(arguments.square(0)?, arguments.square(1)?).into())),
    quick("SqFile", 1, 1, |arguments| Ok((arguments.square(0)?.file().index() + 1).into())),
    quick("SqRank", 1, 1, |arguments| Ok((arguments.square(0)?.rank().index() + 1).into())),
];

fn combine(arguments: Arguments, identity: Bitboard, operation: fn(Bitboard, Bitboard) -> Bitboard) -> Outcome {
    Ok(arguments.each(Arguments::bitboard)?.into_iter().fold(identity, operation).into())
}
