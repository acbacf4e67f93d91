use serde_json::json;

use crate::support::*;

const JSON: (&str, &str) = ("Content-Type", "application/json");
const PRO: (&str, &str) = ("Authorization", "Bearer mock-pro");

fn get_with_id(id: &str) -> String {
    format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"tasks/get","params":{{"id":"x"}}}}"#)
}

#[test]
fn the_cors_headers_are_on_every_reply_as_documented() {
    let mock = mock();
    let replies = [
        request("OPTIONS", &mock.a2a_url(), &[], ""),
        request("GET", &mock.a2a_url(), &[], ""),
        request("POST", &mock.a2a_url(), &[], "{}"),
        caller(&mock, "mock-pro").send("document_fetch", "12345"),
        caller(&mock, "mock-pro").post(vec![b' '; 2 << 20]),
    ];
    assert_eq!(replies.each_ref().map(|reply| reply.status), [204, 405, 401, 200, 413]);
    for reply in replies {
        assert_eq!(reply.header("access-control-allow-origin"), Some("*"));
        assert_eq!(reply.header("access-control-allow-methods"), Some("POST, OPTIONS"));
        assert_eq!(
            reply.header("access-control-allow-headers"),
            Some("Content-Type, Authorization")
        );
        let expected =
            ["access-control-", "content-", "date", "allow", "www-authenticate", "connection"];
        for name in reply.headers.keys() {
            assert!(expected.iter().any(|start| name.as_str().starts_with(start)), "{name}");
        }
    }
}

