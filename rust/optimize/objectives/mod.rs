//! What a selection is worth. An objective knows nothing of solvers or budgets.

pub mod coverage;
pub mod heronian;

/// The value of a set of items, kept up to date as items come and go.
pub trait Objective: Clone {
    /// Whether an item's gain as a rule only falls as others are added.
    const DIMINISHING: bool;

    fn value(&self) -> f64;

    /// A quick bound on what these items are worth, whatever the set holds now.
    fn at_most(&self, _items: &[u32]) -> f64 {
        f64::INFINITY
    }

    fn add(&mut self, item: usize);

    fn remove(&mut self, item: usize);

    /// What adding each item would gain. An objective that wants the budget filled raises them all above 0.
    /// The entries of items already in the set mean nothing.
    fn gains(&mut self) -> &[f32];

    /// Says that `gains` will not be called again, so that they need not be kept up.
    fn forgo_gains(&mut self) {}

    /// Like `clone_from`, without allocating.
    fn restore(&mut self, other: &Self);
}
