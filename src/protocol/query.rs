//! The params of `ListTasks`.

use std::borrow::Cow;
use std::fmt;

use chrono::{DateTime, Utc};
use strum::VariantArray;

use super::field::at;
use super::members::Params;
use super::{Dialect, Field, RpcError, TaskState};

const USUAL_PAGE: usize = 50;
const LARGEST_PAGE: usize = 100;

#[derive(Hash)]
pub struct TaskQuery<'a> {
    pub context_id: Option<Cow<'a, str>>,
    pub state: Option<TaskState>,
    pub updated_since: Option<DateTime<Utc>>,
    /// The last task of the page before.
    pub after: Option<Cursor>,
    pub page_size: usize,
    pub history_length: Option<usize>,
    pub include_artifacts: bool,
}

/// A task's place in the order of updates. It displays as a page token, which outlives the task.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cursor {
    pub millis: i64,
    /// Orders the updates of one millisecond, which on a frozen clock is all of them.
    pub sequence: u64,
}

impl<'a> TaskQuery<'a> {
    pub(super) fn read(params: &Params<'a>) -> Result<Self, RpcError> {
        let context_id = params.context_id.unless_empty().optional(Field::string);
        let state = params.status.optional(state).map_err(at("status"))?;
        let since = params.status_timestamp_after.optional(time);
        let after = params.page_token.unless_empty().optional(cursor);
        let page_size = params.page_size.optional(page_size).map_err(at("pageSize"))?;
        let history_length = params.history_length.optional(Field::count);
        let artifacts = params.include_artifacts.optional(Field::boolean);
        Ok(Self {
            context_id: context_id.map_err(at("contextId"))?,
            state: state.filter(|state| *state != TaskState::Unknown),
            updated_since: since.map_err(at("statusTimestampAfter"))?,
            after: after.map_err(at("pageToken"))?,
            page_size: page_size.unwrap_or(USUAL_PAGE),
            history_length: history_length.map_err(at("historyLength"))?,
            include_artifacts: artifacts.map_err(at("includeArtifacts"))?.unwrap_or(false),
        })
    }
}

fn state(field: Field<'_>) -> Result<TaskState, String> {
    let name = field.string()?;
    let found = TaskState::VARIANTS.iter().find(|state| state.name(Dialect::V1_0) == name);
    found.copied().ok_or_else(|| "must be a state, such as TASK_STATE_COMPLETED".into())
}

fn time(field: Field<'_>) -> Result<DateTime<Utc>, String> {
    field.string()?.parse().or(Err("must be a time, such as 2026-04-05T09:00:00Z".into()))
}

fn page_size(field: Field<'_>) -> Result<usize, String> {
    let size = field.count().ok().filter(|size| (1..=LARGEST_PAGE).contains(size));
    size.ok_or_else(|| format!("must be from 1 to {LARGEST_PAGE}"))
}

fn cursor(field: Field<'_>) -> Result<Cursor, String> {
    let token = field.string()?;
    let read = || {
        let (millis, sequence) = token.strip_prefix("page_")?.split_once('_')?;
        Some(Cursor { millis: millis.parse().ok()?, sequence: sequence.parse().ok()? })
    };
    read().ok_or_else(|| "must be the nextPageToken of an earlier reply".into())
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "page_{}_{}", self.millis, self.sequence)
    }
}
