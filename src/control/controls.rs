//! What a test can do to a sandbox. The HTTP API and the Rust library both call this.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::to_raw_value;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::accounts::Account;
use crate::agent::{Job, Progress, Usage};
use crate::clock::{Step, Timestamp};
use crate::contract::Code;
use crate::ids::SandboxId;
use crate::invalid::Invalid;
use crate::journal::{Filter, RecordedRequest, Requests};
use crate::overrides::{ActiveOverride, Override};
use crate::profile::{A2A_PATH, CARD_PATH, View};
use crate::protocol::{DEFAULT_SKILL, Dialect, Echo, InputPart, Modes, TaskState, to_json};
use crate::sandbox::{SANDBOX_PREFIX, Sandbox, Settings, World};
use crate::skills::{Call, Skill};
use crate::verdict::Verdict;

/// The URLs, clock, faults and journal of one service: a server's own, or a sandbox's.
#[derive(Clone)]
pub struct Controls {
    world: Arc<World>,
    sandbox: Arc<Sandbox>,
    server_url: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct ClockReading {
    pub now: Timestamp,
    pub frozen: bool,
}

/// Give `now` or `advanceSeconds`, with or without `freeze`.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ClockChange {
    /// A later time lets that much time pass. An earlier one moves only the calendar.
    pub now: Option<Timestamp>,
    #[schema(minimum = 0)]
    pub advance_seconds: Option<f64>,
    /// True stops the clock, and false lets it run on.
    pub freeze: Option<bool>,
}

/// A task to store as if it had been sent.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Plant {
    pub account: Account,
    pub state: TaskState,
    /// The default is `catholic_qa`.
    pub skill: Option<String>,
    /// The user's message. The default is the skill's first example.
    pub text: Option<String>,
}

impl Controls {
    pub(crate) fn new(world: Arc<World>, sandbox: Arc<Sandbox>, server_url: String) -> Self {
        Self { world, sandbox, server_url }
    }

    /// Absent for the service at the server's own URL.
    pub fn id(&self) -> Option<SandboxId> {
        self.sandbox.id
    }

    pub fn settings(&self) -> &Settings {
        &self.sandbox.settings
    }

    /// The base URL to give a client.
    pub fn url(&self) -> String {
        match self.id() {
            Some(id) => format!("{}{SANDBOX_PREFIX}{id}", self.server_url),
            None => self.server_url.clone(),
        }
    }

    pub fn card_url(&self) -> String {
        self.url() + CARD_PATH
    }

    pub fn a2a_url(&self) -> String {
        self.url() + A2A_PATH
    }

    /// A token with no rate limits.
    pub fn token(&self) -> String {
        self.token_for("mock-unlimited")
    }

    /// A token for an account such as `mock-pro-alice` that reaches this service from any URL of
    /// the server.
    pub fn token_for(&self, account: &str) -> String {
        self.id().map_or(account.into(), |id| format!("{account}.{id}"))
    }

    /// A new, isolated service on the same server.
    pub fn create_sandbox(&self, settings: Settings) -> Result<Self, Invalid> {
        Ok(Self { sandbox: self.world.create(settings)?, ..self.clone() })
    }

    /// The server's sandboxes, oldest first.
    pub fn sandboxes(&self) -> Vec<Self> {
        self.world.list().into_iter().map(|sandbox| Self { sandbox, ..self.clone() }).collect()
    }

    /// Whether there was such a sandbox.
    pub fn delete_sandbox(&self, id: SandboxId) -> bool {
        self.world.delete(id)
    }

    /// Goes back to the state at start. Other sandboxes are left alone.
    pub fn reset(&self) {
        self.sandbox.reset();
    }

    pub fn clock(&self) -> ClockReading {
        let clock = &self.sandbox.state().clock;
        ClockReading { now: clock.now().time, frozen: clock.is_frozen() }
    }

    pub fn change_clock(&self, change: ClockChange) -> Result<ClockReading, Invalid> {
        const FIELD: &str = "advanceSeconds";
        let step = match (change.now, change.advance_seconds) {
            (Some(_), Some(_)) => return Err(Invalid::new(FIELD, "cannot go with now")),
            (Some(time), None) => Step::To(time),
            (None, Some(seconds)) if seconds < 0.0 => {
                return Err(Invalid::new(FIELD, "must not be negative; set now to go back"));
            }
            (None, seconds) => Step::By(
                Duration::try_from_secs_f64(seconds.unwrap_or(0.0)).unwrap_or(Duration::MAX),
            ),
        };
        let state = self.sandbox.state();
        (state.clock.change(step, change.freeze))
            .map_err(|error| Invalid::new(FIELD, format_args!("is too large: {error}")))?;
        state.sweep();
        Ok(self.clock())
    }

    pub fn advance(&self, by: Duration) -> Result<ClockReading, Invalid> {
        self.change_clock(ClockChange {
            advance_seconds: Some(by.as_secs_f64()),
            ..Default::default()
        })
    }

    /// `time` is in RFC 3339, or a date.
    pub fn set_time(&self, time: &str) -> Result<ClockReading, Invalid> {
        let now =
            time.parse().map_err(|cause| Invalid::new("now", format!("is invalid: {cause}")))?;
        self.change_clock(ClockChange { now: Some(now), ..Default::default() })
    }

