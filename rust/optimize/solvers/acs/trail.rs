//! One ant's tour. Most steps are greedy, so an ant mostly retraces its last greedy tour, whose stages it keeps.

use crate::optimize::objectives::Objective;
use crate::optimize::search::Selection;

/// Gains are in single precision, and may be out by far less than this share of the value.
const GAIN_ERROR: f64 = 1e-3;

/// A beginning of a tour.
#[derive(Clone)]
pub struct Stage<'a, O> {
    pub tour: Selection<'a, O>,
    pub last: usize,
    /// The best next item if every edge were at τ₀, once it has been looked for.
    pub favourite: Option<Option<usize>>,
}

pub struct Trail<'a, O> {
    /// From the empty tour on, each has one item more. Those from `valid` on are only memory to use again.
    kept: Vec<Stage<'a, O>>,
    valid: usize,
    most_kept: usize,
    /// Which of those the ant is at, unless it has left them for its `detour`.
    depth: Option<usize>,
    detour: Stage<'a, O>,
    /// An item that fills the budget. It is added only if the tour may win.
    ending: Option<usize>,
}

impl<'a, O: Objective> Trail<'a, O> {
    pub fn new(empty: &Selection<'a, O>, most_kept: usize) -> Self {
        let start = Stage { tour: empty.clone(), last: 0, favourite: None };
        Self { kept: vec![start.clone()], valid: 1, most_kept, depth: Some(0), detour: start, ending: None }
    }

    pub fn restart(&mut self) {
        (self.depth, self.ending) = (Some(0), None);
    }

    pub fn is_on_detour(&self) -> bool {
        self.depth.is_none()
    }

    #[inline]
    pub fn stage(&mut self) -> &mut Stage<'a, O> {
        self.depth.map_or(&mut self.detour, |depth| &mut self.kept[depth])
    }

    /// Goes on to an item that fits, and says whether there may be room for another.
    #[inline]
    pub fn go_to(&mut self, item: usize, is_greedy: bool) -> bool {
        if self.stage().tour.chosen.is_filled_by(item) {
            self.ending = Some(item);
        } else {
            self.add(item, is_greedy);
        }
        self.ending.is_none()
    }

    /// The whole tour, unless it is clearly worth less than `rival`.
    pub fn finish(&mut self, rival: f64) -> Option<&Selection<'a, O>> {
        if let Some(item) = self.ending.take() {
            let tour = &mut self.stage().tour;
            let at_most = tour.value() + f64::from(tour.objective.gains()[item]);
            if at_most + GAIN_ERROR * at_most.abs() < rival {
                return None;
            }
            self.add(item, false);
        }
        Some(&self.stage().tour)
    }

    fn add(&mut self, item: usize, is_greedy: bool) {
        if let Some(depth) = self.depth {
            let next = depth + 1;
            self.depth = Some(next);
            if next < self.valid && self.kept[next].last == item {
                return;
            }
            if !is_greedy || next > self.most_kept {
                self.detour.tour.restore(&self.kept[depth].tour);
                self.depth = None;
            } else {
                match &mut self.kept[depth..] {
                    [before, after, ..] => after.tour.restore(&before.tour),
                    _ => self.kept.extend_from_within(depth..),
                }
                self.valid = next + 1;
            }
        }
        let stage = self.stage();
        stage.tour.add(item);
        (stage.last, stage.favourite) = (item, None);
    }
}
