//! The authorization server: RFC 6749 with PKCE (7636), registration (7591) and metadata (8414).

mod authorize;
mod error;
mod metadata;
mod params;
mod register;
mod token;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use authorize::{Authorization, AuthorizeError};
pub use error::OAuthError;
pub use metadata::{
    AUTHORIZE_PATH, METADATA_PATH, REGISTER_PATH, RESOURCE_PATH, SCOPES, TOKEN_PATH, metadata,
    resource_metadata,
};
pub use params::Params;

use self::register::Client;
use crate::accounts::Account;
use crate::budget::Budget;
use crate::clock::Moment;
use crate::expiring::Expiring;
use crate::ids::{self, SandboxId};

const CODE_LIFETIME: Duration = Duration::from_mins(10);
const ACCESS_LIFETIME: Duration = Duration::from_hours(24);
const REFRESH_LIFETIME: Duration = Duration::from_hours(30 * 24);

/// A secret's two copies and what it points to, with the allocator's rounding.
const SECRET_BYTES: usize = 256;

type Table<T> = Expiring<Arc<str>, Arc<T>>;

pub struct OAuth {
    /// Ends every code and token, so that they reach this sandbox from the server's own URL.
    sandbox: Option<SandboxId>,
    clients: Table<Client>,
    codes: Table<Code>,
    access_tokens: Table<Grant>,
    refresh_tokens: Table<RefreshToken>,
}

/// One login. Every code and token that comes of it shares its fate.
struct Grant {
    client: Arc<Client>,
    account: Account,
    scope: String,
    revoked: AtomicBool,
}

struct Code {
    grant: Arc<Grant>,
    /// The `redirect_uri` of the authorization request, if it had one.
    redirect_uri: Option<String>,
    challenge: String,
    used: AtomicBool,
}

struct RefreshToken {
    grant: Arc<Grant>,
    used: AtomicBool,
}

impl OAuth {
    pub fn new(sandbox: Option<SandboxId>, memory: &Budget) -> Self {
        Self {
            sandbox,
            clients: Expiring::new(Duration::MAX, memory),
            codes: Expiring::new(CODE_LIFETIME, memory),
            access_tokens: Expiring::new(ACCESS_LIFETIME, memory),
            refresh_tokens: Expiring::new(REFRESH_LIFETIME, memory),
        }
    }

    /// The user whom a bearer token signs in, or why it signs in nobody. The reason never repeats
    /// the token.
    pub fn authenticate(&self, token: &str, now: Moment) -> Result<Account, &'static str> {
        let (bare, sandbox) = SandboxId::split_off(token);
        if sandbox.is_some() && sandbox != self.sandbox {
            return Err("the token belongs to another sandbox, or to one that no longer exists");
        }
        if token.starts_with("mock-access-") {
            return match self.access_tokens.get(token, now) {
                Some(grant) if grant.revoked.load(Relaxed) => {
                    Err("the access token was revoked; sign in again")
                }
                Some(grant) => Ok(grant.account.clone()),
                None => Err("the access token has expired or is unknown here; refresh it"),
            };
        }
        bare.parse().map_err(|_| match bare {
            "mock-expired" => "the access token has expired; refresh it",
            "mock-api-key" => "API keys are not valid for A2A; use an OAuth access token",
            _ => "this mock did not issue the token; use mock-pro, mock-unlimited or OAuth",
        })
    }

    /// Ends every login of an account, and returns how many there were.
    pub fn revoke(&self, account: &Account, now: Moment) -> usize {
        let mut ended = 0;
        let mut end = |grant: &Arc<Grant>| {
            if grant.account == *account && !grant.revoked.swap(true, Relaxed) {
                ended += 1;
            }
        };
        self.codes.for_each(now, |code| end(&code.grant));
        self.access_tokens.for_each(now, &mut end);
        self.refresh_tokens.for_each(now, |token| end(&token.grant));
        ended
    }

    pub fn sweep(&self, now: Moment) {
        self.codes.sweep(now);
        self.access_tokens.sweep(now);
        self.refresh_tokens.sweep(now);
    }

    fn new_secret(&self, kind: &str) -> Arc<str> {
        let secret = ids::secret(kind);
        self.sandbox.map_or(secret.as_str().into(), |id| format!("{secret}.{id}").into())
    }
}
