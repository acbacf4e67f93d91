//! Tokens, plans and ownership.

use serde_json::json;

use crate::checker::exchange::{NO_TASK, PLAN_REQUIRED, UNAUTHORIZED};
use crate::checker::live::Stop;
use crate::checker::live::client::Reply;
use crate::checker::live::request::{Credential, text};
use crate::checker::live::session::Session;
use crate::contract::clause;

/// The first call to the endpoint. Unless it is let in, nothing after it would mean anything.
pub fn token_is_accepted(session: &mut Session) -> Result<(), Stop> {
    let reply = session.ask(&session.lookup().cross_origin())?;
    stop_if_refused("the token", &reply)?;
    if let (300..400, Some(target)) = (reply.status, reply.header("Location")) {
        let advice = "which the token does not follow unless --endpoint names it";
        return Err(Stop(format!("the endpoint redirects to {target}, {advice}")));
    }
    session.judge_form(&reply);
    if !reply.json.is_object() {
        return Err(Stop(format!("{} does not speak JSON-RPC", session.endpoint)));
    }
    session.expect(clause::ERRORS_TASK_NOT_FOUND, &reply).error(&NO_TASK);
    session.expect(clause::CORS_EVERY_REPLY, &reply).cors_headers();
    Ok(())
}

fn stop_if_refused(token: &str, reply: &Reply) -> Result<(), Stop> {
    if matches!(reply.status, 401 | 403) || reply.is(&UNAUTHORIZED) || reply.is(&PLAN_REQUIRED) {
        return Err(Stop(format!("{token} was refused: {}", reply.gist())));
    }
    Ok(())
}

pub fn unauthorized(session: &mut Session) -> Result<(), Stop> {
    let missing = session.lookup().by(Credential::None).cross_origin();
    let invalid = missing.clone().header("Authorization", "Bearer not-issued-by-anyone");
    for request in [missing, invalid] {
        let reply = session.call(&request)?;
        session.expect(clause::ERRORS_UNAUTHORIZED, &reply).error(&UNAUTHORIZED);
        session.expect(clause::CORS_EVERY_REPLY, &reply).cors_headers();
        let challenge = reply.header("WWW-Authenticate").unwrap_or_else(|| "nothing".into());
        let holds = challenge.to_ascii_lowercase().starts_with("bearer");
        session.expect(clause::ERRORS_CHALLENGE, &reply).that(
            holds,
            "header WWW-Authenticate",
            "Bearer",
            challenge,
        );
    }
    Ok(())
}

/// The clauses that need a second token. `sent` is a reply with one of the main account's tasks.
pub fn other_accounts(session: &mut Session, sent: &Reply) -> Result<(), Stop> {
    session
        .ledger
        .skip(&[clause::ERRORS_PLAN_REQUIRED, clause::LIMITS_FREE_PLAN], "needs --free-token");
    if session.options.free_token.is_some() {
        let send = session.message("liturgical_readings", text("today"));
        let reply = session.call(&send.by(Credential::Free))?;
        if reply.is(&UNAUTHORIZED) {
            stop_if_refused("--free-token", &reply)?;
        }
        session.expect(clause::ERRORS_PLAN_REQUIRED, &reply).error(&PLAN_REQUIRED);
        for method in ["tasks/get", "tasks/cancel"] {
            let reply =
                session.ask(&session.lookup().set("/method", method).by(Credential::Free))?;
            session.expect(clause::LIMITS_FREE_PLAN, &reply).error(&PLAN_REQUIRED);
        }
    }

    session.ledger.skip(&[clause::GET_OWN_TASKS], "needs --other-token");
    if let (Some(_), Some(id)) = (&session.options.other_token, sent.task()["id"].as_str()) {
        let reply =
            session.ask(&session.rpc("tasks/get", json!({"id": id})).by(Credential::Other))?;
        stop_if_refused("--other-token", &reply)?;
        session.expect(clause::GET_OWN_TASKS, &reply).error(&NO_TASK);
    }
    Ok(())
}
