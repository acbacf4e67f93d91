//! A sandbox is one whole, isolated service. The server's own URL is a sandbox too.

mod settings;
mod world;

use std::sync::Arc;
use std::time::Instant;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
pub use settings::Settings;
pub use world::World;

use crate::accounts::Account;
use crate::agent::{Agent, Limiter};
use crate::budget::{Budget, MIB};
use crate::clock::Clock;
use crate::ids::{self, Ids, SandboxId};
use crate::journal::Journal;
use crate::oauth::OAuth;
use crate::overrides::Overrides;
use crate::verdict::{Judge, Verdict};

/// A sandbox's URL is the server's, this, and its id.
pub const SANDBOX_PREFIX: &str = "/sandbox/";

pub struct Sandbox {
    /// Absent for the server's own.
    pub id: Option<SandboxId>,
    pub settings: Settings,
    commons: Arc<Commons>,
    state: ArcSwap<State>,
    last_used: Mutex<Instant>,
}

/// All that a reset replaces.
pub struct State {
    pub clock: Clock,
    pub agent: Agent,
    pub oauth: OAuth,
    pub overrides: Overrides,
    pub journal: Journal,
    pub judge: Judge,
}

/// What all sandboxes share: the bounds on memory, and one tally.
struct Commons {
    tasks: Budget,
    users: Budget,
    oauth: Budget,
    overrides: Budget,
    journals: Budget,
    conduct: Budget,
    findings: Budget,
    /// What resets and deletions have swept away unread.
    bygones: Mutex<Verdict>,
}

impl Commons {
    fn new(task_memory: usize) -> Self {
        Self {
            tasks: Budget::new(task_memory),
            users: Budget::new(128 * MIB),
            oauth: Budget::new(64 * MIB),
            overrides: Budget::new(64 * MIB),
            journals: Budget::new(128 * MIB),
            conduct: Budget::new(32 * MIB),
            findings: Budget::new(32 * MIB),
            bygones: Mutex::default(),
        }
    }
}

impl Sandbox {
    fn new(id: Option<SandboxId>, settings: Settings, commons: Arc<Commons>) -> Self {
        let state = ArcSwap::from_pointee(State::new(id, &settings, &commons));
        Self { id, settings, commons, state, last_used: Mutex::new(Instant::now()) }
    }

    pub fn state(&self) -> Arc<State> {
        self.state.load_full()
    }

    pub fn reset(&self) {
        let unread = self.unread_verdict();
        self.state.store(Arc::new(State::new(self.id, &self.settings, &self.commons)));
        self.commons.bygones.lock().absorb(unread);
    }

    pub fn verdict(&self, account: Option<&Account>) -> Verdict {
        let state = self.state();
        let findings = state.judge.findings(account, self.settings.profile());
        Verdict { requests: state.journal.received(), findings, ..Verdict::default() }
    }

    /// Has no findings if a test has read them, since it is then for that test to judge.
    fn unread_verdict(&self) -> Verdict {
        let has_news = self.state().judge.has_news();
        let mut verdict = self.verdict(None);
        verdict.findings.retain(|_| has_news);
        let place = self.id.map_or("before a reset".into(), |id| format!("in {id}"));
        for finding in &mut verdict.findings {
            finding.message = format!("{} ({place})", finding.message);
        }
        verdict
    }
}

impl State {
    fn new(id: Option<SandboxId>, settings: &Settings, commons: &Commons) -> Self {
        let limiter = Limiter::new(settings.limits(), settings.rate_window(), &commons.users);
        Self {
            clock: Clock::new(settings.now, settings.freeze == Some(true)),
            agent: Agent::new(
                settings.task_ttl(),
                &commons.tasks,
                limiter,
                Ids::new(settings.seed),
            ),
            oauth: OAuth::new(id, &commons.oauth),
            overrides: Overrides::new(ids::rng(settings.seed), &commons.overrides),
            journal: Journal::new(&commons.journals),
            judge: Judge::new(&commons.conduct, &commons.findings),
        }
    }

    /// Gives back the memory of what has expired.
    pub fn sweep(&self) {
        let now = self.clock.now();
        self.agent.sweep(now);
        self.oauth.sweep(now);
        self.journal.sweep();
    }
}
