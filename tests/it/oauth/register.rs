use super::*;

#[test]
fn metadata_names_the_endpoints_and_s256() {
    let mock = mock();
    let metadata = get(&(mock.url() + "/.well-known/oauth-authorization-server"));
    insta::assert_snapshot!(format!("{:#}", metadata.json).replace(&mock.url(), "BASE"));
}

#[test]
fn registration_echoes_what_it_understood_and_has_no_null() {
    let mock = mock();
    let uris =
        json!([REDIRECT_URI, "https://app.example/cb", "com.example.app:/cb", "http://[::1]/"]);
    let metadata = json!({"redirect_uris": uris, "client_name": "App", "application_type": "native",
        "scope": null, "token_endpoint_auth_method": null, "unknown": 1});
    let client = App::register_with(&mock.url(), metadata).registration;
    assert_eq!(client["redirect_uris"], uris);
    assert_eq!(client["token_endpoint_auth_method"], "none");
    assert_eq!(client.get("client_secret"), None);
    assert!(!client.to_string().contains("null"));
}

#[test]
fn bad_registrations_name_the_cause() {
    let mock = mock();
    let url = mock.url() + "/auth/oauth/register";
    for (uris, cause) in [
        (json!([]), "at least one"),
        (json!(["/callback"]), "absolute"),
        (
            json!([REDIRECT_URI, "https://app.example/#x"]),
            "redirect_uris[1] must not have a fragment",
        ),
        (json!(["http://app.example/cb"]), "https"),
        (json!(["javascript:alert(1)"]), "not safe"),
    ] {
        assert_refused(
            &post_json(&url, json!({"redirect_uris": uris})),
            400,
            "invalid_redirect_uri",
            cause,
        );
    }
    for (field, value) in [
        ("redirect_uris", json!("x")),
        ("grant_types", json!(["client_credentials"])),
        ("grant_types", json!(["refresh_token"])),
        ("response_types", json!(["token"])),
        ("token_endpoint_auth_method", json!("private_key_jwt")),
    ] {
        let mut metadata = json!({"redirect_uris": [REDIRECT_URI]});
        metadata[field] = value;
        assert_refused(&post_json(&url, metadata), 400, "invalid_client_metadata", field);
    }
    assert_refused(
        &post_json(&url, json!([[REDIRECT_URI]])),
        400,
        "invalid_client_metadata",
        "object",
    );
    assert_refused(
        &post_json(&url, json!("x".repeat(40_000))),
        400,
        "invalid_client_metadata",
        "32768",
    );
    assert_refused(&post_json(&url, json!("x".repeat(1 << 20))), 413, "invalid_request", "1 MiB");
    assert_refused(&post_form(&url, "a=b".into()), 400, "invalid_request", "Content-Type");
    assert_refused(&get(&url), 405, "invalid_request", "POST");
}
