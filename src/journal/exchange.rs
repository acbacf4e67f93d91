//! One request and its reply, as the journal keeps them.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::time::Duration;

use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use bytes::Bytes;

use super::secrets::{Finder, Secrets, is_credential_header};
use crate::accounts::Account;
use crate::clock::Timestamp;
use crate::contract::Note;
use crate::overrides::Fault;

pub struct Exchange {
    pub id: u64,
    pub time: Timestamp,
    pub request: Request,
    pub subject: Subject,
    pub outcome: OnceLock<Outcome>,
}

/// The request as it arrived, less its foreign credentials.
pub struct Request {
    pub verb: Method,
    /// The path and query, then a `name: value` line for each header.
    head: String,
    pub body: String,
}

/// What the mock made of a request.
#[derive(Default)]
pub struct Subject {
    pub account: Option<Account>,
    pub method: Option<String>,
    pub skill: Option<String>,
    /// The start of the first part, or the id of the task asked for.
    pub input: Option<String>,
    pub override_id: Option<u64>,
    pub fault: Option<Fault>,
}

pub struct Outcome {
    /// Absent when no reply was sent.
    pub reply: Option<(StatusCode, Bytes)>,
    pub duration: Duration,
    /// A word or two, such as the task's state.
    pub summary: &'static str,
    pub error_code: Option<i32>,
    pub refusal: Option<String>,
    pub notes: Vec<Note>,
}

impl Request {
    /// Also returns the secrets that it left out, for hiding in all else that is said of it.
    pub fn redacted(parts: &Parts, body: &[u8]) -> (Self, Secrets) {
        let mut head = String::with_capacity(256);
        head.push_str(parts.uri.path_and_query().map_or("/", |target| target.as_str()));
        let headers = || {
            let headers = parts.headers.iter();
            headers.map(|(name, value)| (name.as_str(), text(value.as_bytes())))
        };
        let mut credentials = Vec::new();
        for (name, value) in headers() {
            if is_credential_header(name) {
                credentials.push((name, value));
            } else {
                head.extend(["\n", name, ": ", &value]);
            }
        }
        let mut body = text(body).into_owned();

        let (mut finder, mut kept) = (Finder::default(), String::with_capacity(64));
        finder.scan(&head);
        finder.scan(&body);
        for (name, value) in &credentials {
            kept.extend(["\n", name, ": ", &finder.header(name, value)]);
        }
        let secrets = finder.finish();
        head.push_str(&kept);
        secrets.hide_in(&mut head);
        secrets.hide_in(&mut body);
        (Self { verb: parts.method.clone(), head, body }, secrets)
    }

    pub fn target(&self) -> &str {
        self.head.lines().next().unwrap_or_default()
    }

    pub fn path(&self) -> &str {
        self.target().split('?').next().unwrap_or_default()
    }

    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.head.lines().skip(1).filter_map(|line| line.split_once(": "))
    }
}

/// The strict check is several times quicker than the lossy one.
fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

impl Subject {
    pub fn hide(&mut self, secrets: &Secrets) {
        let texts = [&mut self.method, &mut self.skill, &mut self.input];
        texts.into_iter().flatten().for_each(|text| secrets.hide_in(text));
    }
}

impl Outcome {
    pub fn hide(&mut self, secrets: &Secrets) {
        let notes = self.notes.iter_mut().map(|note| &mut note.text);
        notes.chain(&mut self.refusal).for_each(|text| secrets.hide_in(text));
        if let Some((_, body)) = self.reply.as_mut().filter(|_| secrets.any()) {
            let mut text = String::from_utf8_lossy(body).into_owned();
            secrets.hide_in(&mut text);
            *body = text.into();
        }
    }

    pub(super) fn size(&self) -> usize {
        self.reply.as_ref().map_or(0, |(_, body)| body.len())
            + self.refusal.as_ref().map_or(0, String::len)
            + self.notes.iter().map(|note| size_of::<Note>() + note.text.len()).sum::<usize>()
    }
}

impl Exchange {
    /// Bytes held, with an allowance for the subject's short texts.
    pub(super) fn size(&self) -> usize {
        size_of::<Self>()
            + 256
            + self.request.head.capacity()
            + self.request.body.capacity()
            + self.outcome.get().map_or(0, Outcome::size)
    }
}