    pub fn freeze(&self) -> Result<ClockReading, Invalid> {
        self.change_clock(ClockChange { freeze: Some(true), ..Default::default() })
    }

    pub fn resume(&self) -> Result<ClockReading, Invalid> {
        self.change_clock(ClockChange { freeze: Some(false), ..Default::default() })
    }

    pub fn add_override(&self, rule: Override) -> Result<ActiveOverride, Invalid> {
        rule.when.skill.as_deref().map(|id| self.find_skill(id, "when.skill")).transpose()?;
        self.sandbox.state().overrides.add(rule)
    }

    /// The overrides that can still apply, in the order in which they are tried.
    pub fn overrides(&self) -> Vec<ActiveOverride> {
        self.sandbox.state().overrides.list()
    }

    /// Whether there was such an override.
    pub fn remove_override(&self, id: u64) -> bool {
        self.sandbox.state().overrides.remove(id)
    }

    pub fn clear_overrides(&self) {
        self.sandbox.state().overrides.clear();
    }

    /// Stores a task in any state, using no quota, and returns it as A2A 0.2 JSON.
    pub fn plant_task(&self, plant: Plant) -> Result<Value, Invalid> {
        let skill = self.find_skill(plant.skill.as_deref().unwrap_or(DEFAULT_SKILL), "skill")?;
        let text = plant.text.unwrap_or_else(|| skill.example().into());
        let state = self.sandbox.state();
        let now = state.clock.now();
        let progress = match plant.state {
            TaskState::Completed => {
                let (parts, library) =
                    (&[InputPart::Text(text.as_str().into())], &self.world.shelf.current());
                let call = Call { parts, library, today: now.time.date(), notes: &mut Vec::new() };
                let unusable = |_| Invalid::new("text", "gives the skill nothing to read");
                Progress::Completed(skill.run(call).map_err(unusable)?)
            }
            TaskState::Failed => Progress::Failed("The task was planted as failed."),
            other => Progress::At(other),
        };
        let message = Echo {
            message_id: "planted".into(),
            context_id: None,
            parts: to_raw_value(&json!([{"kind": "text", "text": text}])).expect("text serializes"),
            metadata: to_raw_value(&json!({"skillId": skill.id()})).ok(),
            dialect: Dialect::Vendor,
        };
        let job = Job {
            owner: &plant.account,
            skill: &skill,
            message,
            accepted: Modes::ALL,
            earlier: None,
            extra_bytes: 0,
        };
        let task = state.agent.plant(job, progress, now);
        let task =
            task.map_err(|error| Invalid::new("tasks", format!("cannot be stored: {error}")))?;
        Ok(serde_json::from_slice(&to_json(&View::default().task(&task))).expect("a task is JSON"))
    }

    /// Ends an account's OAuth logins, and returns how many there were. Its ready-made token
    /// still works.
    pub fn revoke_tokens(&self, account: &Account) -> usize {
        let state = self.sandbox.state();
        state.oauth.revoke(account, state.clock.now())
    }

    /// The quotas of the accounts that have used one in the last window.
    pub fn quotas(&self) -> Vec<Usage> {
        let state = self.sandbox.state();
        state.agent.usage(state.clock.now())
    }

    pub fn requests(&self, filter: &Filter) -> Requests {
        self.sandbox.state().journal.list(filter)
    }

    pub fn request(&self, id: u64) -> Option<RecordedRequest> {
        self.sandbox.state().journal.get(id)
    }

    /// Blocks until `count` requests match, or `timeout` has passed.
    pub fn wait_for_requests(
        &self,
        filter: &Filter,
        count: usize,
        timeout: Duration,
    ) -> Result<Requests, Invalid> {
        // On a thread of its own, because the caller may be inside another runtime.
        let wait = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
            runtime
                .expect("a timer can be made")
                .block_on(self.await_requests(filter, count, timeout))
        };
        std::thread::scope(|scope| scope.spawn(wait).join().expect("waiting does not panic"))
    }

    /// [`wait_for_requests`](Self::wait_for_requests), for a tokio test.
    pub async fn await_requests(
        &self,
        filter: &Filter,
        count: usize,
        timeout: Duration,
    ) -> Result<Requests, Invalid> {
        let journal = &self.sandbox.state().journal;
        tokio::time::timeout(timeout, journal.wait_for(filter, count)).await.map_err(|_| {
            let found = journal.count(filter);
            Invalid::new(
                "count",
                format!("was not reached in {timeout:?}: {found} of {count} matched"),
            )
        })?;
        Ok(journal.list(filter))
    }

    /// What the clients did wrong, or one account did. Codes in `allowed` do not fail it.
    pub fn verdict(&self, account: Option<&Account>, allowed: &[Code]) -> Verdict {
        self.sandbox.verdict(account).allowing(allowed)
    }

    pub(crate) fn whole_verdict(&self, allowed: &[Code]) -> Verdict {
        self.world.whole_verdict().allowing(allowed)
    }

    fn find_skill(&self, id: &str, field: &str) -> Result<Skill, Invalid> {
        Skill::find(id, &self.world.shelf.current())
            .map_err(|cause| Invalid::new(field, format!("is not a skill: {cause}")))
    }
}
