//! A network with one hidden layer and one output, a probability.

use multiversion::multiversion;

use crate::arithmetic::sigmoid;

pub struct Network<const UNITS: usize> {
    /// A row for each input.
    hidden: Vec<[f32; UNITS]>,
    bias: [f32; UNITS],
    output: [f32; UNITS],
    output_bias: f32,
}

impl<const UNITS: usize> Network<UNITS> {
    /// From the hidden rows, the bias, the output weights and the output bias, in that order.
    pub fn new(inputs: usize, numbers: &[f32]) -> Option<Self> {
        let (rows, &[output_bias]) = numbers.as_chunks::<UNITS>() else { return None };
        let [hidden @ .., bias, output] = rows else { return None };
        let is_sound = hidden.len() == inputs && numbers.iter().all(|number| number.abs() < 1e6);
        is_sound.then(|| Self { hidden: hidden.to_vec(), bias: *bias, output: *output, output_bias })
    }

    /// What the inputs from number `first` on add to the hidden units.
    #[inline(always)]
    pub fn project<const INPUTS: usize>(&self, first: usize, inputs: &[f32; INPUTS]) -> [f32; UNITS] {
        let mut sums = [0.0; UNITS];
        for (input, row) in inputs.iter().zip(&self.hidden[first..first + INPUTS]) {
            for unit in 0..UNITS {
                sums[unit] += input * row[unit];
            }
        }
        sums
    }

    /// The output for each of `projections`, given the projection of the inputs they all share.
    pub fn probabilities(&self, projections: &[[f32; UNITS]], shared: [f32; UNITS]) -> Vec<f32> {
        let bias = std::array::from_fn(|unit| self.bias[unit] + shared[unit]);
        outputs(projections, &bias, &self.output, self.output_bias)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn outputs<const UNITS: usize>(
    projections: &[[f32; UNITS]],
    bias: &[f32; UNITS],
    output: &[f32; UNITS],
    output_bias: f32,
) -> Vec<f32> {
    let mut outputs = vec![0.0; projections.len()];
    for (logit, projection) in outputs.iter_mut().zip(projections) {
        let mut lanes = [0.0; 4];
        for unit in 0..UNITS {
            let input = projection[unit] + bias[unit];
            lanes[unit % 4] += if input > 0.0 { input } else { 0.0 } * output[unit];
        }
        *logit = output_bias + (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    }
    outputs.iter_mut().for_each(|output| *output = sigmoid(*output));
    outputs
}
