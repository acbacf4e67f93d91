use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::members::{Body, Object, OnlyId, Params, scalars};
use super::{ErrorKind, RpcError};
use crate::invalid::json_problem;

/// A JSON-RPC request as far as it could be read. Even a refusal for another reason needs its id.
pub struct Envelope<'a> {
    pub id: Option<&'a RawValue>,
    pub request: Result<Request<'a>, RpcError>,
}

pub struct Request<'a> {
    pub method: Cow<'a, str>,
    pub params: Object<Params<'a>>,
}

impl<'a> Envelope<'a> {
    pub fn read(body: &'a [u8]) -> Self {
        let json = match object_text(body) {
            Ok(json) => json,
            Err(error) => return Self { id: None, request: Err(error) },
        };
        match serde_json::from_str::<Body>(json) {
            Ok(members) => {
                let id = members.id.0.filter(is_string_or_number);
                Self { id, request: request(&members, id.is_some()) }
            }
            // A member is there twice.
            Err(error) => {
                let only = serde_json::from_str::<OnlyId>(json).unwrap_or_default();
                let id = only.id.0.filter(is_string_or_number);
                Self { id, request: Err(ErrorKind::InvalidRequest.because(error)) }
            }
        }
    }
}

/// The body, if it is one well-formed JSON object.
fn object_text(body: &[u8]) -> Result<&str, RpcError> {
    let json = std::str::from_utf8(body).map_err(|error| {
        ErrorKind::Parse.because(format_args!("the body is not UTF-8: {error}"))
    })?;
    let json = json.strip_prefix('\u{feff}').unwrap_or(json);
    serde_json::from_str::<WellFormed>(json).map_err(|error| {
        ErrorKind::Parse.because(format_args!("the body {}", json_problem(&error)))
    })?;
    match json.trim_start().as_bytes().first() {
        Some(b'{') => Ok(json),
        Some(b'[') => Err("batches are not supported; send one request object"),
        _ => Err("the body must be a JSON object"),
    }
    .map_err(|cause| ErrorKind::InvalidRequest.because(cause))
}

fn request<'a>(members: &Body<'a>, has_id: bool) -> Result<Request<'a>, RpcError> {
    let invalid =
        |name, problem: &str| ErrorKind::InvalidRequest.because(format!("{name} {problem}"));
    members.jsonrpc.exactly("2.0").map_err(|problem| invalid("jsonrpc", &problem))?;
    if !has_id {
        return Err(invalid("id", "is required, as a string or a number"));
    }
    let method = members.method.string().map_err(|problem| invalid("method", &problem))?;
    Ok(Request { method, params: members.params })
}

fn is_string_or_number(id: &&RawValue) -> bool {
    id.get().starts_with(|first: char| matches!(first, '"' | '-' | '0'..='9'))
}

/// Any JSON value, discarded. `IgnoredAny` and `RawValue` check neither depth nor escapes.
struct WellFormed;

impl<'de> Deserialize<'de> for WellFormed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

impl<'de> Visitor<'de> for WellFormed {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    scalars!(Self);

    fn visit_unit<E: Error>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        while members.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
