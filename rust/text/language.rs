//! Which language a sample is in.

use super::chars::is_decoration;

/// The ISO 639-3 code, and the detector's confidence in it from 0 to 1.
pub fn detect(sample: &str) -> Option<(&'static str, f64)> {
    let sample: String = sample.chars().filter(|&c| !is_decoration(c) || c >= '\u{900}').collect();
    whatlang::detect(&sample).map(|info| (info.lang().code(), info.confidence()))
}
