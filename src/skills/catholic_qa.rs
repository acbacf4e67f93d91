//! `catholic_qa`: a prepared answer, or one composed from the best passages.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::Serialize;

use super::content::text_part;
use super::{About, Call, Content, Data, Failure, JSON, TEXT};
use crate::contract::Note;
use crate::fixtures::{Answer, Excerpt, Passage, Response};
use crate::protocol::Part;

pub const ABOUT: About = About {
    id: "catholic_qa",
    name: "Catholic Q&A",
    description: "Answers a question on Catholic teaching, with citations and related questions.",
    tags: &["questions", "teaching", "citations"],
    examples: &["What does the Church teach about the Real Presence?", "What is purgatory?"],
    input_modes: &[TEXT],
    output_modes: &[TEXT, JSON],
    artifact_name: "catholic_qa_response",
};

const OFF_TOPIC: &str = "No sources were found for this question. This mock answers questions on \
                         Catholic teaching from a small library of fixtures.";

pub fn run(mut call: Call) -> Result<Content, Failure> {
    let question = call.text("catholic_qa needs a text part with the question.")?;
    Ok(match call.library.index.ask(question) {
        Response::Prepared(answer) => Content::Answer(Reply::Prepared(answer)),
        Response::Sources { excerpts, related } => {
            Content::Answer(Reply::Composed { excerpts, related })
        }
        Response::OffTopic => {
            call.notes.push(Note::hint(
                "no passage covers enough of the question; add your own with --fixtures DIR",
            ));
            Content::Text(OFF_TOPIC)
        }
    })
}

/// Displays as the answer's Markdown.
#[derive(Clone)]
pub enum Reply {
    Prepared(Arc<Answer>),
    Composed { excerpts: Box<[Excerpt]>, related: Box<[Arc<Answer>]> },
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let has_embedded_text = match self {
            Self::Prepared(answer) => {
                write!(f, "{}\n\n", answer.text.trim_end())?;
                answer.is_embedded
            }
            Self::Composed { excerpts, .. } => {
                f.write_str("These sources bear on the question.\n\n")?;
                (1..).zip(excerpts).try_for_each(|(mark, excerpt)| section(f, excerpt, mark))?;
                excerpts.iter().any(|excerpt| excerpt.passage.is_embedded)
            }
        };
        let kind = if has_embedded_text { "Model-written fixture" } else { "Fixture" };
        write!(f, "*{kind} text from a mock, not a source of Church teaching.*")
    }
}

fn section(f: &mut fmt::Formatter, excerpt: &Excerpt, mark: usize) -> fmt::Result {
    let Passage { title, author, heading, .. } = &*excerpt.passage;
    let heading = unmarked(heading.as_ref().unwrap_or(title));
    write!(f, "### {heading}\n\nFrom *{}* ({}): ", unmarked(title), unmarked(author))?;
    write!(f, "{}[^{mark}]\n\n", unmarked(excerpt.text()))
}

/// Escapes a passage's own footnote marks, which would point at the wrong citations.
fn unmarked(text: &str) -> Cow<'_, str> {
    if text.contains('^') { text.replace("[^", r"[\^").into() } else { text.into() }
}

#[derive(Serialize)]
pub struct Citation<'a> {
    cited_text: &'a str,
    cited_text_heading: Option<&'a str>,
    document_title: &'a str,
    document_index: usize,
    document_author: &'a str,
    document_year: Option<&'a str>,
    document_reference: Option<&'a str>,
    source_url: &'a str,
}

impl<'a> Citation<'a> {
    fn list(sources: impl Iterator<Item = (&'a Passage, &'a str)>) -> Vec<Self> {
        let citation = |(document_index, (passage, cited_text)): (_, (&'a Passage, _))| Self {
            cited_text,
            cited_text_heading: passage.heading.as_deref(),
            document_title: &passage.title,
            document_index,
            document_author: &passage.author,
            document_year: passage.year.as_deref(),
            document_reference: passage.reference.as_deref(),
            source_url: passage.url(),
        };
        sources.enumerate().map(citation).collect()
    }
}

impl Reply {
    pub(super) fn parts(&self) -> Vec<Part<'_, Data<'_>>> {
        let (citations, related_questions): (_, Vec<_>) = match self {
            Self::Prepared(answer) => (
                Citation::list(answer.citations.iter().map(|cited| (&**cited, &*cited.text))),
                answer.related_questions.iter().collect(),
            ),
            Self::Composed { excerpts, related } => (
                Citation::list(excerpts.iter().map(|cited| (&*cited.passage, cited.text()))),
                related.iter().map(|answer| &answer.question).collect(),
            ),
        };
        let mut parts = vec![text_part(self, 4096)];
        parts.extend((!citations.is_empty()).then_some(Part::Data(Data::Citations { citations })));
        if !related_questions.is_empty() {
            parts.push(Part::Data(Data::Related { related_questions }));
        }
        parts
    }
}
