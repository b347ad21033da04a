//! The forward and the backward pass of the layer that weighs the relations between the men.

use lossage_core::Color;
use lossage_core::unstable::layout::{
    Men, RELATION_INPUTS, RELATION_OUTPUT_ROWS, RELATION_WIDTH, Term, Terms, relation_input, relations,
};

pub(super) type Row = [f32; RELATION_WIDTH];

/// More than any position switches on.
const MOST_INPUTS: usize = 64;

/// What the backward pass needs from the forward pass.
pub(super) struct Pass {
    inputs: [u16; MOST_INPUTS],
    count: usize,
    clipped: Row,
}

impl Terms for Pass {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, value: usize) {
        self.inputs[self.count % MOST_INPUTS] = relation_input(side == Color::White, term as usize, value) as u16;
        self.count += 1;
    }
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for lane in 0..RELATION_WIDTH {
        sums[lane] += row[lane];
    }
}

impl Pass {
    pub(super) fn new() -> Self {
        Self { inputs: [0; MOST_INPUTS], count: 0, clipped: [0.0; RELATION_WIDTH] }
    }

    /// What each neuron adds to the output. White is to move.
    #[inline(always)]
    pub(super) fn forward(&mut self, rows: &[Row], men: &Men, bucket: usize) -> Row {
        self.count = 0;
        relations(men, self);
        let mut hidden = rows[RELATION_INPUTS];
        for &input in &self.inputs[..self.count] {
            add(&mut hidden, &rows[usize::from(input)]);
        }
        let mut parts = rows[RELATION_OUTPUT_ROWS + bucket];
        for lane in 0..RELATION_WIDTH {
            self.clipped[lane] = hidden[lane].clamp(0.0, 1.0);
            parts[lane] *= self.clipped[lane] * self.clipped[lane];
        }
        parts
    }

    /// `slope` is the derivative of the loss by the output.
    #[inline(always)]
    pub(super) fn backward(&self, rows: &[Row], bucket: usize, slope: f32, gradient: &mut [Row]) {
        let (mut for_output, mut for_hidden) = (self.clipped, rows[RELATION_OUTPUT_ROWS + bucket]);
        for (lane, &clipped) in self.clipped.iter().enumerate() {
            for_output[lane] *= slope * clipped;
            for_hidden[lane] *= 2.0 * slope * if clipped < 1.0 { clipped } else { 0.0 };
        }
        add(&mut gradient[RELATION_OUTPUT_ROWS + bucket], &for_output);
        add(&mut gradient[RELATION_INPUTS], &for_hidden);
        for &input in &self.inputs[..self.count] {
            add(&mut gradient[usize::from(input)], &for_hidden);
        }
    }
}
