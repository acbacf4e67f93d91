use serde_json::json;

use crate::support::*;

#[test]
fn the_card_needs_no_token_and_says_what_the_contract_says() {
    let mock = mock();
    let reply = get(&mock.card_url());
    let card = &reply.json;

    assert_eq!(reply.status, 200);
    assert_eq!(reply.header("cache-control"), Some("public, max-age=3600"));
    assert_eq!(reply.header("content-type"), Some("application/json"));
    assert_eq!(card["url"], mock.a2a_url());
    assert_eq!(card["protocolVersion"], "0.2.6");
    assert_eq!(card["preferredTransport"], "JSONRPC");
    assert_eq!(
        card["capabilities"],
        json!({"streaming": false, "pushNotifications": false, "stateTransitionHistory": true})
    );
    assert!(card["name"].as_str().unwrap().contains("mock"));
    assert!(card["security"][0]["oauth2"].is_array());
    let flow = &card["securitySchemes"]["oauth2"]["flows"]["authorizationCode"];
    assert_eq!(flow["tokenUrl"], mock.url() + "/auth/oauth/token");
    assert_eq!(card.get("supportedInterfaces"), None);
}

#[test]
fn every_example_in_the_card_finds_something() {
    let mock = mock();
    let card = get(&mock.card_url()).json;
    let skills = card["skills"].as_array().unwrap();
    assert_eq!(skills.len(), 5);
    for skill in skills {
        let examples = skill["examples"].as_array().unwrap();
        assert!(!examples.is_empty() && !skill["tags"].as_array().unwrap().is_empty());
        for example in examples {
            let (id, example) = (skill["id"].as_str().unwrap(), example.as_str().unwrap());
            caller(&mock, "mock-unlimited").send(id, example).parts();
            assert_eq!(last_request(&mock).notes, [], "a miss is noted: {example}");
        }
    }
}

#[test]
fn urls_follow_the_host_header_or_the_public_url() {
    let host = [("Host", "mock:9999")];
    let mock = mock();
    let metadata = |mock: &str| {
        request("GET", &format!("{mock}/.well-known/oauth-authorization-server"), &host, "").json
    };
    assert_eq!(
        request("GET", &mock.card_url(), &host, "").json["url"],
        "http://mock:9999/api/v1/a2a"
    );
    assert_eq!(metadata(&mock.url())["issuer"], "http://mock:9999");

    let mock = mock_with(|config| {
        config.public_url = Some("https://example.test/mock/".parse().unwrap());
        config.browser_url = Some("http://localhost:1234".parse().unwrap());
    });
    let card = request("GET", &mock.card_url(), &host, "").json;
    let metadata = metadata(&mock.url());
    assert_eq!(card["url"], "https://example.test/mock/api/v1/a2a");
    assert_eq!(metadata["issuer"], "https://example.test/mock");
    assert_eq!(metadata["token_endpoint"], "https://example.test/mock/auth/oauth/token");
    assert_eq!(metadata["authorization_endpoint"], "http://localhost:1234/auth/oauth/authorize");
}

#[test]
fn the_newer_card_path_is_a_404_that_gives_the_fix_in_the_client_first() {
    let mock = mock();
    let reply = get(&(mock.url() + "/.well-known/agent-card.json"));
    reply.assert_error(404, -32600, "/.well-known/agent.json");
    assert!(
        reply.text.find("A2ACardResolver").unwrap()
            < reply.text.find("--compat-discovery").unwrap()
    );
}

#[test]
fn a_1_x_client_gets_a_hint_in_the_journal() {
    let mock = mock();
    request("GET", &mock.card_url(), &[("A2A-Version", "1.0")], "");
    assert!(last_request(&mock).notes[0].text.contains("0.3"));
    request("OPTIONS", &mock.a2a_url(), &[("Access-Control-Request-Headers", "a2a-version")], "");
    assert!(last_request(&mock).notes[0].text.contains("A2A-Version"));
}

#[test]
fn compat_discovery_changes_discovery_and_keeps_the_errors() {
    let mock = mock_with(|config| config.settings.compat_discovery = Some(true));
    let card = get(&(mock.url() + "/.well-known/agent-card.json")).json;
    assert_eq!(card["supportedInterfaces"][0]["protocolVersion"], "0.3");
    let preflight = request("OPTIONS", &mock.a2a_url(), &[], "");
    assert!(preflight.header("access-control-allow-headers").unwrap().ends_with("A2A-Version"));
    caller(&mock, "mock-free").send("catholic_qa", "x").assert_error(403, -32005, "Paid plan");

    let verdict = mock.verdict(None, &[]);
    assert!(verdict.ok && verdict.findings.len() == 1);
}

#[test]
fn discovery_and_oauth_are_readable_cross_origin() {
    let mock = mock();
    for (verb, path) in [
        ("GET", "/.well-known/agent.json"),
        ("GET", "/.well-known/oauth-authorization-server"),
        ("POST", "/auth/oauth/register"),
        ("POST", "/auth/oauth/token"),
    ] {
        for verb in [verb, "OPTIONS"] {
            let reply = request(verb, &(mock.url() + path), &[], "");
            assert_eq!(reply.header("access-control-allow-origin"), Some("*"), "{verb} {path}");
        }
    }
}
