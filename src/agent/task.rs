use std::borrow::Cow;
use std::sync::Arc;

use crate::accounts::Account;
use crate::clock::Timestamp;
use crate::ids::TaskId;
use crate::protocol::{Cursor, Echo, Modes, TaskState};
use crate::skills::{Content, Failure, Skill};

/// A task as it is kept.
#[derive(Clone)]
pub struct StoredTask {
    pub id: TaskId,
    pub owner: Account,
    pub skill: Skill,
    pub updated: Timestamp,
    /// Counts the sandbox's updates.
    pub sequence: u64,
    pub message: Echo,
    pub accepted: Modes,
    pub progress: Progress,
    /// The task as it was before `message` continued it.
    pub earlier: Option<Arc<Self>>,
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

    pub fn context_id(&self) -> Cow<'_, str> {
        let first = self.earlier.as_deref().unwrap_or(self);
        let given = first.message.context_id.as_deref().map(Cow::Borrowed);
        given.unwrap_or_else(|| self.id.context().as_str().to_owned().into())
    }

    pub fn agent_text(&self) -> &'static str {
        match self.progress {
            Progress::Completed(_) => "Done. The result is in this task's artifact.",
            Progress::Failed(reason) => reason,
            Progress::At(TaskState::Canceled) => "The task was canceled.",
            Progress::At(_) => "The task has no result.",
        }
    }

    pub(super) fn place(&self) -> Cursor {
        let millis = self.updated.utc().timestamp_millis();
        Cursor { millis, sequence: self.sequence }
    }
}
