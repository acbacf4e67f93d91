//! `document_search`.

use super::{About, Call, Content, Failure, TEXT};

pub const ABOUT: About = About {
    id: "document_search",
    name: "Document search",
    description: "Searches.",
    tags: &["search"],
    examples: &["Eucharist"],
    input_modes: &[TEXT],
    output_modes: &[TEXT],
    artifact_name: "search_results",
};

pub fn run(mut call: Call) -> Result<Content, Failure> {
    call.text("document_search needs a text part that is not blank.")?;
    Ok(Content::Canned([serde_json::json!({"kind": "data", "data": {"results": []}})].into()))
}
