//! `catholic_qa`.

use super::{About, Call, Content, Failure, TEXT};

pub const ABOUT: About = About {
    id: "catholic_qa",
    name: "Catholic Q&A",
    description: "Answers a question.",
    tags: &["questions"],
    examples: &["What does the Church teach about the Real Presence?"],
    input_modes: &[TEXT],
    output_modes: &[TEXT],
    artifact_name: "catholic_qa_response",
};

pub fn run(mut call: Call) -> Result<Content, Failure> {
    call.text("catholic_qa needs a text part that is not blank.")?;
    Ok(Content::Text("No answer found."))
}
