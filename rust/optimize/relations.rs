//! How items bear on each other.

/// Each relation holds both ways.
#[derive(Clone, Default)]
pub struct Related {
    /// Items that may not be chosen with this one.
    pub conflicts: Vec<u32>,
    /// What choosing another item with this one adds to the value, or takes from it.
    pub links: Vec<(u32, f32)>,
}

/// Most items are never chosen, so an item's relations may be found only when asked for.
pub trait Relate: Send + Sync {
    fn of(&self, item: usize) -> &Related;
}

impl Relate for Vec<Related> {
    fn of(&self, item: usize) -> &Related {
        &self[item]
    }
}
