use serde::{Serialize, Serializer};

use crate::accounts::Account;
use crate::clock::Timestamp;
use crate::ids::TaskId;
use crate::protocol::{Artifact, Echo, Message, Role, Status, Task, TaskState, TextPart};
use crate::skills::{Content, Failure, Skill};

/// A task as it is kept. It serializes as the Task that clients see.
#[derive(Clone)]
pub struct StoredTask {
    pub id: TaskId,
    pub owner: Account,
    pub skill: Skill,
    pub updated: Timestamp,
    pub message: Echo,
    pub progress: Progress,
}

#[derive(Clone)]
pub enum Progress {
    Completed(Content),
    Failed(&'static str),
    /// Any other state, which only a planted task has.
    At(TaskState),
}

impl From<Result<Content, Failure>> for Progress {
    fn from(result: Result<Content, Failure>) -> Self {
        result.map_or_else(|Failure(reason)| Self::Failed(reason), Self::Completed)
    }
}

impl StoredTask {
    pub fn state(&self) -> TaskState {
        match self.progress {
            Progress::Completed(_) => TaskState::Completed,
            Progress::Failed(_) => TaskState::Failed,
            Progress::At(state) => state,
        }
    }

    fn agent_text(&self) -> &'static str {
        match self.progress {
            Progress::Completed(_) => "Done. The result is in this task's artifact.",
            Progress::Failed(reason) => reason,
            Progress::At(TaskState::Canceled) => "The task was canceled.",
            Progress::At(_) => "The task has no result.",
        }
    }
}

impl Serialize for StoredTask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (id, [context_id, artifact_id, message_id]) = (self.id.text(), self.id.related());
        let task_id = id.as_str();
        let context_id = self.message.context_id.as_deref().unwrap_or(context_id.as_str());
        let user = Message {
            kind: "message",
            role: Role::User,
            message_id: &self.message.message_id,
            parts: &*self.message.parts,
            metadata: self.message.metadata.as_deref(),
            context_id,
            task_id,
        };
        let agent = &Message {
            kind: "message",
            role: Role::Agent,
            message_id: message_id.as_str(),
            parts: [TextPart { text: self.agent_text() }],
            metadata: None,
            context_id,
            task_id,
        };
        let artifacts = match &self.progress {
            Progress::Completed(parts) => {
                let name = self.skill.artifact_name();
                Some([Artifact { artifact_id: artifact_id.as_str(), name, parts }])
            }
            _ => None,
        };
        let message = matches!(self.progress, Progress::Failed(_)).then_some(agent);
        let status = Status { state: self.state(), timestamp: self.updated, message };
        Task { id: task_id, context_id, kind: "task", status, artifacts, history: (user, agent) }
            .serialize(serializer)
    }
}
