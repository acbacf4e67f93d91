//! Each line of the input is one step of a login, sent to a server on loopback:
//!
//! `R` and the JSON to register; `A` and an authorization query; `C` and a consent form for the
//! last query; `T` and a token form; `B` and Basic credentials for the token forms that follow.
//! `$client_id`, `$code` and the like stand for what the server last issued under that name.
#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use magisterium_mock::MockServer;
use serde_json::Value;
use ureq::Agent;
use ureq::http::Response;
use url::Url;

const FORM: &str = "application/x-www-form-urlencoded";
const ISSUED: [&str; 4] = ["client_id", "client_secret", "code", "refresh_token"];
const MOST_STEPS: usize = 8;

static MOCK: LazyLock<MockServer> = LazyLock::new(MockServer::start);
static HTTP: LazyLock<Agent> = LazyLock::new(|| {
    Agent::config_builder()
        .timeout_global(Some(Duration::from_secs(10)))
        .proxy(None)
        .http_status_as_error(false)
        .max_redirects(0)
        .build()
        .into()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    MOCK.reset();
    let mut login = Login::default();
    String::from_utf8_lossy(input).lines().take(MOST_STEPS).for_each(|line| login.step(line));
});

#[derive(Default)]
struct Login {
    issued: BTreeMap<&'static str, String>,
    query: String,
    basic: Option<String>,
}

impl Login {
    fn step(&mut self, line: &str) {
        let fill =
            |text: String, (name, value): (_, &String)| text.replace(&format!("${name}"), value);
        let line = self.issued.iter().fold(line.to_owned(), fill);
        let Some((step, text)) = line.split_at_checked(1) else { return };
        let post = |url: Url, media_type| HTTP.post(url.as_str()).content_type(media_type);
        let reply = match step {
            "R" => post(endpoint("register", ""), "application/json").send(text),
            "A" => {
                self.query = text.into();
                HTTP.get(endpoint("authorize", text).as_str()).call()
            }
            "C" => post(endpoint("authorize", &self.query), FORM).send(text),
            "T" => match &self.basic {
                Some(basic) => post(endpoint("token", ""), FORM).header("Authorization", basic),
                None => post(endpoint("token", ""), FORM),
            }
            .send(text),
            "B" => return self.basic = Some(format!("Basic {}", text.escape_default())),
            _ => return,
        };
        self.judge(reply.unwrap());
    }

    fn judge(&mut self, mut reply: Response<ureq::Body>) {
        let body = reply.body_mut().read_to_string().unwrap();
        assert!(!reply.status().is_server_error(), "{body}");
        if reply.status().is_redirection() {
            let location = Url::parse(reply.headers()["location"].to_str().unwrap()).unwrap();
            assert!(!["javascript", "data", "file"].contains(&location.scheme()), "{location}");
            let last = |name| location.query_pairs().filter(|(key, _)| key == name).last();
            assert!(last("code").or(last("error")).is_some(), "{location}");
            self.issued.extend(last("code").map(|(_, code)| ("code", code.into())));
        } else if reply.body().mime_type() == Some("text/html") {
            assert!(!body.contains("<script"), "{body}");
        } else {
            let json: Value = serde_json::from_str(&body).unwrap();
            assert_eq!(reply.status().is_success(), json.get("error").is_none(), "{body}");
            let issued = ISSUED.map(|name| Some((name, json[name].as_str()?.into())));
            self.issued.extend(issued.into_iter().flatten());
        }
    }
}

fn endpoint(name: &str, query: &str) -> Url {
    let mut url = Url::parse(&format!("{}/auth/oauth/{name}", MOCK.url())).unwrap();
    url.set_query(Some(query));
    url
}
