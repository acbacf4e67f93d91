use std::thread;
use std::time::Duration;

use magisterium_mock::{Fault, Filter, Override, Settings};

use super::*;
use crate::oauth::App;

#[test]
fn one_call_gives_a_whole_service_with_its_own_settings() {
    let mock = mock();
    let limits = json!({"pro": {"default": 1, "catholicQa": 1}});
    let created = post(
        &mock,
        "sandboxes",
        json!({"now": "2027-01-01", "rateLimits": limits, "name": "mine"}),
    );
    let (id, url) = (created.json["id"].as_str().unwrap(), created.json["url"].as_str().unwrap());
    assert_eq!(
        (created.status, &created.json["token"]),
        (201, &json!(format!("mock-unlimited.{id}")))
    );
    assert_eq!(read(&mock, "sandboxes").json["sandboxes"], json!([created.json]));
    assert_eq!(get(created.json["cardUrl"].as_str().unwrap()).json["url"], created.json["a2aUrl"]);

    let well_known = "/.well-known/oauth-authorization-server";
    for metadata_url in
        [format!("{url}{well_known}"), url.replace("/sandbox", &format!("{well_known}/sandbox"))]
    {
        assert_eq!(get(&metadata_url).json["issuer"], url);
    }
    let pro = caller(&mock.sandboxes()[0], "mock-pro");
    assert_eq!(
        pro.send("document_fetch", "1").task()["status"]["timestamp"],
        "2027-01-01T00:00:00.000Z"
    );
    pro.send("document_fetch", "1").assert_error(429, -32003, "");
    assert_eq!(mock.requests(&Filter::default()).received, 0);

    let delete =
        || request("DELETE", &format!("{}/_mock/sandboxes/{id}", mock.url()), &[], "").status;
    assert_eq!([delete(), delete()], [204, 404]);
    pro.send("document_fetch", "1").assert_error(404, -32600, "sandbox");
    caller(&mock, &format!("mock-pro.{id}"))
        .send("document_fetch", "1")
        .assert_error(401, -32004, "sandbox");
}

#[test]
fn a_sandboxs_tokens_reach_it_from_the_servers_url_and_reach_no_other() {
    let mock = mock();
    let [ours, theirs] = [(); 2].map(|()| mock.create_sandbox(Settings::default()).unwrap());
    let mut app = App::register(&ours.url());
    let tokens = app.log_in("mock-pro");
    app.base = mock.url();
    let tokens = app.refresh(&tokens).json;

    for token in [ours.token_for("mock-pro"), tokens["access_token"].as_str().unwrap().into()] {
        let sent = caller(&mock, &token).send("document_fetch", "1");
        caller(&ours, "mock-pro").get_task(&sent.task()["id"]).task();
        caller(&theirs, &token).get_task(&sent.task()["id"]).assert_error(
            401,
            -32004,
            "another sandbox",
        );
    }
    assert_eq!(mock.requests(&Filter::default()).received, 0);
}

#[test]
fn a_card_path_resolved_against_a_sandboxs_url_finds_the_servers_card() {
    let mock = mock();
    let sandbox = mock.create_sandbox(Settings::default()).unwrap();
    let url = url::Url::parse(&sandbox.url()).unwrap().join(".well-known/agent.json").unwrap();
    assert_eq!(get(url.as_str()).json["url"], format!("{}/api/v1/a2a", mock.url()));
}

#[test]
fn nothing_crosses_between_two_hundred_sandboxes() {
    let mock = mock();
    let use_one = |n: u64| {
        let sandbox = mock.create_sandbox(Settings::default()).unwrap();
        let (pro, text) = (caller(&mock, &sandbox.token_for("mock-pro")), format!("sandbox {n}"));
        let time = sandbox.advance(Duration::from_secs(n)).unwrap().now;
        sandbox.add_override(Override::reply([json!({"kind": "text", "text": text})])).unwrap();
        let sent = [(); 2].map(|()| pro.send("catholic_qa", &text));
        pro.send("catholic_qa", &text).assert_error(429, -32003, "");

        assert_eq!(sent[1].parts()[0]["text"], text);
        assert_eq!(sent[1].task()["status"]["timestamp"], time.to_string());
        let inputs: Vec<_> =
            sandbox.requests(&Filter::default()).requests.into_iter().map(|r| r.input).collect();
        assert_eq!(inputs, vec![Some(text); 3]);
        (pro, sent[0].task()["id"].clone())
    };
    let used: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..200).map(|n| scope.spawn(move || use_one(n))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    for pair in used.windows(2) {
        pair[0].0.get_task(&pair[0].1).task();
        pair[0].0.get_task(&pair[1].1).assert_error(200, -32001, "");
    }
}

#[test]
fn reset_goes_back_to_the_start_and_spares_other_sandboxes() {
    let mock = mock_with(|config| config.settings.seed = Some(1));
    let sandbox = mock.create_sandbox(Settings::default()).unwrap();
    let kept = caller(&sandbox, "mock-pro").send("document_fetch", "1");
    let (pro, body) = (caller(&mock, "mock-pro"), send_body("catholic_qa", "x"));
    let first = pro.post(&body);
    let app = App::register(&mock.url());
    let tokens = app.log_in("mock-pro");
    pro.post("not json");
    mock.advance(Duration::from_secs(1)).unwrap();
    mock.add_override(Override::fault(Fault::Reset)).unwrap();

    assert_eq!(request("POST", &(mock.url() + "/_mock/reset"), &[], "").status, 204);
    assert!(mock.verdict(None, &[]).findings.is_empty() && mock.quotas().is_empty());
    assert_eq!(mock.requests(&Filter::default()).received, 0);
    pro.get_task(&first.task()["id"]).assert_error(200, -32001, "");
    app.caller(&tokens).post(&body).assert_error(401, -32004, "");
    assert_eq!(pro.post(&body).text, first.text);
    caller(&sandbox, "mock-pro").get_task(&kept.task()["id"]).task();
}
