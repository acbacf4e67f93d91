//! The flags of `serve`, which `run` takes too.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};

use crate::accounts::{Account, Plan, RateLimit};
use crate::clock::Timestamp;
use crate::overrides::Latency;
use crate::profile::Profile;
use crate::sandbox::Settings;
use crate::server::{BaseUrl, Config};

pub const DEFAULT_PORT: u16 = 8080;

#[derive(clap::Args)]
pub struct Flags {
    /// The address to listen on
    #[arg(long, env = "MAGISTERIUM_MOCK_HOST", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 picks a free one [default: 8080, and 0 for run]
    // Kubernetes sets MAGISTERIUM_MOCK_PORT to a URL.
    #[arg(long, env = "MAGISTERIUM_MOCK_HTTP_PORT")]
    port: Option<u16>,
    /// The base of every URL in a reply [default: from each request's Host]
    #[arg(long, env = "MAGISTERIUM_MOCK_PUBLIC_URL", value_name = "URL")]
    public_url: Option<BaseUrl>,
    /// The base of the consent page's URL, when a browser knows the server by another name
    #[arg(long, env = "MAGISTERIUM_MOCK_BROWSER_URL", value_name = "URL")]
    browser_url: Option<BaseUrl>,
    /// The protocol to speak [default: magisterium]
    #[arg(long, env = "MAGISTERIUM_MOCK_PROFILE")]
    profile: Option<Profile>,
    /// Also serve agent-card.json, and let 1.x SDKs fall back to A2A 0.3 unaided
    #[arg(long, env = "MAGISTERIUM_MOCK_COMPAT_DISCOVERY", value_parser = BoolishValueParser::new())]
    compat_discovery: bool,
    /// A folder of JSON files to lay over the embedded data; edits are picked up
    #[arg(long, env = "MAGISTERIUM_MOCK_FIXTURES", value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// The time at start, such as 2026-04-05T09:00:00Z [default: the real time]
    #[arg(long, env = "MAGISTERIUM_MOCK_NOW", value_name = "TIME")]
    now: Option<Timestamp>,
    /// Start with the clock stopped
    #[arg(long, env = "MAGISTERIUM_MOCK_FREEZE", value_parser = BoolishValueParser::new())]
    freeze: bool,
    /// Make ids and chances repeat
    #[arg(long, env = "MAGISTERIUM_MOCK_SEED", value_name = "N")]
    seed: Option<u64>,
    /// How long a task is kept, up to 365d [default: 24h]
    #[arg(long, env = "MAGISTERIUM_MOCK_TASK_TTL", value_name = "DURATION", value_parser = duration_up_to("365d"))]
    task_ttl: Option<Duration>,
    /// The period that rate limits count over, up to 24h [default: 60s]
    #[arg(long, env = "MAGISTERIUM_MOCK_RATE_WINDOW", value_name = "DURATION", value_parser = duration_up_to("24h"))]
    rate_window: Option<Duration>,
    /// A plan's default and catholic_qa pools, such as pro=15/2; may be repeated
    #[arg(long, env = "MAGISTERIUM_MOCK_RATE_LIMIT", value_name = "PLAN=N/M", value_delimiter = ',', value_parser = rate_limit)]
    rate_limit: Vec<(Plan, RateLimit)>,
    /// Memory for stored tasks [default: 1GiB, or half of a smaller container limit]
    #[arg(long, env = "MAGISTERIUM_MOCK_TASK_MEMORY", value_name = "SIZE")]
    task_memory: Option<ByteSize>,
    /// How long the skills take [default: none]
    #[arg(long, env = "MAGISTERIUM_MOCK_LATENCY")]
    latency: Option<Latency>,
    /// Skip the OAuth consent page, and sign in as this account
    #[arg(long, env = "MAGISTERIUM_MOCK_AUTO_APPROVE", value_name = "ACCOUNT")]
    auto_approve: Option<Account>,
    /// Serve a request that has no Authorization header as this account
    #[arg(long, env = "MAGISTERIUM_MOCK_ANONYMOUS", value_name = "ACCOUNT")]
    anonymous: Option<Account>,
    /// A further host name at which /_mock may be reached; may be repeated
    #[arg(long, env = "MAGISTERIUM_MOCK_ALLOW_HOST", value_name = "NAME", value_delimiter = ',', value_parser = host_name)]
    allow_host: Vec<String>,
    /// Require this bearer token on /_mock
    #[arg(long, env = "MAGISTERIUM_MOCK_CONTROL_TOKEN", value_name = "TOKEN", hide_env_values = true, value_parser = NonEmptyStringValueParser::new())]
    control_token: Option<String>,
    /// Write no line for each request
    #[arg(long, env = "MAGISTERIUM_MOCK_QUIET", value_parser = BoolishValueParser::new())]
    quiet: bool,
}

impl Flags {
    pub fn into_config(self, default_port: u16) -> Config {
        let task_memory = self.task_memory.map(|size| size.0.try_into().unwrap_or(usize::MAX));
        Config {
            host: self.host,
            port: self.port.unwrap_or(default_port),
            public_url: self.public_url,
            browser_url: self.browser_url,
            allowed_hosts: self.allow_host,
            control_token: self.control_token,
            fixtures: self.fixtures,
            task_memory: task_memory.unwrap_or_else(|| Config::default().task_memory),
            log_requests: !self.quiet,
            settings: Settings {
                name: None,
                now: self.now,
                freeze: Some(self.freeze),
                seed: self.seed,
                profile: self.profile,
                task_ttl_seconds: self.task_ttl.map(|ttl| ttl.as_secs_f64()),
                rate_window_seconds: self.rate_window.map(|window| window.as_secs_f64()),
                rate_limits: self.rate_limit.into_iter().collect(),
                latency: self.latency,
                compat_discovery: Some(self.compat_discovery),
                auto_approve: self.auto_approve,
                anonymous: self.anonymous,
            },
        }
    }
}

fn duration_up_to(longest: &'static str) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let parse = |text| humantime::parse_duration(text).map_err(|error| error.to_string());
        let (duration, range) = (parse(text)?, Duration::from_millis(1)..=parse(longest)?);
        range
            .contains(&duration)
            .then_some(duration)
            .ok_or(format!("must be from 1ms to {longest}"))
    }
}

fn rate_limit(text: &str) -> Result<(Plan, RateLimit), String> {
    let read = || {
        let (plan, pools) = text.trim().split_once('=')?;
        let (default, catholic_qa) = pools.split_once('/')?;
        let limit =
            RateLimit { default: default.parse().ok()?, catholic_qa: catholic_qa.parse().ok()? };
        Some((plan.parse().ok()?, limit))
    };
    let (plan, limit) =
        read().ok_or("expected PLAN=N/M such as pro=15/2, for pro, organization or enterprise")?;
    limit.check(plan).map_err(|problem| format!("{plan} {problem}"))?;
    Ok((plan, limit))
}

/// A port makes no difference to the check, so it is dropped.
fn host_name(text: &str) -> Result<String, &'static str> {
    let authority = text.trim().parse::<axum::http::uri::Authority>();
    authority
        .map(|authority| authority.host().into())
        .or(Err("expected a host name, such as mock.example.com"))
}
