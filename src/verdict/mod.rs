//! What the client did wrong, drawn from finished exchanges.

mod conduct;
mod findings;
mod recent;
mod request;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub use conduct::{Arrival, Deed, fingerprint};
pub use findings::{Finding, Verdict};
use parking_lot::Mutex;
pub use request::{blame, gave_up_early, ignored_field};

use self::conduct::Conduct;
use self::findings::Findings;
use crate::accounts::Account;
use crate::budget::Budget;
use crate::clock::Moment;
use crate::contract::Note;
use crate::journal::Exchange;
use crate::profile::Profile;

pub struct Judge {
    conduct: Mutex<Conduct>,
    findings: Mutex<Findings>,
    has_news: AtomicBool,
}

impl Judge {
    pub fn new(conduct_memory: &Budget, findings_memory: &Budget) -> Self {
        Self {
            conduct: Mutex::new(Conduct::new(conduct_memory)),
            findings: Mutex::new(Findings::new(findings_memory)),
            has_news: false.into(),
        }
    }

    /// Weighs a call against the ones before it.
    pub fn weigh(
        &self,
        deed: Deed,
        arrival: Arrival,
        clock: Moment,
        delivered: bool,
    ) -> impl Iterator<Item = Note> {
        self.conduct.lock().judge(deed, arrival, clock, delivered)
    }

    /// Counts those of an exchange's notes that are findings.
    pub fn record(&self, exchange: &Exchange, notes: &[Note]) {
        for (code, text) in notes.iter().filter_map(|note| Some((note.code?, &note.text))) {
            self.findings.lock().record(code, exchange.subject.account.as_ref(), exchange.id, text);
            self.has_news.store(true, Relaxed);
        }
    }

    pub fn findings(&self, account: Option<&Account>, profile: Profile) -> Vec<Finding> {
        if account.is_none() {
            self.has_news.store(false, Relaxed);
        }
        self.findings.lock().list(account, profile)
    }

    /// Whether there are findings that nobody has read.
    pub fn has_news(&self) -> bool {
        self.has_news.load(Relaxed)
    }
}
