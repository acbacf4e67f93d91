//! An unofficial local twin of Magisterium AI's A2A API.
//!
//! [`MockServer::start`] serves it on a free port until the handle is dropped. The handle's
//! [`Controls`] move the clock, cause faults and read the traffic back.
//!
//! ```
//! use std::time::Duration;
//! use magisterium_mock::{Fault, Filter, MockServer, Override};
//! # use serde_json::{Value, json};
//! # fn ask(url: &str, token: &str, id: &str) -> Value {
//! #     let message = json!({"role": "user", "kind": "message", "messageId": id,
//! #         "parts": [{"kind": "text", "text": "What is grace?"}]});
//! #     ureq::post(url).config().http_status_as_error(false).proxy(None).build()
//! #         .header("Authorization", format!("Bearer {token}"))
//! #         .send_json(json!({"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}))
//! #         .unwrap().body_mut().read_json().unwrap()
//! # }
//!
//! let mock = MockServer::start();
//! mock.add_override(Override::fault(Fault::RateLimited).retry_after(30).times(1))?;
//!
//! // `ask` stands for the client under test.
//! let refused = ask(&mock.a2a_url(), "mock-pro", "first");
//! assert_eq!(refused["error"]["data"]["retryAfter"], 30);
//!
//! mock.advance(Duration::from_secs(30))?;
//! let answered = ask(&mock.a2a_url(), "mock-pro", "second");
//! assert_eq!(answered["result"]["status"]["state"], "completed");
//!
//! assert_eq!(mock.requests(&Filter::default()).requests.len(), 2);
//! assert!(mock.verdict(None, &[]).ok, "the client waited as it was told to");
//! # Ok::<(), magisterium_mock::Invalid>(())
//! ```
//!
//! A sandbox is a whole service of its own on the same server, with the same controls:
//!
//! ```
//! use magisterium_mock::{MockServer, Plant, Settings, TaskState};
//!
//! let mock = MockServer::start();
//! let now = Some("2026-04-05T09:00:00Z".parse()?);
//! let easter = mock.create_sandbox(Settings { now, freeze: Some(true), ..Settings::default() })?;
//!
//! let account = "mock-pro".parse()?;
//! let task = easter.plant_task(Plant { account, state: TaskState::Working, skill: None, text: None })?;
//! assert_eq!(task["status"]["timestamp"], "2026-04-05T09:00:00.000Z");
//! assert!(!mock.clock().frozen);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// In layers, each of which imports only from those before it; see docs/architecture.md.
mod accounts;
mod budget;
mod clock;
pub mod contract;
mod expiring;
mod ids;
mod invalid;
#[doc(hidden)]
pub mod liturgy;
#[doc(hidden)]
pub mod protocol;

#[doc(hidden)]
pub mod fixtures;
#[doc(hidden)]
pub mod skills;

mod agent;
mod journal;
mod oauth;
mod overrides;

mod profile;
mod verdict;

mod sandbox;

#[doc(hidden)]
pub mod checker;
#[doc(hidden)]
pub mod cli;
mod control;
mod mock_server;
mod server;

pub use accounts::{Account, NotAnAccount, Plan, RateLimit};
pub use agent::{PoolUsage, Usage};
pub use clock::Timestamp;
pub use contract::{Code, Note, Severity};
pub use control::{ClockChange, ClockReading, Controls, Plant};
pub use ids::SandboxId;
pub use invalid::Invalid;
pub use journal::{Filter, RecordedRequest, Requests};
pub use mock_server::MockServer;
pub use overrides::{ActiveOverride, Endpoint, Fault, Latency, Override, Then, When};
pub use profile::Profile;
pub use protocol::{Method, TaskState};
pub use sandbox::Settings;
pub use server::{BaseUrl, Config, StartError};
pub use verdict::{Finding, Verdict};
