//! The parts of a user's message.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::members::{File, Object, Part};
use super::part::is_media_type;
use super::{Dialect, Field, JSON};

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum InputPart<'a> {
    Text(Cow<'a, str>),
    Data(Map<String, Value>),
    /// A file, or anything else of a media type that no skill reads.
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

/// Reads a list of parts. An error starts with `path`.
pub fn read_parts<'a>(
    parts: Field<'a>,
    path: &str,
    dialect: Dialect,
) -> Result<Vec<InputPart<'a>>, String> {
    let read = if dialect.is_proto() { read_proto_part } else { read_part };
    let parts = parts.array().map_err(after(path))?.into_iter().enumerate();
    parts.map(|(index, part)| read(part).map_err(|rest| format!("{path}[{index}]{rest}"))).collect()
}

fn after(path: &str) -> impl FnOnce(String) -> String {
    move |problem| format!("{path} {problem}")
}

fn read_part(part: Object<Part<'_>>) -> Result<InputPart<'_>, String> {
    let part = part.required().map_err(after(""))?;
    part.metadata.optional(Field::raw_object).map_err(after(".metadata"))?;
    match part.kind.string().as_deref() {
        Ok("text") => part.text.string().map(InputPart::Text).map_err(after(".text")),
        Ok("data") => part.data.object().map(InputPart::Data).map_err(after(".data")),
        Ok("file") => {
            let file: File = part.file.object().map_err(after(".file"))?;
            file.name.optional(Field::string).map_err(after(".file.name"))?;
            file.mime_type.optional(Field::string).map_err(after(".file.mimeType"))?;
            let content = file.uri.string().or_else(|_| file.bytes.string());
            content.map(|_| InputPart::File).or(Err(".file must have a uri or bytes string".into()))
        }
        _ => Err(r#".kind must be "text", "data" or "file""#.into()),
    }
}

fn read_proto_part(part: Object<Part<'_>>) -> Result<InputPart<'_>, String> {
    let part = part.required().map_err(after(""))?;
    part.metadata.optional(Field::raw_object).map_err(after(".metadata"))?;
    part.filename.optional(Field::string).map_err(after(".filename"))?;
    let media_type = part.media_type.unless_empty().optional(Field::string);
    let is_readable = (media_type.map_err(after(".mediaType"))?)
        .is_none_or(|given| is_media_type(&given, "text/*") || is_media_type(&given, JSON));
    let input = match [part.text, part.data, part.raw, part.url].map(Field::is_present) {
        [true, false, false, false] => InputPart::Text(part.text.string().map_err(after(".text"))?),
        [false, true, false, false] => {
            InputPart::Data(as_object(part.data.value().map_err(after(".data"))?))
        }
        [false, false, true, false] | [false, false, false, true] => InputPart::File,
        _ => return Err(" must have exactly one of text, data, raw and url".into()),
    };
    Ok(if is_readable { input } else { InputPart::File })
}

/// Only A2A 1.0 allows data that is not an object.
pub(super) fn as_object(data: Value) -> Map<String, Value> {
    match data {
        Value::Object(members) => members,
        other => Map::from_iter([("value".into(), other)]),
    }
}
