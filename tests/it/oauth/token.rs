use std::time::Duration;

use oauth2::basic::BasicClient;
use oauth2::{AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, HttpRequest};
use oauth2::{PkceCodeChallenge, RedirectUrl, Scope, TokenResponse, TokenUrl};

use super::*;

#[test]
fn the_oauth2_crate_logs_in_and_refreshes_with_a_secret() {
    let mock = mock();
    let metadata = json!({"redirect_uris": [REDIRECT_URI], "token_endpoint_auth_method": "client_secret_basic"});
    let app = App::register_with(&mock.url(), metadata);
    let client = BasicClient::new(ClientId::new(app.id.clone()))
        .set_client_secret(ClientSecret::new(
            app.registration["client_secret"].as_str().unwrap().into(),
        ))
        .set_auth_uri(AuthUrl::new(mock.url() + "/auth/oauth/authorize").unwrap())
        .set_token_uri(TokenUrl::new(mock.url() + "/auth/oauth/token").unwrap())
        .set_redirect_uri(RedirectUrl::new(REDIRECT_URI.into()).unwrap());
    let http = |request: HttpRequest| {
        let (head, mut body) = Http::new().0.run(request)?.into_parts();
        Ok::<_, ureq::Error>(oauth2::HttpResponse::from_parts(head, body.read_to_vec()?))
    };

    let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
    let (url, _) = (client.authorize_url(CsrfToken::new_random).set_pkce_challenge(challenge))
        .add_scopes(["mcp:access", "unheard-of"].map(|scope| Scope::new(scope.into())))
        .add_extra_param("resource", mock.a2a_url())
        .add_extra_param("login_hint", "mock-pro")
        .url();
    let code = AuthorizationCode::new(sent_back(&get(url.as_str()))["code"].clone());
    let tokens = client.exchange_code(code).set_pkce_verifier(verifier).request(&http).unwrap();
    assert_eq!(tokens.expires_in(), Some(Duration::from_hours(24)));
    assert_eq!(tokens.scopes().unwrap(), &[Scope::new("mcp:access".into())]);

    let tokens =
        client.exchange_refresh_token(tokens.refresh_token().unwrap()).request(&http).unwrap();
    caller(&mock, tokens.access_token().secret()).send("document_fetch", "12345").task();
    assert_refused(&app.redeem(&app.code("mock-pro"), &[]), 401, "invalid_client", "client_secret");
}

#[test]
fn an_issued_token_shares_its_users_quota_and_tasks() {
    let mock = mock();
    let app = App::register(&mock.url());
    let (issued, ready_made) =
        (app.caller(&app.log_in("mock-pro-alice")), caller(&mock, "mock-pro-alice"));
    let sent = issued.send("catholic_qa", "x");
    assert_eq!(ready_made.get_task(&sent.task()["id"]).text, sent.text);
    ready_made.send("catholic_qa", "x").task();
    issued.send("catholic_qa", "x").assert_error(429, -32003, "");
}

#[test]
fn a_code_is_for_its_own_client_redirect_uri_and_verifier() {
    let mock = mock();
    let (app, other) = (App::register(&mock.url()), App::register(&mock.url()));
    let (code, wrong) = (app.code("mock-pro"), "x".repeat(43));
    for (change, status, error, cause) in [
        (("client_id", &*other.id), 400, "invalid_grant", "another client"),
        (("client_id", "nobody"), 401, "invalid_client", "not registered"),
        (("redirect_uri", "http://127.0.0.1:1/callback"), 400, "invalid_grant", "redirect_uri"),
        (("redirect_uri", ""), 400, "invalid_request", "redirect_uri is missing"),
        (("code_verifier", &wrong), 400, "invalid_grant", "does not match"),
        (("code_verifier", "short"), 400, "invalid_grant", "43 to 128"),
        (("code_verifier", ""), 400, "invalid_request", "PKCE"),
        (("code", "made-up"), 400, "invalid_grant", "unknown"),
        (("grant_type", "password"), 400, "unsupported_grant_type", "grant_type"),
    ] {
        assert_refused(&app.redeem(&code, &[change]), status, error, cause);
    }
    let reply = app.redeem(&code, &[]);
    assert_eq!((reply.status, reply.header("cache-control")), (200, Some("no-store")));
    assert_eq!(reply.json["token_type"], "Bearer");
}

