use std::thread;

use magisterium_mock::Filter;

use super::*;

fn ids(mock: &Controls, query: &str) -> Vec<u64> {
    let listed = read(mock, &format!("requests?{query}")).json;
    listed["requests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|request| request["id"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_request_is_recorded_with_its_reply() {
    let mock = mock();
    let body = send_body("document_fetch", "12345");
    let reply = caller(&mock, "mock-free").post(&body);
    let mut recorded = read(&mock, "requests/1").json;
    let recorded = recorded.as_object_mut().unwrap();

    assert!(recorded.remove("durationMs").unwrap().is_number());
    assert_eq!(recorded.remove("headers").unwrap()["authorization"], "Bearer mock-free");
    assert_eq!(
        json!(recorded),
        json!({"id": 1, "time": "2026-04-20T12:00:00.000Z", "verb": "POST", "path": "/api/v1/a2a", "body": body,
            "account": "mock-free", "method": "message/send", "skill": "document_fetch", "input": "12345",
            "outcome": "refused", "status": 403, "reply": reply.text, "errorCode": -32005,
            "refusal": reply.json["error"]["message"], "notes": []})
    );
}

#[test]
fn requests_are_filtered() {
    let mock = mock();
    get(&mock.card_url());
    caller(&mock, "mock-pro").send("document_fetch", "12345");
    caller(&mock, "mock-free").send("catholic_qa", "grace");
    caller(&mock, "mock-pro").get_task(&json!("x"));
    get(&(mock.url() + "/nowhere"));
    for (query, expected) in [
        ("", &[1, 2, 3, 4, 5][..]),
        ("account=mock-pro", &[2, 4]),
        ("account=mock-pro&method=tasks/get", &[4]),
        ("skill=catholic_qa", &[3]),
        ("path=/.well-known/agent.json", &[1]),
        ("status=404", &[5]),
        ("textContains=grace", &[3]),
        ("after=3", &[4, 5]),
        ("limit=2&status=200", &[2, 4]),
    ] {
        assert_eq!(ids(&mock, query), expected, "{query}");
    }
    assert_eq!(read(&mock, "requests?brief=true").json["requests"][1].get("body"), None);
}

#[test]
fn a_test_can_wait_for_requests_even_ones_that_hang() {
    let mock = mock();
    let late = read(&mock, "requests?count=1&timeoutMs=1");
    assert!(late.status == 408 && late.text.contains("0 of 1"), "{}", late.text);

    thread::scope(|scope| {
        let waiter =
            scope.spawn(|| read(&mock, "requests?count=2&skill=catholic_qa&timeoutMs=30000").json);
        let _hung = [(); 2].map(|()| {
            write_request(mock.address(), "mock-pro", &send_body("catholic_qa", "mock:hang"))
        });
        let second = &waiter.join().unwrap()["requests"][1];
        assert_eq!(second["outcome"], "pending");
        assert!(second["body"].as_str().unwrap().contains("mock:hang"));
    });
}

#[test]
fn the_journal_is_bounded_and_findings_outlive_it() {
    let mock = mock();
    let user = caller(&mock, "mock-pro");
    user.post("not json");
    for _ in 0..20 {
        request("POST", &mock.a2a_url(), &[], vec![b' '; 1 << 20]);
    }
    let listed = mock.requests(&Filter { brief: true, ..Filter::default() });
    assert_eq!((listed.received, listed.dropped, listed.requests[0].id), (21, 6, 7));
    assert_eq!(mock.verdict(None, &[]).findings[0].requests, [1]);
}

#[test]
fn a_foreign_token_is_kept_nowhere() {
    let mock = mock();
    let secret = format!("Zx9{}", "SECRET".repeat(20));
    let (url, bearer) = (mock.a2a_url(), format!("Bearer {secret}"));
    let ours = [("Authorization", "Bearer mock-unlimited"), ("Content-Type", "application/json")];
    let with_metadata = |metadata: Value| {
        let mut message = text_message("document_fetch", "1");
        message["metadata"] = metadata;
        envelope("message/send", json!({"message": message}))
    };

    let echoed = json!({"jsonrpc": "2.0", "id": secret, "method": secret}).to_string();
    request(
        "POST",
        &format!("{url}?x={secret}"),
        &[("Authorization", &bearer), ("X-Copy", &secret)],
        echoed,
    );
    request("POST", &url, &[("Authorization", &bearer)], send_body(&secret, &secret));
    request("POST", &url, &[("Authorization", &secret)], "");
    request("POST", &url, &[("Authorization", &format!("Bearer mock-pro {secret}"))], "");
    request("GET", &format!("{url}/{secret}"), &[("X-Api-Key", &secret)], "");
    request("GET", &url, &[("Cookie", &format!("a=b; id={secret}"))], "");
    request("GET", &format!("{url}?access_token={secret}"), &[], "");
    request("POST", &url, &ours, with_metadata(json!({"apiKey": secret})));
    request(
        "POST",
        &url,
        &ours,
        with_metadata(json!({"headers": json!({"token": secret}).to_string()})),
    );
    request("POST", &url, &ours, send_body("liturgical_readings", &bearer));
    request("POST", &url, &ours, send_body("document_fetch", &format!("eyJ{secret}.{secret}.x")));
    for field in ["refresh_token", "client_secret", "code"] {
        request("POST", &(mock.url() + "/auth/oauth/token"), &[], format!("{field}={secret}&a=b"));
    }

    for name in ["credentials", "secretKey", "secret_key", "auth", "jwt", "bearer", "code"] {
        request("POST", &url, &ours, with_metadata(json!({name: format!("ab!|&{secret}")})));
    }
    for name in ["key", "id_token_hint"] {
        request("GET", &format!("{url}?{name}=12345678%7C{secret}"), &[], "");
    }
    request("GET", &url, &[("Bearer", &secret)], "");
    request(
        "POST",
        &url,
        &[],
        format!(
            "--b\r\nContent-Disposition: form-data; name=\"refresh_token\"\r\n\r\n{secret}\r\n--b--"
        ),
    );

    let journal = read(&mock, "requests");
    for request in journal.json["requests"].as_array().unwrap().iter().map(Value::to_string) {
        assert!(request.contains("[redacted]") && !request.contains("SECRET"), "{request}");
    }
    assert_eq!(journal.json["received"], 25);
    assert!(!read(&mock, "verdict").text.contains("SECRET"));
}

#[test]
fn ordinary_text_is_not_taken_for_a_token() {
    let mock = mock();
    let body = send_body("catholic_qa", "Is the God-bearer venerated? The secret: confession. e");
    caller(&mock, "e").post(&body);
    assert_eq!(last_request(&mock).body, Some(body));

    let id = "0b9f6c1e-7a52-4d3b-9c1f-2e8a5d7b4f60";
    let mut message = text_message("catholic_qa", id);
    message["metadata"] =
        json!({"key": "catholic_qa", "author": id, "pageToken": "page_1776686400000_1"});
    let body = envelope("message/send", json!({"message": message}));
    let headers = [("Cookie", "lang=catholic"), ("Idempotency-Key", id), ("X-Session-Id", id)];
    request("POST", &mock.a2a_url(), &headers, &body);
    assert_eq!(last_request(&mock).body, Some(body));
}
