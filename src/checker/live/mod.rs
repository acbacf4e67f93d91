//! `check`: a black-box run of the clauses against a server.

mod client;
mod expect;
mod ledger;
mod pace;
mod probes;
mod request;
mod session;

use std::time::Duration;

use url::Url;

pub use ledger::{ClauseReport, Evidence, Report, Status};
pub use pace::{Clock, RealClock};

use super::secrets::Secrets;
use super::{CARD_PATH, ENDPOINT_PATH};
use session::Session;

/// What to check, and how far to go. It has no `Debug`, because it holds tokens.
pub struct Options {
    /// The server's base URL. Its card's or its endpoint's URL means the same.
    pub url: Url,
    /// The endpoint, where the card cannot be followed to it.
    pub endpoint: Option<Url>,
    pub token: String,
    /// A Free account's token.
    pub free_token: Option<String>,
    /// A second paid account's token.
    pub other_token: Option<String>,
    /// Whether to spend more than a minute's quota, and run into the limits on purpose.
    pub exhaust_quota: bool,
    /// The size of the account's default pool.
    pub default_pool: u16,
    /// Clause ids, or topics such as `oauth`, to report as skipped.
    pub skip: Vec<String>,
    /// Whether drift breaks the contract too.
    pub strict: bool,
    /// PEM certificates to trust in place of the public authorities.
    pub ca_certs: Option<Vec<u8>>,
    /// The time allowed for each reply, in place of the defaults.
    pub timeout: Option<Duration>,
    /// The longest `retryAfter` to wait out.
    pub max_wait: Duration,
}

impl Options {
    pub const DEFAULT_POOL: u16 = 15;
    pub const MAX_WAIT: Duration = Duration::from_secs(120);

    pub fn new(url: Url, token: impl Into<String>) -> Self {
        Self {
            url,
            endpoint: None,
            token: token.into(),
            free_token: None,
            other_token: None,
            exhaust_quota: false,
            default_pool: Self::DEFAULT_POOL,
            skip: Vec::new(),
            strict: false,
            ca_certs: None,
            timeout: None,
            max_wait: Self::MAX_WAIT,
        }
    }

    fn tokens(&self) -> impl Iterator<Item = &str> {
        [Some(&self.token), self.free_token.as_ref(), self.other_token.as_ref()]
            .into_iter()
            .flatten()
            .map(String::as_str)
    }

    /// The base URL, with no slash at its end.
    fn base(&self) -> String {
        let path = self.url.path().trim_end_matches('/');
        let path = path.trim_end_matches(CARD_PATH).trim_end_matches(ENDPOINT_PATH);
        format!("{}{path}", self.url.origin().ascii_serialization())
    }

    fn refuse_if_unusable(&self) -> Result<(), Stop> {
        if self
            .tokens()
            .any(|token| token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            return Err(Stop::new(
                "a token is empty, or has a space or a character that is not printable ASCII; give it without `Bearer`",
            ));
        }
        if !std::iter::once(&self.url).chain(&self.endpoint).all(is_plain_http) {
            return Err(Stop::new(
                "a URL must start with http:// or https://, and hold no user name or password",
            ));
        }
        Ok(())
    }
}

fn is_plain_http(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
        && url.username().is_empty()
        && url.password().is_none()
}

/// Why a run cannot go on.
struct Stop(String);

impl Stop {
    fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// Runs the check. `progress` is told of anything that will take a while.
pub fn check(options: &Options, clock: &dyn Clock, progress: &dyn Fn(&str)) -> Report {
    let mut ledger = ledger::Ledger::new(Secrets::new(options.tokens()));
    let stop = options.refuse_if_unusable().and_then(|()| {
        let mut session = Session::new(options, clock, progress, &mut ledger)?;
        probes::run(&mut session)
    });
    ledger.into_report(options, stop.err())
}
