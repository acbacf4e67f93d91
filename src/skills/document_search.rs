//! `document_search`: the passages that best match a query.

use std::sync::Arc;

use serde::Serialize;

use super::{About, Call, Content, Data, Failure, JSON, TEXT};
use crate::contract::Note;
use crate::fixtures::Passage;
use crate::protocol::Part;

pub const ABOUT: About = About {
    id: "document_search",
    name: "Document search",
    description: "Finds passages of Church documents. Each id can be given to document_fetch.",
    tags: &["documents", "search"],
    examples: &["Real Presence", "the dignity of work", "Lumen Gentium"],
    input_modes: &[TEXT],
    output_modes: &[JSON],
    artifact_name: "search_results",
};

pub fn run(mut call: Call) -> Result<Content, Failure> {
    let query = call.text("document_search needs a text part with the query.")?;
    let passages = call.library.index.search(query);
    if passages.is_empty() {
        call.notes.push(Note::hint(
            "no passage holds a word of the query's subject; add your own with --fixtures DIR",
        ));
    }
    Ok(Content::Hits(Reply(passages)))
}

#[derive(Clone)]
pub struct Reply(Box<[Arc<Passage>]>);

#[derive(Serialize)]
pub struct Hit<'a> {
    id: &'a str,
    url: &'a str,
    title: &'a str,
}

impl Reply {
    pub(super) fn parts(&self) -> Vec<Part<'_, Data<'_>>> {
        let hits = self.0.iter().map(|hit| Hit { id: &hit.id, url: hit.url(), title: &hit.title });
        vec![Part::Data(Data::Hits { results: hits.collect() })]
    }
}
