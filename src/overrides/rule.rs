//! An override as a test writes it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::Fault;
use crate::accounts::Account;
use crate::invalid::Invalid;
use crate::protocol::{Dialect, Field, Method, read_parts};

const LONGEST_DELAY_MS: u64 = 3_600_000;
pub(super) const LONGEST_RETRY_AFTER: u64 = 86_400;

/// Which requests to change, how, and how often.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Override {
    pub when: When,
    pub then: Then,
    /// Apply this many times, then stop. Absent means always.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1)]
    pub times: Option<u64>,
    /// Let this many matching requests through first.
    pub after: u64,
    /// Apply to this part of the matching requests, drawn from the sandbox's seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, maximum = 1)]
    pub probability: Option<f64>,
}

/// A request matches when all that is given here does.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct When {
    pub endpoint: Endpoint,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account: Option<Account>,
    /// Looked for in each text part and in a data part's strings. Letter case counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_contains: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Endpoint {
    /// The JSON-RPC endpoint.
    #[default]
    Rpc,
    /// The agent card.
    Card,
    /// The OAuth token endpoint.
    Token,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Then {
    /// Hold the reply back for this long, in real time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(maximum = 3_600_000)]
    pub delay_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    /// Seconds, for the `rate-limited` fault. The default is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 86_400)]
    pub retry_after: Option<u64>,
    /// A canned reply: the A2A parts of the completed task's artifact.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Object>>)]
    pub parts: Option<std::sync::Arc<[Value]>>,
}

impl Then {
    /// Whether this needs a `message/send` that is accepted.
    pub fn shapes_task(&self) -> bool {
        self.parts.is_some() || self.fault.is_some_and(Fault::shapes_task)
    }
}

impl Override {
    /// Causes a fault, on every JSON-RPC call until narrowed.
    pub fn fault(fault: Fault) -> Self {
        Self { then: Then { fault: Some(fault), ..Then::default() }, ..Self::default() }
    }

    /// Answers `message/send` with these A2A parts.
    pub fn reply(parts: impl IntoIterator<Item = Value>) -> Self {
        let parts = Some(parts.into_iter().collect());
        Self { then: Then { parts, ..Then::default() }, ..Self::default() }
    }

    /// Holds replies back.
    pub fn delay(delay: Duration) -> Self {
        Self::default().delayed(delay)
    }

    pub fn delayed(mut self, delay: Duration) -> Self {
        self.then.delay_ms = Some(delay.as_millis().try_into().unwrap_or(u64::MAX));
        self
    }

    pub fn retry_after(mut self, seconds: u64) -> Self {
        self.then.retry_after = Some(seconds);
        self
    }

    pub fn on_endpoint(mut self, endpoint: Endpoint) -> Self {
        self.when.endpoint = endpoint;
        self
    }

    pub fn on_method(mut self, method: Method) -> Self {
        self.when.method = Some(method);
        self
    }

    pub fn on_skill(mut self, skill: &str) -> Self {
        self.when.skill = Some(skill.into());
        self
    }

    pub fn for_account(mut self, account: Account) -> Self {
        self.when.account = Some(account);
        self
    }

    pub fn when_text_contains(mut self, text: &str) -> Self {
        self.when.text_contains = Some(text.into());
        self
    }

    pub fn times(self, times: u64) -> Self {
        Self { times: Some(times), ..self }
    }

    pub fn after(self, requests: u64) -> Self {
        Self { after: requests, ..self }
    }

    pub fn with_probability(self, probability: f64) -> Self {
        Self { probability: Some(probability), ..self }
    }

    /// Refuses an override that is out of range, or that could never apply.
    pub(super) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless(self.times != Some(0), "times", "must be at least 1")?;
        let is_probability = self.probability.is_none_or(|p| (0.0..=1.0).contains(&p));
        Invalid::unless(is_probability, "probability", "must be from 0 to 1")?;
        self.then.check()?;

        let Self { when, then, .. } = self;
        let is_rpc = when.endpoint == Endpoint::Rpc;
        for (field, is_set) in
            [("when.method", when.method.is_some()), ("when.account", when.account.is_some())]
        {
            Invalid::unless(is_rpc || !is_set, field, "applies only to the rpc endpoint")?;
        }
        let suits = then.fault.is_none_or(|fault| fault.suits(when.endpoint));
        Invalid::unless(suits, "then.fault", "applies only to the rpc endpoint")?;

        let is_send = is_rpc && when.method.is_none_or(|method| method == Method::Send);
        for (field, is_set) in [
            ("when.skill", when.skill.is_some()),
            ("when.textContains", when.text_contains.is_some()),
            ("then.parts", then.parts.is_some()),
            ("then.fault", then.fault.is_some_and(Fault::shapes_task)),
        ] {
            Invalid::unless(is_send || !is_set, field, "applies only to message/send")?;
        }
        match (then.fault.and_then(Fault::only_skill), &when.skill) {
            (Some(only), Some(skill)) if only != skill => {
                Err(Invalid::new("then.fault", format!("applies only to {only}")))
            }
            _ => Ok(()),
        }
    }
}

impl Then {
    fn check(&self) -> Result<(), Invalid> {
        let Self { delay_ms, fault, retry_after, parts } = self;
        let does_something = delay_ms.is_some() || fault.is_some() || parts.is_some();
        Invalid::unless(does_something, "then", "needs a fault, parts or delayMs")?;
        let is_short = delay_ms.is_none_or(|delay| delay <= LONGEST_DELAY_MS);
        Invalid::unless(is_short, "then.delayMs", "must be at most 3600000, an hour")?;
        if let Some(seconds) = retry_after {
            let is_limit = *fault == Some(Fault::RateLimited);
            Invalid::unless(is_limit, "then.retryAfter", "needs the rate-limited fault")?;
            let in_range = (1..=LONGEST_RETRY_AFTER).contains(seconds);
            Invalid::unless(in_range, "then.retryAfter", "must be from 1 to 86400")?;
        }
        if let Some(parts) = parts {
            Invalid::unless(fault.is_none(), "then.parts", "cannot go with a fault")?;
            Invalid::unless(!parts.is_empty(), "then.parts", "must hold at least one part")?;
            let json = serde_json::value::to_raw_value(parts).expect("a Value serializes");
            read_parts(Field(Some(&json)), "then.parts", Dialect::Vendor)
                .map_err(|message| Invalid { field: "then.parts".into(), message })?;
        }
        Ok(())
    }
}
