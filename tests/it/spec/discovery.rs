use magisterium_mock::{Profile, Settings};
use serde_json::json;

use super::{Client, finding_codes, spec, v0_3, v1_0};
use crate::support::{Process, caller, envelope, get, mock, request, send_body};

const JSON: (&str, &str) = ("Content-Type", "application/json");

#[test]
fn one_card_stands_at_both_paths_and_earns_no_finding() {
    let mock = spec();
    let card = get(&mock.card_url());
    assert_eq!(card.json, get(&format!("{}/.well-known/agent-card.json", mock.url())).json);
    assert_eq!(card.header("vary"), Some("A2A-Version"));
    assert_eq!(card.json["protocolVersion"], "0.3.0");
    let interface = |version| json!({"url": mock.a2a_url(), "protocolBinding": "JSONRPC", "protocolVersion": version});
    assert_eq!(card.json["supportedInterfaces"], json!([interface("1.0"), interface("0.3")]));
    assert!(finding_codes(&mock).is_empty());
}

#[test]
fn the_version_is_major_and_minor_from_the_header_or_the_query() {
    let mock = spec();
    for version in ["", "0.3", "0.3.0", "1.0", "1.0.1"] {
        let client = Client { version, ..v0_3(&mock) };
        let state = &client.ask("document_fetch", "12345")["status"]["state"];
        assert_eq!(state, client.pick("completed", "TASK_STATE_COMPLETED"));
    }
    let headers = [("Authorization", "Bearer mock-pro"), ("Content-Type", "application/a2a+json")];
    let url = format!("{}/?A2A-Version=1.0", mock.a2a_url());
    let listed = request("POST", &url, &headers, envelope("ListTasks", json!({})));
    assert_eq!(listed.task()["tasks"], json!([]));
    assert!(finding_codes(&mock).is_empty());

    for version in ["0.2", "1", "1.1", "2.0", "latest"] {
        let refused = Client { version, ..v0_3(&mock) }.send("document_fetch", "12345");
        refused.assert_error(200, -32009, "speaks 0.3 and 1.0");
    }
    v0_3(&mock).call("SendMessage", json!({})).assert_error(200, -32601, "A2A-Version: 1.0");
    v1_0(&mock).call("message/send", json!({})).assert_error(200, -32601, "is from A2A 0.3");
    let [finding] = &mock.verdict(None, &[]).findings[..] else { panic!("one finding") };
    assert_eq!((finding.code.to_string().as_str(), finding.count), ("unsupported-a2a-version", 7));
    assert!(finding.fix.starts_with("Send `A2A-Version: 1.0`"));
}

#[test]
fn a_page_may_send_the_version_and_read_retry_after() {
    let mock = spec();
    let asked = [("Access-Control-Request-Headers", "a2a-version")];
    let preflight = request("OPTIONS", &mock.a2a_url(), &asked, "");
    assert!(preflight.header("access-control-allow-headers").unwrap().contains("A2A-Version"));
    let refused = v1_0(&mock).send("catholic_qa", "mock:rate-limited");
    assert!(refused.header("access-control-expose-headers").unwrap().contains("Retry-After"));
    assert!(finding_codes(&mock).is_empty());
}

#[test]
fn a_401_leads_to_the_resources_metadata_and_on_to_the_issuer() {
    let mock = spec();
    let sandbox = mock.create_sandbox(Settings::default()).unwrap();
    for service in [&*mock, &sandbox] {
        for url in [service.a2a_url(), service.a2a_url() + "/"] {
            let refused = request("POST", &url, &[JSON], send_body("catholic_qa", "x"));
            let challenge = refused.header("www-authenticate").unwrap();
            let named = challenge.strip_prefix("Bearer resource_metadata=").unwrap();
            let metadata = get(named.trim_matches('"')).json;
            assert_eq!(metadata["resource"], url);
            assert_eq!(metadata["authorization_servers"], json!([service.url()]));
        }
        let bare = get(&format!("{}/.well-known/oauth-protected-resource", service.url()));
        assert_eq!(bare.json["resource"], service.url());
    }
    let other = get(&format!("{}/.well-known/oauth-protected-resource/other", mock.url()));
    assert_eq!(other.status, 404);
}

#[test]
fn one_sandbox_can_follow_the_spec_while_the_server_does_not() {
    let mock = mock();
    let settings = Settings { profile: Some(Profile::Spec), ..Settings::default() };
    let sandbox = mock.create_sandbox(settings).unwrap();
    v1_0(&sandbox).ask("document_fetch", "12345");

    v1_0(&mock).send("document_fetch", "12345").assert_error(200, -32601, "speaks 0.2");
    let resource = get(&format!("{}/.well-known/oauth-protected-resource", mock.url()));
    assert_eq!((resource.status, resource.header("access-control-expose-headers")), (404, None));
    let limited = caller(&mock, "mock-pro").send("catholic_qa", "mock:rate-limited");
    assert_eq!((limited.status, limited.header("retry-after")), (429, None));
}

#[test]
fn anonymous_serves_only_a_request_with_no_authorization() {
    for profile in ["magisterium", "spec"] {
        let server = Process::serve(&["--profile", profile, "--anonymous", "mock-pro-guest"]);
        let guest = server.caller("mock-pro-guest");
        let sent = request("POST", &guest.url, &[JSON], send_body("document_fetch", "12345"));
        assert_eq!(guest.get_task(&sent.task()["id"]).task(), sent.task());
        assert_eq!(server.caller("mock-expired").send("document_fetch", "12345").status, 401);
    }
}
