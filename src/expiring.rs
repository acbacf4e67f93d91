//! A concurrent table whose entries all live equally long, within a memory budget.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::hash::Hash;
use std::time::Duration;

use dashmap::DashMap;
use parking_lot::Mutex;

use crate::budget::{Budget, Full, Share};
use crate::clock::Moment;

/// Enough for a few worker threads, and few enough to keep an empty sandbox small.
pub const SHARDS: usize = 8;

pub struct Expiring<K, V> {
    lifetime: Duration,
    entries: DashMap<K, Entry<V>, foldhash::fast::RandomState>,
    /// Oldest first, which with one lifetime is the order of expiry.
    order: Mutex<VecDeque<K>>,
    memory: Share,
}

struct Entry<V> {
    value: V,
    expires: Duration,
    bytes: usize,
}

/// Memory set aside for one entry. It is given back unless it is used.
pub struct Room<'a, K, V> {
    table: &'a Expiring<K, V>,
    bytes: usize,
}

impl<K: Hash + Eq + Clone, V: Clone> Expiring<K, V> {
    /// Both collections double when full, so each may be half empty.
    const OVERHEAD: usize = 2 * (size_of::<(K, Entry<V>)>() + size_of::<K>());

    pub fn new(lifetime: Duration, budget: &Budget) -> Self {
        let entries = DashMap::with_hasher_and_shard_amount(Default::default(), SHARDS);
        Self { lifetime, entries, order: Mutex::default(), memory: budget.share() }
    }

    /// Sets room aside for an entry that holds `bytes` on the heap.
    pub fn reserve(&self, bytes: usize, now: Moment) -> Result<Room<'_, K, V>, Full> {
        let bytes = bytes + Self::OVERHEAD;
        self.memory.take(bytes).or_else(|_| {
            self.sweep(now);
            self.memory.take(bytes)
        })?;
        Ok(Room { table: self, bytes })
    }

    pub fn get<Q>(&self, key: &Q, now: Moment) -> Option<V>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        let entry = self.entries.get(key)?;
        (now.elapsed < entry.expires).then(|| entry.value.clone())
    }

    /// Changes a value and keeps its expiry.
    pub fn update<T>(&self, key: &K, change: impl FnOnce(&mut V) -> T) -> Option<T> {
        self.entries.get_mut(key).map(|mut entry| change(&mut entry.value))
    }

    pub fn for_each(&self, now: Moment, mut visit: impl FnMut(&V)) {
        let live = self.entries.iter().filter(|entry| now.elapsed < entry.expires);
        live.for_each(|entry| visit(&entry.value));
    }

    /// Drops what has expired, and gives its memory back.
    pub fn sweep(&self, now: Moment) {
        // One entry at a time, so that a long sweep never holds writers up.
        while let Some(bytes) = self.drop_oldest(now) {
            self.memory.give_back(bytes);
        }
        let mut order = self.order.lock();
        if order.len() < order.capacity() / 4 {
            order.shrink_to_fit();
            self.entries.shrink_to_fit();
        }
    }

    fn drop_oldest(&self, now: Moment) -> Option<usize> {
        let mut order = self.order.lock();
        let has_expired = |_: &K, entry: &Entry<V>| entry.expires <= now.elapsed;
        let (_, entry) = self.entries.remove_if(order.front()?, has_expired)?;
        order.pop_front();
        Some(entry.bytes)
    }
}

impl<K: Hash + Eq + Clone, V> Room<'_, K, V> {
    /// Stores the entry. Its key must be new to the table.
    pub fn fill(mut self, key: K, value: V, now: Moment) {
        let expires = now.elapsed.saturating_add(self.table.lifetime);
        let bytes = std::mem::take(&mut self.bytes);
        self.table.entries.insert(key.clone(), Entry { value, expires, bytes });
        self.table.order.lock().push_back(key);
    }

    /// Gives the room to an entry that has grown, if it is still there.
    pub fn add_to(mut self, key: &K) {
        if let Some(mut entry) = self.table.entries.get_mut(key) {
            entry.bytes += std::mem::take(&mut self.bytes);
        }
    }
}

impl<K, V> Drop for Room<'_, K, V> {
    fn drop(&mut self) {
        self.table.memory.give_back(self.bytes);
    }
}
