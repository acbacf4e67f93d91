//! Plans, their quotas, and the users that `mock-PLAN-NAME` names.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{Object, RefOr, Schema, Type};

use crate::ids::SandboxId;

const LONGEST_NAME: usize = 256;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
// Read as a string, so that an error's path can name a plan that is a key.
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase")]
pub enum Plan {
    Free,
    Pro,
    Organization,
    Enterprise,
    /// The mock's own plan, with no rate limits.
    Unlimited,
}

impl TryFrom<String> for Plan {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse().or(Err("expected a plan, such as pro"))
    }
}

/// A user, named by the ready-made token that signs them in: `mock-PLAN` or `mock-PLAN-NAME`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Account {
    name: Arc<str>,
    plan: Plan,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "expected mock-PLAN or mock-PLAN-NAME, where PLAN is free, pro, organization, enterprise or \
     unlimited, and NAME has no spaces and at most {LONGEST_NAME} bytes"
)]
pub struct NotAnAccount;

impl Account {
    pub fn plan(&self) -> Plan {
        self.plan
    }

    pub fn as_str(&self) -> &str {
        &self.name
    }
}

impl FromStr for Account {
    type Err = NotAnAccount;

    /// A sandbox's token names the same user as the bare one.
    fn from_str(token: &str) -> Result<Self, NotAnAccount> {
        let (token, _) = SandboxId::split_off(token);
        let rest = token.strip_prefix("mock-").ok_or(NotAnAccount)?;
        let plan = match rest.split_once('-') {
            None => rest,
            Some((plan, name)) if is_name(name) => plan,
            Some(_) => return Err(NotAnAccount),
        };
        Ok(Self { plan: plan.parse().map_err(|_| NotAnAccount)?, name: token.into() })
    }
}

fn is_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len())
        && !name.contains(|c: char| c.is_whitespace() || c.is_control())
}

impl TryFrom<String> for Account {
    type Error = NotAnAccount;

    fn try_from(token: String) -> Result<Self, NotAnAccount> {
        token.parse()
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Serialize for Account {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl ToSchema for Account {}

impl utoipa::PartialSchema for Account {
    fn schema() -> RefOr<Schema> {
        let pattern = "^mock-(free|pro|organization|enterprise|unlimited)(-\\S+)?$";
        Object::builder().schema_type(Type::String).pattern(Some(pattern)).into()
    }
}

/// How many messages each of a user's two pools admits in one window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RateLimit {
    /// For every skill but `catholic_qa`.
    #[schema(minimum = 1, maximum = 1_000_000)]
    pub default: u32,
    #[schema(minimum = 1, maximum = 1_000_000)]
    pub catholic_qa: u32,
}

impl RateLimit {
    /// Whether `plan` can have this limit, or the end of a sentence that says why not.
    pub fn check(self, plan: Plan) -> Result<(), &'static str> {
        if matches!(plan, Plan::Free | Plan::Unlimited) {
            Err("has no rate limit; the plans that do are pro, organization and enterprise")
        } else if [self.default, self.catholic_qa].iter().any(|n| !(1..=1_000_000).contains(n)) {
            Err("must admit from 1 to 1000000 messages in each pool")
        } else {
            Ok(())
        }
    }

    /// The contract's limits. A plan that is not listed has none.
    pub fn documented() -> BTreeMap<Plan, Self> {
        [(Plan::Pro, 15), (Plan::Organization, 15), (Plan::Enterprise, 60)]
            .map(|(plan, default)| (plan, Self { default, catholic_qa: 2 }))
            .into()
    }
}
