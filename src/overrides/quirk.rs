//! Artifacts as the vendor has been seen to send them now and then.

use serde_json::Value;

use super::Fault;
use crate::skills::Content;

const OBSERVED_CITATION_FIELDS: [&str; 4] =
    ["document_title", "document_author", "document_reference", "source_url"];

/// The most memory that an altered copy of an artifact is taken to hold.
pub(super) const QUIRK_BYTES: usize = 24 * 1024;

pub fn with_quirk(content: Content, fault: Option<Fault>) -> Content {
    let Some(quirk) = fault.filter(|fault| fault.only_skill().is_some()) else { return content };
    let Value::Array(mut parts) = content.to_json() else { return content };
    match quirk {
        Fault::NoCitations => parts.retain(|part| part["data"].get("citations").is_none()),
        Fault::SparseCitations => {
            items(&mut parts, "/data/citations").filter_map(Value::as_object_mut).for_each(
                |citation| citation.retain(|key, _| OBSERVED_CITATION_FIELDS.contains(&&**key)),
            )
        }
        Fault::DanglingSearchId => {
            items(&mut parts, "/data/results").take(1).for_each(|hit| hit["id"] = "1".into());
        }
        _ => return content,
    }
    Content::Canned(parts.into())
}

fn items<'a>(parts: &'a mut [Value], list: &'a str) -> impl Iterator<Item = &'a mut Value> {
    parts.iter_mut().filter_map(|part| part.pointer_mut(list)?.as_array_mut()).flatten()
}
