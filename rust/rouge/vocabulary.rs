//! Finding and numbering words, which is most of ROUGE-N's work.
//!
//! Nearly every word of English is short and ASCII. Those are found without branching on each byte and kept
//! as integers; all others go through the general scanner and interner.

use std::ops::Range;

use hashbrown::HashMap;

use crate::text::chars::{Kind, kind};
use crate::text::interner::Interner;
use crate::text::words::scan_runs;

/// A short ASCII word's bytes in lower case, or `SPELLED` and the number of any other word's spelling.
type Key = u128;

const KEY_BYTES: usize = size_of::<Key>();
const EACH_BYTE: Key = Key::MAX / 0xff;
const SPELLED: Key = 1 << (Key::BITS - 1);
const CHUNK_BYTES: usize = 128;
/// A longer word is its own term: normalising takes time quadratic in a run of marks.
const LONGEST_RULED_BYTES: usize = 1000;
const MEMO_WORDS: usize = 100_000;

const ALPHANUMERIC: u8 = 1;
const BEYOND_ASCII: u8 = 2;
const CLASSES: [u8; 256] = {
    let mut classes = [BEYOND_ASCII; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        classes[byte as usize] = if byte.is_ascii_alphanumeric() { ALPHANUMERIC } else { 0 };
        byte += 1;
    }
    classes
};

/// What one rule has made of short ASCII words in earlier calls.
#[derive(Default)]
pub struct Memo(HashMap<Key, Key>);

pub struct Vocabulary {
    numbers: HashMap<Key, u32>,
    keys: Vec<Key>,
    spellings: Interner,
}

impl Vocabulary {
    pub fn with_capacity(words: usize) -> Self {
        let numbers = HashMap::with_capacity(words);
        Self { numbers, keys: Vec::with_capacity(words), spellings: Interner::default() }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// False if every word is short and ASCII.
    pub fn has_spellings(&self) -> bool {
        !self.spellings.is_empty()
    }

    /// The number of the term that stands for a word, or nothing if `rule` gives an empty one.
    pub fn term_of<T: AsRef<str>, E>(
        &mut self,
        word: u32,
        memo: &mut Memo,
        rule: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<u32>, E> {
        let key = self.keys[word as usize];
        let term = if key & SPELLED != 0 {
            match self.spellings.get(key as u32) {
                spelling if spelling.len() > LONGEST_RULED_BYTES => key,
                spelling => {
                    let term = rule(spelling)?;
                    self.key_of(term.as_ref())
                }
            }
        } else if let Some(&term) = memo.0.get(&key) {
            term
        } else {
            let bytes = &key.to_le_bytes()[..KEY_BYTES - key.leading_zeros() as usize / 8];
            let term = self.key_of(rule(&String::from_utf8_lossy(bytes))?.as_ref());
            if term & SPELLED == 0 && memo.0.len() < MEMO_WORDS {
                memo.0.insert(key, term);
            }
            term
        };
        Ok(if term == key { Some(word) } else { (term != 0).then(|| self.number_of(term)) })
    }

    pub fn is_ascii(&self, word: u32) -> bool {
        let key = self.keys[word as usize];
        key & SPELLED == 0 || self.spellings.get(key as u32).is_ascii()
    }

    /// Appends the number of each word in `text`.
    pub fn read(&mut self, text: &str, ascii_only: bool, words: &mut Vec<u32>) {
        let wanted = if ascii_only { ALPHANUMERIC } else { ALPHANUMERIC | BEYOND_ASCII };
        stretches(text.as_bytes(), wanted, |stretch| match short_word(text.as_bytes(), stretch.clone()) {
            Some(key) => words.push(self.number_of(key)),
            None => self.read_any(&text[stretch], words),
        });
    }

    fn key_of(&mut self, word: &str) -> Key {
        if word.len() <= KEY_BYTES && word.is_ascii() {
            word.bytes().rfold(0, |key, byte| key << 8 | Key::from(byte.to_ascii_lowercase()))
        } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            SPELLED | Key::from(self.spellings.intern(&word.to_ascii_lowercase()))
        } else {
            SPELLED | Key::from(self.spellings.intern(word))
        }
    }

    fn read_any(&mut self, text: &str, words: &mut Vec<u32>) {
        scan_runs(text, false, |run, unspaced| {
            let mut emit = |word: &str| {
                let key = self.key_of(word);
                words.push(self.number_of(key));
            };
            if unspaced { characters(&text[run], emit) } else { emit(&text[run]) }
        });
    }

    #[inline]
    fn number_of(&mut self, key: Key) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as u32 - 1
        })
    }
}

