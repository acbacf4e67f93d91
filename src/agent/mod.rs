//! The methods, over the task store and the rate limits.

mod limiter;
mod list;
mod task;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use limiter::{Limiter, PoolUsage, Usage};
pub use list::Page;
pub use task::{Progress, StoredTask};

use self::limiter::Pool;
use crate::accounts::Account;
use crate::budget::Budget;
use crate::clock::Moment;
use crate::expiring::{Expiring, Room};
use crate::ids::{Ids, TaskId};
use crate::protocol::{Echo, ErrorKind, Modes, RpcError, TaskState, excerpt};
use crate::skills::Skill;

/// A task's own allocation, its pointers to fixture content, and the allocator's rounding.
const TASK_BYTES: usize = size_of::<StoredTask>() + 128;

pub struct Agent {
    tasks: Expiring<TaskId, Arc<StoredTask>>,
    limiter: Limiter,
    ids: Ids,
    updates: AtomicU64,
}

/// A task that has yet to run.
pub struct Job<'a> {
    pub owner: &'a Account,
    pub skill: &'a Skill,
    pub message: Echo,
    pub accepted: Modes,
    /// The task that the message continues, from [`Agent::continuable`].
    pub earlier: Option<Arc<StoredTask>>,
    /// Memory that the result will hold besides fixture content.
    pub extra_bytes: usize,
}

impl Agent {
    pub fn new(task_ttl: Duration, task_memory: &Budget, limiter: Limiter, ids: Ids) -> Self {
        Self { tasks: Expiring::new(task_ttl, task_memory), limiter, ids, updates: 0.into() }
    }

    /// `message/send`. A refused job uses no quota, and `work` does not run.
    pub fn send(
        &self,
        job: Job<'_>,
        now: Moment,
        work: impl FnOnce() -> Progress,
    ) -> Result<Arc<StoredTask>, RpcError> {
        let room = self.reserve(&job, now)?;
        let pool =
            if matches!(job.skill, Skill::CatholicQa) { Pool::CatholicQa } else { Pool::Default };
        self.limiter.admit(job.owner, pool, now)?;
        self.store(room, job, work(), now)
    }

    /// Stores a task without drawing on its owner's quota.
    pub fn plant(
        &self,
        job: Job<'_>,
        progress: Progress,
        now: Moment,
    ) -> Result<Arc<StoredTask>, RpcError> {
        self.store(self.reserve(&job, now)?, job, progress, now)
    }

    /// `tasks/get`.
    pub fn get(&self, owner: &Account, id: &str, now: Moment) -> Result<Arc<StoredTask>, RpcError> {
        let task = TaskId::parse(id).and_then(|id| self.tasks.get(&id, now));
        task.filter(|task| task.owner == *owner).ok_or_else(|| {
            ErrorKind::TaskNotFound.because(format_args!(
                "{:?} is unknown, has expired, or belongs to another user",
                excerpt(id)
            ))
        })
    }

    /// The task that a message names, if the message may continue it.
    pub fn continuable(
        &self,
        owner: &Account,
        id: &str,
        context_id: Option<&str>,
        now: Moment,
    ) -> Result<Arc<StoredTask>, RpcError> {
        let task = self.get(owner, id, now)?;
        if context_id.is_some_and(|given| given != task.context_id()) {
            let cause = "message.contextId is not that of the task in message.taskId";
            return Err(ErrorKind::InvalidParams.because(cause));
        }
        still_open(&task, ErrorKind::TaskIsOver)?;
        Ok(task)
    }

    /// `tasks/cancel`.
    pub fn cancel(
        &self,
        owner: &Account,
        id: &str,
        now: Moment,
    ) -> Result<Arc<StoredTask>, RpcError> {
        let task = self.get(owner, id, now)?;
        still_open(&task, ErrorKind::NotCancelable)?;
        let (progress, sequence) = (Progress::At(TaskState::Canceled), self.next_update());
        let canceled = StoredTask { progress, updated: now.time, sequence, ..(*task).clone() };
        self.replace(canceled, ErrorKind::NotCancelable)
    }

    pub fn usage(&self, now: Moment) -> Vec<Usage> {
        self.limiter.usage(now)
    }

    pub fn sweep(&self, now: Moment) {
        self.tasks.sweep(now);
        self.limiter.sweep(now);
    }

    fn reserve(
        &self,
        job: &Job<'_>,
        now: Moment,
    ) -> Result<Room<'_, TaskId, Arc<StoredTask>>, RpcError> {
        let bytes =
            TASK_BYTES + job.owner.as_str().len() + job.message.heap_size() + job.extra_bytes;
        self.tasks.reserve(bytes, now).map_err(|size| {
            ErrorKind::Internal.because(format_args!(
                "the mock's task memory ({size}) is full of unexpired tasks; shorten --task-ttl \
                 or raise --task-memory"
            ))
        })
    }

    fn store(
        &self,
        room: Room<'_, TaskId, Arc<StoredTask>>,
        job: Job<'_>,
        progress: Progress,
        now: Moment,
    ) -> Result<Arc<StoredTask>, RpcError> {
        let id = job.earlier.as_ref().map_or_else(|| self.ids.task(), |earlier| earlier.id);
        let task = StoredTask {
            id,
            owner: job.owner.clone(),
            skill: job.skill.clone(),
            updated: now.time,
            sequence: self.next_update(),
            message: job.message,
            accepted: job.accepted,
            progress,
            earlier: job.earlier,
        };
        if task.earlier.is_some() {
            return self.replace(task, ErrorKind::TaskIsOver).inspect(|_| room.add_to(&id));
        }
        let task = Arc::new(task);
        room.fill(id, task.clone(), now);
        Ok(task)
    }

    /// Ends an open task, unless another call has just done so.
    fn replace(&self, ended: StoredTask, refusal: ErrorKind) -> Result<Arc<StoredTask>, RpcError> {
        let id = ended.id;
        let replaced = self.tasks.update(&id, |task| {
            still_open(task, refusal)?;
            *task = Arc::new(ended);
            Ok(task.clone())
        });
        replaced.unwrap_or_else(|| Err(ErrorKind::TaskNotFound.because("it has just expired")))
    }

    fn next_update(&self) -> u64 {
        self.updates.fetch_add(1, Relaxed)
    }
}

fn still_open(task: &StoredTask, refusal: ErrorKind) -> Result<(), RpcError> {
    match task.state() {
        state if state.is_terminal() => {
            Err(refusal.because(format_args!("the task is already {state}")))
        }
        _ => Ok(()),
    }
}
