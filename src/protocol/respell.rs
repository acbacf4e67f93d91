//! Parts that a user wrote, rewritten for a reply.

use indexmap::IndexMap;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::Dialect;
use super::input::as_object;

/// A file's members in A2A 0.x, and their names in a 1.0 part.
const FILE_MEMBERS: [(&str, &str); 4] =
    [("bytes", "raw"), ("uri", "url"), ("name", "filename"), ("mimeType", "mediaType")];

/// A valid 0.x part, as A2A 1.0 writes it.
pub fn to_proto(part: &Value) -> Value {
    let kind = part["kind"].as_str().unwrap_or_default();
    let mut members: Vec<_> = match kind {
        "file" => FILE_MEMBERS.iter().map(|(old, new)| (*new, &part["file"][old])).collect(),
        _ => vec![(kind, &part[kind])],
    };
    members.push(("metadata", &part["metadata"]));
    members.retain(|(_, value)| !value.is_null());
    members.into_iter().map(|(name, value)| (name, value.clone())).collect()
}

/// A valid 1.0 text or data part, as A2A 0.x writes it. There it has no name or media type.
pub fn from_proto(part: &Value) -> Value {
    let mut older = match part.get("text") {
        Some(text) => json!({"kind": "text", "text": text}),
        None => json!({"kind": "data", "data": as_object(part["data"].clone())}),
    };
    if let Some(metadata) = part.get("metadata") {
        older["metadata"] = metadata.clone();
    }
    older
}

/// A request may have `null` for a part's optional field, or a stray `kind` in 1.0. A reply may not.
pub fn tidied(parts: &RawValue, dialect: Dialect) -> Box<RawValue> {
    fn clean(object: &RawValue, keeps_kind: bool) -> serde_json::Result<Box<RawValue>> {
        let mut members: IndexMap<String, Option<Box<RawValue>>> =
            serde_json::from_str(object.get())?;
        members.retain(|name, value| value.is_some() && (keeps_kind || name != "kind"));
        if let Some(Some(file)) = members.get_mut("file")
            && let Ok(cleaned) = clean(file, true)
        {
            *file = cleaned;
        }
        to_raw_value(&members)
    }

    let keeps_kind = !dialect.is_proto();
    let is_untidy = parts.get().contains("null") || (!keeps_kind && parts.get().contains("kind"));
    let cleaned = is_untidy.then(|| {
        let parts: Vec<&RawValue> = serde_json::from_str(parts.get())?;
        to_raw_value(
            &parts
                .into_iter()
                .map(|part| clean(part, keeps_kind))
                .collect::<Result<Vec<_>, _>>()?,
        )
    });
    cleaned.and_then(Result::ok).unwrap_or_else(|| parts.to_owned())
}
