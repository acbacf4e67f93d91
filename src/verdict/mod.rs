//! What the client did wrong, drawn from finished exchanges.

mod conduct;
mod findings;
mod recent;
mod request;

pub use conduct::{Arrival, Deed, fingerprint};
pub use findings::{Finding, Verdict};
use parking_lot::Mutex;
pub use request::{blame, gave_up_early, ignored_field};

use self::conduct::Conduct;
use self::findings::Findings;
use crate::accounts::Account;
use crate::budget::Budget;
use crate::clock::Moment;
use crate::contract::{Code, Note};
use crate::journal::Exchange;
use crate::profile::Profile;

pub struct Judge {
    conduct: Mutex<Conduct>,
    findings: Mutex<Findings>,
}

impl Judge {
    pub fn new(conduct_memory: &Budget, findings_memory: &Budget) -> Self {
        Self {
            conduct: Mutex::new(Conduct::new(conduct_memory)),
            findings: Mutex::new(Findings::new(findings_memory)),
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
        }
    }

    pub fn verdict(
        &self,
        account: Option<&Account>,
        allowed: &[Code],
        requests: u64,
        profile: Profile,
    ) -> Verdict {
        let findings = self.findings.lock().list(account, allowed, profile);
        Verdict { ok: !findings.iter().any(Finding::fails), requests, findings }
    }
}
