//! A deliberately broken server: the real mock, behind a proxy that may change each reply.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, StatusCode, request};
use serde_json::{Value, json};

use crate::support::Http;

#[derive(Clone)]
pub struct Exchange {
    pub head: request::Parts,
    pub body: Bytes,
    /// The request's body, or null.
    pub sent: Value,
    pub status: u16,
    pub headers: HeaderMap,
    /// A string is sent as it is, and null as no body.
    pub reply: Value,
    /// Whether an earlier reply was a 429.
    pub after_429: bool,
    pub repeats_message_id: bool,
    upstream: String,
}

impl Exchange {
    /// Asks the mock, under another token if one is given.
    pub fn forward(&mut self, token: Option<&str>) {
        let bearer = token.map(|token| format!("Bearer {token}"));
        let given = |name| Some((name, self.head.headers.get(name)?.to_str().unwrap()));
        let authorization =
            bearer.as_deref().map(|bearer| ("authorization", bearer)).or(given("authorization"));
        let kept = ["host", "content-type", "origin", "expect"].into_iter().filter_map(given);
        let headers: Vec<_> = kept.chain(authorization).collect();
        let url = format!("{}{}", self.upstream, self.head.uri);
        let reply =
            Http::new().try_request(self.head.method.as_str(), &url, &headers, &self.body).unwrap();
        (self.status, self.headers, self.reply) = (reply.status, reply.headers, reply.json);
        self.headers.remove("content-length");
    }

    pub fn code(&self) -> i64 {
        self.reply["error"]["code"].as_i64().unwrap_or_default()
    }

    pub fn message(&self) -> &Value {
        &self.sent["params"]["message"]
    }

    pub fn artifact(&self) -> &str {
        self.reply["result"]["artifacts"][0]["name"].as_str().unwrap_or_default()
    }

    pub fn is_at(&self, path: &str) -> bool {
        self.head.uri.path().ends_with(path)
    }

    /// Sets a field of the reply, if the reply has the field's parent.
    pub fn set(&mut self, pointer: &str, value: impl Into<Value>) {
        let (parent, field) = pointer.rsplit_once('/').unwrap();
        if let Some(Value::Object(parent)) = self.reply.pointer_mut(parent) {
            parent.insert(field.into(), value.into());
        }
    }

    pub fn remove(&mut self, pointer: &str) {
        let (parent, field) = pointer.rsplit_once('/').unwrap();
        if let Some(Value::Object(parent)) = self.reply.pointer_mut(parent) {
            parent.remove(field);
        }
    }

    pub fn header(&mut self, name: &'static str, value: &str) {
        self.headers.insert(name, value.parse().unwrap());
    }

    pub fn refuse(&mut self, status: u16, code: i64) {
        let error = json!({"code": code, "message": "Refused", "data": {"retryAfter": 1}});
        (self.status, self.reply) =
            (status, json!({"jsonrpc": "2.0", "id": self.sent["id"], "error": error}));
    }
}

pub struct Proxy {
    pub url: String,
    seen: Arc<Mutex<Vec<Exchange>>>,
    _runtime: tokio::runtime::Runtime,
}

impl Proxy {
    pub fn start(upstream: &str, change: impl Fn(&mut Exchange) + Send + Sync + 'static) -> Self {
        let seen = Arc::new(Mutex::new(Vec::<Exchange>::new()));
        let (upstream, log) = (upstream.to_owned(), seen.clone());
        let relay = Arc::new(move |head, body: Bytes| {
            let after_429 = log.lock().unwrap().iter().any(|earlier| earlier.status == 429);
            let sent: Value = serde_json::from_slice(&body).unwrap_or_default();
            let id = &sent["params"]["message"]["messageId"];
            let repeats_message_id = id.is_string()
                && log.lock().unwrap().iter().any(|earlier| earlier.message()["messageId"] == *id);
            let (status, headers, reply) = Default::default();
            let mut exchange = Exchange {
                head,
                body,
                sent,
                status,
                headers,
                reply,
                after_429,
                repeats_message_id,
                upstream: upstream.clone(),
            };
            exchange.forward(None);
            change(&mut exchange);
            log.lock().unwrap().push(exchange.clone());
            let text = match exchange.reply {
                Value::Null => String::new(),
                Value::String(text) => text,
                json => json.to_string(),
            };
            (StatusCode::from_u16(exchange.status).unwrap(), exchange.headers, text)
        });
        let handler = |head: request::Parts, body: Bytes| async move {
            tokio::task::spawn_blocking(move || relay(head, body)).await.unwrap()
        };
        let app = axum::Router::new().fallback(handler).layer(DefaultBodyLimit::disable());

        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, app).into_future());
        Self { url, seen, _runtime: runtime }
    }

    pub fn seen(&self) -> Vec<Exchange> {
        self.seen.lock().unwrap().clone()
    }
}
