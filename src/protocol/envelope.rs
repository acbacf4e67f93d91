use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::field::members;
use super::{ErrorKind, Field, RpcError};
use crate::invalid::json_problem;

/// A JSON-RPC request as far as it could be read. Even a refusal for another reason needs its id.
pub struct Envelope<'a> {
    pub id: Option<&'a RawValue>,
    pub request: Result<Request<'a>, RpcError>,
}

pub struct Request<'a> {
    pub method: Cow<'a, str>,
    pub params: Field<'a>,
}

members!(Members { jsonrpc, id, method, params });

impl<'a> Envelope<'a> {
    pub fn read(body: &'a [u8]) -> Self {
        match read_members(body) {
            Ok(members) => {
                let id = members.id.0.filter(|id| is_string_or_number(id));
                Self { id, request: request(&members, id.is_some()) }
            }
            Err(error) => Self { id: None, request: Err(error) },
        }
    }
}

fn read_members(body: &[u8]) -> Result<Members<'_>, RpcError> {
    let json = std::str::from_utf8(body).map_err(|error| {
        ErrorKind::Parse.because(format_args!("the body is not UTF-8: {error}"))
    })?;
    let json = json.strip_prefix('\u{feff}').unwrap_or(json);
    serde_json::from_str::<WellFormed>(json).map_err(|error| {
        ErrorKind::Parse.because(format_args!("the body {}", json_problem(&error)))
    })?;
    match json.trim_start().as_bytes().first() {
        Some(b'{') => serde_json::from_str(json).map_err(|error| error.to_string()),
        Some(b'[') => Err("batches are not supported; send one request object".into()),
        _ => Err("the body must be a JSON object".into()),
    }
    .map_err(|cause| ErrorKind::InvalidRequest.because(cause))
}

fn request<'a>(members: &Members<'a>, has_id: bool) -> Result<Request<'a>, RpcError> {
    let invalid =
        |name, problem: &str| ErrorKind::InvalidRequest.because(format!("{name} {problem}"));
    members.jsonrpc.exactly("2.0").map_err(|problem| invalid("jsonrpc", &problem))?;
    if !has_id {
        return Err(invalid("id", "is required, as a string or a number"));
    }
    let method = members.method.string().map_err(|problem| invalid("method", &problem))?;
    Ok(Request { method, params: members.params })
}

fn is_string_or_number(id: &RawValue) -> bool {
    id.get().starts_with(|first: char| matches!(first, '"' | '-' | '0'..='9'))
}

/// Any JSON value, discarded. `IgnoredAny` and `RawValue` check neither depth nor escapes.
struct WellFormed;

impl<'de> Deserialize<'de> for WellFormed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E: Error>(self $(, _: $value)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for WellFormed {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    accept!(visit_unit(), visit_bool(bool), visit_str(&str));
    accept!(visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        while members.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
