use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::clock::Timestamp;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Task<'a, Content, AgentParts> {
    pub id: &'a str,
    pub context_id: &'a str,
    pub kind: &'static str,
    pub status: Status<'a, AgentParts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artifacts: Option<[Artifact<'a, Content>; 1]>,
    pub history: (Message<'a, &'a RawValue>, &'a Message<'a, AgentParts>),
}

#[derive(Serialize)]
pub struct Status<'a, AgentParts> {
    pub state: TaskState,
    pub timestamp: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<&'a Message<'a, AgentParts>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Artifact<'a, Content> {
    pub artifact_id: &'a str,
    pub name: &'a str,
    pub parts: Content,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Message<'a, Parts> {
    pub kind: &'static str,
    pub role: Role,
    pub message_id: &'a str,
    pub parts: Parts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<&'a RawValue>,
    pub context_id: &'a str,
    pub task_id: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Agent,
}

/// `message/send` makes only `completed` and `failed` tasks. The others can be planted.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    utoipa::ToSchema,
    strum::Display,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TaskState {
    Submitted,
    Working,
    InputRequired,
    AuthRequired,
    Unknown,
    Completed,
    Failed,
    Canceled,
    Rejected,
}

impl TaskState {
    pub fn is_terminal(self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Canceled | Self::Rejected)
    }
}
