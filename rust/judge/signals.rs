//! What a sentence says for the concepts in it, in a form that sums quickly.

/// Each is from 0 to about 1.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Signals(pub [f32; 24]);

impl Signals {
    #[inline(always)]
    pub fn add_to(&self, sums: &mut Self, most: &mut Self) {
        for (signal, &value) in self.0.iter().enumerate() {
            sums.0[signal] += value;
            most.0[signal] = if value > most.0[signal] { value } else { most.0[signal] };
        }
    }
}
