use std::borrow::Cow;
use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

/// A part of the user's message.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum InputPart<'a> {
    Text(Cow<'a, str>),
    Data(Map<String, Value>),
    File,
}

impl InputPart<'_> {
    /// The start of a text, or of a data part's first plain value.
    pub fn excerpt(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(excerpt(text).into()),
            Self::Data(data) => data.values().find_map(|value| match value {
                Value::String(text) => Some(excerpt(text).into()),
                Value::Number(number) => Some(number.to_string()),
                _ => None,
            }),
            Self::File => None,
        }
    }
}

/// A text part of a reply. The text is streamed into the JSON, so it is never copied first.
#[derive(Serialize)]
#[serde(tag = "kind", rename = "text")]
pub struct TextPart<T: Display> {
    #[serde(serialize_with = "as_text")]
    pub text: T,
}

/// A data part of a reply. `data` must serialize as an object.
#[derive(Serialize)]
#[serde(tag = "kind", rename = "data")]
pub struct DataPart<T: Serialize> {
    pub data: T,
}

pub fn as_text<S: Serializer>(text: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(text)
}

/// The start of a client's text, short enough for a message or a log line.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const CHARACTERS: usize = 80;
    if text.len() <= CHARACTERS {
        return text.into();
    }
    match text.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
