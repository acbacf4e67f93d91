//! Each fault as a client sees it, caused by an override and by `mock:FAULT`.

use std::io::ErrorKind;
use std::time::Duration;

use magisterium_mock::{Fault, MockServer, Override};

use super::*;

const QUESTION: &str = "What does the Church teach about the Real Presence?";

/// Runs `check` with a server and a request body, once for each way to cause the fault.
fn both_ways(fault: Fault, skill: &str, check: impl Fn(&MockServer, &Caller, String)) {
    let (by_text, by_override) = (mock(), mock());
    by_override.add_override(Override::fault(fault).times(1)).unwrap();
    for (mock, text) in
        [(by_text, format!("mock:{fault} {QUESTION}")), (by_override, QUESTION.into())]
    {
        check(&mock, &caller(&mock, "mock-unlimited"), send_body(skill, &text));
        assert_eq!(mock.request(1).unwrap().fault, Some(fault));
        caller(&mock, "mock-unlimited").send(skill, QUESTION).parts();
    }
}

#[test]
fn the_contracts_errors_use_no_quota() {
    for (fault, status, code) in [
        (Fault::InternalError, 200, -32603),
        (Fault::RateLimited, 429, -32003),
        (Fault::Unauthorized, 401, -32004),
        (Fault::PlanRequired, 403, -32005),
    ] {
        both_ways(fault, "catholic_qa", |mock, _, body| {
            caller(mock, "mock-pro").post(body).assert_error(status, code, &fault.to_string());
            assert!(mock.quotas().is_empty());
        });
    }
}

#[test]
fn retry_after_can_be_chosen() {
    let mock = mock();
    mock.add_override(Override::fault(Fault::RateLimited).retry_after(17)).unwrap();
    let retry_after =
        |text| caller(&mock, "mock-pro").send("catholic_qa", text).json["error"]["data"].clone();
    assert_eq!(retry_after("x"), json!({"retryAfter": 17}));
    assert_eq!(retry_after("mock:rate-limited=42"), json!({"retryAfter": 42}));
}

#[test]
fn failed_task() {
    both_ways(Fault::FailedTask, "catholic_qa", |_, user, body| {
        let reply = user.post(body);
        assert_eq!(user.get_task(&reply.task()["id"]).task()["status"]["state"], "failed");
    });
}

#[test]
fn hang() {
    both_ways(Fault::Hang, "catholic_qa", |mock, user, body| {
        let impatient =
            Caller { http: Http::with_timeout(Duration::from_millis(300)), ..user.clone() };
        assert!(matches!(impatient.try_post(body), Err(ureq::Error::Timeout(_))));
        mock.wait_for_requests(&Default::default(), 1, PATIENCE).unwrap();
    });
}

#[test]
fn reset_and_empty_reply() {
    for (fault, expected) in
        [(Fault::Reset, Err(ErrorKind::ConnectionReset)), (Fault::EmptyReply, Ok(String::new()))]
    {
        both_ways(fault, "catholic_qa", |mock, _, body| {
            let read = read_all(write_request(mock.address(), "mock-pro", &body));
            assert_eq!(read.map_err(|error| error.kind()), expected);
        });
    }
}

#[test]
fn truncated() {
    both_ways(Fault::Truncated, "catholic_qa", |_, user, body| {
        let sent = user.http.0.post(&user.url).header("Authorization", "Bearer mock-pro");
        let mut reply = sent.content_type("application/json").send(body).unwrap();
        let mut half = Vec::new();
        let error = std::io::copy(&mut reply.body_mut().as_reader(), &mut half).unwrap_err();
        assert_eq!((reply.status().as_u16(), error.kind()), (200, ErrorKind::UnexpectedEof));
        assert!(half.starts_with(br#"{"jsonrpc""#));
    });
}

#[test]
fn malformed_json_and_bad_gateway() {
    for (fault, status, content_type) in
        [(Fault::MalformedJson, 200, "application/json"), (Fault::BadGateway, 502, "text/html")]
    {
        both_ways(fault, "catholic_qa", |_, user, body| {
            let reply = user.post(body);
            assert_eq!((reply.status, reply.header("content-type")), (status, Some(content_type)));
            assert!(reply.json.is_null() && !reply.text.is_empty());
        });
    }
}

#[test]
fn redirect_leads_to_the_answer() {
    both_ways(Fault::Redirect, "catholic_qa", |_, user, body| {
        let reply = user.post(&body);
        assert_eq!(reply.status, 308);
        let moved = Caller { url: reply.header("location").unwrap().into(), ..user.clone() };
        assert_eq!(moved.post(body).parts().len(), 3);
    });
}

#[test]
fn wrong_id_and_null_fields() {
    both_ways(Fault::WrongId, "catholic_qa", |_, user, body| {
        let reply = user.post(body);
        assert!(reply.json["id"].is_number() && reply.json["id"] != 1 && reply.parts().len() == 3);
    });
    both_ways(Fault::NullFields, "catholic_qa", |_, user, body| {
        let reply = user.post(body).json;
        assert_eq!(reply.get("error"), Some(&Value::Null));
        assert_eq!(reply["result"]["status"].get("message"), Some(&Value::Null));
    });
}

#[test]
fn the_quirks_of_citations_stay_with_the_task() {
    both_ways(Fault::NoCitations, "catholic_qa", |_, user, body| {
        let reply = user.get_task(&user.post(body).task()["id"]);
        assert!(reply.parts().len() == 2 && !reply.text.contains(r#""citations""#));
    });
    both_ways(Fault::SparseCitations, "catholic_qa", |_, user, body| {
        let reply = user.get_task(&user.post(body).task()["id"]);
        let mut fields: Vec<_> =
            reply.parts()[1]["data"]["citations"][0].as_object().unwrap().keys().collect();
        fields.sort();
        assert_eq!(
            fields,
            ["document_author", "document_reference", "document_title", "source_url"]
        );
    });
}

#[test]
fn dangling_search_id() {
    both_ways(Fault::DanglingSearchId, "document_search", |_, user, body| {
        assert_eq!(user.post(body).parts()[0]["data"]["results"][0]["id"], "1");
        assert_eq!(user.send("document_fetch", "1").parts()[0]["text"], "Document not found.");
    });
}

#[test]
fn a_bare_fault_runs_the_skills_example_and_an_unknown_one_lists_the_known() {
    let mock = mock();
    let user = caller(&mock, "mock-unlimited");
    assert!(
        user.send("catholic_qa", "mock:sparse-citations").parts()[1]["data"]["citations"][0]
            .is_object()
    );
    user.send("catholic_qa", "mock:boom").assert_error(200, -32602, "failed-task, internal-error");
    user.send("catholic_qa", "what is mock:boom").parts();
}
