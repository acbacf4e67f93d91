//! For each clause that `check` tests, a server that breaks it.

use std::collections::BTreeSet;

use magisterium_mock::checker::Outcome;
use magisterium_mock::checker::live::Status;
use magisterium_mock::contract::Clause;
use serde_json::{Value, json};

use super::proxy::{Exchange, Proxy};
use super::{assert_clean, check, every_option, with_status};
use crate::support::mock;

/// The clause, the exchanges to spoil, and how.
type Mutation = (&'static str, fn(&Exchange) -> bool, fn(&mut Exchange));

const TEXT: &str = "/result/artifacts/0/parts/0/text";
const RESULTS: &str = "/result/artifacts/0/parts/0/data/results";

fn always(_: &Exchange) -> bool {
    true
}

fn card(x: &Exchange) -> bool {
    x.is_at("/agent.json")
}

fn metadata(x: &Exchange) -> bool {
    x.is_at("/oauth-authorization-server")
}

fn failed(x: &Exchange) -> bool {
    x.reply["result"]["status"]["state"] == "failed"
}

fn says(x: &Exchange, text: &str) -> bool {
    x.reply.pointer(TEXT).is_some_and(|said| said == text)
}

fn sends(x: &Exchange, skill: &str, kind: &str) -> bool {
    x.message()["metadata"]["skillId"] == skill && x.message()["parts"][0]["kind"] == kind
}

fn asks(x: &Exchange) -> bool {
    sends(x, "catholic_qa", "text") && x.message()["kind"] == "message"
}

fn has_header(x: &Exchange, name: &str, value: &str) -> bool {
    x.head.headers.get(name).is_some_and(|given| given == value)
}

fn crash(x: &mut Exchange) {
    x.refuse(200, -32603);
}

fn hits(count: usize, url: &str) -> Value {
    vec![json!({"id": "12345", "url": url, "title": "A title"}); count].into()
}

#[rustfmt::skip]
const MUTATIONS: &[Mutation] = &[
    ("card.public", card, |x| x.status = 401),
    ("card.cached", card, |x| x.header("cache-control", "no-store")),
    ("card.contents", card, |x| x.set("/skills/0/id", "other")),
    ("card.capabilities", card, |x| x.set("/capabilities/streaming", true)),
    ("card.protocol-version", card, |x| x.set("/protocolVersion", "0.3.0")),
    ("card.fields", card, |x| x.remove("/skills/0/tags")),
    ("card.urls", card, |x| x.set("/url", "/api/v1/a2a")),
    ("card.only-path", |x| x.is_at("/agent-card.json"), |x| x.status = 200),

    ("transport.json-rpc", |x| x.reply["result"].is_object(), |x| x.set("/id", "1")),
    ("transport.check-order", |x| x.status == 401 && x.sent.is_null(), |x| x.refuse(200, -32700)),
    ("transport.id-echo", |x| x.status == 401, |x| x.set("/id", Value::Null)),
    ("transport.envelope", |x| x.sent.is_array(), |x| x.reply = json!([])),
    ("transport.content-type", |x| has_header(x, "content-type", "text/plain"), |x| x.status = 415),
    ("transport.tolerant", |x| has_header(x, "transfer-encoding", "chunked"), |x| x.status = 411),
    ("transport.duplicate-keys", |x| x.sent["params"]["id"] == "b", |x| x.refuse(200, -32001)),
    ("transport.one-outcome", |x| x.reply["result"].is_object(), |x| x.set("/error", Value::Null)),
    ("transport.no-nulls", always, |x| x.set("/result/metadata", Value::Null)),
    ("transport.no-redirects", |x| x.status == 405, |x| x.status = 308),
    ("transport.post-only", |x| x.status == 405, |x| x.status = 200),
    ("transport.body-limit", |x| x.status == 413, |x| x.refuse(200, -32700)),

    ("cors.preflight", |x| x.status == 204, |x| x.header("access-control-allow-headers", "Content-Type")),
    ("cors.preflight-status", |x| x.status == 204, |x| x.status = 200),
    ("cors.every-reply", |x| x.status == 401, |x| x.headers.clear()),
    ("cors.discovery", metadata, |x| x.headers.clear()),

    ("send.message", |x| x.message()["role"] == "agent", crash),
    ("send.default-skill", |x| x.artifact() == "catholic_qa_response", |x| x.set("/result/artifacts/0/name", "answer")),
    ("send.context", always, |x| x.set("/result/contextId", "ctx_mine")),
    ("send.terminal-task", |x| x.artifact() == "martyrology", |x| x.set("/result/status/state", "working")),
    ("send.part-kind", |x| x.message()["parts"][1] == json!({"text": "grace"}), crash),
    ("send.field-values", |x| x.message()["messageId"] == " ", crash),
    ("send.ignored-fields", |x| x.message()["taskId"].is_string(), |x| x.refuse(200, -32001)),
    ("send.repeated-message-id", |x| x.repeats_message_id, crash),
    ("send.first-usable-part", |x| sends(x, "liturgical_readings", "data"), crash),
    ("send.nothing-to-read", failed, |x| x.refuse(200, -32602)),

    ("task.shape", always, |x| x.remove("/result/kind")),
    ("task.history", always, |x| x.set("/result/history/0/role", "agent")),
    ("task.artifacts", always, |x| x.remove("/result/artifacts/0/artifactId")),
    ("task.failed", failed, |x| x.remove("/result/status/message")),
    ("task.history-pair", always, |x| x.remove("/result/history")),
    ("task.failed-shape", failed, |x| x.set("/result/status/message", "It threw.")),

    ("get.same-task", |x| x.sent["method"] == "tasks/get", |x| x.set("/result/artifacts/0/artifactId", "art_new")),
    ("get.own-tasks", |x| has_header(x, "authorization", "Bearer mock-pro-other"), |x| x.forward(Some("mock-pro"))),
    ("cancel.terminal", |x| x.sent["method"] == "tasks/cancel", |x| x.set("/error/message", "Too late")),
    ("cancel.unknown", |x| x.sent["method"] == "tasks/cancel" && x.code() == -32001, crash),

    ("errors.codes", |x| x.code() == -32602, |x| x.set("/error/code", -32000)),
    ("errors.parse", |x| x.code() == -32700, |x| x.status = 400),
    ("errors.invalid-request", |x| x.sent.is_object() && x.sent.get("id").is_none(), |x| x.refuse(200, -32001)),
    ("errors.method-not-found", |x| x.code() == -32601, crash),
    ("errors.invalid-params", |x| x.sent["params"] == json!({}), |x| x.refuse(200, -32001)),
    ("errors.task-not-found", |x| x.code() == -32001, |x| x.status = 404),
    ("errors.skill-not-found", |x| x.code() == -32002, |x| x.refuse(200, -32602)),
    ("errors.rate-limited", |x| x.status == 429, |x| x.remove("/error/data")),
    ("errors.unauthorized", |x| x.status == 401 && x.head.headers.contains_key("authorization"), |x| x.forward(Some("mock-pro"))),
    ("errors.plan-required", |x| x.status == 403, |x| x.forward(Some("mock-unlimited"))),
    ("errors.wording", |x| x.code() == -32601, |x| x.set("/error/message", "Eh?")),
    ("errors.challenge", always, |x| _ = x.headers.remove("www-authenticate")),

    ("limits.default-pool", |x| x.status == 429 && !asks(x), |x| x.forward(Some("mock-unlimited"))),
    ("limits.qa-pool", |x| x.status == 429 && asks(x), |x| x.forward(Some("mock-unlimited"))),
    ("limits.separate-pools", |x| x.after_429 && asks(x), |x| x.refuse(429, -32003)),
    ("limits.only-send", |x| x.after_429 && x.sent["method"] == "tasks/get", |x| x.refuse(429, -32003)),
    ("limits.sliding-window", |x| x.status == 429 && asks(x), |x| x.forward(Some("mock-pro-spare"))),
    ("limits.exact-retry-after", |x| x.status == 429, |x| x.set("/error/data/retryAfter", 59)),
    ("limits.no-header", |x| x.status == 429, |x| x.header("retry-after", "60")),
    ("limits.free-plan", |x| x.status == 403 && x.sent["method"] == "tasks/get", |x| x.refuse(200, -32001)),

    ("oauth.metadata", metadata, |x| x.remove("/registration_endpoint")),
    ("oauth.registration-path", metadata, |x| x.set("/registration_endpoint", "https://login.example/register")),
    ("oauth.s256", metadata, |x| x.set("/code_challenge_methods_supported", json!(["plain"]))),
    ("oauth.scope", metadata, |x| x.set("/scopes_supported", json!(["openid"]))),
    ("oauth.paths", metadata, |x| x.set("/token_endpoint", "https://login.example/token")),
    ("oauth.standards", metadata, |x| x.set("/issuer", "https://login.example")),

    ("skills.qa", |x| x.artifact() == "catholic_qa_response", |x| x.set("/result/artifacts/0/parts/1/data/related_questions", json!([]))),
    ("skills.search", always, |x| x.remove("/result/artifacts/0/parts/0/data/results/0/title")),
    ("skills.fetch", always, |x| x.remove("/result/artifacts/0/parts/1/data/author")),
    ("skills.fetch-by-text", |x| sends(x, "document_fetch", "text"), crash),
    ("skills.fetch-miss", |x| says(x, "Document not found."), |x| x.set(TEXT, "Not found")),
    ("skills.readings", |x| x.artifact() == "mass_readings", |x| x.set("/result/artifacts/0/name", "readings")),
    ("skills.readings-miss", |x| says(x, "No mass readings found."), |x| x.set(TEXT, "No readings.")),
    ("skills.saints", |x| sends(x, "saints_of_the_day", "data"), crash),
    ("skills.saints-by-text", |x| sends(x, "saints_of_the_day", "text"), crash),
    ("skills.saints-miss", |x| says(x, "No martyrology data found."), |x| x.set(TEXT, "Nothing found.")),
    ("skills.footnotes", |x| x.artifact() == "catholic_qa_response", |x| x.set(TEXT, "So it is.[^0]")),
    ("skills.search-size", always, |x| x.set(RESULTS, hits(11, "https://a.example/docs/1/ref/1"))),
    ("skills.urls", always, |x| x.set(RESULTS, hits(1, "https://a.example/1"))),
    ("skills.ids", |x| x.artifact() == "document", |x| x.set("/result/artifacts/0/parts/1/data/id", 7)),
    ("skills.citations", always, |x| x.remove("/result/artifacts/0/parts/1/data/citations/0/cited_text")),
    ("skills.related-questions", always, |x| x.set("/result/artifacts/0/parts/2/data/related_questions", json!([{}]))),
    ("skills.search-miss", |x| x.reply.pointer(RESULTS) == Some(&json!([])), crash),
    ("skills.date-line", |x| sends(x, "saints_of_the_day", "data"), |x| x.set(TEXT, "Saint Joseph")),
];

#[test]
fn every_clause_that_the_mock_passes_has_a_mutation() {
    let mock = mock();
    let proxy = Proxy::start(&mock.url(), |_| {});
    let (report, _) = check(&mock, &every_option(&proxy.url));
    assert_clean(&report);
    let passed = BTreeSet::from_iter(with_status(&report, Status::Passed));
    let mutated = MUTATIONS.iter().map(|(clause, ..)| *clause).collect();
    let unmatched: Vec<_> = passed.symmetric_difference(&mutated).collect();
    assert!(unmatched.is_empty(), "{unmatched:?}");
}

#[test]
fn a_mutation_fails_its_clause_if_that_is_documented_and_is_otherwise_only_drift() {
    let mock = mock();
    let mut missed = Vec::new();
    for &(id, applies, spoil) in MUTATIONS {
        mock.reset();
        let proxy = Proxy::start(&mock.url(), move |x| {
            if applies(x) {
                spoil(x);
            }
        });
        let (report, _) = check(&mock, &every_option(&proxy.url));
        let (status, outcome) = if Clause::find(id).unwrap().is_documented() {
            (Status::Failed, Outcome::Broken)
        } else {
            (Status::Drift, Outcome::Holds)
        };
        if !with_status(&report, status).contains(&id) || report.outcome != outcome {
            missed.push((id, with_status(&report, Status::Failed), report.stopped));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
