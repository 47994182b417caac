//! Which language some texts are in.

use super::chars::is_decoration;

pub const UNDETERMINED: &str = "und";

const SAMPLE_PIECES: usize = 8;
const PIECE_BYTES: usize = 150;
const LEAST_CONFIDENCE: f64 = 0.1;
/// Model-written: frequent in any English, and rare in other languages.
const ENGLISH_WORDS: [&str; 29] = [
    "the", "and", "of", "to", "that", "it", "with", "this", "for", "are", "you", "but", "not", "have", "has",
    "were", "they", "from", "very", "my", "is", "was", "its", "been", "which", "will", "would", "at", "by",
];

pub struct Detection {
    /// ISO 639-3.
    pub code: &'static str,
    /// From 0 to 1.
    pub confidence: f64,
}

/// The main language. A long text counts for more than a short one.
pub fn detect<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Detection {
    let sample = sample(texts);
    // The detector takes longer than a short summary, and mistakes terse English for other languages.
    if is_plainly_english(&sample) {
        return Detection { code: "eng", confidence: 1.0 };
    }
    let plain: String = sample.chars().filter(|&c| !is_decoration(c) || c >= '\u{900}').collect();
    let Some(info) = whatlang::detect(&plain) else {
        return Detection { code: UNDETERMINED, confidence: 0.0 };
    };
    let is_terse = info.confidence() < LEAST_CONFIDENCE && sample.is_ascii();
    Detection { code: if is_terse { "eng" } else { info.lang().code() }, confidence: info.confidence() }
}

/// A short word as one number, in lower case.
const fn packed(word: &str) -> u64 {
    let (mut number, mut at) = (0, 0);
    while at < word.len() {
        number = number << 8 | word.as_bytes()[at].to_ascii_lowercase() as u64;
        at += 1;
    }
    number
}

fn is_plainly_english(sample: &str) -> bool {
    let known = ENGLISH_WORDS.map(packed);
    let (mut words, mut english, mut seen) = (0, 0, 0u32);
    for word in sample.split_ascii_whitespace().step_by(1 + sample.len() / 700) {
        words += 1;
        let word = if word.len() <= 5 { packed(word) } else { 0 };
        let bit =
            known.iter().zip(0..).fold(0, |bit, (&known, index)| bit | u32::from(known == word) << index);
        (english, seen) = (english + u32::from(bit != 0), seen | bit);
    }
    let (share, variety, has_the) = (english as f32 / words.max(1) as f32, seen.count_ones(), seen & 1 == 1);
    (share > 0.14 && (has_the || variety > 3))
        || (sample.is_ascii() && ((share > 0.08 && variety > 5) || (share > 0.25 && variety > 1)))
}

/// Pieces from evenly spaced places.
fn sample<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> String {
    let total: usize = texts.clone().map(str::len).sum();
    if total <= SAMPLE_PIECES * PIECE_BYTES {
        return texts.collect::<Vec<_>>().join(" ");
    }
    let stride = total / SAMPLE_PIECES;
    let (mut sample, mut passed, mut next) = (String::new(), 0, (stride - PIECE_BYTES) / 2);
    for text in texts {
        while next < passed + text.len() {
            let start = text.floor_char_boundary((next - passed).min(text.len().saturating_sub(PIECE_BYTES)));
            sample.push_str(&text[start..text.floor_char_boundary(start + PIECE_BYTES)]);
            sample.push(' ');
            next += stride;
        }
        passed += text.len();
    }
    sample
}
