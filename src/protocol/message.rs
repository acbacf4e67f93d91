use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{ErrorKind, Field, InputPart, RpcError};

pub const DEFAULT_SKILL: &str = "catholic_qa";

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    serde::Serialize,
    Deserialize,
    utoipa::ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
pub enum Method {
    #[serde(rename = "message/send")]
    #[strum(serialize = "message/send")]
    Send,
    #[serde(rename = "tasks/get")]
    #[strum(serialize = "tasks/get")]
    Get,
    #[serde(rename = "tasks/cancel")]
    #[strum(serialize = "tasks/cancel")]
    Cancel,
}

/// A method with valid params.
pub enum Call<'a> {
    Send(UserMessage<'a>),
    Get { task_id: Cow<'a, str> },
    Cancel { task_id: Cow<'a, str> },
}

pub struct UserMessage<'a> {
    pub message_id: Cow<'a, str>,
    pub context_id: Option<Cow<'a, str>>,
    skill_id: Option<Cow<'a, str>>,
    pub parts: Vec<InputPart<'a>>,
    written_parts: &'a RawValue,
    written_metadata: Option<&'a RawValue>,
}

/// What a task keeps of the user's message, for its history.
#[derive(Clone)]
pub struct Echo {
    pub message_id: Box<str>,
    pub context_id: Option<Box<str>>,
    pub parts: Box<RawValue>,
    pub metadata: Option<Box<RawValue>>,
}

/// Declares the members that are read from one kind of object.
macro_rules! members {
    ($name:ident { $($(#[$attribute:meta])? $member:ident),* }) => {
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
        struct $name<'a> { $($(#[$attribute])? $member: Field<'a>),* }
    };
}

members!(Params { id, message, configuration, metadata, history_length, skill_id });
members!(Configuration { history_length, skill_id, push_notification_config });
members!(Message { role, kind, message_id, context_id, task_id, parts, metadata, skill_id });
members!(Metadata {
    skill_id,
    skill,
    #[serde(rename = "skill_id")]
    snake_skill_id
});
members!(Part { kind, text, data, file, metadata });
members!(File { uri, bytes, name, mime_type });

/// Puts the field's path before a problem with it.
fn at(path: impl std::fmt::Display) -> impl FnOnce(String) -> String {
    move |problem| format!("{path} {problem}")
}

impl<'a> Call<'a> {
    /// Reads the params, and lists in `ignored` the path of each that will have no effect.
    pub fn read(
        method: Method,
        params: Field<'a>,
        ignored: &mut Vec<&'static str>,
    ) -> Result<Self, RpcError> {
        let mut read = || {
            let params: Params = params.object().map_err(at("params"))?;
            list_present(ignored, [("historyLength", params.history_length)]);
            let task_id = || params.id.non_blank().map_err(at("id"));
            Ok(match method {
                Method::Send => Self::Send(UserMessage::read(&params, ignored)?),
                Method::Get => Self::Get { task_id: task_id()? },
                Method::Cancel => Self::Cancel { task_id: task_id()? },
            })
        };
        read().map_err(|cause: String| ErrorKind::InvalidParams.because(cause))
    }
}

fn list_present<const N: usize>(paths: &mut Vec<&'static str>, fields: [(&'static str, Field); N]) {
    paths.extend(fields.iter().filter(|(_, field)| field.is_present()).map(|(path, _)| path));
}

