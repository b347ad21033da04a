//! The forward and the backward pass of the layer that weighs the relations between the men.

use lossage_core::Color;
use lossage_core::unstable::layout::{
    NO_MAN, RELATION_GAIN_ROW, RELATION_INPUTS, RELATION_OUTPUT_ROWS, RELATION_WIDTH, Survey, Term, Terms,
    relation_input,
};

pub(super) type Row = [f32; RELATION_WIDTH];

/// More than any position switches on.
const MOST_INPUTS: usize = 256;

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
        self.count += usize::from(value != NO_MAN);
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

    /// White is to move.
    #[inline(always)]
    pub(super) fn find_inputs(&mut self, survey: &Survey) {
        self.count = 0;
        survey.count(self);
    }

    /// What the biases and the inputs give each neuron.
    #[inline(always)]
    pub(super) fn sums(&self, rows: &[Row]) -> Row {
        let mut sums = rows[RELATION_INPUTS];
        for &input in &self.inputs[..self.count] {
            add(&mut sums, &rows[usize::from(input)]);
        }
        sums
    }

    /// What each neuron adds to the output, and to the gain.
    #[inline(always)]
    pub(super) fn forward(&mut self, rows: &[Row], hidden: Row, bucket: usize) -> [Row; 2] {
        let (mut output, mut gain) = (rows[RELATION_OUTPUT_ROWS + bucket], rows[RELATION_GAIN_ROW]);
        for lane in 0..RELATION_WIDTH {
            self.clipped[lane] = hidden[lane].clamp(0.0, 1.0);
            output[lane] *= self.clipped[lane] * self.clipped[lane];
            gain[lane] *= self.clipped[lane] * self.clipped[lane];
        }
        [output, gain]
    }

    /// `slopes` are the derivatives of the loss by the output and by the gain. Gives those by the neurons' sums.
    #[inline(always)]
    pub(super) fn backward(&self, rows: &[Row], bucket: usize, slopes: [f32; 2], gradient: &mut [Row]) -> Row {
        let mut for_hidden = [0.0; RELATION_WIDTH];
        for (row, slope) in [(RELATION_OUTPUT_ROWS + bucket, slopes[0]), (RELATION_GAIN_ROW, slopes[1])] {
            let (weights, for_weights) = (&rows[row], &mut gradient[row]);
            for (lane, &clipped) in self.clipped.iter().enumerate() {
                for_weights[lane] += slope * clipped * clipped;
                for_hidden[lane] += 2.0 * slope * weights[lane] * if clipped < 1.0 { clipped } else { 0.0 };
            }
        }
        add(&mut gradient[RELATION_INPUTS], &for_hidden);
        for &input in &self.inputs[..self.count] {
            add(&mut gradient[usize::from(input)], &for_hidden);
        }
        for_hidden
    }
}
