//! The JSON-RPC endpoint: the contract's checks in its order, then the method.

use std::sync::Arc;

use axum::http::{StatusCode, header};

use super::body::BodyError;
use super::refusal::refuse_call;
use super::send::send;
use super::visit::{Reply, Report, Visit, reply};
use crate::accounts::{Account, Plan};
use crate::agent::StoredTask;
use crate::overrides::Target;
use crate::profile::Unserved;
use crate::protocol::{
    Call, Envelope, ErrorKind, Method, Request, RpcError, excerpt, result_reply,
};
use crate::verdict::{Deed, blame, fingerprint, ignored_field};

/// The task to reply with, or nothing if a fault stopped the request on its way.
pub type Answer = Result<Option<Arc<StoredTask>>, RpcError>;

pub fn call(visit: &Visit<'_>, report: &mut Report) -> Reply {
    let Envelope { id, request } = Envelope::read(visit.body.unwrap_or_default());
    // The call is read whatever the token, so that the log can say what a refusal was of.
    let account = authenticate(visit);
    let mut ignored = Vec::new();
    let call = request.and_then(|request| read_call(request, &mut ignored, report));
    report.subject.account = account.as_ref().ok().cloned();
    let mut deed = deed(visit, account.as_ref().ok(), &call);

    let answer = check_caller(visit, account).and_then(|account| {
        let call = call?;
        report.notes.extend(ignored.into_iter().map(ignored_field));
        perform(visit, &account, call, report, &mut deed)
    });
    deed.refusal = answer.as_ref().err().map(|error| error.kind);
    report.deed = Some(deed);
    match answer {
        Ok(Some(task)) => {
            report.summary = Some(task.state().into());
            reply(StatusCode::OK, "application/json", result_reply(id, &task))
        }
        Ok(None) => Reply::default(),
        Err(error) => {
            report.notes.extend(blame(&error, report.subject.method.as_deref()));
            refuse_call(id, error, report)
        }
    }
}

fn authenticate(visit: &Visit<'_>) -> Result<Account, RpcError> {
    let account = match visit.to.credentials("Bearer") {
        Some(token) => visit.state.oauth.authenticate(token, visit.now),
        None if visit.to.head.headers.contains_key(header::AUTHORIZATION) => {
            Err("the Authorization header must be Bearer and a token, such as Bearer mock-pro")
        }
        None => Err("the Authorization header is missing; try Authorization: Bearer mock-pro"),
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
    if !visit.to.has_media_type("application/json") {
        return Err(ErrorKind::InvalidRequest.because("Content-Type must be application/json"));
    }
    Ok(account)
}

fn read_call<'a>(
    request: Request<'a>,
    ignored: &mut Vec<&'static str>,
    Report { subject, .. }: &mut Report,
) -> Result<Call<'a>, RpcError> {
    subject.method = Some(excerpt(&request.method).into());
    let method = request.method.parse().map_err(|_| Unserved::not_found(&request.method))?;
    let call = Call::read(method, request.params, ignored)?;
    subject.input = match &call {
        Call::Send(message) => {
            subject.skill = Some(excerpt(message.skill_id()).into());
            message.parts.iter().find_map(|part| part.excerpt())
        }
        Call::Get { task_id } | Call::Cancel { task_id } => Some(excerpt(task_id).into()),
    };
    Ok(call)
}

fn deed(visit: &Visit<'_>, account: Option<&Account>, call: &Result<Call<'_>, RpcError>) -> Deed {
    // With no account to go by, a new token makes a new caller.
    let caller = account.map(Account::as_str).or_else(|| visit.to.header(header::AUTHORIZATION));
    let (request, message_id) = match call {
        Ok(Call::Send(message)) => (
            fingerprint((caller, message.skill_id(), &message.parts)),
            Some(fingerprint((caller, &message.message_id))),
        ),
        Ok(Call::Get { task_id }) => (fingerprint((caller, Method::Get, task_id)), None),
        Ok(Call::Cancel { task_id }) => (fingerprint((caller, Method::Cancel, task_id)), None),
        Err(error) => (fingerprint((caller, &error.message)), None),
    };
    Deed { request, message_id, ..Deed::default() }
}

fn perform(
    visit: &Visit<'_>,
    account: &Account,
    call: Call<'_>,
    report: &mut Report,
    deed: &mut Deed,
) -> Answer {
    let (method, task_id) = match call {
        Call::Send(message) => return send(visit, account, message, report),
        Call::Get { task_id } => (Method::Get, task_id),
        Call::Cancel { task_id } => (Method::Cancel, task_id),
    };
    report.effect =
        visit.effect(&Target { method: Some(method), account: Some(account), ..Target::default() });
    report.effect.refusal().map_or(Ok(()), Err)?;
    if report.effect.stops_request() {
        return Ok(None);
    }
    let agent = &visit.state.agent;
    if method == Method::Cancel {
        return agent.cancel(account, &task_id, visit.now).map(Some);
    }
    let task = agent.get(account, &task_id, visit.now)?;
    deed.read_terminal_task = task.state().is_terminal();
    Ok(Some(task))
}
