//! A sandbox is one whole, isolated service. The server's own URL is a sandbox too.

mod settings;
mod world;

use std::sync::Arc;
use std::time::Instant;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
pub use settings::Settings;
pub use world::World;

use crate::agent::{Agent, Limiter};
use crate::budget::{Budget, MIB};
use crate::clock::Clock;
use crate::ids::{self, Ids, SandboxId};
use crate::journal::Journal;
use crate::oauth::OAuth;
use crate::overrides::Overrides;
use crate::verdict::Judge;

/// A sandbox's URL is the server's, this, and its id.
pub const SANDBOX_PREFIX: &str = "/sandbox/";

pub struct Sandbox {
    /// Absent for the server's own.
    pub id: Option<SandboxId>,
    pub settings: Settings,
    budgets: Arc<Budgets>,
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

/// The bounds that all sandboxes share.
struct Budgets {
    tasks: Budget,
    users: Budget,
    oauth: Budget,
    overrides: Budget,
    journals: Budget,
    conduct: Budget,
    findings: Budget,
}

impl Budgets {
    fn new(task_memory: usize) -> Self {
        Self {
            tasks: Budget::new(task_memory),
            users: Budget::new(128 * MIB),
            oauth: Budget::new(64 * MIB),
            overrides: Budget::new(64 * MIB),
            journals: Budget::new(128 * MIB),
            conduct: Budget::new(32 * MIB),
            findings: Budget::new(32 * MIB),
        }
    }
}

impl Sandbox {
    fn new(id: Option<SandboxId>, settings: Settings, budgets: Arc<Budgets>) -> Self {
        let state = ArcSwap::from_pointee(State::new(id, &settings, &budgets));
        Self { id, settings, budgets, state, last_used: Mutex::new(Instant::now()) }
    }

    pub fn state(&self) -> Arc<State> {
        self.state.load_full()
    }

    pub fn reset(&self) {
        self.state.store(Arc::new(State::new(self.id, &self.settings, &self.budgets)));
    }
}

impl State {
    fn new(id: Option<SandboxId>, settings: &Settings, budgets: &Budgets) -> Self {
        let limiter = Limiter::new(settings.limits(), settings.rate_window(), &budgets.users);
        Self {
            clock: Clock::new(settings.now, settings.freeze == Some(true)),
            agent: Agent::new(
                settings.task_ttl(),
                &budgets.tasks,
                limiter,
                Ids::new(settings.seed),
            ),
            oauth: OAuth::new(id, &budgets.oauth),
            overrides: Overrides::new(ids::rng(settings.seed), &budgets.overrides),
            journal: Journal::new(&budgets.journals),
            judge: Judge::new(&budgets.conduct, &budgets.findings),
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
