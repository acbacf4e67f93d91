//! A skill from a user's fixtures: a canned artifact, chosen by the input.

use std::borrow::Cow;

use serde_json::Value;

use super::call::text_of;
use super::{About, Call, Content, Failure, JSON, TEXT};
use crate::contract::Note;
use crate::fixtures::CustomSkill;
use crate::protocol::InputPart;

pub fn about(skill: &CustomSkill) -> About<'_, String> {
    About {
        id: &skill.id,
        name: skill.name.as_deref().unwrap_or(&skill.id),
        description: skill.description.as_deref().unwrap_or("A skill defined in a fixture."),
        tags: &skill.tags,
        examples: &skill.examples,
        input_modes: &[TEXT, JSON],
        output_modes: &[TEXT, JSON],
        artifact_name: skill.artifact_name.as_deref().unwrap_or(&skill.id),
    }
}

pub fn run(skill: &CustomSkill, mut call: Call) -> Result<Content, Failure> {
    let input = call.read("This skill needs a text part or a data part.", |part| match part {
        InputPart::Data(data) => Some(Cow::Owned(data.values().map(words).collect())),
        other => text_of(other).map(Cow::Borrowed),
    })?;
    Ok(match skill.reply_to(&input) {
        Some(parts) => Content::Canned(parts.clone()),
        None => {
            call.notes
                .push(Note::hint("the input holds the `when` of none of the skill's replies"));
            Content::Text("Nothing found.")
        }
    })
}

/// The values within `value`, a line each. Keys are left out, or `when` would match them.
fn words(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{text}\n"),
        Value::Array(items) => items.iter().map(words).collect(),
        Value::Object(fields) => fields.values().map(words).collect(),
        scalar => format!("{scalar}\n"),
    }
}
