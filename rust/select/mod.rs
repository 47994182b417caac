//! What may be chosen, what it costs, and how it is laid out.

pub mod budget;
pub mod candidates;
pub mod order;
pub mod render;
pub mod tokens;
pub mod whole;

/// Where the `count` highest merits are, in order of place. The first wins a tie.
pub fn highest(count: usize, merits: &[f32]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..merits.len()).collect();
    if places.len() > count {
        places.select_nth_unstable_by(count, |&a, &b| merits[b].total_cmp(&merits[a]).then(a.cmp(&b)));
        places.truncate(count);
        places.sort_unstable();
    }
    places
}
