//! The agent card and the OAuth metadata.

use serde_json::Value;
use url::Url;

use crate::checker::live::client::Reply;
use crate::checker::live::request::Request;
use crate::checker::live::session::Session;
use crate::checker::live::{Stop, is_plain_http};
use crate::checker::shape::Shape;
use crate::checker::{CARD_PATH, METADATA_PATH};
use crate::contract::{Clause, clause};

/// Judges the card, and follows it to the endpoint if that is on the origin that the user named.
pub fn card(session: &mut Session) -> Result<Value, Stop> {
    let reply = get(session, CARD_PATH)?;
    if reply.status == 0 {
        return Err(Stop(format!("cannot reach {}: {}", reply.request.url, reply.gist())));
    }
    if let (300..400, Some(target)) = (reply.status, reply.header("Location")) {
        return Err(Stop(format!("the card redirects to {target}; to check that server, name it")));
    }
    if !is_document(session, clause::CARD_PUBLIC, &reply) {
        return Ok(Value::Null);
    }
    session
        .expect(clause::CARD_CACHED, &reply)
        .header_lists("Cache-Control", "public, max-age=3600");
    session.judge_shape(Shape::AgentCard, &reply);
    session.ledger.tested(&[
        clause::CARD_CONTENTS,
        clause::CARD_CAPABILITIES,
        clause::CARD_PROTOCOL_VERSION,
        clause::CARD_FIELDS,
    ]);

    let origin = session.options.url.origin();
    let named = reply.json["url"].as_str().and_then(|url| Url::parse(url).ok());
    let here = named.filter(|url| is_plain_http(url) && url.origin() == origin);
    let expected = format!("a URL on {}", origin.ascii_serialization());
    session.expect(clause::CARD_URLS, &reply).that(
        here.is_some(),
        "$.url",
        expected,
        &reply.json["url"],
    );
    match here {
        _ if session.options.endpoint.is_some() => {}
        Some(url) => session.endpoint = url.into(),
        None => (session.progress)(
            "the card names no endpoint on this origin, so the usual path is used; --endpoint names another",
        ),
    }
    Ok(reply.json)
}

pub fn other_documents(session: &mut Session) -> Result<(), Stop> {
    let reply = get(session, "/.well-known/agent-card.json")?;
    session.expect(clause::CARD_ONLY_PATH, &reply).status(404);

    let reply = get(session, METADATA_PATH)?;
    if is_document(session, clause::OAUTH_METADATA, &reply) {
        session.judge_shape(Shape::OauthMetadata, &reply);
        session.ledger.tested(&[
            clause::OAUTH_REGISTRATION_PATH,
            clause::OAUTH_PATHS,
            clause::OAUTH_S256,
            clause::OAUTH_SCOPE,
        ]);
        let issuer = session.options.base().into();
        session.expect(clause::OAUTH_STANDARDS, &reply).field("/issuer", &issuer);
    }
    Ok(())
}

fn get(session: &mut Session, path: &str) -> Result<Reply, Stop> {
    session.ask(&Request::new("GET", session.options.base() + path).cross_origin())
}

fn is_document(session: &mut Session, clause: &'static Clause, reply: &Reply) -> bool {
    let holds = reply.status == 200 && reply.json.is_object();
    session.expect(clause, reply).reply(holds, "HTTP 200 and a JSON object");
    if holds {
        session
            .expect(clause::CORS_DISCOVERY, reply)
            .header_lists("Access-Control-Allow-Origin", "*");
    }
    holds
}
