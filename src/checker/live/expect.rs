//! Assertions about one reply, each made on behalf of one clause.

use serde_json::Value;

use super::client::Reply;
use super::ledger::Ledger;
use crate::checker::Deviation;
use crate::checker::deviation::{describe, json_path};
use crate::checker::exchange::ErrorKind;
use crate::contract::Clause;

pub struct Expect<'a> {
    pub ledger: &'a mut Ledger,
    pub clause: &'static Clause,
    pub reply: &'a Reply,
}

impl Expect<'_> {
    pub fn that(
        self,
        holds: bool,
        path: &str,
        expected: impl ToString,
        actual: impl ToString,
    ) -> Self {
        self.ledger.tested(&[self.clause]);
        let found = (!holds).then(|| Deviation::new(self.clause, path, expected, actual));
        self.ledger.record(&self.reply.request, found);
        self
    }

    /// An assertion about the reply as a whole.
    pub fn reply(self, holds: bool, expected: impl ToString) -> Self {
        let actual = if holds { String::new() } else { self.reply.gist() };
        self.that(holds, "reply", expected, actual)
    }

    pub fn status(self, status: u16) -> Self {
        let holds = self.reply.status == status;
        self.reply(holds, format!("HTTP {status}"))
    }

    pub fn error(self, kind: &ErrorKind) -> Self {
        let holds = self.reply.status == kind.status && self.reply.is(kind);
        self.reply(holds, format!("HTTP {} and error {}", kind.status, kind.code))
    }

    pub fn task(self, state: &str) -> Self {
        let holds = self.reply.state() == state;
        self.reply(holds, format!("a {state} task"))
    }

    pub fn field(self, pointer: &str, expected: &Value) -> Self {
        let actual = self.reply.json.pointer(pointer);
        let shown = actual.map_or_else(|| describe(None), Value::to_string);
        self.that(actual == Some(expected), &json_path(pointer), expected, shown)
    }

    /// The header must list each of these, in any order and letter case, and may list more.
    pub fn header_lists(self, name: &str, expected: &str) -> Self {
        let actual = self.reply.header(name).unwrap_or_else(|| describe(None));
        let lists =
            |item: &str| actual.split(',').any(|listed| listed.trim().eq_ignore_ascii_case(item));
        self.that(expected.split(", ").all(lists), &format!("header {name}"), expected, &actual)
    }

    pub fn cors_headers(self) -> Self {
        self.header_lists("Access-Control-Allow-Origin", "*")
            .header_lists("Access-Control-Allow-Methods", "POST, OPTIONS")
            .header_lists("Access-Control-Allow-Headers", "Content-Type, Authorization")
    }
}