#[test]
fn checks_come_in_the_contracts_order() {
    let mock = mock_with(|config| {
        let limit = magisterium_mock::RateLimit { default: 1, catholic_qa: 1 };
        config.settings.rate_limits.insert(magisterium_mock::Plan::Pro, limit);
    });
    let pro = caller(&mock, "mock-pro");
    pro.send("document_fetch", "12345").task();
    let post = |headers: &[_], body: &[u8]| request("POST", &mock.a2a_url(), headers, body);

    post(&[], &vec![b'x'; (1 << 20) + 1]).assert_error(413, -32600, "1 MiB");
    post(&[], b"x").assert_error(401, -32004, "Unauthorized");
    post(&[("Authorization", "Bearer mock-free")], b"x").assert_error(
        403,
        -32005,
        "Paid plan required",
    );
    post(&[PRO], b"x").assert_error(200, -32600, "Content-Type");
    pro.post(r#"{"jsonrpc": 1, "#).assert_error(200, -32700, "Parse error");
    pro.post(r#"{"id": 1, "method": "nope"}"#).assert_error(200, -32600, "jsonrpc");
    pro.call("nope", json!(1)).assert_error(200, -32601, "Method not found");
    pro.send_parts("nope", json!([])).assert_error(200, -32602, "message.parts");
    pro.send("nope", "x").assert_error(200, -32002, "Skill not found");
    pro.send("document_fetch", "12345").assert_error(429, -32003, "Rate limit exceeded");
}

#[test]
fn an_id_is_echoed_as_written_even_on_a_401() {
    let mock = mock();
    for id in [
        "0",
        "-1",
        "1.50",
        "1e3",
        "123456789012345678901234567890",
        r#""""#,
        r#""1""#,
        r#""\u00e9""#,
    ] {
        for token in ["mock-pro", "mock-free", "nope"] {
            let reply = caller(&mock, token).post(get_with_id(id));
            assert!(
                reply.text.starts_with(&format!(r#"{{"jsonrpc":"2.0","id":{id},"#)),
                "{}",
                reply.text
            );
        }
    }
}

#[test]
fn a_bad_envelope_is_an_invalid_request() {
    let mock = mock();
    for (body, id, cause) in [
        (get_with_id("null"), json!(null), "id is required"),
        (get_with_id("true"), json!(null), "id is required"),
        (get_with_id("[1]"), json!(null), "id is required"),
        (format!("[{}]", get_with_id("1")), json!(null), "batches"),
        (r#"["2.0", 1, "tasks/get", {"id": "x"}]"#.into(), json!(null), "batches"),
        ("7".into(), json!(null), "object"),
        (r#"{"jsonrpc":"2.0","method":"tasks/get"}"#.into(), json!(null), "id is required"),
        (
            r#"{"jsonrpc":"1.0","id":5,"method":"tasks/get"}"#.into(),
            json!(5),
            r#"jsonrpc must be "2.0""#,
        ),
        (r#"{"jsonrpc":2.0,"id":5,"method":"tasks/get"}"#.into(), json!(5), "jsonrpc"),
        (r#"{"jsonrpc":"2.0","id":5}"#.into(), json!(5), "method is missing"),
        (r#"{"jsonrpc":"2.0","id":5,"method":3}"#.into(), json!(5), "method must be a string"),
    ] {
        let reply = caller(&mock, "mock-pro").post(&body);
        reply.assert_error(200, -32600, cause);
        assert_eq!(reply.json.get("id"), Some(&id), "{body}");
    }
}

#[test]
fn what_is_not_json_is_a_parse_error_that_says_why() {
    let mock = mock();
    let nested = |depth| get_with_id(&("[".repeat(depth) + &"]".repeat(depth)));
    for (body, cause) in [
        (b"".to_vec(), "EOF"),
        (b"{} x".to_vec(), "trailing characters"),
        (b"{\"id\": \"\xff\"}".to_vec(), "UTF-8"),
        (get_with_id(r#""\ud800""#).into(), "escape"),
        (nested(127).into(), "127 levels"),
        (nested(400_000).into(), "127 levels"),
    ] {
        caller(&mock, "mock-pro").post(body).assert_error(200, -32700, cause);
    }
    caller(&mock, "mock-pro").post(nested(126)).assert_error(200, -32600, "id is required");
}

#[test]
fn harmless_variations_are_accepted() {
    let mock = mock();
    let body = send_body("document_fetch", "12345");
    let headers = [
        ("authorization", "bEARER  mock-pro"),
        ("content-type", "Application/JSON; charset=UTF-8"),
    ];
    request("POST", &mock.a2a_url(), &headers, format!("\u{feff}\r\n {body}")).parts();

    let (first, second) = body.split_at(20);
    let chunked = format!(
        "POST /api/v1/a2a HTTP/1.1\r\nHost: x\r\nConnection: close\r\nAuthorization: Bearer mock-pro\r\n\
         Content-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n\
         14\r\n{first}\r\n{:x}\r\n{second}\r\n0\r\n\r\n",
        second.len()
    );
    assert!(read_all(write_raw(mock.address(), chunked)).unwrap().contains("Lumen Gentium"));
}

#[test]
fn the_body_limit_is_exactly_one_mebibyte() {
    let mock = mock();
    let spare = (1 << 20) - send_body("document_search", "").len() - 8;
    let mut body = send_body("document_search", &"grace ".repeat(spare / 6));
    body.push_str(&" ".repeat((1 << 20) - body.len()));
    caller(&mock, "mock-pro").post(&body).parts();
    caller(&mock, "mock-pro").post(body + " ").assert_error(413, -32600, "1048576");
}

#[test]
fn an_oversized_body_is_refused_before_it_is_sent() {
    let mock = mock();
    let head = "POST /api/v1/a2a HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n";
    let mut status = [0; 12];
    std::io::Read::read_exact(&mut write_raw(mock.address(), head), &mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
}

#[test]
fn only_the_ready_made_tokens_sign_in() {
    let mock = mock();
    for token in ["mock-pro", "mock-organization-a", "mock-enterprise-a.b@c", "mock-unlimited-a-b"]
    {
        caller(&mock, token).send("document_fetch", "12345").task();
    }
    for (token, cause) in [
        ("mock-expired", "expired"),
        ("mock-api-key", "API keys"),
        ("mock-gold", "did not issue"),
        ("mock-pro-", "did not issue"),
        ("MOCK-PRO", "did not issue"),
        ("sk_live_0123456789abcdef", "did not issue"),
        ("mock-pro.sbx_0000000000000000", "another sandbox"),
    ] {
        let reply = caller(&mock, token).send("document_fetch", "12345");
        reply.assert_error(401, -32004, cause);
        assert_eq!(reply.header("www-authenticate"), Some("Bearer"));
        assert!(!reply.text.contains("sk_live"));
    }
    let bare = [JSON, ("Authorization", "mock-pro")];
    request("POST", &mock.a2a_url(), &bare, "{}").assert_error(401, -32004, "must be Bearer");
}

#[test]
fn a_free_account_is_refused_on_all_three_methods() {
    let mock = mock();
    for method in ["message/send", "tasks/get", "tasks/cancel"] {
        caller(&mock, "mock-free-x")
            .call(method, json!({"id": "x"}))
            .assert_error(403, -32005, "Pro");
    }
}

#[test]
fn other_verbs_and_paths_get_json_and_no_redirect() {
    let mock = mock();
    for verb in ["GET", "PUT", "DELETE", "PATCH"] {
        let reply = request(verb, &mock.a2a_url(), &[PRO], "");
        reply.assert_error(405, -32600, "POST");
        assert_eq!(reply.header("allow"), Some("POST, OPTIONS"));
    }
    for path in ["/", "/api/v1/a2a/", "/a2a"] {
        request("POST", &(mock.url() + path), &[PRO, JSON], "{}").assert_error(
            404,
            -32600,
            "/api/v1/a2a",
        );
    }
}
