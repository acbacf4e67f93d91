mod authorize;
mod register;
mod token;

use std::collections::HashMap;

use serde_json::{Value, json};
use url::Url;

use crate::support::*;

const REDIRECT_URI: &str = "http://127.0.0.1:7777/callback";
/// The example of RFC 7636.
const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

type Changes<'a> = &'a [(&'a str, &'a str)];

/// A registered client. Its requests are valid unless changed; an empty value leaves one out.
pub struct App {
    pub base: String,
    pub id: String,
    registration: Value,
}

fn encode(usual: Changes, changes: Changes) -> String {
    let mut params: HashMap<_, _> = usual.iter().chain(changes).copied().collect();
    params.retain(|_, value| !value.is_empty());
    serde_urlencoded::to_string(params).unwrap()
}

fn post_form(url: &str, form: String) -> Reply {
    request("POST", url, &[("Content-Type", "application/x-www-form-urlencoded")], form)
}

/// The query of the URL that a reply redirects to.
#[track_caller]
fn sent_back(reply: &Reply) -> HashMap<String, String> {
    assert_eq!(reply.status, 302, "{}", reply.text);
    Url::parse(reply.header("location").unwrap()).unwrap().query_pairs().into_owned().collect()
}

#[track_caller]
fn assert_refused(reply: &Reply, status: u16, error: &str, words: &str) {
    assert_eq!(
        (reply.status, reply.json["error"].as_str()),
        (status, Some(error)),
        "{}",
        reply.text
    );
    assert!(reply.json["error_description"].as_str().unwrap().contains(words), "{}", reply.text);
}

impl App {
    pub fn register(base: &str) -> Self {
        Self::register_with(base, json!({"redirect_uris": [REDIRECT_URI]}))
    }

    fn register_with(base: &str, metadata: Value) -> Self {
        let reply = post_json(&format!("{base}/auth/oauth/register"), metadata);
        assert_eq!(reply.status, 201, "{}", reply.text);
        Self {
            base: base.into(),
            id: reply.json["client_id"].as_str().unwrap().into(),
            registration: reply.json,
        }
    }

    pub fn authorize_url(&self, changes: Changes) -> String {
        let usual = [
            ("response_type", "code"),
            ("client_id", &self.id),
            ("redirect_uri", REDIRECT_URI),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
            ("state", "a b&c"),
        ];
        format!("{}/auth/oauth/authorize?{}", self.base, encode(&usual, changes))
    }

    fn code(&self, account: &str) -> String {
        sent_back(&get(&self.authorize_url(&[("login_hint", account)]))).remove("code").unwrap()
    }

    fn redeem(&self, code: &str, changes: Changes) -> Reply {
        let usual = [
            ("grant_type", "authorization_code"),
            ("client_id", &self.id),
            ("redirect_uri", REDIRECT_URI),
            ("code", code),
            ("code_verifier", VERIFIER),
        ];
        post_form(&format!("{}/auth/oauth/token", self.base), encode(&usual, changes))
    }

    pub fn log_in(&self, account: &str) -> Value {
        self.redeem(&self.code(account), &[]).json
    }

    pub fn refresh(&self, tokens: &Value) -> Reply {
        let token = tokens["refresh_token"].as_str().unwrap();
        let form =
            [("grant_type", "refresh_token"), ("client_id", &self.id), ("refresh_token", token)];
        let form = serde_urlencoded::to_string(form).unwrap();
        post_form(&format!("{}/auth/oauth/token", self.base), form)
    }

    pub fn caller(&self, tokens: &Value) -> Caller {
        let token = tokens["access_token"].as_str().unwrap().into();
        Caller { http: Http::new(), url: format!("{}/api/v1/a2a", self.base), token }
    }
}
