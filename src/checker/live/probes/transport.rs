//! HTTP, CORS and the JSON-RPC envelope. None of this costs quota.

use serde_json::{Value, json};

use crate::checker::exchange::{
    INVALID_PARAMS, INVALID_REQUEST, NO_METHOD, NO_TASK, PARSE, UNAUTHORIZED,
};
use crate::checker::live::Stop;
use crate::checker::live::request::{Body, Credential, Request};
use crate::checker::live::session::Session;
use crate::contract::clause;

pub fn run(session: &mut Session) -> Result<(), Stop> {
    verbs(session)?;
    documented_errors(session)?;
    assumed_errors(session)?;
    ids(session)?;
    odd_bodies(session)
}

fn verbs(session: &mut Session) -> Result<(), Stop> {
    let preflight = Request::new("OPTIONS", &session.endpoint)
        .cross_origin()
        .header("Access-Control-Request-Method", "POST")
        .header("Access-Control-Request-Headers", "authorization,content-type");
    let reply = session.ask(&preflight)?;
    session
        .expect(clause::CORS_PREFLIGHT, &reply)
        .reply(reply.status / 100 == 2, "HTTP 2xx")
        .cors_headers();
    session.expect(clause::CORS_PREFLIGHT_STATUS, &reply).status(204);

    let reply = session.ask(&Request::new("GET", &session.endpoint).by(Credential::Main))?;
    session.expect(clause::TRANSPORT_POST_ONLY, &reply).status(405);
    Ok(())
}

fn not_json(session: &Session) -> Request {
    session.post(Body::Text(r#"{"jsonrpc": "2.0", "id": "#.into()))
}

fn documented_errors(session: &mut Session) -> Result<(), Stop> {
    let lookup = || session.lookup();
    let cases = [
        (not_json(session), PARSE),
        (lookup().remove("/jsonrpc"), INVALID_REQUEST),
        (lookup().remove("/method"), INVALID_REQUEST),
        (lookup().remove("/id"), INVALID_REQUEST),
        (lookup().set("/method", "tasks/noSuchMethod"), NO_METHOD),
        (lookup().remove("/params/id"), INVALID_PARAMS),
    ];
    for (request, error) in cases {
        let reply = session.call(&request)?;
        session.expect(error.clause, &reply).error(&error);
    }
    Ok(())
}

/// A request that is accepted gets as far as `NO_TASK`.
fn assumed_errors(session: &mut Session) -> Result<(), Stop> {
    use clause::{
        TRANSPORT_CHECK_ORDER as ORDER, TRANSPORT_CONTENT_TYPE as CONTENT_TYPE,
        TRANSPORT_ENVELOPE as ENVELOPE, TRANSPORT_TOLERANT as TOLERANT,
    };
    let lookup = || session.lookup();
    let with_mark = Body::Text(format!("\u{feff}{}", lookup().json()));
    let cases = [
        (ENVELOPE, lookup().set("/id", Value::Null), INVALID_REQUEST),
        (ENVELOPE, lookup().set("/jsonrpc", "1.0"), INVALID_REQUEST),
        (ENVELOPE, session.post(Body::Json(json!([lookup().json()]))), INVALID_REQUEST),
        (CONTENT_TYPE, lookup().header("Content-Type", "text/plain"), INVALID_REQUEST),
        (CONTENT_TYPE, lookup().without_header("Content-Type"), INVALID_REQUEST),
        (TOLERANT, Request { scheme: "bearer", ..lookup() }, NO_TASK),
        (TOLERANT, lookup().header("Content-Type", "Application/JSON; charset=utf-8"), NO_TASK),
        (TOLERANT, lookup().header("Transfer-Encoding", "chunked"), NO_TASK),
        (TOLERANT, session.post(with_mark), NO_TASK),
        (
            TOLERANT,
            lookup().set("/params/unknown", 1).set("/params/metadata", Value::Null),
            NO_TASK,
        ),
        (ORDER, not_json(session).by(Credential::None), UNAUTHORIZED),
        (ORDER, not_json(session).header("Content-Type", "text/plain"), INVALID_REQUEST),
        (ORDER, lookup().set("/method", "tasks/noSuchMethod").remove("/params"), NO_METHOD),
        (clause::CANCEL_UNKNOWN, lookup().set("/method", "tasks/cancel"), NO_TASK),
    ];
    for (clause, request, error) in cases {
        let reply = session.ask(&request)?;
        session.expect(clause, &reply).error(&error);
    }
    Ok(())
}

fn ids(session: &mut Session) -> Result<(), Stop> {
    for id in [json!(0), json!(""), json!("7")] {
        let reply = session.ask(&session.lookup().set("/id", id.clone()))?;
        session.expect(clause::TRANSPORT_ID_ECHO, &reply).error(&NO_TASK).field("/id", &id);
    }
    Ok(())
}

fn odd_bodies(session: &mut Session) -> Result<(), Stop> {
    let twice = r#"{"jsonrpc":"2.0","id":1,"method":"tasks/get","params":{"id":"a","id":"b"}}"#;
    let reply = session.ask(&session.post(Body::Text(twice.into())))?;
    let refused = [PARSE, INVALID_REQUEST, INVALID_PARAMS].iter().any(|error| reply.is(error));
    session
        .expect(clause::TRANSPORT_DUPLICATE_KEYS, &reply)
        .reply(refused, "error -32700, -32600 or -32602");

    // `Expect` lets a server refuse before the upload, instead of hanging up in the middle of it.
    let reply = session.ask(&session.post(Body::Oversize).header("Expect", "100-continue"))?;
    let refused = reply.status == 413 && reply.is(&INVALID_REQUEST);
    session
        .expect(clause::TRANSPORT_BODY_LIMIT, &reply)
        .reply(refused, "HTTP 413 and error -32600");
    Ok(())
}
