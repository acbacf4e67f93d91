//! How the agent presents itself: the card, and tasks and errors in each dialect.

mod card;
mod error;
mod task;
mod unserved;

pub use card::{A2A_PATH, CARD_PATH, NEWER_CARD_PATH, card, with_newer_interface, with_spec_forms};
pub use error::{error_code, error_object};
use serde::{Deserialize, Serialize};
pub use task::View;
pub use unserved::Unserved;

use crate::protocol::{Dialect, ErrorKind, RpcError, excerpt};

/// Which protocol a service speaks.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// The vendor's service, with its departures from A2A
    #[default]
    Magisterium,
    /// A2A 0.3 and 1.0 as specified
    Spec,
}

impl Profile {
    /// The dialect of a request that asks for this `A2A-Version`.
    pub(crate) fn dialect(self, version: Option<&str>) -> Result<Dialect, RpcError> {
        let version = version.unwrap_or_default().trim();
        let mut numbers = version.split('.');
        // A patch number must not count.
        match (self, numbers.next(), numbers.next()) {
            (Self::Magisterium, ..) => Ok(Dialect::Vendor),
            (_, Some(""), None) | (_, Some("0"), Some("3")) => Ok(Dialect::V0_3),
            (_, Some("1"), Some("0")) => Ok(Dialect::V1_0),
            _ => Err(ErrorKind::Version.because(format_args!(
                "A2A-Version is {:?}, and this agent speaks 0.3 and 1.0",
                excerpt(version)
            ))),
        }
    }
}
