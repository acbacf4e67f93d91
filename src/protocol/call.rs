//! The methods, and their params.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::field::at;
use super::members::{Object, Params};
use super::{Dialect, Field, RpcError, TaskQuery, UserMessage};

/// Each stands for its A2A 1.0 twin too. Only the spec profile has `ListTasks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, utoipa::ToSchema)]
pub enum Method {
    #[serde(rename = "message/send")]
    Send,
    #[serde(rename = "tasks/get")]
    Get,
    #[serde(rename = "tasks/cancel")]
    Cancel,
    #[serde(rename = "ListTasks")]
    List,
}

impl Method {
    pub fn named(name: &str, dialect: Dialect) -> Option<Self> {
        match (name, dialect.is_proto()) {
            ("message/send", false) | ("SendMessage", true) => Some(Self::Send),
            ("tasks/get", false) | ("GetTask", true) => Some(Self::Get),
            ("tasks/cancel", false) | ("CancelTask", true) => Some(Self::Cancel),
            ("ListTasks", true) => Some(Self::List),
            _ => None,
        }
    }
}

/// A method with valid params.
pub enum Call<'a> {
    Send(UserMessage<'a>),
    Get { task_id: Cow<'a, str>, history_length: Option<usize> },
    Cancel { task_id: Cow<'a, str> },
    List(TaskQuery<'a>),
}

impl<'a> Call<'a> {
    /// Reads the params, and lists in `ignored` the path of each that will have no effect.
    pub fn read(
        method: Method,
        params: Object<Params<'a>>,
        dialect: Dialect,
        ignored: &mut Vec<&'static str>,
    ) -> Result<Self, RpcError> {
        match method {
            Method::Send => {
                let params = params.required().map_err(at("params"))?;
                UserMessage::read(&params, dialect, ignored).map(Self::Send)
            }
            Method::List => {
                TaskQuery::read(&params.or_empty().map_err(at("params"))?).map(Self::List)
            }
            Method::Get | Method::Cancel => {
                let params = params.required().map_err(at("params"))?;
                let task_id = params.id.non_blank().map_err(at("id"))?;
                let is_heeded = method == Method::Get && dialect.follows_spec();
                let length = params.history_length.heeded_if(is_heeded, "historyLength", ignored);
                let history_length = length.optional(Field::count).map_err(at("historyLength"))?;
                Ok(match method {
                    Method::Get => Self::Get { task_id, history_length },
                    _ => Self::Cancel { task_id },
                })
            }
        }
    }

    pub fn method(&self) -> Method {
        match self {
            Self::Send(_) => Method::Send,
            Self::Get { .. } => Method::Get,
            Self::Cancel { .. } => Method::Cancel,
            Self::List(_) => Method::List,
        }
    }

    /// How many of a task's newest messages the reply is to show, if not all.
    pub fn history_length(&self) -> Option<usize> {
        match self {
            Self::Send(UserMessage { history_length, .. })
            | Self::Get { history_length, .. }
            | Self::List(TaskQuery { history_length, .. }) => *history_length,
            Self::Cancel { .. } => None,
        }
    }
}
