//! What a skill returns.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{catholic_qa, document_fetch, document_search, liturgical_readings, saints_of_the_day};
use crate::protocol::TextPart;

/// The parts of an artifact; it serializes as their array.
///
/// Every stored task keeps one, so it points at the fixture entries that it needs and holds no
/// text of its own. That also leaves it untouched by a reload.
#[derive(Clone)]
pub enum Content {
    /// One fixed text part.
    Text(&'static str),
    Answer(catholic_qa::Reply),
    Hits(document_search::Reply),
    Document(document_fetch::Reply),
    Readings(liturgical_readings::Reply),
    Saints(saints_of_the_day::Reply),
    /// Parts that a user wrote.
    Canned(Arc<[Value]>),
}

const _: () = assert!(size_of::<Content>() <= 48, "every stored task pays for a larger Content");

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => [TextPart { text }].serialize(serializer),
            Self::Answer(reply) => reply.serialize(serializer),
            Self::Hits(reply) => reply.serialize(serializer),
            Self::Document(reply) => reply.serialize(serializer),
            Self::Readings(text) => [TextPart { text }].serialize(serializer),
            Self::Saints(text) => [TextPart { text }].serialize(serializer),
            Self::Canned(parts) => parts.serialize(serializer),
        }
    }
}
