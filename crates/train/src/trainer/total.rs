//! A sum that vectorises, which a sum in order may not.

use std::hint::black_box;

/// The sum of 16, 32, … numbers, in vectors of 16 and then of 4.
#[inline(always)]
pub(crate) fn total(numbers: &[f32]) -> f32 {
    // Without the barriers the compiler mixes the stages, into scalar code.
    black_box(columns::<4>(&black_box(columns::<16>(numbers)))).iter().sum()
}

#[inline(always)]
fn columns<const COUNT: usize>(numbers: &[f32]) -> [f32; COUNT] {
    let mut sums = [-0.0; COUNT];
    for row in numbers.as_chunks::<COUNT>().0 {
        for column in 0..COUNT {
            sums[column] += row[column];
        }
    }
    sums
}
