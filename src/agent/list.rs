//! `ListTasks`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Agent, StoredTask};
use crate::accounts::Account;
use crate::budget::MIB;
use crate::clock::Moment;
use crate::protocol::{Cursor, TaskQuery};

/// A page ends early once its users' messages come to this.
const LARGEST_PAGE: usize = 4 * MIB;

pub struct Page {
    /// The last to be updated comes first.
    pub tasks: Vec<Arc<StoredTask>>,
    pub next: Option<Cursor>,
    /// Of all pages.
    pub total: usize,
}

impl Agent {
    /// Looks at every task: an index by owner would cost each `message/send` for a rare call.
    pub fn list(&self, owner: &Account, query: &TaskQuery<'_>, now: Moment) -> Page {
        let (mut newest, mut total, mut remaining) = (BTreeMap::new(), 0, 0);
        self.tasks.for_each(now, |task| {
            if task.owner != *owner || !matches(task, query) {
                return;
            }
            total += 1;
            let place = task.place();
            if query.after.is_some_and(|after| place >= after) {
                return;
            }
            remaining += 1;
            if newest.len() == query.page_size {
                match newest.first_entry() {
                    Some(oldest) if *oldest.key() < place => drop(oldest.remove()),
                    _ => return,
                }
            }
            newest.insert(place, task.clone());
        });
        let mut bytes = 0;
        let fits = |task: &Arc<StoredTask>| {
            let before = bytes;
            bytes += task.message.heap_size();
            before < LARGEST_PAGE
        };
        let tasks: Vec<_> = newest.into_values().rev().take_while(fits).collect();
        let next = tasks.last().filter(|_| tasks.len() < remaining).map(|last| last.place());
        Page { tasks, next, total }
    }
}

fn matches(task: &StoredTask, query: &TaskQuery<'_>) -> bool {
    query.state.is_none_or(|state| state == task.state())
        && query.updated_since.is_none_or(|since| since <= task.updated.utc())
        && query.context_id.as_ref().is_none_or(|id| *id == task.context_id())
}
