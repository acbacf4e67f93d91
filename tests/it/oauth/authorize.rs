use super::*;

#[test]
fn the_consent_page_picks_an_account_or_declines() {
    let mock = mock();
    let metadata = json!({"redirect_uris": [REDIRECT_URI], "client_name": "<script>App</script>"});
    let app = App::register_with(&mock.url(), metadata);
    let url = app.authorize_url(&[]);

    let page = get(&url);
    assert!(page.text.contains("App") && !page.text.contains("<script>"));
    assert!(page.header("content-security-policy").unwrap().starts_with("default-src 'none'"));

    let mut allowed =
        sent_back(&post_form(&url, "account=mock-enterprise&name=ann&decision=allow".into()));
    assert_eq!(allowed["state"], "a b&c");
    app.redeem(&allowed.remove("code").unwrap(), &[]);
    assert_eq!(last_request(&mock).account.unwrap().as_str(), "mock-enterprise-ann");

    let denied = sent_back(&post_form(&url, "account=mock-pro&decision=deny".into()));
    assert_eq!((&*denied["error"], denied.get("code")), ("access_denied", None));
    assert_eq!(post_form(&url, "account=mock-pro&name=a+b".into()).status, 400);
}

#[test]
fn auto_approve_skips_the_page_unless_a_hint_names_another_account() {
    let mock = mock_with(|config| config.settings.auto_approve = "mock-free".parse().ok());
    let app = App::register(&mock.url());
    app.caller(&app.log_in("ann@example.com"))
        .send("document_fetch", "1")
        .assert_error(403, -32005, "");
    app.caller(&app.log_in("mock-pro")).send("document_fetch", "1").task();
}

#[test]
fn a_client_or_redirect_uri_that_is_not_registered_gets_a_page_and_no_redirect() {
    let mock = mock();
    let app = App::register(&mock.url());
    for change in [
        ("client_id", "other"),
        ("client_id", ""),
        ("redirect_uri", "https://evil.example/callback"),
        ("redirect_uri", "http://127.0.0.1:7777/callback/more"),
        ("redirect_uri", "http://localhost:7777/callback"),
    ] {
        let reply = get(&app.authorize_url(&[change, ("login_hint", "mock-pro")]));
        assert_eq!((reply.status, reply.header("location")), (400, None));
        assert!(reply.text.contains(change.0), "{}", reply.text);
    }
}

#[test]
fn a_loopback_redirect_may_use_any_port() {
    let mock = mock();
    let app = App::register(&mock.url());
    let uri = "http://127.0.0.1:1234/callback";
    let reply = get(&app.authorize_url(&[("redirect_uri", uri), ("login_hint", "mock-pro")]));
    assert!(reply.header("location").unwrap().starts_with(uri));
    assert_eq!(app.redeem(&sent_back(&reply)["code"], &[("redirect_uri", uri)]).status, 200);
}

#[test]
fn other_mistakes_go_back_to_the_client() {
    let mock = mock();
    let app = App::register(&mock.url());
    for (change, error) in [
        (("code_challenge", ""), "invalid_request"),
        (("code_challenge", "short"), "invalid_request"),
        (("code_challenge_method", ""), "invalid_request"),
        (("code_challenge_method", "plain"), "invalid_request"),
        (("response_type", "token"), "unsupported_response_type"),
    ] {
        let query = sent_back(&get(&app.authorize_url(&[change, ("login_hint", "mock-pro")])));
        assert_eq!((&*query["error"], &*query["state"], query.get("code")), (error, "a b&c", None));
        assert!(query["error_description"].contains(change.0));
    }
    let repeated = sent_back(&get(&(app.authorize_url(&[]) + "&response_type=code")));
    assert_eq!(repeated["error_description"], "response_type is repeated");
}
