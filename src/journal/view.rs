//! The journal as tests read it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Exchange;
use crate::accounts::Account;
use crate::clock::Timestamp;
use crate::contract::Note;
use crate::overrides::Fault;

/// Which requests to list. A request must match all that is given.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    #[param(value_type = Option<String>)]
    pub account: Option<Account>,
    /// The JSON-RPC method, as the client wrote it.
    pub method: Option<String>,
    pub skill: Option<String>,
    /// The end of the path, such as `/auth/oauth/token`.
    pub path: Option<String>,
    /// The HTTP status of the reply.
    pub status: Option<u16>,
    /// Looked for in the request's body.
    pub text_contains: Option<String>,
    /// Only requests with a higher id.
    pub after: Option<u64>,
    /// Only the newest this many.
    pub limit: Option<usize>,
    /// Leave out headers and bodies.
    #[param(required = false)]
    pub brief: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Requests {
    /// Oldest first.
    pub requests: Vec<RecordedRequest>,
    /// How many requests have arrived in all, which is the id of the newest.
    pub received: u64,
    /// How many of them were dropped, oldest first, to keep the journal within its bound.
    pub dropped: u64,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RecordedRequest {
    pub id: u64,
    /// On the sandbox's clock.
    pub time: Timestamp,
    /// The HTTP method.
    pub verb: String,
    /// With the query string.
    pub path: String,
    pub headers: Option<BTreeMap<String, String>>,
    pub body: Option<String>,
    pub account: Option<Account>,
    /// The JSON-RPC method.
    pub method: Option<String>,
    pub skill: Option<String>,
    /// The start of the first part, or the id of the task asked for.
    pub input: Option<String>,
    pub override_id: Option<u64>,
    pub fault: Option<Fault>,
    /// `pending`, `refused`, `no reply`, `bad reply`, `client left`, the task's state, or `ok`.
    pub outcome: String,
    /// The HTTP status of the reply.
    pub status: Option<u16>,
    /// The body of the reply.
    pub reply: Option<String>,
    pub duration_ms: Option<f64>,
    /// The JSON-RPC error code.
    pub error_code: Option<i32>,
    /// Why the request was refused.
    pub refusal: Option<String>,
    pub notes: Vec<Note>,
}

impl Filter {
    pub(super) fn matches(&self, exchange: &Exchange) -> bool {
        fn agrees<T: PartialEq>(wanted: &Option<T>, actual: &Option<T>) -> bool {
            wanted.is_none() || wanted == actual
        }
        let Exchange { request, subject, outcome, .. } = exchange;
        let status = outcome.get().and_then(|outcome| Some(outcome.reply.as_ref()?.0.as_u16()));
        agrees(&self.account, &subject.account)
            && agrees(&self.method, &subject.method)
            && agrees(&self.skill, &subject.skill)
            && agrees(&self.status, &status)
            && self.path.as_ref().is_none_or(|path| request.path().ends_with(path))
            && self.text_contains.as_ref().is_none_or(|text| request.body.contains(text))
    }
}

impl RecordedRequest {
    pub(super) fn new(exchange: &Exchange, brief: bool) -> Self {
        let Exchange { id, time, request, subject, outcome } = exchange;
        let outcome = outcome.get();
        let reply = outcome.and_then(|outcome| outcome.reply.as_ref());
        Self {
            id: *id,
            time: *time,
            verb: request.verb.to_string(),
            path: request.target().into(),
            headers: (!brief).then(|| joined(request.headers())),
            body: (!brief).then(|| request.body.clone()),
            account: subject.account.clone(),
            method: subject.method.clone(),
            skill: subject.skill.clone(),
            input: subject.input.clone(),
            override_id: subject.override_id,
            fault: subject.fault,
            outcome: outcome.map_or("pending", |outcome| outcome.summary).into(),
            status: reply.map(|(status, _)| status.as_u16()),
            reply: reply.filter(|_| !brief).map(|(_, body)| String::from_utf8_lossy(body).into()),
            duration_ms: outcome.map(|outcome| outcome.duration.as_micros() as f64 / 1000.0),
            error_code: outcome.and_then(|outcome| outcome.error_code),
            refusal: outcome.and_then(|outcome| outcome.refusal.clone()),
            notes: outcome.map(|outcome| outcome.notes.clone()).unwrap_or_default(),
        }
    }
}

/// A repeated header's values are joined, as HTTP allows.
fn joined<'a>(headers: impl Iterator<Item = (&'a str, &'a str)>) -> BTreeMap<String, String> {
    let mut joined = BTreeMap::<String, String>::new();
    for (name, value) in headers {
        joined
            .entry(name.into())
            .and_modify(|all| all.extend([", ", value]))
            .or_insert(value.into());
    }
    joined
}