#[test]
fn a_code_works_once_and_for_ten_minutes() {
    let mock = mock();
    let app = App::register(&mock.url());
    let (used, kept) = (app.code("mock-pro"), app.code("mock-pro"));
    mock.advance(Duration::from_secs(599)).unwrap();
    let tokens = app.redeem(&used, &[]).json;
    assert_refused(&app.redeem(&used, &[]), 400, "invalid_grant", "already used");
    app.caller(&tokens).send("document_fetch", "1").assert_error(401, -32004, "revoked");

    mock.advance(Duration::from_secs(1)).unwrap();
    assert_refused(&app.redeem(&kept, &[]), 400, "invalid_grant", "expired");
}

#[test]
fn an_access_token_lasts_a_day_and_refresh_tokens_rotate() {
    let mock = mock();
    let app = App::register(&mock.url());
    let first = app.log_in("mock-pro");
    mock.advance(Duration::from_secs(86_399)).unwrap();
    app.caller(&first).send("document_fetch", "1").task();
    mock.advance(Duration::from_secs(1)).unwrap();
    app.caller(&first).send("document_fetch", "1").assert_error(401, -32004, "expired");

    let second = app.refresh(&first).json;
    app.caller(&second).send("document_fetch", "1").task();
    assert_refused(&app.refresh(&first), 400, "invalid_grant", "already used");
    assert_refused(
        &app.refresh(&json!({"refresh_token": "bogus"})),
        400,
        "invalid_grant",
        "unknown",
    );
    assert_refused(
        &App::register(&mock.url()).refresh(&second),
        400,
        "invalid_grant",
        "another client",
    );
    caller(&mock, second["refresh_token"].as_str().unwrap())
        .send("document_fetch", "1")
        .assert_error(401, -32004, "");

    mock.advance(Duration::from_hours(30 * 24)).unwrap();
    assert_refused(&app.refresh(&second), 400, "invalid_grant", "expired");
}

#[test]
fn a_refresh_needs_its_grant_type_and_cannot_widen_the_scope() {
    let mock = mock();
    let metadata = json!({"redirect_uris": [REDIRECT_URI], "grant_types": ["authorization_code"]});
    let app = App::register_with(&mock.url(), metadata);
    assert_refused(
        &app.refresh(&app.log_in("mock-pro")),
        400,
        "unauthorized_client",
        "grant_types",
    );

    let app = App::register(&mock.url());
    let code =
        sent_back(&get(&app.authorize_url(&[("login_hint", "mock-pro"), ("scope", "openid")])));
    let tokens = app.redeem(&code["code"], &[]).json;
    let token = tokens["refresh_token"].as_str().unwrap();
    let refresh = |scope| {
        app.redeem(
            "",
            &[("grant_type", "refresh_token"), ("refresh_token", token), ("scope", scope)],
        )
    };
    assert_refused(&refresh("openid email"), 400, "invalid_scope", "wider");
    assert_eq!(refresh("openid").json["scope"], "openid");
}

#[test]
fn revoking_ends_one_accounts_logins() {
    let mock = mock();
    let app = App::register(&mock.url());
    let (alice, bob) = (app.log_in("mock-pro-alice"), app.log_in("mock-pro-bob"));
    let reply = post_json(&(mock.url() + "/_mock/revoke"), json!({"account": "mock-pro-alice"}));
    assert_eq!(reply.json, json!({"revoked": 1}));

    app.caller(&alice).send("document_fetch", "1").assert_error(401, -32004, "revoked");
    assert_refused(&app.refresh(&alice), 400, "invalid_grant", "revoked");
    app.caller(&bob).send("document_fetch", "1").task();
    app.caller(&app.log_in("mock-pro-alice")).send("document_fetch", "1").task();
}
