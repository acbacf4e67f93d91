//! The three methods, over the task store and the rate limits.

mod limiter;
mod task;

use std::sync::Arc;
use std::time::Duration;

pub use limiter::{Limiter, PoolUsage, Usage};
pub use task::{Progress, StoredTask};

use self::limiter::Pool;
use crate::accounts::Account;
use crate::budget::Budget;
use crate::clock::Moment;
use crate::expiring::{Expiring, Room};
use crate::ids::{Ids, TaskId};
use crate::protocol::{Echo, ErrorKind, RpcError, TaskState, excerpt};
use crate::skills::Skill;

/// A task's own allocation, its pointers to fixture content, and the allocator's rounding.
const TASK_BYTES: usize = size_of::<StoredTask>() + 128;

pub struct Agent {
    tasks: Expiring<TaskId, Arc<StoredTask>>,
    limiter: Limiter,
    ids: Ids,
}

/// A task that has yet to run.
pub struct Job<'a> {
    pub owner: &'a Account,
    pub skill: &'a Skill,
    pub message: Echo,
    /// Memory that the result will hold besides fixture content.
    pub extra_bytes: usize,
}

impl Agent {
    pub fn new(task_ttl: Duration, task_memory: &Budget, limiter: Limiter, ids: Ids) -> Self {
        Self { tasks: Expiring::new(task_ttl, task_memory), limiter, ids }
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
        Ok(self.store(room, job, work(), now))
    }

    /// Stores a task without drawing on its owner's quota.
    pub fn plant(
        &self,
        job: Job<'_>,
        progress: Progress,
        now: Moment,
    ) -> Result<Arc<StoredTask>, RpcError> {
        Ok(self.store(self.reserve(&job, now)?, job, progress, now))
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

    /// `tasks/cancel`.
    pub fn cancel(
        &self,
        owner: &Account,
        id: &str,
        now: Moment,
    ) -> Result<Arc<StoredTask>, RpcError> {
        let id = self.get(owner, id, now)?.id;
        let canceled = self.tasks.update(&id, |task| {
            if task.state().is_terminal() {
                let cause = format_args!("the task is already {}", task.state());
                return Err(ErrorKind::NotCancelable.because(cause));
            }
            let progress = Progress::At(TaskState::Canceled);
            *task = Arc::new(StoredTask { progress, updated: now.time, ..(**task).clone() });
            Ok(task.clone())
        });
        canceled.unwrap_or_else(|| Err(ErrorKind::TaskNotFound.because("it has just expired")))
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
    ) -> Arc<StoredTask> {
        let task = Arc::new(StoredTask {
            id: self.ids.task(),
            owner: job.owner.clone(),
            skill: job.skill.clone(),
            updated: now.time,
            message: job.message,
            progress,
        });
        room.fill(task.id, task.clone(), now);
        task
    }
}
