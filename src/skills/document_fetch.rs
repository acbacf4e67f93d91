//! `document_fetch`: one passage, by its id.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;

use super::call::text_of;
use super::{About, Call, Content, Data, Failure, JSON, TEXT};
use crate::contract::Note;
use crate::fixtures::{Label, Passage};
use crate::protocol::{InputPart, Part, excerpt};

pub const ABOUT: About = About {
    id: "document_fetch",
    name: "Document fetch",
    description: "Returns the text and the details of a document, given an id from a search.",
    tags: &["documents", "fetch"],
    examples: &["12345"],
    input_modes: &[JSON, TEXT],
    output_modes: &[TEXT, JSON],
    artifact_name: "document",
};

const NO_ID: &str = "document_fetch needs a data part with an id, or a text part that is the id.";

pub fn run(mut call: Call) -> Result<Content, Failure> {
    let id = call.read(NO_ID, |part| match part {
        InputPart::Data(data) => Some(Cow::Owned(Label::from_json(data.get("id")?)?.to_string())),
        other => text_of(other).map(Cow::Borrowed),
    })?;
    Ok(match call.library.passage(&id) {
        Some(passage) => Content::Document(Reply(passage.clone())),
        None => {
            call.notes.push(Note::hint(format!(
                "no document has the id {:?}; take an id from document_search, or try \"12345\"",
                excerpt(&id)
            )));
            Content::Text("Document not found.")
        }
    })
}

#[derive(Clone)]
pub struct Reply(Arc<Passage>);

#[derive(Serialize)]
pub struct Details<'a> {
    id: &'a str,
    title: &'a str,
    author: &'a str,
    /// Documented as always present, so it is empty for a passage that has none.
    r#ref: &'a str,
}

impl Reply {
    pub(super) fn parts(&self) -> Vec<Part<'_, Data<'_>>> {
        let Passage { id, title, author, reference, text, .. } = &*self.0;
        let data = Details { id, title, author, r#ref: reference.as_deref().unwrap_or_default() };
        vec![Part::Text(text.into()), Part::Data(Data::Document(data))]
    }
}
