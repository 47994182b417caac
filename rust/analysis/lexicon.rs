//! A language's rules for words. They live in Python, which is asked once about each new word.

use std::sync::{Arc, RwLock, TryLockResult};

use super::words::Word;
use crate::failure::Failure;
use crate::text::interner::Interner;
use crate::text::scan::Splitter;

const MOST_REMEMBERED: usize = 100_000;
const LOCK_ATTEMPTS: usize = 500;

/// A word's term, its cues, and the number that some cues go with.
pub type Entry = (String, u64, u32);
pub type Rules = Box<dyn Fn(&[&str]) -> Result<Vec<Entry>, Failure> + Send + Sync>;

pub struct Lexicon {
    pub splitter: Splitter,
    /// Its name, for the signature.
    pub stemmer: String,
    rules: Rules,
    memory: RwLock<Memory>,
}

#[derive(Default)]
struct Memory {
    spellings: Interner,
    words: Vec<Word>,
    terms: Interner,
}

impl Lexicon {
    pub fn new(splitter: Splitter, stemmer: String, rules: Rules) -> Self {
        Self { splitter, stemmer, rules, memory: RwLock::default() }
    }

    pub fn language(&self) -> &str {
        &self.splitter.language
    }

    /// Visits each of some distinct spellings, in order, with its word and its term.
    pub fn look_up(&self, spellings: &[&str], mut visit: impl FnMut(Word, &str)) -> Result<(), Failure> {
        // The lock is not held while the rules run, so what is remembered is copied out first.
        let mut terms = String::with_capacity(spellings.len() * 8);
        let mut found: Vec<Option<(Word, usize)>> = Vec::with_capacity(spellings.len());
        if let Some(memory) = patiently(|| self.memory.try_read()) {
            found.extend(spellings.iter().map(|spelling| {
                let word = memory.words[memory.spellings.find(spelling)? as usize];
                terms.push_str(memory.terms.get(word.term));
                Some((word, terms.len()))
            }));
        }
        found.resize(spellings.len(), None);
        let new: Vec<&str> =
            spellings.iter().zip(&found).filter(|(_, found)| found.is_none()).map(|(new, _)| *new).collect();
        let entries = if new.is_empty() { Vec::new() } else { (self.rules)(&new)? };
        let describe =
            |(spelling, (term, cues, value)): (&&str, Entry)| (Word::new(spelling, cues, value), term);
        let learnt: Vec<(Word, String)> = new.iter().zip(entries).map(describe).collect();
        self.remember(&new, &learnt);

        let (mut learnt, mut start) = (learnt.iter(), 0);
        for each in found {
            if let Some((word, end)) = each {
                visit(word, &terms[std::mem::replace(&mut start, end)..end]);
            } else if let Some((word, term)) = learnt.next() {
                visit(*word, term);
            }
        }
        Ok(())
    }

    fn remember(&self, spellings: &[&str], learnt: &[(Word, String)]) {
        if !(1..=MOST_REMEMBERED / 2).contains(&spellings.len()) {
            return;
        }
        let Some(mut memory) = patiently(|| self.memory.try_write()) else { return };
        if memory.words.len() + spellings.len() > MOST_REMEMBERED {
            memory.spellings.clear();
            memory.terms.clear();
            memory.words.clear();
        }
        for (spelling, (word, term)) in spellings.iter().zip(learnt) {
            if memory.spellings.intern(spelling) as usize == memory.words.len() {
                let term = memory.terms.intern(term);
                memory.words.push(Word { term, ..*word });
            }
        }
    }
}

pub type MakeLexicon = Box<dyn Fn(&str) -> Result<Lexicon, Failure> + Send + Sync>;

/// Each language's lexicon under one choice of stemmer and stop words, made when first needed.
pub struct Lexicons {
    make: MakeLexicon,
    made: RwLock<Vec<(String, Arc<Lexicon>)>>,
}

impl Lexicons {
    pub fn new(make: MakeLexicon) -> Self {
        Self { make, made: RwLock::default() }
    }

    /// By a language's code of two letters or three.
    pub fn get(&self, code: &str) -> Result<Arc<Lexicon>, Failure> {
        let find = |is_wanted: &dyn Fn(&str, &Lexicon) -> bool| {
            let made = patiently(|| self.made.try_read())?;
            made.iter()
                .find(|(code, lexicon)| is_wanted(code, lexicon))
                .map(|(_, lexicon)| Arc::clone(lexicon))
        };
        if let Some(lexicon) = find(&|known, _| known == code) {
            return Ok(lexicon);
        }
        let new = (self.make)(code)?;
        let lexicon = find(&|_, other| other.language() == new.language()).unwrap_or_else(|| Arc::new(new));
        if let Some(mut made) = patiently(|| self.made.try_write()) {
            made.push((code.to_owned(), Arc::clone(&lexicon)));
        }
        Ok(lexicon)
    }
}

/// A forked child may inherit a lock that nobody will release. These are only caches, so it does without.
fn patiently<G>(lock: impl Fn() -> TryLockResult<G>) -> Option<G> {
    (0..LOCK_ATTEMPTS).find_map(|_| lock().inspect_err(|_| std::thread::yield_now()).ok())
}
