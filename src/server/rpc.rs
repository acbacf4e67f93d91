//! The JSON-RPC endpoint: the contract's checks in its order, then the method.

use axum::http::{StatusCode, header};
use bytes::Bytes;
use serde_json::value::RawValue;

use super::body::BodyError;
use super::refusal::refuse_call;
use super::send::send;
use super::visit::{Reply, Report, Visit, reply};
use crate::accounts::{Account, Plan};
use crate::overrides::Target;
use crate::profile::{Unserved, View};
use crate::protocol::{
    Call, Dialect, Envelope, ErrorKind, JSON, Method, Request, RpcError, excerpt, result_reply,
};
use crate::verdict::{Deed, blame, fingerprint, ignored_field};

pub fn call(visit: &Visit<'_>, report: &mut Report) -> Reply {
    let Envelope { id, request } = Envelope::read(visit.body.unwrap_or_default());
    // The call is read whatever the token, so that the log can say what a refusal was of.
    let account = authenticate(visit);
    let mut ignored = Vec::new();
    let call = request.and_then(|request| {
        report.subject.method = Some(excerpt(&request.method).into());
        read_call(request, visit.asked_dialect()?, &mut ignored, report)
    });
    report.subject.account = account.as_ref().ok().cloned();
    let mut deed = deed(visit, account.as_ref().ok(), &call);

    let answer = check_caller(visit, account).and_then(|account| {
        let call = call?;
        report.notes.extend(ignored.into_iter().map(ignored_field));
        perform(visit, &account, id, call, report, &mut deed)
    });
    deed.refusal = answer.as_ref().err().map(|error| error.kind);
    report.deed = Some(deed);
    match answer {
        Ok(Some(body)) => reply(StatusCode::OK, JSON, body),
        Ok(None) => Reply::default(),
        Err(error) => {
            report.notes.extend(blame(&error, report.subject.method.as_deref(), visit.dialect()));
            refuse_call(visit, id, error, report)
        }
    }
}

fn authenticate(visit: &Visit<'_>) -> Result<Account, RpcError> {
    let account = match visit.to.credentials("Bearer") {
        Some(token) => visit.state.oauth.authenticate(token, visit.now),
        None if visit.to.head.headers.contains_key(header::AUTHORIZATION) => {
            Err("the Authorization header must be Bearer and a token, such as Bearer mock-pro")
        }
        None => (visit.sandbox.settings.anonymous.clone())
            .ok_or("the Authorization header is missing; try Authorization: Bearer mock-pro"),
    };
    account.map_err(|cause| ErrorKind::Unauthorized.because(cause))
}

/// Body size, token, plan, content type.
fn check_caller(
    visit: &Visit<'_>,
    account: Result<Account, RpcError>,
) -> Result<Account, RpcError> {
    visit.body.map_err(|error| {
        let kind = match error {
            BodyError::TooLarge => ErrorKind::TooLarge,
            BodyError::TooSlow | BodyError::Broken => ErrorKind::Parse,
            BodyError::NoRoom => ErrorKind::Internal,
        };
        kind.because(error)
    })?;
    let account = account?;
    if account.plan() == Plan::Free {
        let cause = "A2A needs the Pro, Organization or Enterprise plan; try the token mock-pro";
        return Err(ErrorKind::PlanRequired.because(cause));
    }
    let is_a2a_json = || visit.follows_spec() && visit.to.has_media_type("application/a2a+json");
    if !visit.to.has_media_type(JSON) && !is_a2a_json() {
        return Err(ErrorKind::InvalidRequest.because("Content-Type must be application/json"));
    }
    Ok(account)
}

fn read_call<'a>(
    request: Request<'a>,
    dialect: Dialect,
    ignored: &mut Vec<&'static str>,
    Report { subject, .. }: &mut Report,
) -> Result<Call<'a>, RpcError> {
    let method = Method::named(&request.method, dialect);
    let method = method.ok_or_else(|| Unserved::refusal(&request.method, dialect))?;
    let call = Call::read(method, request.params, dialect, ignored)?;
    subject.input = match &call {
        Call::Send(message) => {
            subject.skill = Some(excerpt(message.skill_id()).into());
            message.parts.iter().find_map(|part| part.excerpt())
        }
        Call::Get { task_id, .. } | Call::Cancel { task_id } => Some(excerpt(task_id).into()),
        Call::List(_) => None,
    };
    Ok(call)
}

fn deed(visit: &Visit<'_>, account: Option<&Account>, call: &Result<Call<'_>, RpcError>) -> Deed {
    let token = visit.to.header(header::AUTHORIZATION);
    let caller = fingerprint(account.map(Account::as_str).or(token));
    let (content, message_id) = match call {
        Ok(Call::Send(message)) => (
            fingerprint((message.skill_id(), &message.parts, &message.task_id, message.accepted)),
            Some(fingerprint((caller, &message.message_id))),
        ),
        Ok(Call::Get { task_id, history_length }) => {
            (fingerprint((Method::Get, task_id, history_length)), None)
        }
        Ok(Call::Cancel { task_id }) => (fingerprint((Method::Cancel, task_id)), None),
        Ok(Call::List(query)) => (fingerprint(query), None),
        Err(error) => (fingerprint(&error.message), None),
    };
    Deed { caller, credential: fingerprint(token), content, message_id, ..Deed::default() }
}

/// Returns the body of the reply, or nothing if a fault stopped the request on its way.
fn perform(
    visit: &Visit<'_>,
    account: &Account,
    id: Option<&RawValue>,
    call: Call<'_>,
    report: &mut Report,
    deed: &mut Deed,
) -> Result<Option<Bytes>, RpcError> {
    let (agent, method) = (&visit.state.agent, call.method());
    // An override can match a message's skill and text, so `send` looks for its own.
    if method != Method::Send {
        let target = Target { method: Some(method), account: Some(account), ..Target::default() };
        report.effect = visit.effect(&target);
        report.effect.refusal().map_or(Ok(()), Err)?;
        if report.effect.stops_request() {
            return Ok(None);
        }
    }
    let view = View {
        dialect: visit.dialect(),
        history_length: call.history_length(),
        without_artifacts: false,
    };
    let task = match call {
        Call::Send(message) => send(visit, account, message, report)?,
        Call::Get { task_id, .. } => Some(agent.get(account, &task_id, visit.now)?),
        Call::Cancel { task_id } => Some(agent.cancel(account, &task_id, visit.now)?),
        Call::List(query) => {
            let view = View { without_artifacts: !query.include_artifacts, ..view };
            let page = agent.list(account, &query, visit.now);
            return Ok(Some(result_reply(id, view.page(&page, query.page_size))));
        }
    };
    Ok(task.map(|task| {
        report.summary = Some(task.state().into());
        deed.read_terminal_task = method == Method::Get && task.state().is_terminal();
        match method {
            Method::Send => result_reply(id, view.sent(&task)),
            _ => result_reply(id, view.task(&task)),
        }
    }))
}
