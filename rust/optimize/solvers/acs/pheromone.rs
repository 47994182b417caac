//! The pheromone on each directed edge between two items.

/// Only edges that a global update has touched ever differ from τ₀, so the table is sparse.
pub struct Pheromone {
    pub initial: f64,
    /// 1 / β. Since τ η^β = (τ^(1/β) η)^β, a step takes no power of each η.
    pub root: f64,
    /// What each item's gain is multiplied by where τ = τ₀.
    pub untouched: Vec<f32>,
    rows: Vec<Option<Row>>,
}

#[derive(Clone)]
struct Row {
    /// τ / τ₀, less 1.
    excess: Vec<f32>,
    factors: Vec<f32>,
    /// The items whose excess is not 0.
    marked: Vec<u32>,
}

impl Pheromone {
    pub fn new(initial: f64, beta: f64, untouched: Vec<f32>) -> Self {
        Self {
            initial: initial.max(f64::MIN_POSITIVE),
            root: if beta > 0.0 { 1.0 / beta } else { 1.0 },
            rows: vec![None; untouched.len()],
            untouched,
        }
    }

    /// The only items that can beat the one that would be best at τ₀. `None` if its own edge is below τ₀.
    #[inline]
    pub fn rivals(&self, from: usize, favourite: usize) -> Option<&[u32]> {
        self.rows[from]
            .as_ref()
            .map_or(Some(&[]), |row| (row.excess[favourite] >= 0.0).then_some(&row.marked))
    }

    pub fn factors(&self, from: usize) -> &[f32] {
        self.rows[from].as_ref().map_or(&self.untouched, |row| &row.factors)
    }

    /// τ ← (1 − decay) τ + decay × τ₀ × (1 + excess)
    #[inline]
    pub fn blend(&mut self, from: usize, to: usize, decay: f64, excess: f64) {
        let row = &mut self.rows[from];
        if excess == 0.0 && row.as_ref().is_none_or(|row| row.excess[to] == 0.0) {
            return;
        }
        let row = row.get_or_insert_with(|| Row {
            excess: vec![0.0; self.untouched.len()],
            factors: self.untouched.clone(),
            marked: Vec::new(),
        });
        let blended = ((1.0 - decay) * f64::from(row.excess[to]) + decay * excess) as f32;
        if row.excess[to] == 0.0 {
            row.marked.push(to as u32);
        }
        // An excess too small to change 1 + excess has evaporated.
        row.excess[to] = if blended.abs() < f32::EPSILON / 4.0 { 0.0 } else { blended };
        if row.excess[to] == 0.0 {
            row.marked.retain(|&item| item != to as u32);
        }
        row.factors[to] = self.untouched[to] * power(1.0 + blended, self.root as f32).min(1e20);
    }
}

#[inline]
pub fn power(base: f32, exponent: f32) -> f32 {
    match exponent {
        2.0 => base * base,
        0.5 => base.sqrt(),
        _ => base.powf(exponent),
    }
}