impl<'a> UserMessage<'a> {
    fn read(params: &Params<'a>, ignored: &mut Vec<&'static str>) -> Result<Self, String> {
        let message: Message = params.message.object().map_err(at("message"))?;
        message.role.exactly("user").map_err(at("message.role"))?;
        message.kind.exactly("message").map_err(at("message.kind"))?;
        let message_id = message.message_id.non_blank().map_err(at("message.messageId"))?;
        let context_id = message.context_id.optional(Field::non_blank);
        let context_id = context_id.map_err(at("message.contextId"))?;
        let parts = read_parts(message.parts, "message.parts")?;
        if parts.iter().all(|part| *part == InputPart::File) {
            return Err("message.parts must hold at least one text or data part".into());
        }
        let metadata = message.metadata.optional(Field::object).map_err(at("message.metadata"))?;
        let metadata: Metadata = metadata.unwrap_or_default();
        let skill_id = metadata.skill_id.optional(Field::string);
        let skill_id = skill_id.map_err(at("message.metadata.skillId"))?;
        let configuration = params.configuration.optional(Field::object);
        let configuration: Configuration =
            configuration.map_err(at("configuration"))?.unwrap_or_default();
        let outer = params.metadata.optional(Field::object).map_err(at("metadata"))?;
        let outer: Metadata = outer.unwrap_or_default();

        list_present(
            ignored,
            [
                ("message.taskId", message.task_id),
                ("configuration.historyLength", configuration.history_length),
                ("configuration.pushNotificationConfig", configuration.push_notification_config),
            ],
        );
        if skill_id.is_none() {
            list_present(
                ignored,
                [
                    ("params.skillId", params.skill_id),
                    ("params.metadata.skillId", outer.skill_id),
                    ("configuration.skillId", configuration.skill_id),
                    ("message.skillId", message.skill_id),
                    ("message.metadata.skill", metadata.skill),
                    ("message.metadata.skill_id", metadata.snake_skill_id),
                ],
            );
        }
        let written_parts = message.parts.0.unwrap_or(RawValue::NULL);
        let written_metadata = message.metadata.0;
        Ok(Self { message_id, context_id, skill_id, parts, written_parts, written_metadata })
    }

    pub fn skill_id(&self) -> &str {
        self.skill_id.as_deref().unwrap_or(DEFAULT_SKILL)
    }

    pub fn echo(&self) -> Echo {
        Echo {
            message_id: self.message_id.as_ref().into(),
            context_id: self.context_id.as_deref().map(Box::from),
            parts: without_nulls(self.written_parts),
            metadata: self.written_metadata.map(RawValue::to_owned),
        }
    }
}

impl Echo {
    pub fn heap_size(&self) -> usize {
        self.message_id.len()
            + self.context_id.as_ref().map_or(0, |id| id.len())
            + self.parts.get().len()
            + self.metadata.as_ref().map_or(0, |metadata| metadata.get().len())
    }
}

/// Reads a list of parts. An error starts with `path`.
pub fn read_parts<'a>(parts: Field<'a>, path: &str) -> Result<Vec<InputPart<'a>>, String> {
    let parts = parts.array().map_err(at(path))?.into_iter().enumerate();
    parts
        .map(|(index, part)| read_part(part).map_err(|rest| format!("{path}[{index}]{rest}")))
        .collect()
}

fn read_part(part: Field<'_>) -> Result<InputPart<'_>, String> {
    let part: Part = part.object().map_err(at(""))?;
    part.metadata.optional(Field::raw_object).map_err(at(".metadata"))?;
    match part.kind.string().as_deref() {
        Ok("text") => part.text.string().map(InputPart::Text).map_err(at(".text")),
        Ok("data") => part.data.object().map(InputPart::Data).map_err(at(".data")),
        Ok("file") => {
            let file: File = part.file.object().map_err(at(".file"))?;
            file.name.optional(Field::string).map_err(at(".file.name"))?;
            file.mime_type.optional(Field::string).map_err(at(".file.mimeType"))?;
            let content = file.uri.string().or_else(|_| file.bytes.string());
            content.map(|_| InputPart::File).or(Err(".file must have a uri or bytes string".into()))
        }
        _ => Err(r#".kind must be "text", "data" or "file""#.into()),
    }
}

/// A request may have `null` for a part's optional field, but a reply may not.
fn without_nulls(parts: &RawValue) -> Box<RawValue> {
    fn clean(object: &RawValue) -> serde_json::Result<Box<RawValue>> {
        let mut members: IndexMap<String, Option<Box<RawValue>>> =
            serde_json::from_str(object.get())?;
        members.retain(|_, value| value.is_some());
        if let Some(Some(file)) = members.get_mut("file")
            && let Ok(cleaned) = clean(file)
        {
            *file = cleaned;
        }
        to_raw_value(&members)
    }

    let cleaned = parts.get().contains("null").then(|| {
        let parts: Vec<&RawValue> = serde_json::from_str(parts.get())?;
        to_raw_value(&parts.into_iter().map(clean).collect::<Result<Vec<_>, _>>()?)
    });
    cleaned.and_then(Result::ok).unwrap_or_else(|| parts.to_owned())
}
