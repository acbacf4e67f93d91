//! The user's message.

use std::borrow::Cow;

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::field::at;
use super::members::{Configuration, Message, Metadata, Params};
use super::respell::{from_proto, tidied, to_proto};
use super::{Dialect, ErrorKind, Field, InputPart, JSON, Modes, RpcError, TEXT, read_parts};

pub const DEFAULT_SKILL: &str = "catholic_qa";

pub struct UserMessage<'a> {
    pub message_id: Cow<'a, str>,
    pub context_id: Option<Cow<'a, str>>,
    pub skill_id: Option<Cow<'a, str>>,
    pub parts: Vec<InputPart<'a>>,
    /// The task that this message continues.
    pub task_id: Option<Cow<'a, str>>,
    pub history_length: Option<usize>,
    pub accepted: Modes,
    dialect: Dialect,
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
    /// What `parts` are written in.
    pub dialect: Dialect,
}

impl<'a> UserMessage<'a> {
    pub(super) fn read(
        params: &Params<'a>,
        dialect: Dialect,
        ignored: &mut Vec<&'static str>,
    ) -> Result<Self, RpcError> {
        let message = params.message.required().map_err(at("message"))?;
        let mut read = Self::read_message(&message, dialect)?;
        let metadata = message.metadata.optional(Field::object).map_err(at("message.metadata"))?;
        let metadata: Metadata = metadata.unwrap_or_default();
        let skill_id = metadata.skill_id.optional(Field::string);
        read.skill_id = skill_id.map_err(at("message.metadata.skillId"))?;
        let configuration = params.configuration.or_empty().map_err(at("configuration"))?;
        let outer = params.metadata.or_empty().map_err(at("metadata"))?;

        let mut ignore = |fields: &[(&'static str, Field)]| {
            let present = fields.iter().filter(|(_, field)| field.is_present());
            ignored.extend(present.map(|(path, _)| path));
        };
        ignore(&[("historyLength", params.history_length)]);
        if dialect.follows_spec() {
            read.heed(&message, &configuration)?;
        } else {
            ignore(&[
                ("message.taskId", message.task_id),
                ("configuration.historyLength", configuration.history_length),
                ("configuration.pushNotificationConfig", configuration.push_notification_config),
            ]);
        }
        if read.skill_id.is_none() {
            ignore(&[
                ("params.skillId", params.skill_id),
                ("params.metadata.skillId", outer.skill_id),
                ("configuration.skillId", configuration.skill_id),
                ("message.skillId", message.skill_id),
                ("message.metadata.skill", metadata.skill),
                ("message.metadata.skill_id", metadata.snake_skill_id),
            ]);
        }
        Ok(read)
    }

    fn read_message(message: &Message<'a>, dialect: Dialect) -> Result<Self, RpcError> {
        message.role.exactly(dialect.user_role()).map_err(at("message.role"))?;
        // The 0.3 specification's own examples leave `kind` out.
        if dialect == Dialect::Vendor || (dialect == Dialect::V0_3 && message.kind.is_present()) {
            message.kind.exactly("message").map_err(at("message.kind"))?;
        }
        let message_id = message.message_id.non_blank().map_err(at("message.messageId"))?;
        let context_id =
            optional_id(message.context_id, dialect).map_err(at("message.contextId"))?;
        let parts = read_parts(message.parts, "message.parts", dialect)
            .map_err(|cause| ErrorKind::InvalidParams.because(cause))?;
        let file = parts.iter().position(|part| *part == InputPart::File);
        if let Some(index) = file.filter(|_| dialect.follows_spec()) {
            return Err(ErrorKind::MediaType.because(format_args!(
                "message.parts[{index}] is a file or other media; send text ({TEXT}) or data ({JSON})"
            )));
        }
        if parts.iter().all(|part| *part == InputPart::File) {
            return Err(at("message.parts")("must hold at least one text or data part".into()));
        }
        Ok(Self {
            message_id,
            context_id,
            skill_id: None,
            parts,
            task_id: None,
            history_length: None,
            accepted: Modes::ALL,
            dialect,
            written_parts: message.parts.0.unwrap_or(RawValue::NULL),
            written_metadata: message.metadata.0,
        })
    }

    /// Reads what the specification gives a meaning to, and the vendor ignores.
    fn heed(&mut self, message: &Message<'a>, options: &Configuration) -> Result<(), RpcError> {
        self.task_id = optional_id(message.task_id, self.dialect).map_err(at("message.taskId"))?;
        let length = options.history_length.optional(Field::count);
        self.history_length = length.map_err(at("configuration.historyLength"))?;
        let modes = options.accepted_output_modes.optional(Field::array::<String>);
        let modes = modes.or(Err("must be an array of strings".into()));
        let modes = modes.map_err(at("configuration.acceptedOutputModes"))?;
        self.accepted = Modes::accepting(&modes.unwrap_or_default());
        let push = [options.push_notification_config, options.task_push_notification_config];
        if push.into_iter().any(Field::is_present) {
            return Err(
                ErrorKind::NoPush.because("the card says so; leave their configuration out")
            );
        }
        Ok(())
    }

    pub fn skill_id(&self) -> &str {
        self.skill_id.as_deref().unwrap_or(DEFAULT_SKILL)
    }

    pub fn echo(&self) -> Echo {
        Echo {
            message_id: self.message_id.as_ref().into(),
            context_id: self.context_id.as_deref().map(Box::from),
            parts: tidied(self.written_parts, self.dialect),
            metadata: self.written_metadata.map(RawValue::to_owned),
            dialect: self.dialect,
        }
    }
}

fn optional_id(field: Field<'_>, dialect: Dialect) -> Result<Option<Cow<'_, str>>, String> {
    if dialect.is_proto() { field.unless_empty() } else { field }.optional(Field::non_blank)
}

impl Echo {
    /// The parts as they were written, unless `dialect` spells them otherwise.
    pub fn parts_in(&self, dialect: Dialect) -> Cow<'_, RawValue> {
        if dialect.is_proto() == self.dialect.is_proto() {
            return Cow::Borrowed(&self.parts);
        }
        let respell = if dialect.is_proto() { to_proto } else { from_proto };
        let parts: Vec<Value> = serde_json::from_str(self.parts.get()).unwrap_or_default();
        let parts: Vec<_> = parts.iter().map(respell).collect();
        Cow::Owned(to_raw_value(&parts).expect("a Value serializes"))
    }

    pub fn heap_size(&self) -> usize {
        self.message_id.len()
            + self.context_id.as_ref().map_or(0, |id| id.len())
            + self.parts.get().len()
            + self.metadata.as_ref().map_or(0, |metadata| metadata.get().len())
    }
}
