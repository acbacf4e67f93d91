//! The record of every request, bounded in bytes.

mod exchange;
mod secrets;
mod view;

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use exchange::{Exchange, Outcome, Request, Subject};
use parking_lot::Mutex;
pub use secrets::Secrets;
use tokio::sync::Notify;
pub use view::{Filter, RecordedRequest, Requests};

use crate::budget::{Budget, MIB, Share};
use crate::clock::Timestamp;

const LARGEST_JOURNAL: usize = 16 * MIB;
/// Keeps a waiter from searching the journal once for every request under load.
const PAUSE_BETWEEN_SEARCHES: Duration = Duration::from_millis(2);

pub struct Journal {
    entries: Mutex<Entries>,
    memory: Share,
    changed: Notify,
}

/// Ids count from 1 with no gaps, so the oldest that is kept is `dropped + 1`.
#[derive(Default)]
struct Entries {
    kept: VecDeque<Arc<Exchange>>,
    dropped: u64,
}

impl Entries {
    fn received(&self) -> u64 {
        self.dropped + self.kept.len() as u64
    }
}

impl Journal {
    pub fn new(memory: &Budget) -> Self {
        Self { entries: Mutex::default(), memory: memory.share(), changed: Notify::new() }
    }

    pub fn begin(&self, time: Timestamp, request: Request, subject: Subject) -> Arc<Exchange> {
        let mut entries = self.entries.lock();
        let id = entries.received() + 1;
        let exchange = Arc::new(Exchange { id, time, request, subject, outcome: OnceLock::new() });
        entries.kept.push_back(exchange.clone());
        self.grow(&mut entries, exchange.size());
        exchange
    }

    pub fn finish(&self, exchange: &Exchange, outcome: Outcome) {
        let (mut entries, bytes) = (self.entries.lock(), outcome.size());
        if exchange.outcome.set(outcome).is_ok() && exchange.id > entries.dropped {
            self.grow(&mut entries, bytes);
        }
    }

    pub fn get(&self, id: u64) -> Option<RecordedRequest> {
        let entries = self.entries.lock();
        let exchange = entries.kept.get(id.checked_sub(entries.dropped + 1)? as usize)?;
        Some(RecordedRequest::new(exchange, false))
    }

    pub fn list(&self, filter: &Filter) -> Requests {
        let (mut found, received, dropped) = self.find(filter);
        found.drain(..found.len().saturating_sub(filter.limit.unwrap_or(usize::MAX)));
        let requests = found.iter().map(|exchange| RecordedRequest::new(exchange, filter.brief));
        Requests { requests: requests.collect(), received, dropped }
    }

    pub fn received(&self) -> u64 {
        self.entries.lock().received()
    }

    pub fn count(&self, filter: &Filter) -> usize {
        self.find(filter).0.len()
    }

    /// Returns once `count` requests match.
    pub async fn wait_for(&self, filter: &Filter, count: usize) {
        loop {
            let changed = self.changed.notified();
            if self.count(filter) >= count {
                return;
            }
            tokio::join!(changed, tokio::time::sleep(PAUSE_BETWEEN_SEARCHES));
        }
    }

    /// Gives way to other sandboxes, if together they have overdrawn their budget.
    pub fn sweep(&self) {
        self.trim(&mut self.entries.lock());
    }

    /// Searches a copy of the list, so that requests are not held up meanwhile.
    fn find(&self, filter: &Filter) -> (Vec<Arc<Exchange>>, u64, u64) {
        let entries = self.entries.lock();
        let skipped = filter.after.unwrap_or(0).saturating_sub(entries.dropped);
        let mut found: Vec<_> = entries.kept.iter().skip(skipped as usize).cloned().collect();
        let (received, dropped) = (entries.received(), entries.dropped);
        drop(entries);
        found.retain(|exchange| filter.matches(exchange));
        (found, received, dropped)
    }

    fn grow(&self, entries: &mut Entries, bytes: usize) {
        self.memory.overdraw(bytes);
        self.trim(entries);
        self.changed.notify_waiters();
    }

    fn trim(&self, entries: &mut Entries) {
        while (self.memory.held() > LARGEST_JOURNAL || self.memory.is_greedy())
            && let Some(oldest) = entries.kept.pop_front()
        {
            entries.dropped += 1;
            self.memory.give_back(oldest.size());
        }
    }
}
