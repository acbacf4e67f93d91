//! Real HTTP clients for the tests, and the real binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use magisterium_mock::{Config, Controls, Filter, MockServer, RecordedRequest, Settings};
use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

/// Only ever reached by a test that is failing.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A server whose clock stands at noon on Monday, 20 April 2026.
pub fn mock() -> MockServer {
    mock_with(|_| {})
}

pub fn mock_with(change: impl FnOnce(&mut Config)) -> MockServer {
    let now = Some("2026-04-20T12:00:00Z".parse().unwrap());
    let settings = Settings { now, freeze: Some(true), ..Settings::default() };
    let mut config = Config { settings, ..Config::default() };
    change(&mut config);
    MockServer::start_with(config).unwrap()
}

pub fn last_request(mock: &Controls) -> RecordedRequest {
    mock.requests(&Filter { limit: Some(1), ..Filter::default() }).requests.remove(0)
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// `null` if the body is not JSON.
    pub json: Value,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn task(&self) -> &Value {
        assert_eq!((self.status, self.json.get("error")), (200, None), "{}", self.text);
        &self.json["result"]
    }

    /// The parts of a completed task's artifact.
    #[track_caller]
    pub fn parts(&self) -> &Vec<Value> {
        assert_eq!(self.task()["status"]["state"], "completed", "{}", self.text);
        self.task()["artifacts"][0]["parts"].as_array().unwrap()
    }

    /// Asserts a JSON-RPC error whose message holds `words`.
    #[track_caller]
    pub fn assert_error(&self, status: u16, code: i32, words: &str) {
        let error = &self.json["error"];
        assert_eq!((self.status, &error["code"]), (status, &json!(code)), "{}", self.text);
        assert!(error["message"].as_str().unwrap().contains(words), "{words:?} in {}", self.text);
        assert_eq!(self.json.get("result"), None);
    }
}

/// An HTTP client that keeps its connection, and follows no redirect.
#[derive(Clone)]
pub struct Http(pub ureq::Agent);

impl Http {
    pub fn new() -> Self {
        Self::with_timeout(PATIENCE)
    }

    pub fn with_timeout(timeout: Duration) -> Self {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        Self(config.max_redirects(0).timeout_global(Some(timeout)).build().into())
    }

    pub fn try_request(
        &self,
        verb: &str,
        url: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Result<Reply, ureq::Error> {
        let request = Request::builder().method(verb).uri(url);
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let (head, mut body) = match body.as_ref() {
            [] => self.0.run(request.body(())?)?,
            body => self.0.run(request.body(body)?)?,
        }
        .into_parts();
        let text = body.with_config().limit(64 << 20).read_to_string()?;
        let json = serde_json::from_str(&text).unwrap_or_default();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, text, json })
    }
}

#[track_caller]
pub fn request(verb: &str, url: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Reply {
    Http::new().try_request(verb, url, headers, body).unwrap()
}

#[track_caller]
pub fn get(url: &str) -> Reply {
    request("GET", url, &[], "")
}

#[track_caller]
pub fn post_json(url: &str, body: Value) -> Reply {
    request("POST", url, &[("Content-Type", "application/json")], body.to_string())
}

/// One user of the JSON-RPC endpoint.
#[derive(Clone)]
pub struct Caller {
    pub http: Http,
    pub url: String,
    pub token: String,
}

pub fn caller(mock: &Controls, token: &str) -> Caller {
    Caller { http: Http::new(), url: mock.a2a_url(), token: token.into() }
}

impl Caller {
    pub fn try_post(&self, body: impl AsRef<[u8]>) -> Result<Reply, ureq::Error> {
        let bearer = format!("Bearer {}", self.token);
        let headers = [("Authorization", bearer.as_str()), ("Content-Type", "application/json")];
        self.http.try_request("POST", &self.url, &headers, body)
    }

    #[track_caller]
    pub fn post(&self, body: impl AsRef<[u8]>) -> Reply {
        self.try_post(body).unwrap()
    }

    #[track_caller]
    pub fn call(&self, method: &str, params: Value) -> Reply {
        self.post(envelope(method, params))
    }

    #[track_caller]
    pub fn send_message(&self, message: Value) -> Reply {
        self.call("message/send", json!({"message": message}))
    }

    #[track_caller]
    pub fn send_parts(&self, skill: &str, parts: Value) -> Reply {
        self.send_message(message(skill, parts))
    }

    #[track_caller]
    pub fn send(&self, skill: &str, text: &str) -> Reply {
        self.post(send_body(skill, text))
    }

    #[track_caller]
    pub fn get_task(&self, id: &Value) -> Reply {
        self.call("tasks/get", json!({"id": id}))
    }
}

pub fn envelope(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

/// A user's message with a new `messageId`.
pub fn message(skill: &str, parts: Value) -> Value {
    static SENT: AtomicU64 = AtomicU64::new(0);
    let id = format!("message-{}", SENT.fetch_add(1, Ordering::Relaxed));
    json!({"role": "user", "kind": "message", "messageId": id, "parts": parts, "metadata": {"skillId": skill}})
}

pub fn text_message(skill: &str, text: &str) -> Value {
    message(skill, json!([{"kind": "text", "text": text}]))
}

pub fn send_body(skill: &str, text: &str) -> String {
    envelope("message/send", json!({"message": text_message(skill, text)}))
}

/// Opens a socket and writes a JSON-RPC request to it by hand.
pub fn write_request(address: SocketAddr, token: &str, body: &str) -> TcpStream {
    let head = format!(
        "POST /api/v1/a2a HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer \
         {token}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    write_raw(address, head + body)
}

pub fn write_raw(address: SocketAddr, bytes: impl AsRef<[u8]>) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(bytes.as_ref()).unwrap();
    stream
}

pub fn read_all(mut from: impl Read) -> std::io::Result<String> {
    let mut text = String::new();
    from.read_to_string(&mut text).map(|_| text)
}

pub fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_magisterium-mock"));
    command.stdin(Stdio::null());
    command
}

/// The binary, serving on a free port until dropped.
pub struct Process {
    pub child: Child,
    pub url: String,
}

impl Process {
    pub fn serve(flags: &[&str]) -> Self {
        Self::spawn(binary().args(["--port", "0"]).args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = line.trim_end().strip_prefix("listening on ").map(String::from);
        Self {
            url: url.unwrap_or_else(|| panic!("{:?}", read_all(child.stderr.take().unwrap()))),
            child,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.url.trim_start_matches("http://").parse().unwrap()
    }

    pub fn caller(&self, token: &str) -> Caller {
        Caller { http: Http::new(), url: format!("{}/api/v1/a2a", self.url), token: token.into() }
    }

    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
    }

    /// Stops it with SIGTERM, and returns its log.
    pub fn stop(mut self) -> String {
        self.signal(rustix::process::Signal::TERM);
        let log = read_all(self.child.stderr.take().unwrap()).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(0), "{log}");
        log
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
