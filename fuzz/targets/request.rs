//! A JSON-RPC body gets a result or an error, and a task that it makes reads back in each version.
//!
//! The input's first byte chooses the dialect, and the rest goes to a server on loopback. `$task`
//! stands for the id of a task that is still open.
#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use magisterium_mock::{Controls, MockServer, Plant, Profile, Settings, TaskState};
use serde_json::{Value, json};
use ureq::Agent;

const ACCOUNT: &str = "mock-unlimited";
/// The `A2A-Version`, and its name for the method that reads a task.
const VERSIONS: [(&str, &str); 2] = [("0.3", "tasks/get"), ("1.0", "GetTask")];

static VENDOR: LazyLock<MockServer> = LazyLock::new(MockServer::start);
static SPEC: LazyLock<Controls> = LazyLock::new(|| {
    VENDOR.create_sandbox(Settings { profile: Some(Profile::Spec), ..Settings::default() }).unwrap()
});
static HTTP: LazyLock<Agent> = LazyLock::new(|| {
    Agent::config_builder()
        .timeout_global(Some(Duration::from_secs(10)))
        .proxy(None)
        .http_status_as_error(false)
        .build()
        .into()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [dialect, body @ ..] = input else { return };
    let (mock, [own, other]): (&Controls, _) = match dialect % 3 {
        0 => (&VENDOR, [VERSIONS[0]; 2]),
        1 => (&SPEC, VERSIONS),
        _ => (&SPEC, [VERSIONS[1], VERSIONS[0]]),
    };
    let request: Value = serde_json::from_slice(body).unwrap_or_default();
    if request.to_string().contains("mock:") {
        return; // A typed fault spoils the reply on purpose.
    }
    mock.reset();
    let body = match str::from_utf8(body) {
        Ok(text) if text.contains("$task") => &text.replace("$task", &plant(mock)).into_bytes(),
        _ => body,
    };
    let Some(reply) = call(mock, own.0, body) else { return };
    let task = reply["result"].get("task").unwrap_or(&reply["result"]);
    if task.get("id").is_none() {
        return;
    }
    let read = |(version, method)| {
        let get =
            json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": {"id": task["id"]}});
        call(mock, version, get.to_string().as_bytes()).map(|mut reply| reply["result"].take())
    };
    let (Some(same), Some(translated)) = (read(own), read(other)) else { return };
    assert_eq!((&same["status"], &same["artifacts"]), (&task["status"], &task["artifacts"]));
    assert_eq!(count_parts(&translated), count_parts(&same), "{translated}");
});

fn plant(mock: &Controls) -> String {
    let (account, state) = (ACCOUNT.parse().unwrap(), TaskState::Working);
    let task = mock.plant_task(Plant { account, state, skill: None, text: None }).unwrap();
    task["id"].as_str().unwrap().into()
}

/// Returns nothing if the reply is too deep for serde_json, as the echo of a deep message can be.
fn call(mock: &Controls, version: &str, body: &[u8]) -> Option<Value> {
    let request = (HTTP.post(mock.a2a_url()).content_type("application/json"))
        .header("Authorization", format!("Bearer {ACCOUNT}"))
        .header("A2A-Version", version);
    let mut reply = request.send(body).unwrap();
    let text = reply.body_mut().read_to_string().unwrap();
    assert_eq!(reply.status(), 200, "{text}");
    let json: Value = match serde_json::from_str(&text) {
        Err(error) if error.to_string().starts_with("recursion limit") => return None,
        json => json.expect(&text),
    };
    assert_ne!(json.get("result").is_some(), json.get("error").is_some(), "{text}");
    assert_ne!(json["error"]["code"], -32603, "{text}");
    Some(json)
}

fn count_parts(task: &Value) -> Vec<usize> {
    let history = task["history"].as_array().unwrap();
    let holders = history.iter().chain(task["artifacts"].as_array().into_iter().flatten());
    holders.map(|holder| holder["parts"].as_array().unwrap().len()).collect()
}
