//! One run's conversation with the server: builds requests, paces them, and judges what is common
//! to every reply.

use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Client, Reply};
use super::expect::Expect;
use super::ledger::Ledger;
use super::pace::{Clock, Pacer};
use super::request::{Body, Credential, Request, fresh_id};
use super::{Options, Stop};
use crate::checker::ENDPOINT_PATH;
use crate::checker::exchange::{self, ErrorKind, RATE_LIMITED};
use crate::checker::shape::{Shape, Shapes};
use crate::contract::{Clause, clause};

const MOST_RETRIES: usize = 3;
const PROGRESS_STEP: Duration = Duration::from_secs(10);

pub struct Session<'a> {
    pub options: &'a Options,
    pub clock: &'a dyn Clock,
    pub progress: &'a dyn Fn(&str),
    pub ledger: &'a mut Ledger,
    pub client: Client<'a>,
    pub pacer: Pacer,
    /// The only URL that a token is sent to.
    pub endpoint: String,
    shapes: Shapes,
}

impl<'a> Session<'a> {
    pub fn new(
        options: &'a Options,
        clock: &'a dyn Clock,
        progress: &'a dyn Fn(&str),
        ledger: &'a mut Ledger,
    ) -> Result<Self, Stop> {
        let usual = || options.base() + ENDPOINT_PATH;
        Ok(Self {
            options,
            clock,
            progress,
            ledger,
            client: Client::new(options)?,
            pacer: Pacer::new(options.default_pool.into()),
            endpoint: options.endpoint.as_ref().map_or_else(usual, ToString::to_string),
            shapes: Shapes::new(),
        })
    }

    pub fn post(&self, body: Body) -> Request {
        let request = Request::new("POST", &self.endpoint).by(Credential::Main);
        request.header("Content-Type", "application/json").body(body)
    }

    pub fn rpc(&self, method: &str, params: Value) -> Request {
        self.post(Body::Json(
            json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}),
        ))
    }

    /// A `tasks/get` for a task that does not exist: a whole request that costs no quota.
    pub fn lookup(&self) -> Request {
        self.rpc("tasks/get", json!({"id": format!("task_{}", fresh_id())}))
    }

    pub fn message(&self, skill: &str, part: Value) -> Request {
        let message = json!({
            "role": "user", "kind": "message", "messageId": fresh_id(),
            "parts": [part], "metadata": {"skillId": skill},
        });
        self.rpc("message/send", json!({"message": message}))
    }

    /// Sends a request whose outcome is documented, and judges the reply's general form too.
    pub fn call(&mut self, request: &Request) -> Result<Reply, Stop> {
        let reply = self.ask(request)?;
        self.judge_form(&reply);
        Ok(reply)
    }

    /// Sends a request within the rate limits. The reply's form is not judged, because no answer to
    /// an undocumented request can break the contract.
    pub fn ask(&mut self, request: &Request) -> Result<Reply, Stop> {
        for retries_left in (0..=MOST_RETRIES).rev() {
            self.wait(self.delay(request), "to stay within the rate limit");
            let reply = self.client.send(request)?;
            if matches!(reply.status, 502..=504) {
                return Err(Stop(format!("{} is unavailable: {}", request.url, reply.gist())));
            }
            if request.url == self.endpoint {
                self.expect(clause::TRANSPORT_NO_REDIRECTS, &reply)
                    .reply(reply.status / 100 != 3, "no redirect");
            }
            if !reply.is_rate_limited() {
                if let Some(pool) = request.pool() {
                    self.pacer.spend(pool, self.clock.elapsed());
                }
                return Ok(reply);
            }
            let retry_after = self.judge_rate_limited(&reply)?;
            if retries_left > 0 {
                self.wait(retry_after, "as the server's retryAfter asks");
            }
        }
        Err(Stop::new("still rate-limited after waiting; is something else using this account?"))
    }

    /// How long this request would have to wait for quota.
    pub fn delay(&self, request: &Request) -> Duration {
        request.pool().map_or(Duration::ZERO, |pool| self.pacer.delay(pool, self.clock.elapsed()))
    }

    pub fn wait(&self, mut left: Duration, why: &str) {
        while !left.is_zero() {
            (self.progress)(&format!("waiting {} s {why}", left.as_secs_f64().ceil()));
            let step = left.min(PROGRESS_STEP);
            self.clock.sleep(step);
            left -= step;
        }
    }

    pub fn expect<'b>(&'b mut self, clause: &'static Clause, reply: &'b Reply) -> Expect<'b> {
        Expect { ledger: self.ledger, clause, reply }
    }

    pub fn judge_shape(&mut self, shape: Shape, reply: &Reply) {
        self.ledger.record(&reply.request, self.shapes.deviations(shape, &reply.json));
    }

    /// Judges a refusal for rate, and returns how long it asks the caller to wait.
    pub fn judge_rate_limited(&mut self, reply: &Reply) -> Result<Duration, Stop> {
        // Nothing is documented about limits on the well-known documents, or at a gateway.
        if reply.json.is_object() && reply.request.url == self.endpoint {
            self.judge_form(reply);
            self.expect(clause::ERRORS_RATE_LIMITED, reply).error(&RATE_LIMITED);
            let header = reply.header("Retry-After");
            self.expect(clause::LIMITS_NO_HEADER, reply).that(
                header.is_none(),
                "header Retry-After",
                "nothing",
                header.unwrap_or_default(),
            );
        }
        let seconds = reply.json["error"]["data"]["retryAfter"].as_f64();
        match seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            Some(wait) if wait <= self.options.max_wait => Ok(wait),
            Some(wait) => Err(Stop(format!(
                "rate-limited for {} s, which is longer than --max-wait",
                wait.as_secs()
            ))),
            None => {
                Err(Stop(format!("rate-limited, with no retryAfter to wait for: {}", reply.gist())))
            }
        }
    }

    pub fn judge_form(&mut self, reply: &Reply) {
        self.expect(clause::TRANSPORT_JSON_RPC, reply)
            .reply(reply.json.is_object(), "a JSON object");
        if !reply.json.is_object() {
            return;
        }
        self.judge_shape(Shape::Reply, reply);
        let request = &reply.request;
        self.ledger
            .record(request, exchange::against_request(request.json(), reply.status, &reply.json));
        self.ledger.record(request, exchange::within_task(reply.task(), "$.result"));
        self.ledger.tested(&[clause::TRANSPORT_ONE_OUTCOME, clause::TRANSPORT_NO_NULLS]);

        if reply.task().is_object() {
            self.ledger.tested(&[clause::TASK_SHAPE, clause::SEND_TERMINAL_TASK]);
        }
        match reply.state().as_str() {
            Some("completed") => self.ledger.tested(&[clause::TASK_ARTIFACTS]),
            Some("failed") => self.ledger.tested(&[clause::TASK_FAILED, clause::TASK_FAILED_SHAPE]),
            _ => {}
        }
        if let Some(kind) = ErrorKind::of(&reply.json) {
            self.ledger.tested(&[clause::ERRORS_CODES]);
            let cancels =
                request.json()["method"] == "tasks/cancel" && reply.is(&exchange::INVALID_PARAMS);
            let start = if cancels { "Invalid state transition" } else { kind.name };
            let message = &reply.json["error"]["message"];
            let holds = message.as_str().is_some_and(|message| message.starts_with(start));
            self.expect(clause::ERRORS_WORDING, reply).that(
                holds,
                "$.error.message",
                format!("\"{start}…\""),
                message,
            );
        }
    }
}
