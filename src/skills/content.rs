//! What a skill returns.

use std::fmt::{Display, Write};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::{catholic_qa, document_fetch, document_search, liturgical_readings, saints_of_the_day};
use crate::protocol::{Dialect, Part};

/// The parts of an artifact.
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

/// What a data part holds.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Data<'a> {
    Citations { citations: Vec<catholic_qa::Citation<'a>> },
    Related { related_questions: Vec<&'a String> },
    Hits { results: Vec<document_search::Hit<'a>> },
    Document(document_fetch::Details<'a>),
}

impl Content {
    pub fn parts(&self) -> Vec<Part<'_, Data<'_>>> {
        match self {
            Self::Text(text) => vec![Part::Text((*text).into())],
            Self::Answer(reply) => reply.parts(),
            Self::Hits(reply) => reply.parts(),
            Self::Document(reply) => reply.parts(),
            Self::Readings(reply) => vec![text_part(reply, 512)],
            Self::Saints(reply) => vec![text_part(reply, 512)],
            Self::Canned(parts) => parts.iter().map(Part::Written).collect(),
        }
    }

    /// The parts as A2A 0.2 writes them.
    pub fn to_json(&self) -> Value {
        self.parts().into_iter().map(|part| json!(part.spelled(Dialect::Vendor))).collect()
    }
}

pub(super) fn text_part<'a>(text: &impl Display, usual_size: usize) -> Part<'a, Data<'a>> {
    let mut written = String::with_capacity(usual_size);
    write!(written, "{text}").expect("a reply's text cannot fail");
    Part::Text(written.into())
}
