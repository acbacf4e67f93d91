//! Tasks as clients see them.

use std::borrow::Cow;

use arrayvec::ArrayVec;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::agent::{Page, Progress, StoredTask};
use crate::clock::Timestamp;
use crate::ids::IdText;
use crate::protocol::{Dialect, Part, Spelled, Verbatim};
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
    parts: Vec<Spelled<'a, Data<'a>>>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Message<'a> {
    kind: Option<&'static str>,
    role: &'static str,
    message_id: &'a str,
    parts: Said<'a>,
    metadata: Option<Verbatim<&'a RawValue>>,
    context_id: &'a str,
    task_id: &'a str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Said<'a> {
    ByUser(Verbatim<Cow<'a, RawValue>>),
    ByAgent([Spelled<'a, ()>; 1]),
}

struct Shown<'a>(&'a StoredTask, View);

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(task, View { dialect, history_length, without_artifacts }) = *self;
        let (id, context_id) = (task.id.text(), task.context_id());
        let (task_id, context_id) = (id.as_str(), &*context_id);
        let turns = task.earlier.as_deref().into_iter().chain([task]);
        let reply_ids: ArrayVec<_, 2> =
            (0..turns.clone().count()).map(|turn| task.id.agent_message(turn)).collect();
        let mut history = ArrayVec::<_, 4>::new();
        for (turn, reply_id) in turns.zip(&reply_ids) {
            history.extend(exchange(turn, reply_id.as_str(), [task_id, context_id], dialect));
        }
        let newest = &history[history.len().saturating_sub(history_length.unwrap_or(usize::MAX))..];

        let artifacts = match &task.progress {
            Progress::Completed(content) if !without_artifacts => {
                let mut parts = content.parts();
                task.accepted.narrow(&mut parts);
                let (artifact_id, name) = (task.id.artifact(), task.skill.artifact_name());
                let parts = parts.into_iter().map(|part| part.spelled(dialect)).collect();
                Some([Artifact { artifact_id, name, parts }])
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

/// The user's message of one turn, and the agent's.
fn exchange<'a>(
    turn: &'a StoredTask,
    reply_id: &'a str,
    [task_id, context_id]: [&'a str; 2],
    dialect: Dialect,
) -> [Message<'a>; 2] {
    let user = Message {
        kind: dialect.kind("message"),
        role: dialect.user_role(),
        message_id: &turn.message.message_id,
        parts: Said::ByUser(Verbatim(turn.message.parts_in(dialect))),
        metadata: turn.message.metadata.as_deref().map(Verbatim),
        context_id,
        task_id,
    };
    let parts = Said::ByAgent([Part::Text(turn.agent_text().into()).spelled(dialect)]);
    let agent =
        Message { role: dialect.agent_role(), message_id: reply_id, parts, metadata: None, ..user };
    [user, agent]
}
