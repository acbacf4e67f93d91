use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::accounts::{Account, Plan, RateLimit};
use crate::clock::Timestamp;
use crate::invalid::Invalid;
use crate::overrides::Latency;
use crate::profile::Profile;

const LONGEST_NAME: usize = 500;

/// How one service behaves. A sandbox takes what it leaves out from the server's own settings.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// A label for the inspector, such as the name of a test.
    #[schema(max_length = 500)]
    pub name: Option<String>,
    /// The time at start. The default is the real time.
    pub now: Option<Timestamp>,
    /// Start with the clock stopped.
    pub freeze: Option<bool>,
    /// Makes ids and chances repeat. OAuth secrets stay random.
    pub seed: Option<u64>,
    pub profile: Option<Profile>,
    /// The default is 86400, a day.
    #[schema(minimum = 0.001, maximum = 31_536_000)]
    pub task_ttl_seconds: Option<f64>,
    /// The default is 60.
    #[schema(minimum = 0.001, maximum = 86_400)]
    pub rate_window_seconds: Option<f64>,
    /// By plan: `pro`, `organization` or `enterprise`.
    pub rate_limits: BTreeMap<Plan, RateLimit>,
    pub latency: Option<Latency>,
    /// Also serve `agent-card.json`, and let 1.x SDKs fall back to A2A 0.3 unaided.
    pub compat_discovery: Option<bool>,
    /// Skip the OAuth consent page, and sign in as this account.
    pub auto_approve: Option<Account>,
    /// The user of a request that has no `Authorization` header.
    pub anonymous: Option<Account>,
}

impl Settings {
    pub fn or(self, defaults: &Self) -> Self {
        let defaults = defaults.clone();
        Self {
            name: self.name,
            now: self.now.or(defaults.now),
            freeze: self.freeze.or(defaults.freeze),
            seed: self.seed.or(defaults.seed),
            profile: self.profile.or(defaults.profile),
            task_ttl_seconds: self.task_ttl_seconds.or(defaults.task_ttl_seconds),
            rate_window_seconds: self.rate_window_seconds.or(defaults.rate_window_seconds),
            rate_limits: defaults.rate_limits.into_iter().chain(self.rate_limits).collect(),
            latency: self.latency.or(defaults.latency),
            compat_discovery: self.compat_discovery.or(defaults.compat_discovery),
            auto_approve: self.auto_approve.or(defaults.auto_approve),
            anonymous: self.anonymous.or(defaults.anonymous),
        }
    }

    pub fn check(&self) -> Result<(), Invalid> {
        let is_short = self.name.as_ref().is_none_or(|name| name.chars().count() <= LONGEST_NAME);
        Invalid::unless(is_short, "name", "must be at most 500 characters")?;
        let within =
            |seconds: Option<f64>, most| seconds.is_none_or(|s| (0.001..=most).contains(&s));
        let problem = "must be from a millisecond to 365 days";
        Invalid::unless(within(self.task_ttl_seconds, 31_536_000.0), "taskTtlSeconds", problem)?;
        let problem = "must be from a millisecond to a day";
        Invalid::unless(within(self.rate_window_seconds, 86_400.0), "rateWindowSeconds", problem)?;
        self.rate_limits.iter().try_for_each(|(plan, limit)| {
            limit
                .check(*plan)
                .map_err(|problem| Invalid::new(&format!("rateLimits.{plan}"), problem))
        })
    }

    pub(crate) fn profile(&self) -> Profile {
        self.profile.unwrap_or_default()
    }

    pub(super) fn task_ttl(&self) -> Duration {
        self.task_ttl_seconds.map_or(Duration::from_hours(24), Duration::from_secs_f64)
    }

    pub(super) fn rate_window(&self) -> Duration {
        self.rate_window_seconds.map_or(Duration::from_mins(1), Duration::from_secs_f64)
    }

    pub(super) fn limits(&self) -> BTreeMap<Plan, RateLimit> {
        RateLimit::documented().into_iter().chain(self.rate_limits.clone()).collect()
    }
}
