//! Delays, canned replies and faults, on demand.

mod fault;
mod latency;
mod quirk;
mod rule;
mod typed;

use std::time::Duration;

use fastrand::Rng;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

pub use self::fault::Fault;
pub use self::latency::{Latency, longest_observed};
pub use self::quirk::with_quirk;
pub use self::rule::{Endpoint, Override, Then, When};
pub use self::typed::take_typed_fault;
use crate::accounts::Account;
use crate::budget::{Budget, Share};
use crate::invalid::Invalid;
use crate::protocol::{InputPart, Method, RpcError};
use crate::skills::Skill;

const MOST_OVERRIDES: usize = 1000;

pub struct Overrides {
    state: Mutex<State>,
    memory: Share,
}

struct State {
    active: Vec<ActiveOverride>,
    last_id: u64,
    rng: Rng,
}

/// An override, and how it has been used.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ActiveOverride {
    pub id: u64,
    #[serde(flatten)]
    pub rule: Override,
    /// Requests that have matched `when`.
    pub matched: u64,
    /// Requests that it has changed.
    pub applied: u64,
    #[serde(skip)]
    bytes: usize,
}

/// What an override is matched against.
#[derive(Default)]
pub struct Target<'a> {
    pub endpoint: Endpoint,
    pub method: Option<Method>,
    pub account: Option<&'a Account>,
    pub skill: Option<&'a str>,
    pub parts: &'a [InputPart<'a>],
}

/// What is to be done to one request.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// Absent for `mock:FAULT` and for realistic latency.
    pub override_id: Option<u64>,
    pub then: Then,
    /// The override's memory. A task may keep its parts for longer than it lasts.
    pub bytes: usize,
}

impl Effect {
    pub fn delay(&self) -> Duration {
        Duration::from_millis(self.then.delay_ms.unwrap_or(0))
    }

    pub fn stops_request(&self) -> bool {
        self.then.fault.is_some_and(Fault::stops_request)
    }

    /// The memory that a task made with this effect holds besides fixture content.
    pub fn task_bytes(&self) -> usize {
        match self.then.fault.and_then(Fault::only_skill) {
            Some(_) => quirk::QUIRK_BYTES,
            None => self.then.parts.as_ref().map_or(0, |_| self.bytes),
        }
    }

    pub fn refusal(&self) -> Option<RpcError> {
        self.then.fault?.refusal(self.then.retry_after.unwrap_or(1))
    }
}

impl Overrides {
    pub fn new(rng: Rng, memory: &Budget) -> Self {
        let state = Mutex::new(State { active: Vec::new(), last_id: 0, rng });
        Self { state, memory: memory.share() }
    }

    pub fn add(&self, rule: Override) -> Result<ActiveOverride, Invalid> {
        rule.check()?;
        let bytes = heap_size(&serde_json::to_value(&rule).expect("an override serializes"));
        let mut state = self.state.lock();
        if state.active.len() >= MOST_OVERRIDES {
            self.drop_where(&mut state, ActiveOverride::is_spent);
        }
        let too_many = format!("are limited to {MOST_OVERRIDES} a sandbox; delete some");
        Invalid::unless(state.active.len() < MOST_OVERRIDES, "overrides", &too_many)?;
        self.memory.take(bytes).map_err(|size| {
            Invalid::new("overrides", format_args!("have filled their {size}; delete some"))
        })?;
        state.last_id += 1;
        let active = ActiveOverride { id: state.last_id, rule, matched: 0, applied: 0, bytes };
        state.active.push(active.clone());
        Ok(active)
    }

    /// The overrides that can still apply, oldest first.
    pub fn list(&self) -> Vec<ActiveOverride> {
        self.state.lock().active.iter().filter(|active| !active.is_spent()).cloned().collect()
    }

    /// Whether there was such an override.
    pub fn remove(&self, id: u64) -> bool {
        self.drop_where(&mut self.state.lock(), |active| active.id == id) > 0
    }

    pub fn clear(&self) {
        self.drop_where(&mut self.state.lock(), |_| true);
    }

    /// The effect of the oldest override that applies, so that several make a script.
    pub fn apply(&self, target: &Target<'_>) -> Effect {
        let State { active, rng, .. } = &mut *self.state.lock();
        let mut effect = None;
        for active in active.iter_mut().filter(|active| active.matches(target)) {
            active.matched += 1;
            let Override { after, probability, ref then, .. } = active.rule;
            if effect.is_none()
                && active.matched > after
                && probability.is_none_or(|probability| rng.f64() < probability)
            {
                active.applied += 1;
                let (then, bytes) = (then.clone(), active.bytes);
                effect = Some(Effect { override_id: Some(active.id), then, bytes });
            }
        }
        effect.unwrap_or_default()
    }

    /// Takes back a use of an override that needed a task, when the call made none.
    pub fn give_back(&self, effect: Effect) {
        let active = &mut self.state.lock().active;
        if let Some(active) = active.iter_mut().find(|active| Some(active.id) == effect.override_id)
        {
            active.applied -= 1;
        }
    }

    pub fn realistic_delay_ms(&self, skill: &Skill) -> u64 {
        self.state.lock().rng.u64(latency::observed_ms(skill))
    }

    fn drop_where(
        &self,
        state: &mut State,
        should_drop: impl Fn(&ActiveOverride) -> bool,
    ) -> usize {
        let dropped = state.active.extract_if(.., |active| should_drop(active));
        dropped.map(|active| self.memory.give_back(active.bytes)).count()
    }
}

impl ActiveOverride {
    fn is_spent(&self) -> bool {
        self.rule.times.is_some_and(|times| self.applied >= times)
    }

    fn matches(&self, target: &Target<'_>) -> bool {
        let Override { when, then, .. } = &self.rule;
        let skill = when.skill.as_deref().or(then.fault.and_then(Fault::only_skill));
        let method = when.method.or(then.shapes_task().then_some(Method::Send));
        !self.is_spent()
            && when.endpoint == target.endpoint
            && method.is_none_or(|method| Some(method) == target.method)
            && skill.is_none_or(|skill| Some(skill) == target.skill)
            && when.account.as_ref().is_none_or(|account| Some(account) == target.account)
            && (when.text_contains.as_ref())
                .is_none_or(|text| target.parts.iter().any(|part| contains(part, text)))
    }
}

fn contains(part: &InputPart<'_>, wanted: &str) -> bool {
    match part {
        InputPart::Text(text) => text.contains(wanted),
        InputPart::Data(data) => {
            data.values().filter_map(Value::as_str).any(|text| text.contains(wanted))
        }
        InputPart::File => false,
    }
}

fn heap_size(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(heap_size).sum(),
            Value::Object(members) => {
                members.iter().map(|(key, value)| 64 + key.len() + heap_size(value)).sum()
            }
            _ => 0,
        }
}
