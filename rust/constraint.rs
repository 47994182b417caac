//! What a selection may hold. Every solver, the exact one included, obeys this one type.

use std::sync::OnceLock;

/// Names the items that may not be chosen together with a given one.
pub type FindConflicts = Box<dyn Fn(usize) -> Vec<u32> + Send + Sync>;

/// The cost shown for an item that is chosen, or in conflict with one that is.
const CLOSED: u32 = i32::MAX as u32;

pub struct Constraint {
    pub costs: Vec<u32>,
    pub budget: u32,
    /// Whether a selection counts only if no further item fits.
    pub full: bool,
    find_conflicts: Option<FindConflicts>,
    /// Most items are never chosen, so their conflicts are found on demand.
    conflicts: Vec<OnceLock<Vec<u32>>>,
    cheapest: u32,
}

impl Constraint {
    pub fn new(costs: Vec<u32>, budget: u64) -> Self {
        Self {
            budget: budget.min(u64::from(CLOSED) - 1) as u32,
            full: false,
            find_conflicts: None,
            conflicts: Vec::new(),
            cheapest: costs.iter().copied().min().unwrap_or(CLOSED),
            costs,
        }
    }

    pub fn set_conflicts(&mut self, find: FindConflicts) {
        self.conflicts = vec![OnceLock::new(); self.len()];
        self.find_conflicts = Some(find);
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.costs.is_empty()
    }

    pub fn has_conflicts(&self) -> bool {
        self.find_conflicts.is_some()
    }

    #[inline]
    pub fn conflicts(&self, item: usize) -> &[u32] {
        match &self.find_conflicts {
            Some(find) => self.conflicts[item].get_or_init(|| find(item)),
            None => &[],
        }
    }
}

/// A feasible set of items.
#[derive(Clone)]
pub struct Basket<'a> {
    pub constraint: &'a Constraint,
    items: Vec<u32>,
    room: u32,
    open_costs: Vec<u32>,
    /// How many chosen items rule each item out.
    closers: Vec<u32>,
}

impl<'a> Basket<'a> {
    pub fn new(constraint: &'a Constraint) -> Self {
        let (room, open_costs) = (constraint.budget, constraint.costs.clone());
        Self { constraint, items: Vec::new(), room, open_costs, closers: vec![0; constraint.conflicts.len()] }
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

    #[inline]
    pub fn add(&mut self, item: usize) {
        self.items.push(item as u32);
        self.room -= self.constraint.costs[item];
        self.open_costs[item] = CLOSED;
        if self.constraint.has_conflicts() {
            for &other in self.constraint.conflicts(item).iter().chain([&(item as u32)]) {
                self.closers[other as usize] += 1;
                self.open_costs[other as usize] = CLOSED;
            }
        }
    }

    /// Takes out the item at `place` in `items`, and puts the last in its place.
    #[inline]
    pub fn remove_at(&mut self, place: usize) -> usize {
        let item = self.items.swap_remove(place);
        let costs = &self.constraint.costs;
        self.room += costs[item as usize];
        if !self.constraint.has_conflicts() {
            self.open_costs[item as usize] = costs[item as usize];
            return item as usize;
        }
        for other in
            self.constraint.conflicts(item as usize).iter().chain([&item]).map(|&other| other as usize)
        {
            self.closers[other] -= 1;
            if self.closers[other] == 0 {
                self.open_costs[other] = costs[other];
            }
        }
        item as usize
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.room = self.constraint.budget;
        self.open_costs.copy_from_slice(&self.constraint.costs);
        self.closers.fill(0);
    }

    /// Like `clone_from`, without allocating.
    pub fn restore(&mut self, other: &Self) {
        self.items.clone_from(&other.items);
        self.room = other.room;
        self.open_costs.copy_from_slice(&other.open_costs);
        self.closers.copy_from_slice(&other.closers);
    }
}
