use std::mem;

use foldhash::HashMap;

use crate::budget::{Budget, Share};

const GENERATION: usize = 25_000;

/// Remembers the newest 25,000 to 50,000 fingerprints, or fewer when its budget runs out.
/// Forgetting can hide a mistake, but never invents one.
pub struct Recent<V> {
    newer: HashMap<u64, V>,
    older: HashMap<u64, V>,
    memory: Share,
}

impl<V: Copy> Recent<V> {
    const ENTRY_BYTES: usize = 2 * size_of::<(u64, V)>();

    pub fn new(memory: &Budget) -> Self {
        Self { newer: HashMap::default(), older: HashMap::default(), memory: memory.share() }
    }

    pub fn get(&self, key: u64) -> Option<V> {
        self.newer.get(&key).or_else(|| self.older.get(&key)).copied()
    }

    pub fn set(&mut self, key: u64, value: V) {
        if self.newer.insert(key, value).is_none() {
            self.memory.overdraw(Self::ENTRY_BYTES);
        }
        if self.newer.len() >= GENERATION || self.memory.is_greedy() {
            self.memory.give_back(self.older.len() * Self::ENTRY_BYTES);
            self.older = mem::take(&mut self.newer);
        }
    }
}
