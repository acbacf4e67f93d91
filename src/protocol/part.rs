//! The parts of a reply.

use std::borrow::Cow;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Dialect;
use super::respell::to_proto;

pub const TEXT: &str = "text/plain";
pub const JSON: &str = "application/json";

pub enum Part<'a, Data> {
    Text(Cow<'a, str>),
    /// Must serialize as an object.
    Data(Data),
    /// A valid A2A 0.2 part that a user wrote.
    Written(&'a Value),
}

/// The kinds of part that a client accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modes {
    text: bool,
    data: bool,
}

impl Modes {
    pub const ALL: Self = Self { text: true, data: true };

    /// From `acceptedOutputModes`, where an empty list means any.
    pub fn accepting<S: AsRef<str>>(ranges: &[S]) -> Self {
        let admits = |wanted| ranges.iter().any(|range| is_media_type(wanted, range.as_ref()));
        // Answers are Markdown, and the specification's own samples once said just `text`.
        let text = [TEXT, "text/markdown", "text"].into_iter().any(admits);
        if ranges.is_empty() { Self::ALL } else { Self { text, data: admits(JSON) } }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.text && other.text) || (self.data && other.data)
    }

    /// Drops the parts that are not accepted, unless that would leave none.
    pub fn narrow<Data>(self, parts: &mut Vec<Part<'_, Data>>) {
        let admits = |part: &Part<'_, Data>| match part {
            Part::Text(_) => self.text,
            Part::Data(_) => self.data,
            Part::Written(part) if part["kind"] == "text" => self.text,
            Part::Written(part) => self.data || part["kind"] == "file",
        };
        if parts.iter().any(admits) {
            parts.retain(admits);
        }
    }
}

/// Whether a media type is in a range such as `text/*`. Parameters and letter case do not count.
pub(super) fn is_media_type(media_type: &str, range: &str) -> bool {
    let essence = |text: &str| text.split(';').next().unwrap_or(text).trim().to_ascii_lowercase();
    let (media_type, range) = (essence(media_type), essence(range));
    let family = range.strip_suffix('*').filter(|family| family.ends_with('/'));
    range == media_type || family.is_some_and(|f| f == "*/" || media_type.starts_with(f))
}

impl<'a, Data> Part<'a, Data> {
    pub fn spelled(self, dialect: Dialect) -> Spelled<'a, Data> {
        Spelled(self, dialect)
    }
}

/// Serializes as a part in one dialect.
pub struct Spelled<'a, Data>(Part<'a, Data>, Dialect);

impl<Data: Serialize> Serialize for Spelled<'_, Data> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(ref part, dialect) = *self;
        match part {
            Part::Text(text) => of_kind("text", text, dialect, serializer),
            Part::Data(data) => of_kind("data", data, dialect, serializer),
            Part::Written(part) if !dialect.is_proto() => part.serialize(serializer),
            Part::Written(part) => to_proto(part).serialize(serializer),
        }
    }
}

fn of_kind<S: Serializer>(
    kind: &'static str,
    content: &impl Serialize,
    dialect: Dialect,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut part = serializer.serialize_struct("Part", 2)?;
    if let Some(kind) = dialect.kind(kind) {
        part.serialize_field("kind", kind)?;
    }
    part.serialize_field(kind, content)?;
    part.end()
}
