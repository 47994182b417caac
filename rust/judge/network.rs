//! A network with one hidden layer of any width, and one output.

use multiversion::multiversion;

use super::arithmetic::sigmoid;

const LANES: usize = 16;
pub type Lanes = [f32; LANES];

#[derive(Clone, Default)]
pub struct Network {
    groups: Vec<Group>,
    output_bias: f32,
}

/// As many hidden units as are computed at once.
#[derive(Clone)]
pub struct Group {
    /// A row for each input.
    hidden: Vec<Lanes>,
    pub bias: Lanes,
    output: Lanes,
}

impl Network {
    /// From a row of weights for each input. `None` if the rows differ in length, or a weight is absurd.
    pub fn new(hidden: &[Vec<f32>], bias: &[f32], output: &[f32], output_bias: f32) -> Option<Self> {
        let mut rows = hidden.iter().map(Vec::as_slice).chain([bias, output]);
        let is_sound = |weight: &f32| weight.abs() < 1e6;
        (rows.all(|row| row.len() == bias.len() && row.iter().all(is_sound)) && is_sound(&output_bias))
            .then_some(())?;
        let group = |first: usize| {
            let lanes =
                |row: &[f32]| std::array::from_fn(|lane| row.get(first + lane).copied().unwrap_or(0.0));
            Group {
                hidden: hidden.iter().map(|row| lanes(row)).collect(),
                bias: lanes(bias),
                output: lanes(output),
            }
        };
        Some(Self { groups: (0..bias.len()).step_by(LANES).map(group).collect(), output_bias })
    }

    /// The network of the other inputs, once the last ones have these values.
    pub fn given(&self, last: &[f32]) -> Self {
        let mut network = self.clone();
        for Group { hidden, bias, .. } in &mut network.groups {
            for (row, input) in hidden.drain(hidden.len() - last.len()..).zip(last) {
                bias.iter_mut().zip(row).for_each(|(bias, weight)| *bias += input * weight);
            }
        }
        network
    }

    /// The output is the sum of this and of what each group adds.
    pub fn output_bias(&self) -> f32 {
        self.output_bias
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn chance<const INPUTS: usize>(&self, inputs: &[f32; INPUTS]) -> f32 {
        let mut logit = [0.0];
        logits(self, std::slice::from_ref(inputs), &mut logit);
        sigmoid(logit[0])
    }

    /// Appends the output for each row of inputs, before the sigmoid.
    pub fn extend_logits<const INPUTS: usize>(&self, rows: &[[f32; INPUTS]], into: &mut Vec<f32>) {
        let start = into.len();
        into.resize(start + rows.len(), 0.0);
        logits(self, rows, &mut into[start..]);
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn logits<const INPUTS: usize>(network: &Network, rows: &[[f32; INPUTS]], logits: &mut [f32]) {
    logits.fill(network.output_bias);
    for group in &network.groups {
        let (fours, rest) = rows.as_chunks::<4>();
        let (for_fours, for_rest) = logits.as_chunks_mut::<4>();
        // Four rows at once share each load of the weights, and keep the adders busy.
        for (rows, logits) in fours.iter().zip(for_fours) {
            group.add(rows, logits);
        }
        for (row, logit) in rest.iter().zip(for_rest) {
            group.add(std::array::from_ref(row), std::array::from_mut(logit));
        }
    }
}

impl Group {
    #[inline(always)]
    fn add<const INPUTS: usize, const ROWS: usize>(
        &self,
        rows: &[[f32; INPUTS]; ROWS],
        logits: &mut [f32; ROWS],
    ) {
        let sums = self.project([self.bias; ROWS], 0, rows);
        logits.iter_mut().zip(&sums).for_each(|(logit, sums)| *logit += self.output(sums));
    }

    /// Adds to the hidden units' sums what the inputs from number `first` on give them.
    #[inline(always)]
    pub fn project<const INPUTS: usize, const ROWS: usize>(
        &self,
        mut sums: [Lanes; ROWS],
        first: usize,
        rows: &[[f32; INPUTS]; ROWS],
    ) -> [Lanes; ROWS] {
        for (input, weights) in self.hidden[first..first + INPUTS].iter().enumerate() {
            for row in 0..ROWS {
                for lane in 0..LANES {
                    // It is fused on every processor, in software if need be, so that results are the same on all.
                    sums[row][lane] = rows[row][input].mul_add(weights[lane], sums[row][lane]);
                }
            }
        }
        sums
    }

    #[inline(always)]
    pub fn output(&self, sums: &Lanes) -> f32 {
        let active: Lanes =
            std::array::from_fn(|lane| if sums[lane] > 0.0 { sums[lane] } else { 0.0 } * self.output[lane]);
        let eights: [f32; 8] = std::array::from_fn(|lane| active[lane] + active[lane + 8]);
        let fours: [f32; 4] = std::array::from_fn(|lane| eights[lane] + eights[lane + 4]);
        (fours[0] + fours[2]) + (fours[1] + fours[3])
    }
}
