//! Bounds on memory that hold for the whole process, however many sandboxes share them.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bytesize::ByteSize;

pub const MIB: usize = 1 << 20;

#[derive(Clone)]
pub struct Budget(Arc<Ledger>);

struct Ledger {
    limit: usize,
    used: AtomicUsize,
}

/// The budget has no room. It displays as the budget's size.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Full(ByteSize);

impl Budget {
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(Ledger { limit: bytes, used: AtomicUsize::new(0) }))
    }

    pub fn share(&self) -> Share {
        Share { ledger: self.0.clone(), held: AtomicUsize::new(0) }
    }
}

/// One owner's part of a budget. Dropping it gives everything back.
pub struct Share {
    ledger: Arc<Ledger>,
    held: AtomicUsize,
}

impl Share {
    pub fn take(&self, bytes: usize) -> Result<(), Full> {
        let Ledger { limit, used } = &*self.ledger;
        used.fetch_update(Relaxed, Relaxed, |used| Some(used + bytes).filter(|sum| sum <= limit))
            .map_err(|_| Full(ByteSize(*limit as u64)))?;
        self.held.fetch_add(bytes, Relaxed);
        Ok(())
    }

    /// For an owner that makes room afterwards, by dropping its oldest entries while it
    /// [`is_greedy`](Self::is_greedy).
    pub fn overdraw(&self, bytes: usize) {
        self.ledger.used.fetch_add(bytes, Relaxed);
        self.held.fetch_add(bytes, Relaxed);
    }

    pub fn give_back(&self, bytes: usize) {
        self.ledger.used.fetch_sub(bytes, Relaxed);
        self.held.fetch_sub(bytes, Relaxed);
    }

    pub fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    /// Whether the budget is overdrawn and this owner holds more than an equal part of it.
    pub fn is_greedy(&self) -> bool {
        self.ledger.used.load(Relaxed) > self.ledger.limit
            && self.held() > self.ledger.limit / Arc::strong_count(&self.ledger)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.give_back(self.held());
    }
}
