//! A web page that the developer happens to visit can neither read nor drive `/_mock`.

use super::*;

fn status(mock: &Controls, verb: &str, path: &str, headers: &[(&str, &str)]) -> u16 {
    let reply = request(verb, &format!("{}/_mock/{path}", mock.url()), headers, "");
    assert_eq!(reply.header("access-control-allow-origin"), None);
    reply.status
}

#[test]
fn cross_site_requests_are_refused() {
    let mock = mock();
    let sandbox = mock.create_sandbox(Default::default()).unwrap();
    for header in [
        ("Origin", "https://evil.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ] {
        for (verb, path) in [("POST", "sandboxes"), ("GET", "requests"), ("OPTIONS", "reset")] {
            assert_eq!(status(&mock, verb, path, &[header]), 403, "{header:?}");
            assert_eq!(status(&sandbox, verb, path, &[header]), 403, "{header:?}");
        }
    }
    assert_eq!(mock.sandboxes().len(), 1);
    assert_eq!(
        status(
            &mock,
            "POST",
            "reset",
            &[("Origin", &mock.url()), ("Sec-Fetch-Site", "same-origin")]
        ),
        204
    );
}

#[test]
fn only_hosts_that_a_page_cannot_rebind_are_admitted() {
    let mock = mock_with(|config| {
        config.public_url = "https://public.example".parse().ok();
        config.allowed_hosts = vec!["mock.internal.example".into()];
    });
    for (host, expected) in [
        ("localhost:8080", 200),
        ("192.0.2.1", 200),
        ("[::1]:8080", 200),
        ("magisterium_mock:8080", 200),
        ("host.docker.internal:1", 200),
        ("public.example", 200),
        ("Mock.Internal.Example:80", 200),
        ("evil.example", 403),
        ("localhost.evil.example", 403),
        ("127.0.0.1.evil.example", 403),
    ] {
        assert_eq!(status(&mock, "GET", "requests", &[("Host", host)]), expected, "{host}");
    }
    assert_eq!(request("GET", &mock.card_url(), &[("Host", "evil.example")], "").status, 200);
}

#[test]
fn a_control_token_guards_all_but_health() {
    let mock = mock_with(|config| config.control_token = Some("open-sesame".into()));
    let sandbox = mock.create_sandbox(Default::default()).unwrap();
    for base in [&*mock, &sandbox] {
        assert_eq!(status(base, "GET", "requests", &[]), 401);
        assert_eq!(status(base, "GET", "requests", &[("Authorization", "Bearer mock-pro")]), 401);
        assert_eq!(
            status(base, "GET", "requests", &[("Authorization", "Bearer open-sesame")]),
            200
        );
        assert_eq!(status(base, "GET", "health", &[]), 200);
    }
    caller(&mock, "mock-pro").send("document_fetch", "1").task();
}
