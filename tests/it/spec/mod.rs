//! `--profile spec` and `--anonymous`.

mod discovery;
mod errors;
mod listing;
mod messages;
mod schemas;

use magisterium_mock::{Controls, MockServer, Plant, Profile, TaskState};
use serde_json::{Value, json};

use crate::support::{Reply, envelope, message, mock_with, request};

fn spec() -> MockServer {
    mock_with(|config| config.settings.profile = Some(Profile::Spec))
}

/// A client of one version of A2A.
#[derive(Clone, Copy)]
struct Client<'a> {
    mock: &'a Controls,
    version: &'a str,
    token: &'a str,
}

fn v0_3(mock: &Controls) -> Client<'_> {
    Client { mock, version: "0.3", token: "mock-unlimited" }
}

fn v1_0(mock: &Controls) -> Client<'_> {
    Client { version: "1.0", ..v0_3(mock) }
}

impl Client<'_> {
    fn is_1_0(self) -> bool {
        self.version.starts_with('1')
    }

    fn pick<T>(self, older: T, newer: T) -> T {
        if self.is_1_0() { newer } else { older }
    }

    #[track_caller]
    fn call(self, method: &str, params: Value) -> Reply {
        let bearer = format!("Bearer {}", self.token);
        let headers = [
            ("Authorization", bearer.as_str()),
            ("Content-Type", "application/json"),
            ("A2A-Version", self.version),
        ];
        request("POST", &self.mock.a2a_url(), &headers, envelope(method, params))
    }

    /// The params of a text message.
    fn params(self, skill: &str, text: &str) -> Value {
        let part = self.pick(json!({"kind": "text", "text": text}), json!({"text": text}));
        let mut message = message(skill, json!([part]));
        if self.is_1_0() {
            message["role"] = json!("ROLE_USER");
            message.as_object_mut().unwrap().remove("kind");
        }
        json!({"message": message})
    }

    #[track_caller]
    fn send_with(self, skill: &str, text: &str, change: impl FnOnce(&mut Value)) -> Reply {
        let mut params = self.params(skill, text);
        change(&mut params);
        self.call(self.pick("message/send", "SendMessage"), params)
    }

    #[track_caller]
    fn send(self, skill: &str, text: &str) -> Reply {
        self.send_with(skill, text, |_| {})
    }

    #[track_caller]
    fn task_of(self, sent: Reply) -> Value {
        self.pick(sent.task(), &sent.task()["task"]).clone()
    }

    #[track_caller]
    fn ask(self, skill: &str, text: &str) -> Value {
        self.task_of(self.send(skill, text))
    }

    #[track_caller]
    fn get(self, params: Value) -> Reply {
        self.call(self.pick("tasks/get", "GetTask"), params)
    }

    #[track_caller]
    fn cancel(self, id: &Value) -> Reply {
        self.call(self.pick("tasks/cancel", "CancelTask"), json!({"id": id}))
    }

    fn plant(self, state: TaskState) -> Value {
        let (account, skill) = (self.token.parse().unwrap(), Some("saints_of_the_day".into()));
        self.mock.plant_task(Plant { account, state, skill, text: None }).unwrap()
    }
}

fn finding_codes(mock: &Controls) -> Vec<String> {
    mock.verdict(None, &[]).findings.iter().map(|finding| finding.code.to_string()).collect()
}
