//! What a selection may hold. Every solver, the exact one included, obeys this one type.

use std::sync::Arc;

use super::relations::Relate;
use crate::rows::Rows;

/// The cost shown for an item that is chosen, or in conflict with one that is. No budget reaches it.
const CLOSED: u32 = i32::MAX as u32;
pub const LARGEST_BUDGET: u32 = CLOSED - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    /// Solvers go on while anything fits.
    AsItFits,
    /// A selection counts only if no further item fits.
    Full,
    /// Solvers stop when no item gains anything.
    WhileItPays,
}

/// Costs that several items share, and that are paid once: a heading, say, for the sentences under it.
#[derive(Default)]
pub struct Overheads {
    pub costs: Vec<u32>,
    pub of_items: Rows<u32>,
    pub holders: Rows<u32>,
}

pub struct Constraint<'a> {
    /// What each item costs by itself, its overheads included.
    pub costs: Vec<u32>,
    pub budget: u32,
    pub filling: Filling,
    pub relations: Option<Arc<dyn Relate + 'a>>,
    overheads: Overheads,
    cheapest: u32,
}

impl Constraint<'_> {
    /// `costs` are without the overheads, and at least 1.
    pub fn new(mut costs: Vec<u32>, budget: u32, overheads: Overheads) -> Self {
        let cheapest = costs.iter().copied().min().unwrap_or(CLOSED);
        for (cost, own) in costs.iter_mut().zip(overheads.of_items.iter()) {
            *cost += own.iter().map(|&overhead| overheads.costs[overhead as usize]).sum::<u32>();
        }
        Self {
            costs,
            budget: budget.min(LARGEST_BUDGET),
            filling: Filling::AsItFits,
            relations: None,
            overheads,
            cheapest,
        }
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.costs.is_empty()
    }

    /// Whether a selection can be infeasible other than by the sum of its `costs`, or feasible despite it.
    pub fn is_plain(&self) -> bool {
        self.relations.is_none() && self.overheads.costs.is_empty()
    }

    #[inline]
    pub fn conflicts(&self, item: usize) -> &[u32] {
        self.relations.as_ref().map_or(&[], |relations| &relations.of(item).conflicts)
    }

    pub fn overheads(&self) -> &Overheads {
        &self.overheads
    }

    pub fn admits(&self, items: &[u32]) -> bool {
        let mut set = FeasibleSet::new(self);
        items.iter().all(|&item| set.fits(item as usize).then(|| set.add(item as usize)).is_some())
    }

    /// What some items cost together.
    pub fn cost(&self, items: &[u32]) -> u32 {
        let mut set = FeasibleSet::new(self);
        items.iter().for_each(|&item| set.add(item as usize));
        self.budget - set.room
    }
}

/// A set of items that keeps the constraint.
#[derive(Clone)]
pub struct FeasibleSet<'a> {
    pub constraint: &'a Constraint<'a>,
    items: Vec<u32>,
    room: u32,
    open_costs: Vec<u32>,
    /// Where the constraint is not plain: how many chosen items rule each item out,
    closers: Vec<u32>,
    /// what each would cost now,
    costs: Vec<u32>,
    /// and how many chosen items need each overhead.
    payers: Vec<u32>,
}

impl<'a> FeasibleSet<'a> {
    pub fn new(constraint: &'a Constraint<'a>) -> Self {
        let costs = if constraint.is_plain() { Vec::new() } else { constraint.costs.clone() };
        Self {
            constraint,
            items: Vec::new(),
            room: constraint.budget,
            open_costs: constraint.costs.clone(),
            closers: vec![0; costs.len()],
            costs,
            payers: vec![0; constraint.overheads.costs.len()],
        }
    }

    /// In the order they were added.
    pub fn items(&self) -> &[u32] {
        &self.items
    }

    pub fn room(&self) -> u32 {
        self.room
    }

    /// An item fits if and only if its entry here is at most `room`.
    pub fn open_costs(&self) -> &[u32] {
        &self.open_costs
    }

    #[inline]
    pub fn fits(&self, item: usize) -> bool {
        self.open_costs[item] <= self.room
    }

    /// A quick test that is right whenever it says no.
    #[inline]
    pub fn may_fit_more(&self) -> bool {
        self.room >= self.constraint.cheapest
    }

    /// Whether `may_fit_more` would say no once an item that fits is added.
    #[inline]
    pub fn is_filled_by(&self, item: usize) -> bool {
        self.room - self.open_costs[item] < self.constraint.cheapest
    }

    #[inline]
    pub fn add(&mut self, item: usize) {
        self.items.push(item as u32);
        if self.costs.is_empty() {
            self.room -= self.constraint.costs[item];
            self.open_costs[item] = CLOSED;
        } else {
            self.room -= self.costs[item];
            self.count::<true>(item);
        }
    }

    /// Takes out the item at `place` in `items`, and puts the last in its place.
    #[inline]
    pub fn remove_at(&mut self, place: usize) -> usize {
        let item = self.items.swap_remove(place) as usize;
        if self.costs.is_empty() {
            self.room += self.constraint.costs[item];
            self.open_costs[item] = self.constraint.costs[item];
        } else {
            self.count::<false>(item);
            self.room += self.costs[item];
        }
        item
    }

    /// Counts an item in or out of what it rules out, and of the overheads that it pays.
    fn count<const ADD: bool>(&mut self, item: usize) {
        let Self { constraint, open_costs, closers, costs, payers, .. } = self;
        let step = |count: u32, by: u32| if ADD { count + by } else { count - by };
        for other in constraint.conflicts(item).iter().map(|&other| other as usize).chain([item]) {
            closers[other] = step(closers[other], 1);
            open_costs[other] = if closers[other] == 0 { costs[other] } else { CLOSED };
        }
        if payers.is_empty() {
            return;
        }
        let Overheads { costs: prices, of_items, holders } = &constraint.overheads;
        for overhead in of_items[item].iter().map(|&overhead| overhead as usize) {
            payers[overhead] = step(payers[overhead], 1);
            if payers[overhead] == u32::from(ADD) {
                for holder in holders[overhead].iter().map(|&holder| holder as usize) {
                    costs[holder] =
                        if ADD { costs[holder] - prices[overhead] } else { costs[holder] + prices[overhead] };
                    open_costs[holder] = if closers[holder] == 0 { costs[holder] } else { CLOSED };
                }
            }
        }
    }

    pub fn clear(&mut self) {
        while let Some(last) = self.items.len().checked_sub(1) {
            self.remove_at(last);
        }
    }

    /// Like `clone_from`, without allocating.
    #[inline]
    pub fn restore(&mut self, other: &Self) {
        self.items.clone_from(&other.items);
        self.room = other.room;
        self.open_costs.copy_from_slice(&other.open_costs);
        if !self.costs.is_empty() {
            self.closers.copy_from_slice(&other.closers);
            self.costs.copy_from_slice(&other.costs);
            self.payers.copy_from_slice(&other.payers);
        }
    }
}
