//! Strings numbered in order of first appearance.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

#[derive(Default, Clone)]
pub struct Interner {
    hasher: RandomState,
    table: HashTable<Entry>,
    arena: String,
    ends: Vec<u32>,
}

/// Carries its own span so that a lookup touches the table and the arena only.
#[derive(Clone, Copy)]
struct Entry {
    id: u32,
    start: u32,
    end: u32,
}

impl Entry {
    #[inline]
    fn bytes(self, arena: &str) -> &[u8] {
        &arena.as_bytes()[self.start as usize..self.end as usize]
    }
}

impl Interner {
    pub fn with_capacity(strings: usize) -> Self {
        Self {
            hasher: RandomState::default(),
            table: HashTable::with_capacity(strings),
            arena: String::with_capacity(strings * 8),
            ends: Vec::with_capacity(strings),
        }
    }

    #[inline]
    pub fn intern(&mut self, string: &str) -> u32 {
        let Self { hasher, table, arena, ends } = self;
        let hash = hasher.hash_one(string.as_bytes());
        if let Some(entry) = table.find(hash, |entry| entry.bytes(arena) == string.as_bytes()) {
            return entry.id;
        }
        let start = arena.len() as u32;
        arena.push_str(string);
        let entry = Entry { id: ends.len() as u32, start, end: arena.len() as u32 };
        ends.push(entry.end);
        table.insert_unique(hash, entry, |entry| hasher.hash_one(entry.bytes(arena)));
        entry.id
    }

    /// Numbers a string again, apart from any equal one. `find` does not see it.
    pub fn push_apart(&mut self, string: &str) -> u32 {
        self.arena.push_str(string);
        self.ends.push(self.arena.len() as u32);
        self.ends.len() as u32 - 1
    }

    /// The same for one that is already here.
    pub fn repeat(&mut self, id: u32) -> u32 {
        let end = self.ends[id as usize] as usize;
        self.arena.extend_from_within(end - self.get(id).len()..end);
        self.push_apart("")
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.arena.clear();
        self.ends.clear();
    }

    #[inline]
    pub fn find(&self, string: &str) -> Option<u32> {
        let hash = self.hasher.hash_one(string.as_bytes());
        self.table.find(hash, |entry| entry.bytes(&self.arena) == string.as_bytes()).map(|entry| entry.id)
    }

    #[inline]
    pub fn get(&self, id: u32) -> &str {
        let start = id.checked_sub(1).map_or(0, |previous| self.ends[previous as usize]);
        &self.arena[start as usize..self.ends[id as usize] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len() as u32).map(|id| self.get(id))
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }
}
