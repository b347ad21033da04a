//! Binary logarithms in sixteenths. They are integers so that every platform searches the same tree.

use crate::value::Margin;

pub(super) const LOG_UNIT: i32 = 16;

static LOGARITHMS: [u8; 256] = {
    let mut table = [0; 256];
    let mut number = 1;
    while number < 256 {
        table[number] = (number as u128).pow(LOG_UNIT as u32).ilog2() as u8;
        number += 1;
    }
    table
};

/// A number above 255 counts as that.
#[inline(always)]
pub(super) fn log(number: i32) -> i32 {
    i32::from(LOGARITHMS[number.min(255) as u8 as usize])
}

/// The logarithm of `1 + margin / 32`, and zero for a negative margin. It stops growing near 2,000.
#[inline(always)]
pub(super) fn doublings(margin: Margin) -> i32 {
    log(4 + (margin.0.max(0) + 4) / 8) - 2 * LOG_UNIT
}