/// Emits each longest stretch of bytes whose class is `wanted`.
#[inline]
fn stretches(bytes: &[u8], wanted: u8, mut emit: impl FnMut(Range<usize>)) {
    let mut edges = [0; 2 * CHUNK_BYTES];
    let (mut count, mut inside) = (0, false);
    for (index, chunk) in bytes.chunks(CHUNK_BYTES).enumerate() {
        for (at, &byte) in (index * CHUNK_BYTES..).zip(chunk) {
            let now_inside = CLASSES[byte as usize] & wanted != 0;
            edges[count % edges.len()] = at as u32;
            count += usize::from(now_inside != inside);
            inside = now_inside;
        }
        if inside && (index + 1) * CHUNK_BYTES >= bytes.len() {
            edges[count] = bytes.len() as u32;
            count += 1;
        }
        edges[..count].chunks_exact(2).for_each(|ends| emit(ends[0] as usize..ends[1] as usize));
        // A stretch that is still open starts the next chunk's list.
        edges[0] = edges[count & !1];
        count %= 2;
    }
}

/// The key of a stretch that is one short ASCII word, if it can be read in a single load.
#[inline]
fn short_word(bytes: &[u8], stretch: Range<usize>) -> Option<Key> {
    let mask = Key::MAX >> (8 * KEY_BYTES.checked_sub(stretch.len())?);
    let loaded = match bytes[stretch.start..].first_chunk() {
        Some(window) => Key::from_le_bytes(*window),
        None => Key::from_le_bytes(*bytes.last_chunk()?) >> (8 * (stretch.start + KEY_BYTES - bytes.len())),
    };
    // Digits already have the bit that makes a letter lower case.
    let key = (loaded | (EACH_BYTE * 0x20)) & mask;
    (key & (EACH_BYTE * 0x80) == 0).then_some(key)
}

/// Emits each character of a script without spaces, with its marks.
fn characters(run: &str, mut emit: impl FnMut(&str)) {
    let mut start = 0;
    for (at, c) in run.char_indices().skip(1) {
        // Half-width kana write their voicing marks as letters.
        if kind(c) != Kind::Mark && !matches!(c, 'ﾞ' | 'ﾟ') {
            emit(&run[std::mem::replace(&mut start, at)..at]);
        }
    }
    emit(&run[start..]);
}

#[cfg(test)]
mod tests {
    use super::Vocabulary;

    #[test]
    fn the_quick_path_agrees_with_the_general_one() {
        let pieces = ["a", "Z9", " ", "-", "é", "“", "東", "\u{301}", "Sixteen0Letters1", "\0", ". ", "ab"];
        let mut state = 1u64;
        for length in 0..400 {
            let mut piece = || {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
                pieces[(state >> 33) as usize % pieces.len()]
            };
            let text: String = (0..length).map(|_| piece()).collect();
            let mut vocabulary = Vocabulary::with_capacity(0);
            let (mut quick, mut general) = (Vec::new(), Vec::new());
            vocabulary.read(&text, false, &mut quick);
            vocabulary.read_any(&text, &mut general);
            assert_eq!(quick, general, "{text:?}");
        }
    }
}
