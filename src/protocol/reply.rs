//! Writes JSON-RPC replies.
//!
//! With sonic-rs, because most of a reply is prose, which serde_json escapes a byte at a time.

use std::ops::Deref;

use bytes::Bytes;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use sonic_rs::LazyValue;

/// sonic-rs wants six bytes free for each byte of a string.
const SCRATCH: usize = 32 * 1024;

/// A client's JSON, which a reply repeats as it was written.
pub struct Verbatim<T>(pub T);

impl<T: Deref<Target = RawValue>> Serialize for Verbatim<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        sonic_rs::from_str::<LazyValue>(self.0.get()).map_err(Error::custom)?.serialize(serializer)
    }
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Reply<'a, T> {
    jsonrpc: &'static str,
    #[serialize_always]
    id: Option<Verbatim<&'a RawValue>>,
    result: Option<T>,
    error: Option<T>,
}

pub fn result_reply(id: Option<&RawValue>, result: impl Serialize) -> Bytes {
    to_json(&Reply { jsonrpc: "2.0", id: id.map(Verbatim), result: Some(result), error: None })
}

pub fn error_reply(id: Option<&RawValue>, error: impl Serialize) -> Bytes {
    to_json(&Reply { jsonrpc: "2.0", id: id.map(Verbatim), result: None, error: Some(error) })
}

/// The only serializer that knows [`Verbatim`]. The journal keeps the bytes, so they are copied
/// out of the roomy buffer.
pub fn to_json(value: &impl Serialize) -> Bytes {
    let mut json = Vec::with_capacity(SCRATCH);
    sonic_rs::to_writer(&mut json, value).expect("replies have only string keys and valid JSON");
    Bytes::copy_from_slice(&json)
}
