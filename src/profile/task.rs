//! Tasks as clients see them.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::agent::{Page, Progress, StoredTask};
use crate::clock::Timestamp;
use crate::ids::IdText;
use crate::protocol::{Dialect, Part, Parts, Verbatim};
use crate::skills::Data;

/// What one reply shows of a task, and in which dialect.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub dialect: Dialect,
    /// Only this many of the newest messages.
    pub history_length: Option<usize>,
    pub without_artifacts: bool,
}

impl View {
    pub fn task(self, task: &StoredTask) -> impl Serialize {
        Shown(task, self)
    }

    /// The result of `message/send`.
    pub fn sent(self, task: &StoredTask) -> impl Serialize {
        let task = self.task(task);
        if self.dialect.is_proto() { Sent::Wrapped { task } } else { Sent::Bare(task) }
    }

    pub fn page(self, page: &Page, page_size: usize) -> impl Serialize {
        Listed {
            tasks: page.tasks.iter().map(|task| self.task(task)).collect(),
            next_page_token: page.next.map(|cursor| cursor.to_string()).unwrap_or_default(),
            page_size,
            total_size: page.total,
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Sent<T> {
    Bare(T),
    Wrapped { task: T },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed<T> {
    tasks: Vec<T>,
    next_page_token: String,
    page_size: usize,
    total_size: usize,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Task<'a> {
    id: &'a str,
    context_id: &'a str,
    kind: Option<&'static str>,
    status: Status<'a>,
    artifacts: Option<[Artifact<'a>; 1]>,
    history: Option<&'a [Message<'a>]>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Status<'a> {
    state: &'static str,
    timestamp: Timestamp,
    message: Option<&'a Message<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Artifact<'a> {
    artifact_id: IdText,
    name: &'a str,
    parts: Parts<'a, Data<'a>>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Message<'a> {
    kind: Option<&'static str>,
    role: &'static str,
    #[serde(flatten)]
    said: Said<'a>,
    context_id: &'a str,
    task_id: &'a str,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Said<'a> {
    ByUser {
        message_id: &'a str,
        parts: Verbatim<Cow<'a, RawValue>>,
        metadata: Option<Verbatim<&'a RawValue>>,
    },
    ByAgent {
        message_id: IdText,
        parts: Parts<'a>,
    },
}

struct Shown<'a>(&'a StoredTask, View);

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(task, View { dialect, history_length, without_artifacts }) = *self;
        let (id, context_id) = (task.id.text(), task.context_id());
        let (task_id, context_id) = (id.as_str(), &*context_id);
        let turns = task.earlier.as_deref().into_iter().chain([task]).zip(0..);
        let message = |(role, said)| Message {
            kind: dialect.kind("message"),
            role,
            said,
            context_id,
            task_id,
        };
        let history: Vec<_> =
            turns.flat_map(|(task, turn)| said(task, turn, dialect)).map(message).collect();
        let newest = &history[history.len().saturating_sub(history_length.unwrap_or(usize::MAX))..];

        let artifacts = match &task.progress {
            Progress::Completed(content) if !without_artifacts => {
                let mut parts = content.parts();
                task.accepted.narrow(&mut parts);
                let (artifact_id, name) = (task.id.artifact(), task.skill.artifact_name());
                Some([Artifact { artifact_id, name, parts: Parts { parts, dialect } }])
            }
            _ => None,
        };
        let status = Status {
            state: task.state().name(dialect),
            timestamp: task.updated,
            message: history.last().filter(|_| matches!(task.progress, Progress::Failed(_))),
        };
        let (kind, history) = (dialect.kind("task"), Some(newest).filter(|list| !list.is_empty()));
        Task { id: task_id, context_id, kind, status, artifacts, history }.serialize(serializer)
    }
}

/// The user's message and the agent's, with their roles.
fn said(task: &StoredTask, turn: usize, dialect: Dialect) -> [(&'static str, Said<'_>); 2] {
    let user = Said::ByUser {
        message_id: &task.message.message_id,
        parts: Verbatim(task.message.parts_in(dialect)),
        metadata: task.message.metadata.as_deref().map(Verbatim),
    };
    let parts = Parts { parts: vec![Part::Text(task.agent_text().into())], dialect };
    let agent = Said::ByAgent { message_id: task.id.agent_message(turn), parts };
    [(dialect.user_role(), user), (dialect.agent_role(), agent)]
}
